"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

# Where the list separator is a semicolon, a spreadsheet begins a new cell after one.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-=+@＝＋－＠])""")


def csv_line(cells: Iterable[object]) -> str:
    """One row, in which no text can pass for a formula. Whole numbers have no decimal point."""
    line = io.StringIO()
    csv.writer(line).writerow(map(_inert, cells))
    return line.getvalue()


def _inert(cell: object) -> object:
    if isinstance(cell, float) and cell % 1 == 0:
        return int(cell)
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell
