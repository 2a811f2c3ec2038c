"""Othello's native code against its Python rules."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import pytest

from plyground.kernel import UNIT, UNKNOWN, Alarm, Solution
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


def test_the_learned_evaluation_scores_a_turned_board_the_same() -> None:
    learned, seen = KERNEL.evaluations["patterns"](), set()
    for state in scattered(60, range(64)):
        board = np.array(list(state.letters())).reshape(8, 8)
        images = (np.rot90(side, turns) for side in (board, board.T) for turns in range(4))
        turned = (State.from_letters("".join(image.ravel()), "X") for image in images)
        scores = {KERNEL.call(learned.function, KERNEL.pack(s), learned.weights) for s in turned}
        assert len(scores) == 1
        seen |= scores
    assert len(seen) > 50


@cache
def perfect(state: State) -> int:
    """The margin for the side to move, by plain minimax on the Python rules."""
    if not GAME.movers(state):
        scores = GAME.scores(state)
        return int(scores[state.turn] - scores[1 - state.turn])
    moves = GAME.moves(state, state.turn)
    return max(-perfect(GAME.play(state, state.turn, move)) for move in moves)


def solve(state: State, guess: int = 0, threads: int = 1) -> tuple[Solution, int]:
    """A solution, once its line is seen to end the game with its margin, and the nodes."""
    assert KERNEL.solve
    words, mover = KERNEL.pack(state), state.turn
    solution, nodes = KERNEL.solve(words, Solution(guess, [], 0), Alarm(), threads)
    assert solution
    for move in KERNEL.spell_line(words, solution.line):
        assert move in GAME.moves(state, state.turn)
        state = GAME.play(state, state.turn, move)
    assert not GAME.movers(state)
    assert solution.outcome == GAME.scores(state)[mover] - GAME.scores(state)[1 - mover]
    return solution, nodes


@pytest.mark.slow
def test_the_solver_agrees_with_minimax_whatever_its_hint() -> None:
    rng = Random(3)
    for state in scattered(250, range(1, 9)):
        if GAME.movers(state):
            assert solve(state, rng.randint(-99, 99))[0].outcome == perfect(state)


@pytest.mark.parametrize("threads", [1, 3])
def test_the_solver_finds_the_published_moves_and_margins(data: Path, threads: int) -> None:
    lines = (data / "othello" / "fforum-1-19.obf").read_text().strip().splitlines()
    assert len(lines) == 19
    for line in lines:
        state = GAME.read_position(line)
        margins = {move: int(n) for move, n in re.findall(r"(\w\d):([+-]\d+)", line.lower())}
        solution, _ = solve(state, threads=threads)
        assert solution.outcome == max(margins.values())
        assert margins[KERNEL.spell(KERNEL.pack(state), solution.line[0])] == solution.outcome


def test_the_solver_repeats_itself_on_one_thread() -> None:
    for state in scattered(5, range(13, 15)):
        assert solve(state) == solve(state)


@pytest.mark.parametrize("threads", [1, 2])
def test_the_solver_gives_up_when_the_alarm_rings(threads: int) -> None:
    assert KERNEL.solve
    with Alarm(0.05) as alarm:
        solution, _ = KERNEL.solve(KERNEL.pack(GAME.start()), Solution(0, [], 0), alarm, threads)
    assert solution is None
