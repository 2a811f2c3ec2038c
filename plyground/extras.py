"""Libraries that are installed only on request, and what to say when one is not there."""

import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from plyground.errors import BadInput


class MissingExtra(BadInput):
    """A plugin needs an extra that is not installed. That is a choice, and no fault."""

    def __init__(self, extra: str, distribution: str) -> None:
        super().__init__(extra, distribution)
        self.extra, self.distribution = extra, distribution

    def __str__(self) -> str:
        return f"this {self.advice(_pip())}"

    def advice(self, pip: str = "pip") -> str:
        """What follows the name of the thing that was asked for."""
        return f'needs the {self.extra} extra: {pip} install "{self.distribution}[{self.extra}]"'


@contextmanager
def needs_extra(extra: str, distribution: str = "plyground") -> Iterator[None]:
    """Import the libraries of an extra, at the top of a plugin or inside a function.

    with needs_extra("vision"):
        import cv2
    """
    try:
        yield
    except ModuleNotFoundError:
        raise MissingExtra(extra, distribution) from None


def _pip() -> str:
    """The installer of this very environment, which need not be the one on PATH."""
    python, found = Path(sys.executable), shutil.which("pip")
    if found and Path(found).parent == python.parent:
        return "pip"
    if python.is_relative_to(Path.cwd()) and python.parent != Path.cwd():
        python = python.relative_to(Path.cwd())
    return f"{python if sys.platform == 'win32' else shlex.quote(str(python))} -m pip"
