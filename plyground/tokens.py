"""The tokens that this user has saved, one owner-only file for each server and name."""

import hashlib
import json
import secrets
import unicodedata
from collections.abc import Sequence

from filelock import FileLock

from plyground.errors import BadInput
from plyground.home import data_folder, write_private


def fold(name: str) -> str:
    """The form in which names are compared: case and Unicode spelling make no difference."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def token_for(aliases: Sequence[str], name: str) -> str:
    """A name's token on the server that goes by these aliases, saved under each of them.

    A new token is saved before it is used, so that a lost reply loses nothing.
    """
    folder = data_folder() / "tokens"
    paths = {server: folder / f"{_key(server, name)}.json" for server in aliases}
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            saved = (json.loads(path.read_bytes()) for path in paths.values() if path.exists())
            token = next((str(each["token"]) for each in saved), secrets.token_urlsafe(32))
            for server, path in paths.items():
                if not path.exists():
                    content = {"server": server, "name": name, "token": token}
                    write_private(path, json.dumps(content).encode())
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise BadInput(f"cannot use the saved token of {name!r} in {folder}: {error}") from None
    return token


def _key(server: str, name: str) -> str:
    return hashlib.sha256(f"{server}\n{fold(name)}".encode(errors="replace")).hexdigest()[:24]
