"""Reads puzzles however they are laid out: on one line or as nine rows, among titles and rules."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from plyground import BadInput
from plyground_plugins.games.sudoku.grid import DIGITS, EMPTY, describe_clash, has_clash

_BLANKS = "0._-*xX?·•□–"
_CELL = f"[1-9{re.escape(_BLANKS)}]"
_SEPARATORS = r"""\s,;:|!/+'"\[\](){}\u2500-\u257f"""
_TO_DOTS = str.maketrans(dict.fromkeys(_BLANKS, EMPTY))

_PLAIN = re.compile("[0-9.]{81}")
_WORD = re.compile(f"[^{_SEPARATORS}=]+")
_STRANGER = re.compile(f"[^1-9{re.escape(_BLANKS)}{_SEPARATORS}]")
_COMMENT = re.compile(r"(^|\s)(#|//|%).*|^\s*;[^;]*$")
_RULE = re.compile(r"[^1-9]*(--|==|\+|[─━═])[^1-9]*|[\s|]*(-[\s|]+)+-?")
_DASHED_ROW = re.compile(r"[-\d\s,;|!]*")
_DATE = re.compile(r"[\W_]*(\d{4}([-./])\d\d?\2\d\d?|\d\d?([-./])\d\d?\3\d{4})\b[^,;]*[,;]*")
_ROW_LABEL = re.compile(r"^\W*([A-Ia-i]|[Rr](ow ?)?[1-9])(?=[\s,;:|\"])[\s]?[,;:|]?")
_MANGLED = re.compile(r"\d[Ee]\+[5-8]\d\b")
#: Sections of a SadMan file that hold a player's work on the puzzle above.
_WORKING = re.compile(r"(?ims)^\[(state|pencilmarks|colours)\]$.*?(?=^\[|\Z)")
_HEADINGS = DIGITS, ".12345678"


class Contradictory(str):
    """A puzzle that gives a digit twice in a unit."""

    #: The line and the cause.
    flaw: str


class _Row(NamedTuple):
    line: int
    cells: str
    #: It has nothing but separators, so it may be a row without clues or a mere gap.
    hollow: bool = False


def read_puzzles(text: str) -> Iterator[str]:
    text = _WORKING.sub(lambda found: "\n" * found[0].count("\n"), text)
    lines = text.split("\n")
    layout, block = None, list[_Row]()
    for number, line in enumerate([*lines, "end"], start=1):
        puzzle: str | None = line.replace("0", EMPTY)
        if not _PLAIN.fullmatch(line):
            line = _COMMENT.sub("", line)
            puzzle = _among_words(line, number)
        if puzzle is None:
            layout = layout or _Layout.of(lines)
            if (rows := layout.rows(line, number)) is not None:
                block += rows
                continue
        if block:
            yield from _grids(block)
            block = []
        if puzzle:
            yield _vetted(puzzle, [number] * 9)


def _among_words(line: str, number: int) -> str | None:
    """A puzzle written as one word, beside such things as its name, rating or solution."""
    if _MANGLED.search(line):
        raise BadInput(
            f"line {number}: a spreadsheet has rounded the puzzle to a number; "
            "format its column as text, and paste it again"
        )
    found = []
    for word in _WORD.findall(line):
        if len(word) < 40 or len(_STRANGER.findall(word)) > 9 or not re.search("[0-9]", word):
            continue
        if stranger := _STRANGER.search(word):
            raise BadInput(f"line {number}: {stranger[0]!r} is neither a digit nor a blank mark")
        if len(word) != 81:
            raise BadInput(f"line {number}: a puzzle has 81 cells, and this has {len(word)}")
        found.append(word.translate(_TO_DOTS))
    return max(found, key=lambda grid: EMPTY in grid, default=None)


