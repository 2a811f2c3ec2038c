"""Reads a matrix game from a table: pairs of payoffs, two stacked matrices, or a zero-sum one."""

import re
from collections.abc import Callable
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from plyground import BadInput
from plyground._bundled import brief
from plyground_plugins.solvers.nash.cells import Cells, is_payoff, number, pair
from plyground_plugins.solvers.nash.payoffs import Payoffs, negated
from plyground_plugins.solvers.rows import Row, split_rows

V = TypeVar("V")

_QUOTED_OR_PAIR = re.compile(r'"[^"]*"|(\([-+−–\d\s.,;/eE]+\))')
#: Cells that could have their thousands marked off.
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_PAIR = "a pair of payoffs such as (3, 5); if commas are decimal points, add -o cells=numbers"
_SUMMARIES = ("total", "totals", "sum", "average", "row min", "column max")
_NUMBER = "a number such as 3, -0.5 or 1/3"


class Block(NamedTuple):
    """Neighbouring rows of payoffs, and the row above them, which may name the columns."""

    above: Row
    rows: list[Row]


class Table(NamedTuple, Generic[V]):
    values: tuple[tuple[V, ...], ...]
    row_names: tuple[str, ...]
    column_names: tuple[str, ...]


def read_csv(text: str, cells: Cells) -> Payoffs:
    splits = {delimiter: _split(text, delimiter) for delimiter in "\t;|, "}
    delimiter = max(splits, key=lambda each: _digits_understood(splits[each]))
    rows = splits[delimiter]
    if cells != "auto":
        return _pairs(rows) if cells == "pairs" else _numbers(rows)

    payoffs = [cell for row in rows for cell in row.cells if is_payoff(cell)]
    if any(number(cell) is None for cell in payoffs):
        return _pairs(rows)
    if delimiter != ";" and (grouped := next(filter(_GROUPED.fullmatch, payoffs), None)):
        raise BadInput(
            f"{grouped!r} is ambiguous: write thousands without a comma, or add -o cells=pairs "
            "for two payoffs or -o cells=numbers for a decimal comma"
        )
    if not (doubtful := [cell for cell in payoffs if pair(cell)]):
        return _numbers(rows)
    if delimiter == ",":
        return _pairs(rows)
    if len(doubtful) == len(payoffs) and not _are_twins(_blocks(rows, number)):
        game, reading, other = _pairs(rows), "two payoffs", "numbers"
    else:
        game, reading, other = _numbers(rows), "one number", "pairs"
    note = f"{doubtful[0]} was read as {reading}. If that is wrong, add -o cells={other}."
    return game._replace(notes=(*game.notes, note))


def _split(text: str, delimiter: str) -> list[Row]:
    guarded = _QUOTED_OR_PAIR.sub(lambda found: f'"{found[1]}"' if found[1] else found[0], text)
    return split_rows(guarded, delimiter)


def _digits_understood(rows: list[Row]) -> int:
    """How well a delimiter fits. One that splits nothing would see `3,5` as a single pair."""
    cells = [cell for row in rows if len(row.cells) > 1 for cell in row.cells]
    return sum(map(str.isdigit, "".join(filter(is_payoff, cells))))


def _pairs(rows: list[Row]) -> Payoffs:
    first, *others = _blocks([row for row in rows if row.cells], pair, _PAIR)
    if others:
        raise BadInput(f"line {others[0].above.line} interrupts the table; it must hold pairs")
    pairs, *names = _table(first, pair, _PAIR)
    row, column = (tuple(tuple(each[seat] for each in line) for line in pairs) for seat in (0, 1))
    return Payoffs(row, column, *names)


def _numbers(rows: list[Row]) -> Payoffs:
    blocks = _blocks(rows, number)
    double_spaced = all(len(block.rows) == 1 for block in blocks)
    named = not any(is_payoff(row.cell(0) or "0") for block in blocks for row in block.rows)
    if double_spaced or (named and not _are_twins(blocks)):  # the empty rows mean nothing
        blocks = _blocks([row for row in rows if row.cells], number)
    first, *others = (_table(block, number, _NUMBER) for block in blocks)
    if not others:
        note = "There is one matrix, so it was read as the row player's payoffs in a zero-sum game."
        return Payoffs(first.values, negated(first.values), *first[1:], notes=(note,))
    sizes = [f"{len(table.values)} by {len(table.values[0])}" for table in (first, *others)]
    if len(sizes) > 2 or sizes[0] != sizes[1]:
        found = [f"{size} at line {b.rows[0].line}" for size, b in zip(sizes, blocks, strict=True)]
        raise BadInput(f"there must be one matrix, or two of a size, not {', '.join(found[:4])}")
    line = blocks[1].rows[0].line
    if _rearranged(first, others[0]):
        raise BadInput(f"line {line}: lay out the second matrix's strategies like the first's")
    note = f"The matrix at line {line} was read as the column player's payoffs."
    return Payoffs(first.values, others[0].values, *first[1:], notes=(note,))


