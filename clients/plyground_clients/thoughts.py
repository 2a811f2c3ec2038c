"""An agent's thought in words, for any client. Plain text, safe to print whoever sent it."""

import math
from collections.abc import Iterable, Sequence

from plyground import WIN, Candidate, Thought

#: The moves of the best line that fit in a one-line description.
_SHORT_LINE = 6


def format_score(score: float) -> str:
    """A score for the mover. The distance to a forced result counts the moves of both sides.

    >>> [format_score(score) for score in (1.5, 0, WIN - 3, 4 - WIN)]
    ['+1.50', '0.00', 'win in 3', 'loss in 4']
    """
    if math.isnan(score):
        return "unknown"
    if abs(score) <= WIN / 2:
        return f"{score:+.2f}" if round(score, 2) else "0.00"
    result = "win" if score > 0 else "loss"
    distance = round(max(0.0, WIN - abs(score)))
    return f"{result} in {distance}" if distance else result


def describe(thought: Thought) -> str:
    """A thought on one line; empty if it says nothing.

    >>> describe(Thought(score=0.5, depth=4, nodes=1200, pv=("d3", "c5")))
    'score +0.50, depth 4, 1,200 nodes, line d3 c5'
    """
    mix = [f"{c.shown} {c.probability:.0%}" for c in thought.candidates if c.probability]
    parts = [
        thought.rule and f"rule: {thought.rule}",
        thought.score is not None and f"score {_verdict(thought.score, thought.exact)}",
        effort(thought),
        len(thought.pv) > 1 and f"line {_shorten(thought.shown, _SHORT_LINE, ' ')}",
        bool(mix) and f"odds {_shorten(mix, 3, ' / ')}",
        thought.note,
    ]
    return _printable(_join(parts))


def details(thought: Thought) -> list[str]:
    """All of a thought, a labelled line for each part and one for each candidate."""
    rows = [
        ("rule", thought.rule),
        ("score", thought.score is not None and _verdict(thought.score, thought.exact)),
        ("search", effort(thought)),
        ("line", " ".join(thought.shown)),
        ("note", thought.note),
    ]
    width = max((len(candidate.shown) for candidate in thought.candidates), default=0)
    for rank, candidate in enumerate(thought.candidates):
        rows.append(("" if rank else "moves", f"{candidate.shown:{width}}  {_merits(candidate)}"))
    return [_printable(f"{label:8}{text}").rstrip() for label, text in rows if text]


def _verdict(score: float, exact: bool) -> str:
    return format_score(score) + (" (proved)" if exact else "")


def effort(thought: Thought) -> str:
    return _join(
        [
            thought.depth is not None and f"depth {thought.depth}",
            thought.nodes is not None and _count(thought.nodes, "node"),
            thought.seconds is not None and f"{thought.seconds:.2f} s",
        ]
    )


def _merits(candidate: Candidate) -> str:
    return _join(
        [
            candidate.score is not None and format_score(candidate.score),
            candidate.probability is not None and f"{candidate.probability:.0%}",
            candidate.visits is not None and _count(candidate.visits, "visit"),
            candidate.note,
        ]
    )


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _shorten(items: Sequence[str], most: int, separator: str) -> str:
    return separator.join(items[:most]) + (" ..." if len(items) > most else "")


def _join(parts: Iterable[str | bool | None]) -> str:
    return ", ".join(part for part in parts if part and isinstance(part, str))


def _printable(text: str) -> str:
    """A stranger's bot must not be able to send escape codes to a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
