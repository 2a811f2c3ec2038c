"""Reads a map as people write one: each region followed by its neighbours, or a list of borders."""

import json
import re
from collections.abc import Iterator

from plyground import BadInput
from plyground._bundled import brief
from plyground_plugins.solvers.colouring.graph import MOST_VERTICES, Graph
from plyground_plugins.solvers.rows import Row, likeliest_delimiter, split_rows
from plyground_plugins.solvers.spellings import Spellings

_ARROW = re.compile(r"\s*(?::|-+>|→|=>?|\s--?\s|--)\s*")
_HEADINGS = re.compile(
    r"((region|state|country|county|province|territory|vertex|node|name|source|target|from|to"
    r"|neighbou?r|border|adjacent|adjacency|edge|list|id)s?[\W_]*+[\dab]?[\W_]*+)+",
    re.IGNORECASE,
)
_NOBODY = ("", "-", "–", "none", "(none)")


def read_list(text: str) -> Graph:
    notes: list[str] = []
    if text.lstrip().startswith("{"):
        rows = _from_json(text)
    elif _has_arrows(text):
        rows = list(_from_arrows(text, notes))
    else:
        rows = _from_table(text, notes)

    spelt = Spellings(notes)
    rows = [Row(line, [*map(spelt, cells)]) for line, cells in rows]
    numbers: dict[str, int] = {}
    for row in [*(Row(row.line, row.cells[:1]) for row in rows), *rows]:
        if not row.cell(0):
            raise BadInput(f"line {row.line} has neighbours, but no region before them")
        for name in row.cells:
            if numbers.setdefault(name, len(numbers)) >= MOST_VERTICES:
                raise BadInput(f"line {row.line}: the limit is {MOST_VERTICES:,} regions")
    neighbours: list[set[int]] = [set() for _ in numbers]
    for row in rows:
        first, *others = (numbers[name] for name in row.cells)
        for other in set(others) - {first}:
            neighbours[first].add(other)
            neighbours[other].add(first)
    if len(numbers) < 2:
        raise BadInput("a map needs lines such as 'WA: NT, SA'; or give a .col file, or australia")
    return Graph(tuple(numbers), neighbours, notes=tuple(notes))


def _from_json(text: str) -> list[Row]:
    try:
        borders = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadInput(f"line {error.lineno}: this is not JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise BadInput("this JSON is too deep, or has too long a number") from None
    for region, others in borders.items():
        if not (isinstance(others, list) and all(type(each) in (str, int) for each in others)):
            raise BadInput(f"the neighbours of {brief(region)} must be a list of names")
    return [Row(1, [region, *map(str, others)]) for region, others in borders.items()]


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.split("\n"), start=1):
        if written := " ".join(line.replace("\t", ",").partition("#")[0].split()).strip(" ,;"):
            yield number, written


def _has_arrows(text: str) -> bool:
    marked = [bool(_ARROW.search(line)) for _, line in _lines(text) if re.search(r"[\W]", line)]
    return 2 * sum(marked) >= len(marked) > 0


def _from_arrows(text: str, notes: list[str]) -> Iterator[Row]:
    """`WA: NT, SA`. Names may have spaces in them, if anything else separates them."""
    entries = [
        (number, [side.strip(" ,\"'") for side in _ARROW.split(entry.strip())])
        for number, line in _lines(text)
        for entry in (line.split(";") if line.count(":") > 1 else [line])
    ]
    regions = {sides[0] for _, sides in entries}
    spaced = not any(re.search("[,;|]", sides[-1]) for _, sides in entries if len(sides) > 1)
    begun = False
    for number, (region, *rest) in entries:
        if len(rest) > 1:
            raise BadInput(f"line {number} must have one region, a colon, and then its neighbours")
        if not rest and not begun and " " in region:
            notes.append(f"Line {number} was read as a title.")
        elif not rest and re.search("[ ,]" if spaced else ",", region):
            raise BadInput(f"line {number} needs a colon after its region: {brief(region)}")
        elif begun or not _is_header([region, *rest]):
            begun = True
            others = "".join(rest).strip("[]{}")
            yield Row(number, [region, *_names(others, spaced and others not in regions)])


def _names(written: str, spaced: bool) -> list[str]:
    names = (name.strip(" \"'") for name in re.split("[,;| ]" if spaced else "[,;|]", written))
    return [name for name in names if name.lower() not in _NOBODY]


def _from_table(text: str, notes: list[str]) -> list[Row]:
    """`WA,NT,SA`. A cell may list several neighbours, and a list of edges is the same thing."""
    rows = [row for row in split_rows(text, likeliest_delimiter(text)) if row.cells]
    header = next((at for at, row in enumerate(rows[:6]) if _is_header(row.cells[:2])), None)
    if header is not None:
        headings = rows[header].cells
        unused = [at for at, cell in enumerate(headings) if not _is_heading(cell)]
        notes += [f"The column {brief(headings[at])} was not used." for at in unused]
        rows = [
            Row(line, [cell for at, cell in enumerate(cells) if at not in unused])
            for line, cells in rows[header + 1 :]
        ]
    elif len(rows) > 1 and len(rows[0].cells) == 1 and " " in rows[0].cells[0]:
        notes.append(f"Line {rows.pop(0).line} was read as a title.")
    if len(rows) > 2 and all(
        set(row.cells[1:]) <= {"0", "1"} and row.cells[2:] for row in rows[1:]
    ):
        raise BadInput(f"line {rows[1].line} looks like a matrix; list the neighbours by name")
    regions = {row.cells[0] for row in rows}

    def names(cell: str) -> list[str]:
        return _names(cell, spaced=cell not in regions and regions.issuperset(cell.split()))

    return [
        Row(line, [first, *(n for c in rest for n in names(c))]) for line, (first, *rest) in rows
    ]


def _is_header(cells: list[str]) -> bool:
    """Words such as `from,to`. Regions like `Node 1` look the same, but are numbered."""
    numbered = [found[0] for cell in cells if (found := re.search(r"\d+$", cell))]
    plain = not numbered or (numbered[0] == "1" and not re.search(r"\d", cells[0]))
    return len(cells) > 1 and plain and all(map(_is_heading, cells))


def _is_heading(cell: str) -> bool:
    return len(cell) < 40 and _HEADINGS.fullmatch(cell) is not None
