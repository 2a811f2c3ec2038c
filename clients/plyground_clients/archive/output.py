"""Where an export goes."""

import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import fsync
from pathlib import Path
from typing import BinaryIO

from plyground import BadInput


@contextmanager
def output(path: Path | None) -> Iterator[BinaryIO]:
    """Standard output, or a file that takes the place of `path` only once it is whole."""
    if path is None:
        yield sys.stdout.buffer
        return
    try:
        is_special = path.exists() and not path.is_file()  # such as a pipe, which must stay one
        with path.open("wb") if is_special else _replacing(path.resolve()) as file:
            yield file
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror or error}") from None


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    draft = path.with_name(f".plyground-{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb") as file:
            with suppress(FileNotFoundError):
                shutil.copymode(path, draft)
            yield file
            file.flush()
            fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
