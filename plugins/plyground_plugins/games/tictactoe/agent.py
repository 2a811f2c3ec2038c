"""Perfect tic-tac-toe without search, from eight rules of thumb."""

from collections.abc import Iterator
from typing import Any

from plyground import Agent, Choice, Game, Thought, Turn
from plyground_plugins.games.tictactoe.board import OTHER, SQUARES, place, playable, winner
from plyground_plugins.games.tictactoe.game import TicTacToe

#: Each corner with the one across from it.
CORNERS = {"a1": "c3", "c1": "a3", "a3": "c1", "c3": "a1"}


class Rules(Agent):
    """Plays tic-tac-toe by the first of eight rules that applies, and never loses."""

    @classmethod
    def objection(cls, game: Game[Any]) -> str | None:
        return None if isinstance(game, TicTacToe) else "it knows only tic-tac-toe"

    def choose(self, turn: Turn) -> Choice:
        rule, squares = advice(turn.state.board, turn.state.turn)
        return Choice(turn.rng.choice(squares), Thought(rule=rule))


def advice(board: str, mark: str) -> tuple[str, list[str]]:
    """The first rule that applies, with the squares that satisfy it."""
    return next((rule, squares) for rule, squares in _rules(board, mark) if squares)


def _rules(board: str, mark: str) -> Iterator[tuple[str, list[str]]]:
    rival, empty = OTHER[mark], playable(board)
    corners = [square for square in empty if square in CORNERS]
    yield "win", _wins(board, mark)
    yield "block", _wins(board, rival)
    yield "fork", _forks(board, mark)
    yield "block a fork", _fork_blocks(board, mark)
    yield "centre", [square for square in empty if square == "b2"]
    yield "opposite corner", [c for c in corners if board[SQUARES.index(CORNERS[c])] == rival]
    yield "corner", corners
    yield "side", list(empty)


def _wins(board: str, mark: str) -> list[str]:
    return [square for square in playable(board) if winner(place(board, square, mark))]


def _forks(board: str, mark: str) -> list[str]:
    """The squares that make two threats at once."""
    return [s for s in playable(board) if len(_wins(place(board, s, mark), mark)) > 1]


def _fork_blocks(board: str, mark: str) -> list[str]:
    """Take the rival's only fork. Against several, make a threat whose forced reply is no fork."""
    forks = _forks(board, OTHER[mark])
    if len(forks) < 2:
        return forks
    forcing = []
    for square in playable(board):
        after = place(board, square, mark)
        if any(reply not in _forks(after, OTHER[mark]) for reply in _wins(after, mark)):
            forcing.append(square)
    return forcing or forks
