"""Numbers as they are written in cells: `1,234.5`, `1.234,5`, `€ 12`, `(7)` or `15%`."""

import math
import re
from collections.abc import Iterator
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
_CURRENCIES = "$€£¥₹"
_PLAIN = str.maketrans("\u00a0\u202f\u2009\u2212’．，－＋％", "   -'.,-+%", _CURRENCIES)
_GROUPERS = {".": ",'\u00a0\u202f", ",": ".'\u00a0\u202f"}
#: Finds a cell that has a separator of thousands anywhere but between groups of three digits.
_MISGROUPED = {
    mark: re.compile(
        rf"{GAP}(?! ?-?[1-9]\d?\d?(?:[{group}]\d\d\d)++(?:[{mark}]\d*+)?{GAP})"
        rf"[^{GAP}{group}]*+[{group}]"
    )
    for mark, group in _GROUPERS.items()
}
_WITH_UNIT = re.compile(r"(.{0,30}\d)(\s?(?:[^\W\d_]|[°/]){1,8})")
_WITH_MARK = re.compile(rf"(?<![^{GAP}])[^{GAP}.,]*[.,][^{GAP}]*")
#: So many cells with a point or a comma are asked which of the two is the decimal mark.
_WITNESSES = 2000
#: Characters to cut up at a time. The pieces of more would not stay in the processor's cache.
_STRETCH = 1 << 16


def stretches(text: str, separator: str) -> Iterator[str]:
    """Parts of a text that are cut at some of its separators."""
    start = 0
    while (end := text.find(separator, start + _STRETCH)) >= 0:
        yield text[start:end]
        start = end + 1
    yield text[start:]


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


def unit_of(cells: list[str]) -> str | None:
    """The unit that follows the number in every cell, with any space before it: ` kg`."""
    found = [_WITH_UNIT.fullmatch(cell.strip()) for cell in cells]
    units = {match[2] if match and is_number(match[1]) else None for match in found}
    return units.pop() if len(units) == 1 else None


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
    values = np.concatenate([_read_stretch(each, mark) for each in stretches(cells, GAP)])
    values[~np.isfinite(values)] = np.nan
    return values


def _read_stretch(cells: str, mark: Mark) -> NDArray[np.float64]:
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

    if (plain := _plain(cells, mark)) is None:
        return np.fromiter(map(carefully, cells.split(GAP)), float)
    try:
        return np.fromiter(map(float, plain.split(GAP)), float)
    except ValueError:
        return np.fromiter(map(quickly, plain.split(GAP), cells.split(GAP)), float)


def _plain(cells: str, mark: Mark) -> str | None:
    """The cells for Python to read, which is many times as quick, if that is safe."""
    plain = f"{GAP}{cells}{GAP}"
    for sign in _CURRENCIES:
        if sign in plain:
            plain = plain.replace(f"\u00a0{sign}{GAP}", GAP).replace(sign, "")
    if "%" in plain:
        plain = plain.replace(f"%{GAP}", f"e-2{GAP}")
    if groupers := [each for each in _GROUPERS[mark] if each in plain]:
        if _MISGROUPED[mark].search(plain):
            return None
        for each in groupers:
            plain = plain.replace(each, "")
    for empty in [GAP * 2] + [f"{GAP}NA{GAP}"] * ("N" in plain):
        if empty in plain:  # twice, since a replacement uses up the gap that the next begins with
            plain = plain.replace(empty, _NAN).replace(empty, _NAN)
    return None if "_" in plain else plain[1:-1].replace(mark, ".")  # `1_0` would pass for 10
