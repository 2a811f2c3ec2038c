"""Numbers as they are written in cells: `1,234.5`, `1.234,5`, `€ 12`, `(7)` or `15%`."""

import math
import re
from itertools import islice
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Mark = Literal[".", ","]

#: Parts the cells of a column. Text never holds it.
GAP = "\0"
_NAN = f"{GAP}nan{GAP}"
_MISSING = re.compile(r"|[-–—?.]+|na|n/a|n\.a\.|nan|null|none|missing|#[\w/]+[!?]?", re.IGNORECASE)
_FORMS = {
    mark: re.compile(
        rf"(?=[{mark}]?\d)(?:[1-9]\d{{0,2}}(?:(?:[{group}]\d\d)*[{group}]\d{{3}})+|\d*)"
        rf"(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for mark, group in ((".", ", '"), (",", ". '"))
}
_PLAIN = str.maketrans("\u00a0\u202f\u2009\u2212’．，－＋％", "   -'.,-+%", "$€£¥₹")
_WITH_MARK = re.compile(rf"(?<![^{GAP}])[^{GAP}.,]*[.,][^{GAP}]*")
#: So many cells with a point or a comma are asked which of the two is the decimal mark.
_WITNESSES = 2000


def is_missing(cell: str) -> bool:
    return _MISSING.fullmatch(cell.strip()) is not None


def read_number(cell: str, mark: Mark) -> float | None:
    text, factor = cell.translate(_PLAIN).strip(" \t'"), 1
    if text.startswith("(") and text.endswith(")"):  # as accountants write a loss
        text = f"-{text[1:-1]}"
    if text.endswith("%"):
        text, factor = text[:-1], 100
    sign, digits = (text[0], text[1:].strip()) if text[:1] in ("-", "+") else ("", text.strip())
    if not _FORMS[mark].fullmatch(digits):
        return None
    whole, _, fraction = digits.partition(mark)
    for group in "., '":
        whole = whole.replace(group, "")
    return float(f"{sign}{whole}.{fraction}" if fraction else sign + whole) / factor


def is_number(cell: str) -> bool:
    return read_number(cell, ".") is not None or read_number(cell, ",") is not None


def testimony(cells: str) -> tuple[set[Mark], str | None]:
    """The decimal marks that a column's cells call for, and a cell that could have either."""
    marks: set[Mark] = set()
    doubtful = None
    for found in islice(_WITH_MARK.finditer(cells), _WITNESSES if has_marks(cells) else 0):
        point, comma = read_number(found[0], "."), read_number(found[0], ",")
        if (point is None) != (comma is None):
            marks.add("," if point is None else ".")
        elif point != comma:
            doubtful = doubtful or found[0].strip()
    return marks, doubtful


def has_marks(cells: str) -> bool:
    return "." in cells or "," in cells


def read_column(cells: str, mark: Mark) -> NDArray[np.float64]:
    """NaN stands for a cell with no finite number. `mark` settles only the doubtful ones."""
    other: Mark = "," if mark == "." else "."

    def carefully(cell: str) -> float:
        value = read_number(cell, mark)
        value = read_number(cell, other) if value is None else value
        return math.nan if value is None else value

    def quickly(plain: str, cell: str) -> float:
        try:
            return float(plain)
        except ValueError:
            return carefully(cell)

    # Python's own reading is ten times as quick, but would take `1_0` and `1.000` amiss.
    if "_" in cells or (mark == "," and "." in cells):
        values = np.fromiter(map(carefully, cells.split(GAP)), float)
    else:
        # Twice, since each replacement uses up the gap that the next empty cell begins with.
        filled = f"{GAP}{cells}{GAP}".replace(GAP * 2, _NAN).replace(GAP * 2, _NAN)
        plain = filled[1:-1].replace(mark, ".").split(GAP)
        try:
            values = np.fromiter(map(float, plain), float, len(plain))
        except ValueError:
            values = np.fromiter(map(quickly, plain, cells.split(GAP)), float, len(plain))
    values[~np.isfinite(values)] = np.nan
    return values
