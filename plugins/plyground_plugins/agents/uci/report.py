"""Makes a thought of the `info` lines of one search."""

import re
from collections.abc import Sequence
from itertools import takewhile
from time import perf_counter
from typing import NamedTuple

from plyground import WIN, Candidate, Thought
from plyground_plugins.agents.search import MOST_CANDIDATES

_MOVE = re.compile("[a-h][1-8][a-h][1-8][qrbn]?")
_NUMBER = re.compile(r"\b(depth|nodes|multipv|cp|mate) ([-+]?[0-9]{1,15})\b")
_LONGEST_LINE = 40


class Line(NamedTuple):
    moves: tuple[str, ...]
    score: float | None
    depth: int | None
    #: Whether the search was cut short, so that the score is only a bound.
    bound: bool = False


class Report:
    def __init__(self) -> None:
        self._started = perf_counter()
        self._nodes: int | None = None
        self._depth: int | None = None
        self._score: float | None = None
        #: The newest line for each first move, and the first move at each rank of `MultiPV`.
        self._lines: dict[str, Line] = {}
        self._ranked: dict[int, str] = {}

    def add(self, info: Sequence[str]) -> None:
        """Take in the words after `info`. They may come in any order, and spread over lines."""
        words = list(takewhile(lambda word: word != "string", info))
        numbers = {name: int(value) for name, value in _NUMBER.findall(" ".join(words))}
        self._nodes = numbers.get("nodes", self._nodes)
        self._depth = numbers.get("depth", self._depth)
        if (score := _score(numbers)) is not None:
            self._score = score
        after = words[words.index("pv") + 1 :] if "pv" in words else []
        if moves := tuple(takewhile(_MOVE.fullmatch, after))[:_LONGEST_LINE]:
            bound = "lowerbound" in words or "upperbound" in words
            if not bound or moves[0] not in self._lines:
                self._lines[moves[0]] = Line(moves, self._score, self._depth, bound)
            self._ranked[numbers.get("multipv", 1)] = moves[0]

    def thought(self, move: str, legal: Sequence[str], engine: str) -> Thought:
        """A weakened engine may play a move other than its first line's, or one with no line."""
        line = self._lines.get(move) or Line((), None if self._lines else self._score, self._depth)
        weighed = dict.fromkeys(first for _, first in sorted(self._ranked.items()))
        candidates = [Candidate(each, self._lines[each].score) for each in weighed if each in legal]
        return Thought(
            score=line.score,
            exact=abs(line.score or 0) > WIN / 2 and not line.bound,
            depth=line.depth,
            nodes=self._nodes,
            seconds=perf_counter() - self._started,
            pv=line.moves,
            candidates=tuple(candidates[:MOST_CANDIDATES]) if len(candidates) > 1 else (),
            note=engine,
        )


def _score(numbers: dict[str, int]) -> float | None:
    """In pawns. UCI counts a mate in moves, and a thought counts it in plies."""
    if (moves := numbers.get("mate")) is not None:
        return WIN - (2 * moves - 1) if moves > 0 else -WIN - 2 * moves
    return numbers["cp"] / 100 if "cp" in numbers else None
