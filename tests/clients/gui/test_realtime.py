"""Runner in the real window: played over a slow line, watched, and reviewed."""

import json
import time
from types import SimpleNamespace

import pytest

from plyground import load_game
from plyground_clients.gui.board import marks
from plyground_clients.gui.match.reel import Reel
from plyground_clients.gui.review.screen import ReviewScreen
from tests.clients.gui.driver import Driver
from tests.clients.gui.hands import move, my_turn, seated
from tests.clients.gui.rivals import recorded
from tests.proxy import SlowLine

pytestmark = pytest.mark.slow

GAME = load_game("runner")
STRETCH = "@   o       b       o     F\n" + "#" * 28


def test_a_real_time_game_without_its_plugin_says_so_and_is_stepped(host, name):
    with Driver(host.address, name, game="dash") as ada:
        ada.see("needs its plugin")
        move(ada, "right", "idle")
        my_turn(ada)
        assert recorded(ada) == ["right", "idle"]


def test_a_real_time_game_runs_ahead_of_a_slow_line_that_is_cut(host, name):
    with (
        SlowLine(host.port, 0.05) as line,
        Driver(line.address, name, game="runner", position="@      ^ F\n##########") as ada,
    ):
        screen = seated(ada)
        pacer = screen.realtime.pacer
        ada.see("Press one to start")
        ada.key_down("right")
        ada.until(lambda: len(pacer.backlog) >= 2)
        line.cut()
        ada.see("You lost")
        assert screen.play.shown.result.reason == "rules"
        assert set(recorded(ada)) == {"right"}
        assert screen.play.shown.view == json.loads(json.dumps(pacer.view))
        ada.key_up("right")
        ada.click("Play again")
        ada.see("Press one to start")


@pytest.mark.parametrize("delay", [0.05, pytest.param(0.1, marks=pytest.mark.slow)])
def test_over_a_slow_line_keys_act_at_once_and_the_picture_never_goes_back(host, name, delay):
    with (
        SlowLine(host.port, delay) as line,
        Driver(line.address, name, game="runner", position=STRETCH) as ada,
    ):
        screen, places = seated(ada), []
        pacer = screen.realtime.pacer
        ada.key_down("right")
        ada.until(lambda: pacer.predicted.run.vx)
        assert pacer.confirmed.ply == 0
        ada.key_down("x")
        ada.key_down("left shift")

        def has_ended():
            scene = screen.stage.scene
            (fox,) = (shape for shape in scene.shapes if shape.id == "runner")
            places.append(round(fox.x + scene.origin[0], 6))
            return screen.play.shown.result

        assert ada.until(has_ended).won
        assert places == sorted(places)
        assert any(place % 1 for place in places), "no frame fell between two ticks"
        assert GAME.sample(screen.play.shown.view) == pacer.predicted
        run = pacer.predicted.run
        assert (len(run.taken), len(run.beaten), run.vx) == (2, 1, 16)


def test_a_bots_run_is_shown_in_real_time_with_its_path_and_so_is_its_review(
    host, name, monkeypatch
):
    drawn, draw = [], marks.ideas
    monkeypatch.setattr(marks, "ideas", lambda *given: drawn.append([*draw(*given)]) or drawn[-1])
    began = time.monotonic()
    with Driver(host.address, name, game="runner", me="astar", position=STRETCH) as ada:
        screen = seated(ada)
        assert ada.until(lambda: screen.play.shown.result).won
        assert time.monotonic() - began > (screen.play.shown.ply - 12) * GAME.tick
        assert max(map(len, drawn)) > 10
        ada.click("Review")
        assert isinstance(ada.screen, ReviewScreen)
        tape = ada.until(lambda: ada.screen.tape)
        ada.press("right", "right", "right")  # a tick that came with no thought of its own
        ada.until(lambda: tape.shown_at == 3)
        assert tape.step.played.thought is None
        assert len(drawn[-1]) == len(tape.steps[0].played.thought["path"])


def test_a_reel_keeps_the_pace_of_the_ticks_whenever_the_frames_fall():
    reel = Reel((), live=False, tick=0.04)
    for ply in [*range(50), *range(50, 101, 5)]:
        reel.add(SimpleNamespace(ply=ply, clock=None, last=()))
    shown = {state.ply: frame / 60 for frame in range(600) if (state := reel.take(frame / 60))}
    assert len(shown) == 61
    assert shown[100] == pytest.approx(95 * 0.04, abs=1 / 60)
