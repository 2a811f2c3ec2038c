"""Loads a user's Python file, such as `./mybot.py`, with no packaging."""

import hashlib
import inspect
import re
import sys
import traceback
from collections.abc import Callable
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from plyground.agent import Agent, Choice, Turn
from plyground.errors import BadInput, suggestion, unknown
from plyground.options import configure_written, read_options, split_options


def split_script(spec: str) -> tuple[str, str] | None:
    """The path and the options in `./mybot.py:depth=3`, or None if the spec names no file."""
    found = re.fullmatch(
        r"((?:[A-Za-z]:[\\/])?[^:]*\.py)(?::(.*))?", spec, re.DOTALL | re.IGNORECASE
    )
    return (found[1], found[2] or "") if found else None


def load_function(path: str, name: str) -> Callable[..., Any]:
    """The function called `name` in a file, or else the file's only public function."""
    module = _module(Path(path).expanduser().resolve())
    if callable(named := getattr(module, name, None)):
        return named  # type: ignore[no-any-return]
    functions = _defined(module, inspect.isfunction)
    if len(functions) != 1:
        raise BadInput(f"{path} must define a function called {name}")
    return functions[0]  # type: ignore[no-any-return]


def script_agent(path: str, written: str) -> Agent:
    """The agent in a file: a function `choose(turn)`, or its one subclass of `Agent`."""
    module = _module(Path(path).expanduser().resolve())
    classes = _defined(module, lambda item: inspect.isclass(item) and issubclass(item, Agent))
    classes = [cls for cls in classes if not inspect.isabstract(cls)]
    if len(classes) == 1 and not hasattr(module, "choose"):
        agent: Agent = configure_written(classes[0], written)
        return agent
    function, options = load_function(path, "choose"), read_options(split_options(written))
    try:
        signature = inspect.signature(function)
        further = list(signature.parameters.values())[1:]
        if not any(each.kind is each.VAR_KEYWORD for each in further):
            known = [each.name for each in further if each.kind is not each.VAR_POSITIONAL]
            if slips := [name for name in options if name not in known]:
                raise BadInput(f"{path}: {unknown('option', slips[0], known)}")
        signature.bind("turn", **options)
    except TypeError as error:
        raise BadInput(f"{path}: cannot call its function with a turn: {error}") from None

    class Script(Agent):
        def choose(self, turn: Turn) -> str | Choice:
            return function(turn, **options)  # type: ignore[no-any-return]

    return Script()


def _defined(module: ModuleType, wanted: Callable[[Any], bool]) -> list[Any]:
    return [
        item
        for name, item in vars(module).items()
        if not name.startswith("_") and wanted(item) and item.__module__ == module.__name__
    ]


@cache
def _module(path: Path) -> ModuleType:
    if not path.is_file():
        raise BadInput(f"there is no file {path}{suggestion(path)}")
    # Two people's files may both be called bot.py.
    name = f"_script_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    spec = spec_from_file_location(name, path, loader=SourceFileLoader(name, str(path)))
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # for the modules that lie beside it
    try:
        exec(compile(path.read_bytes(), str(path), "exec"), vars(module))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        where = f", line {lines[-1]}" if lines else ""
        raise BadInput(f"cannot load {path}{where}: {type(error).__name__}: {error}") from None
    return module
