"""Othello's native code against its Python rules."""

from collections.abc import Iterator
from random import Random

import pytest

from plyground.kernel import UNIT, UNKNOWN
from plyground_plugins.games.othello import Othello
from plyground_plugins.games.othello.board import State

GAME = Othello()
KERNEL = GAME.kernel()


def scattered(count: int, empties: range) -> Iterator[State]:
    """Boards that no game need reach, since a user may type any."""
    rng = Random(1)
    for _ in range(count):
        share = rng.random()
        cells = rng.choices("XO", (share, 1 - share), k=64)
        for at in rng.sample(range(64), rng.choice(empties)):
            cells[at] = "-"
        yield State.from_letters("".join(cells), rng.choice("XO"))


def test_native_rules_agree_on_any_board() -> None:
    rng = Random(2)
    for state in scattered(1500, range(64)):
        words = KERNEL.pack(state)
        moves = {KERNEL.spell(words, move): move for move in KERNEL.legal(words)}
        chosen = KERNEL.call(KERNEL.policy, words, rng.getrandbits(64))
        if GAME.movers(state):
            assert sorted(moves) == sorted(GAME.moves(state, state.turn))
            assert chosen in moves.values()
        else:
            scores = GAME.scores(state)
            assert (moves, chosen) == ({}, UNKNOWN)
            assert KERNEL.call(KERNEL.outcome, words) == scores[state.turn] - scores[1 - state.turn]
        for name, move in moves.items():
            child = GAME.play(state, state.turn, name)
            assert KERNEL.after(words, move).tolist() == list(KERNEL.encode(child))


@pytest.mark.parametrize("name", ["discs", "weighted"])
def test_a_hand_written_evaluation_means_the_same_in_native_code(name: str) -> None:
    native = KERNEL.evaluations[name]()
    for state in scattered(300, range(64)):
        score = KERNEL.call(native.function, KERNEL.pack(state), native.weights)
        assert score == UNIT * GAME.evaluations()[name](state, state.turn)
