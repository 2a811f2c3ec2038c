"""Works out, from a table's first lines, what separates its cells and where its data begin."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice, pairwise
from typing import Any, NamedTuple

from plyground import BadInput
from plyground_plugins.solvers.data.sheet.numbers import is_missing, is_number
from plyground_plugins.solvers.rows import Row

_LINES, _CHARACTERS = 200, 2_000_000
#: Excel's own way to say it, as a first line.
_DECLARED = re.compile(r'"?sep=(.)"?\W*\n', re.IGNORECASE)
_STAND_IN = "\x1f"


class Layout(NamedTuple):
    separator: str
    #: Empty if the table has no header.
    names: list[str]
    width: int
    #: How many lines come before the data.
    skip: int


def find_layout(text: str, separator: str | None, header: bool | None) -> Layout:
    start = text[:_CHARACTERS]
    declared = _DECLARED.match(start)
    separator = separator or (declared[1] if declared else _separator(start))
    rows = [row for row in _rows(start, separator) if row.line > bool(declared)]
    first, width = _first_data(rows)
    heading = _heading(rows[:first], width)
    if heading is None and (header or (header is None and _is_a_series(rows[first].cells))):
        heading = rows[first]
    is_doubtful = heading is None and header is None and separator == "," and first > 0
    if is_doubtful and _is_torn(rows[first - 1], rows[first]):
        raise BadInput(
            f"line {rows[first].line} has {len(rows[first].cells)} cells and the line above it has"
            f" {len(rows[first - 1].cells)}. If its commas are decimal marks, save the table with"
            " semicolons or give -o separator=';'. If that line is a title, give -o header=false"
        )
    if heading is None or header is False:
        return Layout(separator, [], width, rows[first].line - 1)
    return Layout(separator, heading.cells, max(width, len(heading.cells)), heading.line)


def read_rows(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    """A reader of the `csv` module, which by itself takes only separators of one character."""
    if len(separator) > 1:
        lines = (line.replace(separator, _STAND_IN) for line in lines)
        return csv.reader(lines, delimiter=_STAND_IN, quoting=csv.QUOTE_NONE)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _rows(text: str, separator: str) -> list[Row]:
    """The first rows that hold anything, without the empty cells at their ends."""
    reader = read_rows(io.StringIO(text), separator)
    rows = []
    try:
        for written in islice(filter(any, reader), _LINES):
            cells = [" ".join(cell.split()) for cell in written]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(Row(reader.line_num, cells))
    except csv.Error:
        pass  # a quote that never closes; reading the whole will name it
    return rows


def _separator(text: str) -> str:
    """Commas and spaces also occur inside numbers, so they are the last resort."""

    def numbers(separator: str) -> list[int]:
        rows = _rows(text[:100_000], separator) or [Row(1, [])]
        return [sum(map(is_number, row.cells[:20])) * (len(row.cells) > 1) for row in rows]

    if "::" in text[:100_000] and sum(numbers("::")) > max(sum(numbers(each)) for each in "\t;|,"):
        return "::"
    for separator in "\t;|":
        counts = numbers(separator)
        if sum(map(bool, counts)) > sum(map(bool, numbers(","))) / 2:
            return separator
    return " " if sum(numbers(" ")) >= max(1, sum(numbers(","))) else ","


def _first_data(rows: list[Row]) -> tuple[int, int]:
    """The index of the first row whose numbers are where later rows have them, and the width."""
    with_numbers = [row for row in rows if any(map(is_number, row.cells))]
    if not with_numbers:
        raise BadInput("this is not a table of numbers: its first lines have none")
    body = with_numbers[len(with_numbers) // 3 :]
    width = Counter(len(row.cells) for row in body).most_common(1)[0][0]
    numeric = [
        column
        for column in range(width)
        if 2 * sum(is_number(row.cell(column)) for row in body)
        > sum(not is_missing(row.cell(column)) for row in body)
    ]
    least = min(sum(map(bool, row.cells)) for row in body[: -2 or None] or body)

    def is_data(row: Row) -> bool:
        cells = [row.cell(column) for column in numeric if not is_missing(row.cell(column))]
        count = sum(map(is_number, cells))
        return 2 * count >= max(1, len(cells)) and 2 * sum(map(bool, row.cells)) > least

    # A line such as `Year,2024` may stand above the header, but then no data follow it.
    found = [is_data(row) for row in rows]
    starts = (i for i, (a, b) in enumerate(pairwise([*found, True])) if a and b)
    return next(starts, rows.index(body[0])), width


def _heading(above: list[Row], width: int) -> Row | None:
    """The fullest of the rows above the data, if it is wide enough. Units may follow it."""
    wide = [row for row in above if len(row.cells) >= width and not row.cells[0].startswith("#")]
    wide = wide or [row for row in above[-1:] if len(row.cells) >= width]
    worded = [row for row in wide if not any(map(is_number, row.cells))]
    return max((worded or wide)[-2:], key=lambda row: sum(map(bool, row.cells)), default=None)


def _is_a_series(cells: list[str]) -> bool:
    """A header of years or of item numbers: `country,2019,2020,2021`."""
    numbers = [int(cell) for cell in cells[1:] if cell.isdecimal() and len(cell) < 15]
    steps = {after - before for before, after in pairwise(numbers)}
    is_whole = len(numbers) == len(cells) - 1 > 1 and not is_number(cells[0])
    return is_whole and len(steps) == 1 and steps != {0}


def _is_torn(above: Row, data: Row) -> bool:
    """Whether unquoted decimal commas may have cut the numbers in two."""
    cuts = sum(a.lstrip("-").isdecimal() and b.isdecimal() for a, b in pairwise(data.cells))
    is_header = len(above.cells) > 1 or len(data.cells) == 2
    return is_header and 0 < len(data.cells) - len(above.cells) <= cuts
