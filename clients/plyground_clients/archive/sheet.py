"""The history list as CSV that is safe to open in a spreadsheet."""

from collections.abc import Iterable, Iterator
from itertools import chain

from plyground.protocol import Summary
from plyground.sheets import csv_line
from plyground_clients import wording

_COLUMNS = (
    *("match", "ended", "game", "player_1", "score_1", "player_2", "score_2", "others"),
    *("winner", "ending", "plies", "clock", "rated", "imported", "options"),
)


def csv_lines(matches: Iterable[Summary]) -> Iterator[str]:
    """A heading, and a line for each match."""
    for row in chain([_COLUMNS], map(_row, matches)):
        yield csv_line(wording.clean(cell) if isinstance(cell, str) else cell for cell in row)


def _row(match: Summary) -> tuple[object, ...]:
    result = match.result
    is_scored = result.reason not in wording.UNSCORED
    scores = [(int(s) if s % 1 == 0 else s) if is_scored else "" for s in result.scores]
    seats = list(zip(match.players, scores, strict=False))
    first, second, *_ = *seats, ("", ""), ("", "")
    return (
        match.match,
        wording.utc(match.ended, "%Y-%m-%d %H:%M:%S"),
        match.game,
        *first,
        *second,
        ", ".join(f"{name} {score}".strip() for name, score in seats[2:]),
        ", ".join(match.players[seat] for seat in wording.winners(result)),
        result.reason,
        match.plies,
        f"{match.clock[0]:g}+{match.clock[1]:g}" if match.clock else "",
        "yes" if match.rated else "no",
        "yes" if match.imported else "no",
        wording.settings(match.options),
    )
