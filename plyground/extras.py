"""Libraries that are installed only on request, and what to say when one is not there."""

import shlex
import shutil
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from plyground.errors import BadInput


class MissingExtra(BadInput):
    """A plugin needs an extra that is not installed. That is a choice, and no fault."""

    def __init__(self, extra: str, distribution: str) -> None:
        super().__init__(extra, distribution)
        self.extra, self.distribution = extra, distribution

    def __str__(self) -> str:
        return f"this {self.advice(install_command)}"

    def advice(self, command: Callable[[str], str] = "pip install {}".format) -> str:
        """What follows the name of the thing that was asked for.

        The command names the extra's libraries. The distribution itself may have come from a file
        or from git, and then its name on a package index is a stranger's.
        """
        if libraries := " ".join(f'"{each}"' for each in _libraries(self.distribution, self.extra)):
            return f"needs the {self.extra} extra: {command(libraries)}"
        return f"needs the {self.extra} extra of {self.distribution}"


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


def _libraries(distribution: str, extra: str, seen: tuple[str, ...] = ()) -> Iterator[str]:
    """What an extra adds to an installed distribution, as requirements for this machine."""
    from importlib.metadata import PackageNotFoundError, requires

    from packaging.requirements import Requirement
    from packaging.utils import canonicalize_name

    try:
        declared = requires(distribution) or []
    except PackageNotFoundError:
        return
    for library in map(Requirement, declared):
        marker, library.marker = library.marker, None
        if not marker or marker.evaluate({"extra": ""}) or not marker.evaluate({"extra": extra}):
            continue
        if canonicalize_name(library.name) != canonicalize_name(distribution):
            yield str(library)
            continue
        for included in sorted(library.extras - {extra, *seen}):
            yield from _libraries(distribution, included, (extra, *seen))


def install_command(arguments: str) -> str:
    """What installs into this very environment, whose pip need not be the one on PATH."""
    python = _typed(Path(sys.executable))
    if find_spec("pip"):
        pip = "pip" if program("pip") == "pip" else f"{python} -m pip"
        return f"{pip} install {arguments}"
    if shutil.which("uv"):  # which makes environments without pip
        return f"uv pip install {arguments} --python {python}"
    return f"{python} -m ensurepip && {python} -m pip install {arguments}"


def program(name: str) -> str:
    """What to type for one of this environment's programs, installed yet or not."""
    folder, found = Path(sysconfig.get_path("scripts")), shutil.which(name)
    return name if found and Path(found).parent == folder else _typed(folder / name)


def _typed(path: Path) -> str:
    if path.is_relative_to(Path.cwd()) and path.parent != Path.cwd():
        path = path.relative_to(Path.cwd())
    return str(path) if sys.platform == "win32" else shlex.quote(str(path))
