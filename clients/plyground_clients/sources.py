"""Turns a command's INPUT into content: a file, standard input, or the argument itself."""

import re
import sys
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from plyground import BadInput, Source
from plyground.errors import brief

#: Ends in a suffix such as `.csv`, as typed puzzles do not.
_FILE_NAME = re.compile(r"[^\n]*[^\s.]\.[A-Za-z][A-Za-z0-9]{1,4}")


class Input(NamedTuple):
    source: Source
    #: How a complaint about the content should begin.
    origin: str


def read_input(argument: str, most_bytes: int) -> Input:
    if argument == "-":
        content, name, origin = sys.stdin.buffer.read(most_bytes + 1), "", "standard input"
    elif _exists(path := Path(argument)) and argument:
        try:
            with path.open("rb") as file:
                content, name, origin = file.read(most_bytes + 1), path.name, argument
        except OSError as error:
            raise BadInput(f"cannot read {argument}: {error.strerror}") from None
    elif _FILE_NAME.fullmatch(argument):
        raise BadInput(f"there is no file {brief(argument, 200)}{_suggestion(path)}")
    else:
        content, name = argument.encode(errors="replace"), ""
        origin = f"{brief(argument)} is not a file, and as typed input"
    if len(content) > most_bytes:
        raise BadInput(f"{origin}: the limit for this problem is {most_bytes:,} bytes")
    return Input(Source(content, name), origin)


def _exists(path: Path) -> bool:
    with suppress(OSError):  # a typed puzzle can be too long for a name
        return path.exists()
    return False


def _suggestion(path: Path) -> str:
    with suppress(OSError):
        if near := get_close_matches(path.name, [each.name for each in path.parent.iterdir()], 1):
            return f"; did you mean {str(path.with_name(near[0]))!r}?"
    return ""
