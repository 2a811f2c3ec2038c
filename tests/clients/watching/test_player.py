"""The pace of a show, and what is kept of it."""

import tracemalloc
from itertools import pairwise
from time import monotonic

import pytest

from plyground import Attempt, Scene, Text
from plyground_clients.watching.player import Player
from plyground_clients.watching.reel import MOST_FRAMES, Frame, Reel
from plyground_clients.watching.solver import SolverShow, Task
from tests.clients.watching.endless import Count, Tally
from tests.harness import PATIENCE, eventually

FOREVER = 10**15


@pytest.fixture
def play(env):
    players = []

    def start(count, spec="tally", **controls):
        show = SolverShow(Task("count", Count(), spec, None, 1), count)
        players.append(Player(show, lambda: None, **controls))
        return players[-1]

    yield start
    assert all(player.stop(PATIENCE) for player in players)


def steps(player):
    return player.frame.steps if player.frame else -1


def test_the_search_goes_no_further_than_the_viewer_has_stepped(play):
    player = play(FOREVER, paused=True)
    for wanted in (1, 2, 3):
        player.step()
        eventually(lambda: steps(player) == wanted)  # noqa: B023
        assert player.frame.scene.caption == f"try n: {wanted}"
    assert player.show.counters() == {"nodes": 3}


def test_steps_come_no_faster_than_the_pace(play):
    began, player = monotonic(), play(6, pace=50)
    eventually(lambda: player.is_over)
    assert monotonic() - began >= 6 * 0.05
    assert (player.frame.steps, player.frame.ending.text) == (6, "counted to 6")


def test_a_pause_at_full_speed_shows_the_very_last_step(play):
    player = play(FOREVER, pace=0)
    eventually(lambda: steps(player) > 1000)
    player.toggle()
    eventually(lambda: steps(player) == player.show.counters()["nodes"])


def test_a_wrong_answer_is_a_failure_and_is_not_shown(play):
    player = play(2, "tally:miscount=true", pace=0)
    assert "is wrong: it miscounted" in str(eventually(lambda: player.failure))
    assert player.frame.ending is None


@pytest.mark.slow
def test_memory_stays_flat_however_long_the_trace(play):
    def held_after(count):
        eventually(lambda: steps(player) > count)
        return tracemalloc.get_traced_memory()[0]

    eventually(lambda: play(1, pace=0).stop(PATIENCE))  # whatever is imported late
    tracemalloc.start()
    try:
        player = play(FOREVER, pace=0)
        early = held_after(2_000)
        # Keeping as much as a pointer for each step would take 800 kB.
        assert held_after(steps(player) + 100_000) - early < 500_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("count", "shapes"), [(150, 1), (100_000, 1), (5_000, 4_000)])
def test_the_reel_keeps_the_opening_and_an_even_sample_of_the_rest(count, shapes):
    reel, scene = Reel(), Scene(1, 1, (Text(0, 0, ""),) * shapes)
    for step in range(count):
        reel.offer(step, lambda: Frame(step, scene, {}))  # noqa: B023
    kept = [frame.steps for frame in reel.up_to(Frame(count, scene, {}))]
    assert kept[:5] == [0, 1, 2, 3, 4] and kept[-1] == count
    assert len(kept) <= MOST_FRAMES and len(kept) * shapes <= 100_000
    assert max(b - a for a, b in pairwise(kept)) <= max(1, 3 * count / len(kept))


def test_the_seconds_leave_out_the_watcher_and_the_check(monkeypatch):
    now = [0.0]

    def dawdle(*_):
        now[0] += 60

    monkeypatch.setattr("plyground.solver.perf_counter", lambda: now[0])
    monkeypatch.setattr(Count, "check", dawdle)
    attempt = Attempt(Count(), 3, watched=True)
    before = attempt.elapsed()
    Tally().run(attempt, dawdle)
    assert (now[0], attempt.elapsed()) == (240, pytest.approx(before))
