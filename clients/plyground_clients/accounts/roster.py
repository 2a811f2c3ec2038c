"""Reads a list of people, as a spreadsheet or a course's system saves it."""

import csv
import io
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from plyground.errors import BadInput, brief, unknown
from plyground.source import Source
from plyground.tokens import fold

#: The headings that mean the account's name, best first. Each is one column, or two to be joined.
_HEADINGS = (
    *(("username",), ("login",), ("loginid",), ("account",), ("handle",), ("nickname",)),
    *(("player",), ("playername",), ("fullname",), ("studentname",), ("name",), ("names",)),
    *(("firstname", "lastname"), ("firstname", "surname"), ("forename", "surname")),
    *(("givenname", "familyname"), ("student",), ("students",)),
)
#: Beside one of these, a column called "name" holds only half of one.
_OTHER_HALF = {"surname": ("name", "surname"), "lastname": ("name", "lastname")}
_SEPARATORS = ",;\t|"
_MOST_BYTES = 8 << 20
#: How far down the headings are looked for, since a title may come first.
_PREAMBLE = 20

Row = tuple[int, list[str]]


class Person(NamedTuple):
    name: str
    #: The row's other cells, by heading.
    rest: dict[str, str]


def read_roster(path: Path, column: str | None = None) -> list[Person]:
    """A file with no known heading must be a plain list, with one name on each line."""
    text = _text(path)
    told = re.match(r'"?sep=(.)"?\W*?\n', text)
    text = text[told.end() - 1 :] if told else text
    try:
        tables = [_rows(text, separator) for separator in (told[1] if told else _SEPARATORS)]
        headed = [found for rows in tables if (found := _under_headings(rows, column))]
        # A wrong separator may find the heading too, but it leaves the row in fewer cells.
        people = max(headed, key=lambda found: found[0])[1] if headed else _plain(tables, column)
        return _distinct(people)
    except (BadInput, csv.Error) as error:
        raise BadInput(f"{path}: {error}") from None


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
        if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise BadInput("this is a workbook; save it as CSV")
        if len(content) > _MOST_BYTES:
            raise BadInput(f"a roster is limited to {_MOST_BYTES >> 20} MiB")
        return Source(content).text
    except (OSError, BadInput) as error:
        raise BadInput(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None


def _rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = ((reader.line_num, cells) for cells in reader)
    filled = ((line, cells) for line, cells in rows if "".join(cells).strip())
    return [(line, cells) for line, cells in filled if not cells[0].startswith(("# ", "```"))]


def _tidy(cell: str) -> str:
    """Without the odd spaces, invisible marks and curled apostrophes that come with pasting."""
    plain = " ".join(re.sub("[\u200b\u200e\u200f\ufeff]", "", cell).split())
    return unicodedata.normalize("NFC", plain).replace("\u2019", "'")


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", fold(heading))


def _under_headings(
    rows: list[Row], column: str | None
) -> tuple[int, list[tuple[int, Person]]] | None:
    """The number of columns, and the people with their lines."""
    wanted = [(_key(column),)] if column else _HEADINGS
    found = []
    for index, (_, cells) in enumerate(rows[:_PREAMBLE]):
        keys = list(map(_key, cells))
        if parts := next((each for each in wanted if set(each) <= set(keys)), None):
            if parts == ("name",) and not column:
                parts = next((both for key, both in _OTHER_HALF.items() if key in keys), parts)
            found.append((sum(map(bool, keys)), -index, [keys.index(part) for part in parts]))
    if not found:
        return None
    width, above, places = max(found)  # a title such as "Students" is narrower than the headings
    headings = list(map(_tidy, rows[-above][1]))
    people = []
    for line, untidy in rows[1 - above :]:
        cells = [*map(_tidy, untidy), *[""] * (len(headings) - len(untidy))]
        if cells == headings:  # repeated for each page
            continue
        name = _tidy(" ".join(cells[place] for place in places))
        if not name:
            raise BadInput(f"line {line} has no name under {brief(headings[places[0]])}")
        if any(cells[len(headings) :]):
            raise BadInput(f"line {line} has more cells than there are headings")
        pairs = enumerate(zip(headings, cells, strict=False))
        rest = {key: cell for place, (key, cell) in pairs if key and [place] != places}
        people.append((line, Person(name, rest)))
    return width, people


def _plain(tables: list[list[Row]], column: str | None) -> list[tuple[int, Person]]:
    def width(rows: list[Row]) -> int:
        return max((sum(bool(cell.strip()) for cell in cells) for _, cells in rows), default=0)

    rows = max(tables, key=width)
    if rows and (column or width(rows) > 1):
        headings = [_tidy(cell) for _, cells in rows[:1] for cell in cells if cell.strip()]
        if column:
            raise BadInput(unknown("column", column, headings))
        raise BadInput("no column is headed name or username; say which it is with --column")
    rows = max(tables, key=lambda rows: sum(len(cells) for _, cells in rows))
    return [(line, Person(_tidy(" ".join(cells)), {})) for line, cells in rows]


def _distinct(people: list[tuple[int, Person]]) -> list[Person]:
    """Two people with one name would be sent one token, and could play as each other."""
    seen: dict[str, tuple[int, Person]] = {}
    for line, person in people:
        first, earlier = seen.setdefault(fold(person.name), (line, person))
        if first != line and (earlier.rest != person.rest or not person.rest):
            raise BadInput(f"lines {first} and {line} both have the name {brief(person.name)}")
    if not seen:
        raise BadInput("there are no names in it")
    return [person for _, person in seen.values()]
