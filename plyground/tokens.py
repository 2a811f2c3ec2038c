"""The tokens that this user has saved, one owner-only file for each server and name."""

import hashlib
import json
import secrets
import unicodedata
from pathlib import Path

from filelock import FileLock

from plyground.errors import BadInput
from plyground.home import data_folder, write_private


def fold(name: str) -> str:
    """The form in which names are compared: case and Unicode spelling make no difference."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def token_for(server: str, name: str) -> str:
    """The saved token, or a new one, saved before it is used so that a lost reply loses nothing."""
    key = hashlib.sha256(f"{server}\n{fold(name)}".encode(errors="replace")).hexdigest()[:24]
    path = data_folder() / "tokens" / f"{key}.json"
    try:
        if not path.exists():
            _create(path, {"server": server, "name": name, "token": secrets.token_urlsafe(32)})
        return str(json.loads(path.read_bytes())["token"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise BadInput(f"cannot use the token file {path}: {error}") from None


def _create(path: Path, content: dict[str, str]) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(path.parent / "lock"):
        if not path.exists():
            write_private(path, json.dumps(content).encode())
