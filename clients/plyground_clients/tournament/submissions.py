"""Finds the bots in a folder of submissions, by reading their files and without running any."""

import ast
import os
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from plyground import BadInput
from plyground.tokens import fold
from plyground_clients.tournament.entrants import Entrant, LeftOut

#: Where a student has several bots, the first of these names is the one to enter.
_USUAL = ("bot", "mybot", "agent", "main")
_CLUTTER = ("__pycache__", "__macosx", "__init__.py", "thumbs.db", "desktop.ini", "node_modules")
#: Files that were surely meant as a submission, and what to do about each.
_MISTAKES = {
    **dict.fromkeys((".zip", ".tar", ".gz", ".tgz", ".7z", ".rar"), "it is an archive; unpack it"),
    ".ipynb": "it is a notebook; export it as a .py file",
}


class _Module(NamedTuple):
    path: Path
    #: Whether it has a `choose`, as a function, as a method or by importing one.
    chooses: bool
    #: Whether Python can parse it. If not, loading it will say why.
    parses: bool
    imports: frozenset[str]


def read_folder(folder: Path) -> tuple[list[Entrant], list[LeftOut]]:
    """Each `.py` file is a bot, unless it only helps another. So is each subfolder."""
    try:
        items = sorted(filter(_matters, folder.resolve().iterdir()), key=lambda p: fold(p.name))
    except OSError as error:
        raise BadInput(f"cannot read {folder}: {error.strerror}") from None
    modules = {path: _read(path) for path in items if _is_python(path) and not path.is_dir()}
    imported = _imported(modules.values())
    entrants, left_out = [], []
    for item in items:
        name = item.stem if item in modules else item.name
        try:
            if item in modules:
                file = item if modules[item].chooses or name not in imported else None
            elif item.is_dir():
                file = _bot_in(item, is_imported=name in imported)
            else:
                file = _refuse_if_meant(item)
        except BadInput as reason:
            left_out.append(LeftOut(name, str(reason)))
        else:
            if file:
                entrants.append(Entrant(name, str(file), str(file.parent), submitted=True))
    return entrants, left_out


def _bot_in(folder: Path, *, is_imported: bool) -> Path | None:
    """The file to load from one student's folder, or None if it is a package of helpers."""
    modules = list(map(_read, _python_files(folder)))
    if is_imported and not any(each.chooses for each in modules):
        return None
    if not modules:
        raise BadInput("there is no .py file in it")
    usual = (*_USUAL, fold(folder.name))
    # A bot that does not parse must be reported, and not replaced by an old draft beside it.
    bots = [m for m in modules if m.chooses or (not m.parses and fold(m.path.stem) in usual)]
    bots = bots or [each for each in modules if not each.parses] or modules
    depth = min(len(each.path.parts) for each in bots)
    bots = [each for each in bots if len(each.path.parts) == depth]
    by_name = {fold(each.path.stem): each.path for each in bots}
    if chosen := next((by_name[name] for name in usual if name in by_name), None):
        return chosen
    imported = _imported(bots)
    bots = [each for each in bots if each.path.stem not in imported] or bots
    if len(bots) > 1:
        names = ", ".join(each.path.name for each in bots[:5])
        raise BadInput(f"it is not clear which file is the bot ({names}); call that one bot.py")
    return bots[0].path


def _refuse_if_meant(file: Path) -> Path | None:
    if ".py" in map(str.lower, file.suffixes):
        raise BadInput("its name must end in .py")
    if mistake := _MISTAKES.get(file.suffix.lower()):
        raise BadInput(mistake)
    return None


def _python_files(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if _matters(Path(parent, name)))
        paths = (Path(parent, name) for name in sorted(files))
        yield from (path for path in paths if _is_python(path) and _matters(path))


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def _matters(path: Path) -> bool:
    if path.name.startswith(".") or path.name.lower() in _CLUTTER:
        return False
    return not os.path.exists(path / "pyvenv.cfg")  # noqa: PTH110 (Path's raises if it may not look)


def _imported(modules: Iterable[_Module]) -> set[str]:
    return {name for each in modules for name in each.imports if name != each.path.stem}


def _read(path: Path) -> _Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(path.read_bytes() if path.is_file() else b"")
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return _Module(path, False, False, frozenset())
    defined, imports = set[str](), set[str]()
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name) | ast.Name(name, ast.Store()):
                defined.add(name)
            case ast.Import(names):
                imports.update(each.name.partition(".")[0] for each in names)
            case ast.ImportFrom(module, names):
                imports.add((module or "").partition(".")[0])
                defined.update(each.asname or each.name for each in names)
    return _Module(path, "choose" in defined, True, frozenset(imports))