def _rearranged(first: Table[V], second: Table[V]) -> bool:
    """Whether the names show that the second table is transposed, or in another order."""
    one, other = ([*table.row_names, *table.column_names] for table in (first, second))
    return one != other and sorted(one) == sorted(other)


def _blocks(rows: list[Row], read: Callable[[str], object], wanted: str = _NUMBER) -> list[Block]:
    """Runs of rows with payoffs in them. Titles, headers, notes and empty rows lie between."""
    blocks: list[Block] = []
    between: list[Row] = []
    for has_payoffs, run in groupby(rows, lambda row: any(read(c) is not None for c in row.cells)):
        if has_payoffs:
            blocks.append(Block(_header(between), list(run)))
            between = []
        else:
            between = [row for row in run if row.cells]
    if not blocks:
        raise BadInput(f"there are no payoffs; each cell must be {wanted}")
    last = blocks[-1].rows
    if between and len(between[0].cells) == len(last[-1].cells) > 1:
        last.append(between[0])  # a damaged row is to be refused, not dropped as a footnote
    return blocks


def _header(above: list[Row]) -> Row:
    """The nearest row, unless that gives units, such as `$,$` or `(kg),(m)`, for the one above."""
    if len(above) > 1 and len(above[-2].cells) == len(cells := above[-1].cells) > 1:
        bracketed = all(cell[:1] + cell[-1:] in ("", "()", "[]") for cell in cells[1:])
        if bracketed or cells[-1] == cells[-2]:
            return _header(above[:-1])
    return above[-1] if above else Row(0, [])


def _are_twins(blocks: list[Block]) -> bool:
    return len(blocks) == 2 and len(blocks[0].rows) == len(blocks[1].rows) > 1


def _table(block: Block, read: Callable[[str], V | None], wanted: str) -> Table[V]:
    above, rows = block
    start = min(at for row in rows for at, cell in enumerate(row.cells) if read(cell) is not None)
    end = max(len(row.cells) for row in rows)
    if _numbers_the_columns(rows, start):
        above, *rows = rows
    header = [above.cell(column) for column in range(start, end)]
    if len(header) > 2 and not header[0] and all(header[1:]):  # the rows are named by numbers
        start += 1

    def value(row: Row, column: int) -> V:
        if (found := read(cell := row.cell(column))) is None:
            fault = f"has {brief(cell)}" if cell else "is empty"
            raise BadInput(f"line {row.line}, column {column + 1} {fault}, but must be {wanted}")
        return found

    values = tuple(tuple(value(row, column) for column in range(start, end)) for row in rows)
    row_names = [row.cell(start - 1) for row in rows]
    # A header may have no cell above the rows' names.
    fits = len(above.cells) == end or len([*filter(None, above.cells)]) == end - start
    column_names = above.cells[start - end :] if fits else []
    first_lines: dict[str, int] = {}
    for row, name in zip(rows, row_names, strict=True):
        if name and first_lines.setdefault(name, row.line) != row.line:
            raise BadInput(
                f"line {row.line}: an earlier row is also named {brief(name)}; "
                "two matrices must be of one size, with an empty row between them"
            )
    for line, names in (rows[-1].line, row_names), (above.line, column_names):
        if names and names[-1].lower() in _SUMMARIES:
            raise BadInput(f"line {line}: {names[-1]!r} is not a strategy; remove or rename it")
    return Table(values, _names(row_names), _names(column_names))


def _numbers_the_columns(rows: list[Row], start: int) -> bool:
    """Whether the first row is a header like `,1,2`, and not payoffs with the first one missing."""
    names = rows[0].cells[start + 1 :]
    counted = ([str(first + at) for at in range(len(names))] for first in (0, 1))
    side = [row.cell(start) for row in rows[1:]]
    return not rows[0].cell(start) and len(names) > 1 and bool(side) and names in (side, *counted)


def _names(cells: list[str]) -> tuple[str, ...]:
    printable = ("".join(filter(str.isprintable, cell)) for cell in cells)
    return tuple(printable) if all(cells) else ()
