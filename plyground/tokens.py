"""The tokens that this user has saved, one owner-only file for each server and name."""

import hashlib
import json
import secrets
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from plyground.errors import BadInput
from plyground.home import data_folder, write_private


def fold(name: str) -> str:
    """The form in which names are compared: case and Unicode spelling make no difference."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def new_token() -> str:
    """144 random bits, in a form that a spreadsheet leaves alone and a double click selects."""
    return f"ply{secrets.token_hex(18)}"


def token_for(aliases: Sequence[str], name: str, former: Sequence[str] = ()) -> str:
    """A name's token on the server that goes by these aliases, saved under each of them.

    One that was saved under a `former` alias will do too. A new token is saved before it is used,
    so that a lost reply loses nothing.
    """
    with _files([*aliases, *former], name) as paths:
        saved = (json.loads(path.read_bytes()) for path in paths.values() if path.exists())
        token = next((str(each["token"]) for each in saved), new_token())
        _write({each: paths[each] for each in aliases if not paths[each].exists()}, name, token)
    return token


def save_token(aliases: Sequence[str], name: str, token: str) -> None:
    """Keep a token that the server has accepted, in place of any other for that name."""
    with _files(aliases, name) as paths:
        _write(paths, name, token)


@contextmanager
def _files(aliases: Sequence[str], name: str) -> Iterator[dict[str, Path]]:
    folder = data_folder() / "tokens"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            yield {server: folder / f"{_key(server, name)}.json" for server in aliases}
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise BadInput(f"cannot use the saved token of {name!r} in {folder}: {error}") from None


def _write(paths: dict[str, Path], name: str, token: str) -> None:
    for server, path in paths.items():
        write_private(path, json.dumps({"server": server, "name": name, "token": token}).encode())


def _key(server: str, name: str) -> str:
    return hashlib.sha256(f"{server}\n{fold(name)}".encode(errors="replace")).hexdigest()[:24]
