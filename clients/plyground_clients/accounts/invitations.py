"""Issues tokens to the people of a roster, and keeps the file from which they are handed out.

A token is drawn here and is on the disk before the server hears of it. So whatever fails, no
account exists whose token was not saved, and running it again finishes the job.
"""

import csv
import hashlib
import io
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, urlencode

from filelock import FileLock, Timeout

from plyground.errors import BadInput
from plyground.home import data_folder, write_private
from plyground.protocol import Invitee, Issue, Roll
from plyground.sheets import csv_line
from plyground.source import Source
from plyground.tokens import fold, new_token
from plyground_clients.accounts.roster import Person

_COLUMNS = ("name", "token", "status", "link")
_ISSUED, _PENDING = "issued", "pending"
_BATCH = 100
_LONGEST_WORD = 200


@dataclass
class Slip:
    """One row of the file."""

    name: str
    token: str
    #: `issued`, `pending` until the server has answered, or why there is no token.
    status: str = _PENDING
    link: str = ""
    rest: dict[str, str] = field(default_factory=dict)


def invite(
    people: Sequence[Person], out: Path, ask: Callable[[Issue], Roll]
) -> list[tuple[str, str, str | None]]:
    """Each name, with what became of it and why. Rows that `out` has already are kept."""
    with _turn_at(out):
        return _invite(people, out, ask)


@contextmanager
def _turn_at(out: Path) -> Iterator[None]:
    """Two runs at once would each write the file without the other's tokens."""
    key = hashlib.sha256(os.fsencode(out.resolve())).hexdigest()[:24]
    lock = FileLock(data_folder() / "locks" / key)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise BadInput(f"another `admin invite` is writing {out}; wait for it to end") from None
    except OSError as error:
        raise BadInput(f"cannot write {lock.lock_file}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()


def _invite(
    people: Sequence[Person], out: Path, ask: Callable[[Issue], Roll]
) -> list[tuple[str, str, str | None]]:
    slips = _read(out)
    wanted = []
    for person in people:
        slip = slips.setdefault(_key(person.name), Slip(person.name, ""))
        slip.name = person.name
        slip.rest |= {key: cell for key, cell in person.rest.items() if fold(key) not in _COLUMNS}
        if not slip.token:
            slip.token, slip.status = new_token(), _PENDING
        wanted.append(slip)
    _write(out, list(slips.values()))
    outcomes: list[tuple[str, str, str | None]] = []
    for start in range(0, len(wanted), _BATCH):
        batch = wanted[start : start + _BATCH]
        roll = ask(Issue([Invitee(slip.name[:_LONGEST_WORD], slip.token) for slip in batch]))
        for slip, issued in zip(batch, roll.invitees, strict=True):
            if issued.reason is None:
                slip.status, slip.link = _ISSUED, link(roll.pages, slip.name, slip.token) or ""
            else:
                # One that was issued once stays in the file: it may be for another server.
                slip.token = "" if slip.status == _PENDING else slip.token
                slip.status, slip.link = f"not valid: {issued.reason}", ""
            outcomes.append((slip.name, issued.status, issued.reason))
    _write(out, list(slips.values()))
    return outcomes


def link(pages: str | None, name: str, token: str) -> str | None:
    """It fills in the pages' sign-in. A browser sends no server what follows the `#`."""
    fields = urlencode({"name": name, "token": token}, quote_via=quote)
    return pages and f"{pages.rstrip('/')}/#{fields}"


def _key(name: str) -> str:
    """The same for a name as it is given and as it is written, safe for a spreadsheet."""
    return fold(csv_line([name]))


def _read(path: Path) -> dict[str, Slip]:
    try:
        text = Source(path.read_bytes()).text
        separator = text[len("name") : len("name") + 1] if text.startswith("name") else ","
        header, *rows = [*csv.reader(io.StringIO(text), delimiter=separator or ",")] or [[]]
    except FileNotFoundError:
        return {}
    except (OSError, BadInput, csv.Error, ValueError) as error:
        raise BadInput(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    if text and tuple(header[: len(_COLUMNS)]) != _COLUMNS:
        raise BadInput(f"{path} is not a file of tokens, and would be lost; choose another --out")
    slips: dict[str, Slip] = {}
    for number, row in enumerate(filter(any, rows)):
        name, token, status, url, *rest = row + [""] * len(_COLUMNS)
        others = dict(zip(header[len(_COLUMNS) :], rest, strict=False))
        key = f"\n{number}" if _key(name) in slips else _key(name)
        slips[key] = Slip(name, token, status, url, others)
    return slips


def _write(path: Path, slips: list[Slip]) -> None:
    others = list(dict.fromkeys(key for slip in slips for key in slip.rest))
    rows = [
        [slip.name, slip.token, slip.status, slip.link, *(slip.rest.get(key, "") for key in others)]
        for slip in slips
    ]
    text = "".join(map(csv_line, [[*_COLUMNS, *others], *rows]))
    try:
        write_private(path.resolve(), text.encode("utf-8-sig"))  # Excel needs the mark
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None
