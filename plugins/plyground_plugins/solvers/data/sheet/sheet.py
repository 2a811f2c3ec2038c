"""A table by columns, with a tally of the rows that cannot be used."""

import re
from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plyground import BadInput
from plyground._bundled import brief, unknown
from plyground_plugins.solvers.data.sheet import numbers
from plyground_plugins.solvers.data.sheet.layout import Layout
from plyground_plugins.solvers.data.sheet.numbers import GAP, Mark
from plyground_plugins.solvers.data.sheet.splitting import split_columns
from plyground_plugins.solvers.spellings import Spellings

_SAMPLE, _BLOCK = 20_000, 4096
#: If more names than this differ from others only in case, they are ids in which case matters.
_MOST_SLIPS = 20
_TOTAL = re.compile(r"(grand |sub-?)?totals?|sum|summe|gesamt|average|mean|median", re.IGNORECASE)
_ID = re.compile(r"(?i:(^|[\W_])(id|no\.?|nr\.?)|^(index|row|#|unnamed.*))$|[a-z](ID|Id)$|^$")


@dataclass(eq=False)
class Column:
    name: str
    #: As the header has it, which may be not at all.
    heading: str | None
    #: All of them in one string, which takes a tenth of the room of a list.
    cells: str

    @cached_property
    def sample(self) -> list[str]:
        """Some of the cells that hold anything, from both ends."""
        ends = self.cells[:_SAMPLE].split(GAP), self.cells[_SAMPLE:][-_SAMPLE:].split(GAP)[1:]
        return [cell for end in ends for cell in end[:200] if not numbers.is_missing(cell)]

    @cached_property
    def is_numeric(self) -> bool:
        if not self.sample:
            return re.search(r"\d", self.cells) is not None
        return 2 * sum(map(numbers.is_number, self.sample)) > len(self.sample)

    def cells_at(self, rows: NDArray[np.bool_]) -> list[str]:
        """A few cells, without making a string of each of the others."""
        characters = np.frombuffer(self.cells.encode("ascii", "replace"), np.uint8)
        gaps = np.concatenate([[-1], np.flatnonzero(characters == ord(GAP)), [len(characters)]])
        return [self.cells[gaps[row] + 1 : gaps[row + 1]] for row in np.flatnonzero(rows)]

    @cached_property
    def levels(self) -> tuple[NDArray[np.int64], list[str]]:
        """Each cell as an index into the different texts, or -1 if it is empty."""
        known, codes = {"": -1}, array("q")
        for stretch in numbers.stretches(self.cells, GAP):
            codes.extend([known.setdefault(c.strip(), len(known) - 1) for c in stretch.split(GAP)])
        return np.array(codes), list(known)[1:]


