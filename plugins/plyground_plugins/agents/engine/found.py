"""A search's result, and how its score tells of the end of the game."""

from collections.abc import Sequence
from typing import NamedTuple

from plyground_plugins.agents.engine.native.context import MARGIN, WON, final_score


class Found(NamedTuple):
    """What a search has found so far, in the kernel's units and moves."""

    score: int
    line: list[int]
    depth: int
    nodes: int
    #: Whether the score is proved.
    exact: bool
    #: The share of this depth's nodes that went on the best move.
    effort: float = 1.0
    #: Every root move with its score, best first, as of `survey_depth`.
    survey: Sequence[tuple[int, int]] = ()
    survey_depth: int = 0


def score_of(outcome: int, plies: int) -> int:
    """The score of a game that ends so, that many plies ahead."""
    score: int = final_score.py_func(outcome, plies)
    return score


def ending(score: int) -> tuple[int, int] | None:
    """For a score that sees the end of the game: its outcome, and the plies until then."""
    if abs(score) < WON:
        return None
    margin, early = divmod(abs(score) - WON + MARGIN - 1, MARGIN)
    return (margin if score > 0 else -margin), MARGIN - 1 - early
