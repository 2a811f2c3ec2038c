"""Turns a command's INPUT into content: a file, standard input, or the argument itself."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar

from plyground import BadInput, Source
from plyground.errors import brief, suggestion

T = TypeVar("T")

_LARGEST_FILE = 50_000_000
#: As the protocol has it.
_LONGEST_POSITION = 4096
#: Ends in a suffix such as `.csv`, as typed puzzles do not.
_FILE_NAME = re.compile(r"[^\n]*[^\s.]\.[A-Za-z][A-Za-z0-9]{1,4}")


class Input(NamedTuple):
    source: Source
    #: How a complaint about the content should begin.
    origin: str


def read_input(argument: str, most_bytes: int) -> Input:
    if argument == "-":
        return within(most_bytes, standard_input().read(most_bytes + 1), "", "standard input")
    if argument and _names_a_file(argument):
        return read_file(argument, most_bytes)
    origin = f"{brief(argument)} is not a file, and as typed input"
    return within(most_bytes, argument.encode(errors="replace"), "", origin)


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise BadInput("- stands for standard input, which is closed")
    return sys.stdin.buffer


def read_position(argument: str) -> str:
    """A position as it was typed, or as a file has it. A server is only ever sent the text."""
    if not _names_a_file(argument):
        return argument
    return parse_file(Path(argument), _trimmed_position)


def _trimmed_position(text: str) -> str:
    text = "\n".join(line.rstrip() for line in text.split("\n")).rstrip()
    if not text:
        raise BadInput("the file is empty")
    if len(text) > _LONGEST_POSITION:
        raise BadInput(f"it has {len(text):,} characters, and the limit is {_LONGEST_POSITION:,}")
    return text


def read_file(name: str, most_bytes: int) -> Input:
    path = Path(name)
    return within(most_bytes, _read(path, most_bytes + 1), path.name, name)


def within(most_bytes: int, content: bytes, name: str, origin: str) -> Input:
    if len(content) > most_bytes:
        raise BadInput(f"{origin}: the limit for this problem is {most_bytes:,} bytes")
    return Input(Source(content, name), origin)


def parse_file(path: Path, parse: Callable[[str], T]) -> T:
    """What `parse` makes of a text file, however it was saved. Complaints name the file."""
    content = _read(path, _LARGEST_FILE + 1)
    try:
        if len(content) > _LARGEST_FILE:
            raise BadInput(f"the limit is {_LARGEST_FILE:,} bytes")
        return parse(Source(content, path.name).text)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _read(path: Path, size: int) -> bytes:
    if not _exists(path):
        raise BadInput(f"there is no file {brief(str(path), 200)}{suggestion(path)}")
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None


def _names_a_file(argument: str) -> bool:
    return _exists(Path(argument)) or bool(_FILE_NAME.fullmatch(argument))


def _exists(path: Path) -> bool:
    with suppress(OSError):  # a typed puzzle can be too long for a name
        return path.exists()
    return False