class _Layout(NamedTuple):
    """What only the whole file can tell of a line."""

    dashes_are_blanks: bool
    spaces_are_blanks: bool

    @classmethod
    def of(cls, lines: list[str]) -> "_Layout":
        rows = [line for line in lines if re.search("[1-9]", line) and not _STRANGER.search(line)]
        rows = [line for line in rows if not _DATE.fullmatch(line)]
        dashes = any("-" in row and _DASHED_ROW.fullmatch(row) for row in rows)
        return cls(dashes, all(re.fullmatch("[1-9 ]{9}|[1-9 ]{81}", row) for row in rows))

    def rows(self, line: str, number: int) -> list[_Row] | None:
        """The rows on a line: none for a gap or a rule, and None for a title, which ends a grid."""
        if _DATE.fullmatch(line):
            return None
        line = _ROW_LABEL.sub("", line)
        if stranger := _STRANGER.search(line):
            before = line[: stranger.start()]
            if len(_marks(before)) >= 9 and re.search("[1-9].*[\\s,;]$", before):
                line = before  # a remark follows the row
            elif len(_STRANGER.findall(line)) <= 2 and len(re.findall(r"[\d._]", line)) >= 7:
                raise BadInput(
                    f"line {number}: {stranger[0]!r} is neither a digit nor a blank mark"
                )
            else:
                return [] if _RULE.fullmatch(line) and not re.search(r"\w", line) else None
        cells = self._cells(line)
        if _RULE.fullmatch(line) and not (
            self.dashes_are_blanks and len(cells) == 9 and _DASHED_ROW.fullmatch(line)
        ):
            return []
        hollow = not _marks(line)
        if len(cells) % 9:
            return [] if hollow else [_Row(number, cells)]
        return [_Row(number, cells[at : at + 9], hollow) for at in range(0, len(cells), 9)]

    def _cells(self, line: str) -> str:
        if self.spaces_are_blanks and re.fullmatch("[1-9 ]{9}|[1-9 ]{81}", line):
            return line.replace(" ", EMPTY)
        marks = _marks(re.sub(r"(?<![\d.])(\d)\.0(?![\d.])(?=[,;\t]|$)", r"\1", line))
        if len(marks) == 9 or len(marks) == 81:
            return marks
        for delimiter in ",;\t|":  # an empty field is a blank
            framed = delimiter == "|" and re.fullmatch(r"\s*\|(.*)\|\s*", line)
            fields = (framed[1] if framed else line).split(delimiter)
            width = 81 if len(fields) >= 81 else 9
            while len(fields) > width and not _marks(fields[-1]):
                fields.pop()
            cells = [_marks(field.removesuffix(".0")) or EMPTY for field in fields]
            if len(cells) > 5 and all(len(cell) == 1 for cell in cells):
                return "".join(cells)
        return marks


def _marks(text: str) -> str:
    return "".join(re.findall(_CELL, text)).translate(_TO_DOTS)


def _grids(block: list[_Row]) -> Iterator[str]:
    """The puzzles in a run of rows."""
    runs = [[*run] for hollow, run in groupby(block, lambda row: row.hollow) if not hollow]
    if not runs:
        return
    if (
        all(len(run) in (1, 10) or len(run) % 9 == 0 for run in runs)
        and len(max(runs, key=len)) > 8
    ):
        block = [row for row in block if not row.hollow]
    rows: list[_Row] = []
    for at, row in enumerate(block):
        if not rows and _is_aside(row, block[at:]):
            continue
        if len(row.cells) == 10 and _is_numbered(block[at - len(rows) :][:9]):
            row = row._replace(cells=row.cells[1:])
        if len(row.cells) != 9:
            whole = "" if rows else ", or a puzzle 81"
            raise BadInput(
                f"line {row.line}: a row has 9 cells{whole}, and this has {len(row.cells)}"
            )
        rows.append(row)
        if len(rows) == 9:
            yield _vetted("".join(row.cells for row in rows), [row.line for row in rows])
            rows = []
    if rows:
        raise BadInput(f"line {rows[0].line}: a puzzle has 9 rows, and this one has {len(rows)}")


def _is_aside(row: _Row, rest: list[_Row]) -> bool:
    """Whether a row between grids is only a gap, a puzzle's number or the columns' numbers."""
    if row.hollow:
        return len(rest) < 9 or (len(rest) > 9 and not any(each.hollow for each in rest[1:10]))
    if row.cells[-9:] in _HEADINGS and len(row.cells) <= 10:
        return len(rest) % 9 != 0
    return len(row.cells) <= 4 and len(rest) > 9


def _is_numbered(rows: list[_Row]) -> bool:
    return "".join(row.cells[0] for row in rows if len(row.cells) == 10) in _HEADINGS


def _vetted(puzzle: str, lines: list[int]) -> str:
    if has_clash(puzzle):
        cell, fault = describe_clash(puzzle)
        puzzle = Contradictory(puzzle)
        puzzle.flaw = f"line {lines[cell // 9]}: the clues contradict each other: {fault}"
    return puzzle
