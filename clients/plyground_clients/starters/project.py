"""Writes a new project's files, and says what to do with them."""

import shutil
from pathlib import Path

import jinja2

from plyground import BadInput
from plyground_clients.starters.names import Names

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    undefined=jinja2.StrictUndefined,
    keep_trailing_newline=True,
    trim_blocks=True,
)
#: What to try first, after `plyground`.
_TRIALS = {
    "game": "play {}",
    "agent": "match tictactoe {} random --games 10",
    "solver": "solve {} 91",
    "bot": "match othello {} random --games 10",
}


def trial(kind: str, names: Names) -> str:
    return _TRIALS[kind].format(names.name)


def write_project(kind: str, names: Names, folder: Path) -> None:
    """The folder must be new or empty, and is left as it was if anything fails."""
    files = _files(kind, names)
    try:
        existed = folder.is_symlink() or folder.exists()
        if existed and not (folder.is_dir() and not any(folder.iterdir())):
            raise BadInput(f"{folder} already exists; choose another name, or work elsewhere")
        folder.mkdir(exist_ok=True)
        try:
            for name, text in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_text(text, encoding="utf-8")
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            if existed:
                folder.mkdir(exist_ok=True)
            raise
    except OSError as error:
        raise BadInput(f"cannot make {folder}: {error.strerror}") from None


def _files(kind: str, names: Names) -> dict[str, str]:
    package = f"src/{names.package}"
    sources = {
        "pyproject.toml": "pyproject.toml",
        "README.md": f"{kind}/README.md",
        f"{package}/__init__.py": "package.py",
        f"{package}/{kind}.py": f"{kind}/code.py",
        f"tests/test_{kind}.py": f"{kind}/tests.py",
    }
    if kind == "solver":
        sources[f"{package}/problem.py"] = "solver/problem.py"
    context = {"kind": kind, "trial": trial(kind, names), **names._asdict()}
    return {
        name: _TEMPLATES.get_template(f"{source}.jinja").render(context)
        for name, source in sources.items()
    }
