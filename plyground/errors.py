"""The errors that are meant for a person to read."""

import re
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

#: After a URL's user, where a careless password may hold spaces; and as a parameter.
_PASSWORD = re.compile(
    r"(://[^\s:/]{0,100}:)(?:\S{0,300}|(?!\d)[^@\n]{0,100})(?=@)|(password=)(?:'[^']*'|[^\s&'\"]+)"
)


class PlygroundError(Exception):
    """Something the user can put right. Commands print its message and no traceback."""


class BadInput(PlygroundError, ValueError):
    """A name, option, position, move or file that cannot be used."""


class Refused(PlygroundError):
    """An `error` reply: the server turned a request down, and nothing changed."""

    def __init__(self, code: str, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.retry_after = retry_after


class Disconnected(PlygroundError):
    """The server could not be reached, or the connection ended before the reply."""


class Resignation(PlygroundError):
    """An agent raises it from `choose` to give up the match. The message may say why."""

    def __init__(self, why: str = "the agent resigns") -> None:
        super().__init__(why)


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Say that there is no such thing, and what was probably meant.

    >>> unknown("game", "chekers", ["checkers", "othello"])
    "unknown game 'chekers'; did you mean 'checkers'?"
    """
    names = sorted(known)
    start = f"unknown {kind} {brief(name)}"
    if nearest := get_close_matches(name[:80].lower(), names, n=1):
        return f"{start}; did you mean {nearest[0]!r}?"
    return f"{start}; choose from {', '.join(names)}" if names else f"{start}; there are none"


def suggestion(path: Path) -> str:
    """The end of a complaint about a missing file: the one that was probably meant."""
    with suppress(OSError):
        if near := get_close_matches(path.name, [each.name for each in path.parent.iterdir()], 1):
            return f"; did you mean {str(path.with_name(near[0]))!r}?"
    return ""


def uninstalled(game: str) -> str:
    return f"the game {brief(game)} is not installed on the server"


def brief(value: object, limit: int = 60) -> str:
    """Quote a stranger's value in a message: escaped, and never long."""
    text = conceal(repr(value)[: limit + 400])
    return text if len(text) <= limit else text[: limit - 3] + "..."


def conceal(text: str) -> str:
    """Hide the password of any URL in a message.

    >>> conceal("cannot reach redis://:hunter2@cache:6379")
    'cannot reach redis://:***@cache:6379'
    """
    return _PASSWORD.sub(r"\1\2***", text)
