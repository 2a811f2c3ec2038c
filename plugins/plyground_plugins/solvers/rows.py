"""Splits a table into rows of cells, whatever separates them."""

import csv
import io
from typing import NamedTuple

from plyground import BadInput


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if 0 <= column < len(self.cells) else ""


def split_rows(text: str, delimiter: str) -> list[Row]:
    """Comments are left out, and so are the empty cells at the end of a row."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = []
    try:
        for written in reader:
            cells = [" ".join(cell.split()) for cell in written]
            while cells and not cells[-1]:
                cells.pop()
            if not (cells and cells[0].startswith(("#", "```"))):
                rows.append(Row(reader.line_num, cells))
    except csv.Error as error:
        raise BadInput(f"line {reader.line_num}: {error}") from None
    return rows


def likeliest_delimiter(text: str) -> str:
    """The one that splits the most of the first lines. Spaces, unless another splits a good few."""
    lines = [line for line in text[:50_000].split("\n")[:200] if not line.startswith("#")]

    def lines_split(delimiter: str) -> int:
        return sum(len(next(csv.reader([line], delimiter=delimiter))) > 1 for line in lines)

    best = max("\t,;|", key=lines_split)
    spaced = sum(best not in line and " " in line.strip() for line in lines)
    return best if lines_split(best) >= max(1, spaced) else " "