class Sheet:
    def __init__(self, text: str, layout: Layout, mark: Mark | None) -> None:
        self._mark, self._separator = mark, layout.separator
        #: For each reason, how many rows were left out and the line of the first.
        self._left_out: dict[str, tuple[int, int]] = {}
        self._values: dict[Column, NDArray[np.float64]] = {}
        #: How doubtful things were read.
        self.notes = [] if layout.names else ["there is no header, so the columns are numbered"]
        cells, self._lines, too_long = split_columns(text, layout)
        if too_long:
            reason = f"more cells than the table's {layout.width} columns"
            self._count(reason, len(too_long), too_long[0])
        if not self._lines:
            raise BadInput("the table has no rows")
        headings = [*layout.names, *[""] * (layout.width - len(layout.names))]
        columns = [
            Column(name, heading if layout.names else None, piece)
            for name, heading, piece in zip(_distinct(headings), headings, cells, strict=True)
        ]
        self.columns = [
            self._unitless(each) for each in columns if each.heading or each.cells.strip(GAP)
        ]
        #: Which rows are still in use.
        self.kept = np.ones(len(self._lines), bool)
        self._drop_totals()

    def _unitless(self, column: Column) -> Column:
        unit = None if column.is_numeric else numbers.unit_of(column.sample)
        if unit is None:
            return column
        self.notes.append(f"{column.name!r} is in {unit.strip()}")
        cells = re.sub(rf"(?<=\d){re.escape(unit)} *(?![^{GAP}])", "", column.cells)
        return Column(column.name, column.heading, cells)

    def _drop_totals(self) -> None:
        totals = np.zeros_like(self.kept)
        for column in self.columns[:2]:
            for back, cell in enumerate(reversed(column.cells[-2000:].split(GAP)[-4:]), start=1):
                is_label = _TOTAL.fullmatch(word := cell.strip(" :")) is not None
                totals[-back] |= is_label and column.cells.count(word) == 1
        self.drop(totals, "a total or an average")

    def find(self, name: object) -> Column:
        """A column by its name, in any case."""
        wanted = " ".join(str(name).split())
        for key in str, str.casefold:
            for column in self.columns:
                if key(column.name) == key(wanted):
                    return column
        raise BadInput(unknown("column", wanted, [column.name for column in self.columns]))

    def choose(self, names: object) -> list[Column]:
        """The columns in a list such as `a,b`, unless one column has that whole name."""
        if any(column.name == names for column in self.columns):
            return [self.find(names)]
        return list(dict.fromkeys(self.find(name) for name in str(names).split(",")))

    def measures(self, besides: Sequence[Column] = ()) -> list[Column]:
        """The columns of numbers, without those that only number the rows. The rest are noted."""
        others = [column for column in self.columns if column not in besides]
        found = [each for each in others if each.is_numeric and not self.is_id(each)]
        if unused := [column.name for column in others if column not in found]:
            self.notes.append(f"columns of text or of ids are not used: {brief(unused, 200)}")
        return found

    def is_id(self, column: Column) -> bool:
        if column.heading is None or not _ID.search(column.heading):
            return False
        values = self.values(column)[self.kept]
        values = values[~np.isnan(values)]
        return bool((values % 1 == 0).all()) and len(np.unique(values)) == len(values)

    def values(self, column: Column) -> NDArray[np.float64]:
        """A number or NaN for every row, kept or not."""
        if column not in self._values:
            self._values[column] = numbers.read_column(column.cells, self._mark_of(column))
        return self._values[column]

    def categories(self, column: Column) -> tuple[NDArray[np.int64], list[str]]:
        """The column's `levels`, in which `Jaws` and `jaws` are one."""
        codes, written = column.levels
        slips: list[str] = []
        names = written if column.is_numeric else list(map(Spellings(slips), written))
        if not 0 < len(slips) <= _MOST_SLIPS:
            return codes, written
        self.notes += [slip.removesuffix(".") for slip in slips]
        known = {name: code for code, name in enumerate(dict.fromkeys(names))}
        return np.array([*map(known.__getitem__, names), -1])[codes], list(known)

    def matrix(self, columns: Sequence[Column]) -> NDArray[np.float64]:
        """The numbers of the rows that are kept."""
        rows = np.flatnonzero(self.kept)
        values, found = list(map(self.values, columns)), np.empty((len(rows), len(columns)))
        for start in range(0, len(rows), _BLOCK):
            block = slice(start, start + _BLOCK)
            found[block] = np.array([each[rows[block]] for each in values]).T
        return found

    def _mark_of(self, column: Column) -> Mark:
        if self._mark:
            return self._mark
        marks, doubtful = numbers.testimony(column.cells)
        if doubtful and not marks:
            others = (each.cells for each in self.columns if each.is_numeric)
            marks = set().union(*(numbers.testimony(cells)[0] for cells in others))
        if len(marks) == 1:
            return marks.pop()
        if doubtful and (marks or "," in doubtful or self._separator == ";"):
            line = self._lines[column.cells.count(GAP, 0, column.cells.index(doubtful))]
            raise BadInput(
                f"line {line}: {brief(doubtful)} in {column.name!r} could have three decimals, or"
                " be in the thousands; say which with -o decimal=point or -o decimal=comma"
            )
        return "."

    def require(self, column: Column) -> None:
        """Leave out the rows that have no number in a column."""
        if not column.is_numeric:
            found = f"such as {brief(column.sample[0])}" if column.sample else "or nothing"
            raise BadInput(f"the column {column.name!r} needs numbers, and holds text {found}")
        lacking = np.isnan(self.values(column)) & self.kept
        if lacking.any():
            empty = np.zeros_like(lacking)
            empty[lacking] = list(map(numbers.is_missing, column.cells_at(lacking)))
            self.drop(empty, f"no value in {column.name!r}")
            self.drop(lacking, f"not a number in {column.name!r}")

    def drop(self, rows: NDArray[np.bool_], reason: str) -> None:
        if (dropped := rows & self.kept).any():
            self._count(reason, int(dropped.sum()), self._lines[int(dropped.argmax())])
            self.kept &= ~rows

    def require_rows(self, least: int) -> None:
        if (count := int(self.kept.sum())) < least:
            reasons = "".join(f"; {describe(each)}" for each in self.left_out[:3])
            raise BadInput(f"{least} usable rows are needed, and there are {count}{reasons}")

    def _count(self, reason: str, rows: int, line: int) -> None:
        before, first = self._left_out.get(reason, (0, line))
        self._left_out[reason] = before + rows, first

    @property
    def left_out(self) -> list[dict[str, Any]]:
        found = self._left_out.items()
        return [{"reason": why, "rows": rows, "line": line} for why, (rows, line) in found]


def describe(left_out: dict[str, Any]) -> str:
    """`3 rows left out, the first on line 7: no value in 'age'`."""
    rows, line, reason = left_out["rows"], left_out["line"], left_out["reason"]
    which = f"{rows:,} rows left out, the first" if rows > 1 else "1 row left out,"
    return f"{which} on line {line}: {reason}"


def _distinct(headings: list[str]) -> list[str]:
    seen, names = Counter[str](), []
    for number, heading in enumerate(headings, start=1):
        name = heading.removeprefix("# ") or str(number)
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names
