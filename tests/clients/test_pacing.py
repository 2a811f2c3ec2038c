import time
from random import Random

import pytest
from msgspec.structs import replace

from plyground import Connection, Playthrough, Resumed, load_game
from plyground.protocol import Create, Result, State, Watch
from plyground_clients.pacing import LONGEST_LEAD, MOST_CAUGHT_UP, Pacer, move_for
from tests.harness import PATIENCE, next_event
from tests.plugins.games.pilot import pilot
from tests.proxy import SlowLine

GAME = load_game("runner", {"level": "easy", "number": 1, "length": 24})
MOST_AHEAD = round(LONGEST_LEAD / GAME.tick)


class Referee(Playthrough):
    """The rules alone, as the far end of a line on fake time."""

    def __init__(self, game=GAME):
        super().__init__(game)
        self.roll(Random(1))
        self.seq = 1

    def commit(self, batch):
        assert batch.seq == self.seq
        for move in batch.move, *batch.then:
            self.play(0, move)
        self.seq += 1
        return self.snapshot()

    def snapshot(self):
        result = None if self.movers else Result(tuple(self.game.scores(self.state)), "rules")
        known = {"match": "m", "seq": self.seq, "ply": len(self.steps), "result": result}
        blank = dict.fromkeys(State.__struct_fields__)
        return State(**blank | known | {"view": self.game.view(self.state, 0)})


def under_way(sent=3, unsent=2):
    referee = Referee()
    pacer = Pacer(GAME, referee.snapshot())
    for _ in range(sent):
        pacer.play("right")
    batch = pacer.outgoing()
    for _ in range(unsent):
        pacer.play("jump")
    return referee, pacer, batch


@pytest.mark.parametrize("round_trip", [0.01, 0.1, 0.2, 0.8])
def test_no_tick_is_lost_and_the_backlog_stays_within_two_round_trips(round_trip):
    game = load_game("runner", {"level": "easy", "number": 1})
    referee, replies, frames = Referee(game), [], 0
    pacer = Pacer(game, referee.snapshot())
    while pacer.legal:
        now, frames = frames / 60, frames + 1
        if replies and replies[0][0] <= now:
            pacer.hear(replies.pop()[1])
        for _ in range(pacer.due(now)):
            pacer.play(pilot(game, pacer.predicted))
        if batch := pacer.outgoing():
            replies.append((now + round_trip, referee.commit(batch)))
        assert len(pacer.backlog) <= 2 * (round_trip + 1 / 60) / game.tick + 1
    assert game.won(pacer.predicted)
    assert pacer.predicted.run.tick == pytest.approx(now * 24, abs=1.5)


def test_the_game_waits_when_the_server_falls_silent_and_resumes_without_a_rush():
    referee, pacer, batch = under_way(sent=10)
    for frame in range(600):
        for _ in range(pacer.due(frame / 60)):
            pacer.play("idle")
        assert pacer.outgoing() is None
    assert len(pacer.backlog) == MOST_AHEAD
    pacer.hear(referee.commit(batch))
    assert pacer.due(10.01) == 1


def test_a_stalled_frame_makes_up_only_a_few_ticks():
    _, pacer, _ = under_way()
    assert [pacer.due(now) for now in (0, 0, 5.01, 5.02)] == [1, 0, MOST_CAUGHT_UP, 0]


def test_a_state_that_lacks_the_batch_lets_no_second_one_go():
    referee, pacer, _ = under_way()
    pacer.hear(referee.snapshot())
    assert pacer.outgoing() is None


def test_a_batch_that_is_confirmed_is_not_played_twice():
    referee, pacer, batch = under_way()
    pacer.hear(referee.commit(batch))
    referee.commit(pacer.outgoing())
    assert referee.state == pacer.predicted
    assert [step.move for step in referee.steps[1:]] == ["right"] * 3 + ["jump"] * 2


def test_the_server_has_the_last_word():
    referee, pacer, batch = under_way()
    pacer.hear(referee.commit(replace(batch, move="left")))  # from another of our windows
    pacer.refused(batch)
    referee.commit(pacer.outgoing())
    assert referee.state == pacer.predicted


def test_a_refusal_goes_back_to_the_confirmed_state():
    referee, pacer, batch = under_way()
    pacer.refused(batch)
    assert (pacer.predicted, pacer.backlog, pacer.outgoing()) == (referee.state, [], None)


def test_a_result_stops_play_and_a_takeback_drops_the_backlog():
    referee, pacer, batch = under_way()
    first = referee.snapshot()
    pacer.hear(referee.commit(batch))
    pacer.hear(replace(first, seq=3))
    assert (pacer.view, pacer.backlog) == (first.view, [])
    pacer.hear(replace(first, seq=4, result=Result((0,), "resign")))
    assert (pacer.legal, pacer.due(0), pacer.outgoing()) == ((), 0, None)


@pytest.mark.parametrize(
    ("held", "move"),
    [("", "idle"), ("q shift", "idle"), ("x", "shoot"), ("space right shift", "right+sprint+jump")],
)
def test_the_keys_held_choose_the_move(held, move):
    _, pacer, _ = under_way()
    assert move_for(GAME.scene(pacer.view, pacer.legal).actions, held.split()) == move


@pytest.mark.parametrize(("delay", "cuts"), [(0.05, ()), (0.1, ()), (0.05, (25, 62))])
@pytest.mark.slow
def test_a_run_over_a_slow_line_ends_on_the_server_as_it_was_predicted(server, delay, cuts):
    with SlowLine(server.port, delay) as line, Connection(line.address, reconnect=True) as client:
        match = client.call(Create("runner", options=GAME.options)).match
        pacer = Pacer(GAME, next_event(client))
        foreseen, played, batches, resumptions = {}, [], [], 0
        deadline = time.monotonic() + PATIENCE
        while pacer.confirmed.result is None:
            assert time.monotonic() < deadline, "the run never ended"
            event = client.event(timeout=0.005)
            if isinstance(event, State):
                if event.ply > 1:
                    assert GAME.sample(event.view) == foreseen[event.ply]
                pacer.hear(event)
            elif isinstance(event, Resumed):
                resumptions += 1
                client.send(batches[-1])  # if it did arrive, the server takes the two as one
                client.send(Watch(match))
            for _ in range(pacer.due(time.monotonic())):
                if pacer.legal:
                    played.append(pilot(GAME, pacer.predicted))
                    pacer.play(played[-1])
                    foreseen[1 + len(played)] = pacer.predicted
                    if len(played) in cuts:
                        line.cut()
            if batch := pacer.outgoing():
                batches.append(batch)
                client.send(batch)
            assert len(pacer.backlog) <= MOST_AHEAD

        assert pacer.confirmed.result.won
        assert [each.move for each in client.record(match).moves[1:]] == played
        assert len(batches) < len(played) / 2
        assert bool(resumptions) == bool(cuts)
