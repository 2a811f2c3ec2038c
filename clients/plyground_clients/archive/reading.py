"""Opens a file of games."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from plyground import BadInput, Source
from plyground.errors import suggestion
from plyground.records import Format, GameRecord, Skipped
from plyground_clients.archive.formats import START_BYTES, recognise
from plyground_clients.sources import standard_input

STANDARD_INPUT = Path("-")


def read_games(path: Path, formats: Sequence[Format]) -> Iterator[GameRecord | Skipped]:
    """The records of a file that is in one of these formats."""
    is_piped = path == STANDARD_INPUT
    try:
        if not is_piped and path.is_dir():
            raise BadInput(f"this is a folder; name the files in it, as in {path / '*'}")
        with nullcontext(standard_input()) if is_piped else path.open("rb") as file:
            start = file.read(START_BYTES)
            if len(start) < START_BYTES and not start.strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"):
                raise BadInput("the file is empty")
            kind = recognise(Source(_whole_lines(start), path.name), formats)
            content = _rest(file, start, kind)
    except FileNotFoundError:
        raise BadInput(f"there is no such file{suggestion(path)}") from None
    except OSError as error:
        raise BadInput(f"cannot read it: {error.strerror}") from None
    return kind.read(Source(content, path.name), partial(_beside, path.parent, kind.most_bytes))


def _whole_lines(start: bytes) -> bytes:
    """UTF-8 that is cut inside a letter would pass for Latin-1."""
    is_cut_text = len(start) == START_BYTES and 0 not in start
    return start[: start.rfind(b"\n") + 1 or None] if is_cut_text else start


def _rest(file: BinaryIO, start: bytes, kind: Format) -> bytes:
    if not file.seekable():
        content = start + file.read(kind.most_bytes + 1 - len(start))
        size = len(content)
    elif (size := file.seek(0, 2)) <= kind.most_bytes:
        file.seek(0)
        content = file.read(size)
    if size > kind.most_bytes:
        raise BadInput(f"a {kind.name} file is at most {kind.most_bytes / 2**20:g} MiB; split it")
    return content


def _beside(folder: Path, most_bytes: int, name: str) -> Source | None:
    """A file of the same folder, whatever the case of its name."""
    with suppress(OSError):
        for path in folder.iterdir():
            is_it = path.name.lower() == name.lower() and path.is_file()
            if is_it and path.stat().st_size <= most_bytes:
                return Source(path.read_bytes(), path.name)
    return None
