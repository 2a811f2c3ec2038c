"""Payoffs as people write them: `3`, `-0.5`, `1/3`, `2,5`, or a pair such as `(3, 5)`."""

import re
from fractions import Fraction
from typing import Literal

from plyground_plugins.solvers.nash.payoffs import Pair

Cells = Literal["auto", "pairs", "numbers"]

# The lengths are bounded because exact arithmetic would spell out all of 1e999999999.
_NUMBER = re.compile(
    r"[-+]?(\d{1,20}/(?!0+$)\d{1,20}|(\d{1,20}(\.\d{0,24})?|\.\d{1,24})([eE][-+]?0?\d\d?)?)"
)
_MINUS = str.maketrans("−–", "--")


def number(cell: str) -> Fraction | None:
    text = cell.translate(_MINUS).strip()
    text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    return Fraction(text) if _NUMBER.fullmatch(text) else None


def pair(cell: str) -> Pair | None:
    inside = cell[1:-1] if cell.startswith("(") and cell.endswith(")") else cell
    for separator in (";", ", ", ","):
        if len(parts := inside.split(separator)) == 2:
            first, second = map(number, parts)
            padded = re.match(r"0\d", parts[1])  # as in 1,000 and 0,05
            return None if first is None or second is None or padded else (first, second)
    return None


def is_payoff(cell: str) -> bool:
    return number(cell) is not None or pair(cell) is not None
