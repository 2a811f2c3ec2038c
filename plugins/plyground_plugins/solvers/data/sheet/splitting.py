"""Cuts a table's text into columns."""

import csv
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from typing import NamedTuple

from plyground import BadInput
from plyground_plugins.solvers.data.sheet.layout import Layout, read_rows
from plyground_plugins.solvers.data.sheet.numbers import GAP, stretches

_CHUNK = 1024


class Columns(NamedTuple):
    #: Each column's cells, joined by `GAP`.
    cells: list[str]
    #: The line of each row.
    lines: Sequence[int]
    #: The lines of the rows that were left out for having too many cells.
    too_long: list[int]


def split_columns(text: str, layout: Layout) -> Columns:
    """Empty rows are passed over, and short ones filled up."""
    width, done = layout.width, layout.skip
    written = chain.from_iterable(each.split("\n") for each in stretches(text, "\n"))
    rest, lines, too_long = islice(written, done, None), array("q"), list[int]()
    pieces: list[list[str]] = [[] for _ in range(width)]
    while chunk := list(islice(rest, _CHUNK)):
        end = done + len(chunk)
        if (cells := _regular(chunk, layout)) is not None:
            lines.extend(range(done + 1, end + 1))
            done = end
        else:
            cells = []
            # A quoted cell may run on past the chunk.
            for done, row in _rows(chain(chunk, rest), done, layout.separator):  # noqa: B020
                if len(row) > width and any(map(str.strip, row[width:])):
                    too_long.append(done)
                elif any(row):
                    cells += row if len(row) == width else (row + [""] * width)[:width]
                    lines.append(done)
                if done >= end:
                    break
        for column, piece in enumerate(pieces if cells else ()):
            piece.append(GAP.join(cells[column::width]))
    return Columns(list(map(GAP.join, pieces)), lines, too_long)


def _regular(chunk: list[str], layout: Layout) -> list[str] | None:
    """All the cells of lines that are plain enough to be cut at once, which is much quicker."""
    separator, gaps = layout.separator, layout.width - 1
    whole = separator.join(chunk)
    is_padded = " " in whole and f"{separator} " in separator + whole
    if '"' in whole or is_padded or separator * gaps in chunk:
        return None
    is_even = set(map(str.count, chunk, repeat(separator))) == {gaps}
    return whole.split(separator) if is_even else None


def _rows(rest: Iterable[str], done: int, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that follow so many lines, each with the number of its last line."""
    # Strictly, or a quotation mark that is never closed would swallow the rest unnoticed.
    reader, line = read_rows(map("{}\n".format, rest), separator, strict=True), done
    try:
        for row in reader:
            line = done + reader.line_num
            yield line, row
    except csv.Error:
        raise BadInput(f"line {line + 1}: a quotation mark is out of place") from None
