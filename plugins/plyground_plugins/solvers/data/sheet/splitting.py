"""Cuts a table's text into columns."""

import csv
from array import array
from collections.abc import Iterator, Sequence
from itertools import islice, repeat
from typing import NamedTuple

from plyground import BadInput
from plyground_plugins.solvers.data.sheet.layout import Layout
from plyground_plugins.solvers.data.sheet.numbers import GAP

_CHUNK = 4096


class Columns(NamedTuple):
    #: Each column's cells, joined by `GAP`.
    cells: list[str]
    #: The line of each row.
    lines: Sequence[int]
    #: The lines of the rows that were left out for having too many cells.
    too_long: list[int]


def split_columns(text: str, layout: Layout) -> Columns:
    """Empty rows are passed over, and short ones filled up."""
    written, width = text.split("\n"), layout.width
    pieces: list[list[str]] = [[] for _ in range(width)]
    lines, too_long, done = array("q"), list[int](), layout.skip
    while chunk := written[done : done + _CHUNK]:
        if (cells := _regular(chunk, layout)) is not None:
            lines.extend(range(done + 1, done + len(chunk) + 1))
            done += len(chunk)
        else:
            cells = []
            for done, row in islice(_rows(written, done, layout.separator), _CHUNK):  # noqa: B020
                if any(map(str.strip, row[width:])):
                    too_long.append(done)
                elif any(row):
                    cells += row[:width] + [""] * (width - len(row))
                    lines.append(done)
        for column, piece in enumerate(pieces if cells else ()):
            piece.append(GAP.join(cells[column::width]))
    return Columns(list(map(GAP.join, pieces)), lines, too_long)


def _regular(chunk: list[str], layout: Layout) -> list[str] | None:
    """All the cells of lines that are plain enough to be cut at once, which is much quicker."""
    separator, gaps = layout.separator, layout.width - 1
    whole = separator.join(chunk)
    if '"' in whole or f"{separator} " in separator + whole or separator * gaps in chunk:
        return None
    is_even = set(map(str.count, chunk, repeat(separator))) == {gaps}
    return whole.split(separator) if is_even else None


def _rows(written: list[str], done: int, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The rows after so many lines, each with the number of its last line."""
    rest = (written[index] + "\n" for index in range(done, len(written)))
    # Strictly, or a quotation mark that is never closed would swallow the rest unnoticed.
    reader, line = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True), done
    try:
        for row in reader:
            line = done + reader.line_num
            yield line, row
    except csv.Error:
        raise BadInput(f"line {line + 1}: a quotation mark is out of place") from None
