from random import Random

import pytest

from plyground import CHANCE, Agent, BadInput, Choice, Playthrough
from tests.plyground.toys import Grab, Guess, Nim, Pile


class First(Agent):
    wait: float = 0.0
    then: tuple[str, ...] = ()
    draws: int = 0

    def choose(self, turn):
        turn.rng.randbytes(self.draws)
        return Choice(turn.legal[0], then=self.then, wait=self.wait)


def test_agents_play_from_a_position_to_the_end():
    match = Playthrough(Nim(), "2 1")
    assert match.finish([First(), First()], Random(0)) == [1, 0]
    assert match.steps == [(Pile(2, 1), 1, "1"), (Pile(1, 0), 0, "1")]


def test_the_move_limit_ends_a_game():
    class Brief(Nim):
        move_limit = 3

    match = Playthrough(Brief())
    match.finish([First(), First()], Random(0))
    assert (match.state.left, match.movers) == (4, ())


def test_a_turn_holds_only_what_its_seat_was_told():
    match = Playthrough(Guess())
    match.roll(Random(0))
    turn = match.turn(1, Random(0))
    assert (turn.view["card"], turn.history) == ("?", ((CHANCE, None),))
    assert match.turn(0, Random(0)).history == ((CHANCE, match.state.card),)


def test_the_deal_does_not_depend_on_what_agents_draw():
    class Endless(Guess):
        move_limit = 40

        def play(self, state, seat, move):
            return super().play(state, seat, move) if seat == CHANCE else self.start()

    def cards(draws):
        match = Playthrough(Endless())
        match.finish([First(), First(draws=draws)], Random(5))
        return [move for _, seat, move in match.steps if seat == CHANCE]

    assert cards(0) == cards(9)
    assert set(cards(0)) == set("JQK")


def test_the_quickest_claim_wins_a_race():
    assert Playthrough(Grab()).finish([First(wait=2), First(wait=1)], Random(0)) == [0, 3]


def test_a_solo_agent_may_play_several_moves_at_once():
    match = Playthrough(Nim(seats=1))
    match.finish([First(then=("2", "2", "2"))], Random(0))
    assert [step.move for step in match.steps] == ["1", "2", "2", "2"]


@pytest.mark.parametrize(("seats", "why"), [(1, "'3', is not legal"), (2, "only a solo game")])
def test_further_moves_that_cannot_be_played_are_refused(seats, why):
    with pytest.raises(BadInput, match=why):
        Playthrough(Nim(seats=seats)).finish([First(then=("3",))] * seats, Random(0))
