"""Finds games, agents, solvers and commands through entry points, and loads each on first use."""

import inspect
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from typing import TYPE_CHECKING, Any

from plyground.errors import BadInput, brief, unknown
from plyground.extras import MissingExtra

if TYPE_CHECKING:
    from plyground.agent import Agent
    from plyground.game import Game
    from plyground.solver import Problem, Solver

#: Each kind of plugin with the name of the class that it must derive from; commands are functions.
KINDS = {
    "game": "Game",
    "agent": "Agent",
    "problem": "Problem",
    "solver": "Solver",
    "command": None,
}


@dataclass(frozen=True)
class Plugin:
    """An entry point, with the distribution that it came from."""

    kind: str
    name: str
    distribution: str
    version: str
    entry: EntryPoint
    #: The distribution whose plugin of the same name is used instead of this one.
    shadowed_by: str | None = None

    @property
    def problem(self) -> str | None:
        """Why it cannot be used, or None. Asking loads it."""
        return self._loaded[1]

    @property
    def missing(self) -> MissingExtra | None:
        """The extra that it waits for, if that is its only problem."""
        loaded = self._loaded[0]
        return loaded if isinstance(loaded, MissingExtra) else None

    def load(self) -> Any:
        loaded, problem = self._loaded
        if missing := self.missing:
            raise MissingExtra(missing.extra, missing.distribution)
        if problem:
            raise BadInput(f"{self.kind} {self.name!r} of {self.distribution} is broken: {problem}")
        return loaded

    @cached_property
    def _loaded(self) -> tuple[Any, str | None]:
        if self.shadowed_by:
            return None, f"duplicate: {self.shadowed_by} already has a {self.kind} of this name"
        try:
            loaded = self.entry.load()
            self._check(loaded)
        except MissingExtra as missing:
            return missing, str(missing)
        except (Exception, SystemExit) as error:
            return None, f"{type(error).__name__}: {error}"
        return loaded, None

    def _check(self, loaded: Any) -> None:
        base = KINDS[self.kind]
        if base is None:
            if not callable(loaded):
                raise TypeError(f"{self.entry.value} is not a function")
        elif inspect.isclass(loaded) and issubclass(
            loaded, getattr(import_module("plyground"), base)
        ):
            loaded()  # fails on a missing method or a bad default
        else:
            raise TypeError(f"{self.entry.value} is not a subclass of plyground.{base}")


@cache
def _discovered() -> list[Plugin]:
    entries = entry_points()
    found = []
    for kind in KINDS:
        owners: dict[str, str] = {}
        # Bundled plugins come first, so that installing a package never changes their rules.
        for entry in sorted(entries.select(group=f"plyground.{kind}s"), key=_precedence):
            distribution, version = _origin(entry.dist)
            owner = owners.get(entry.name)
            found.append(Plugin(kind, entry.name, distribution, version, entry, owner))
            owners.setdefault(entry.name, distribution)
    return found


@cache
def _origin(distribution: Any) -> tuple[str, str]:
    metadata = distribution.metadata  # parsed anew at each access, hence the cache
    return metadata["Name"], metadata["Version"]


def _precedence(entry: EntryPoint) -> tuple[str, bool, str]:
    distribution = _origin(entry.dist)[0]
    return entry.name, distribution != "plyground", distribution


def plugins(kind: str | None = None) -> list[Plugin]:
    """Every installed plugin, or those of one kind, broken and duplicate ones included."""
    return [plugin for plugin in _discovered() if kind in (None, plugin.kind)]


def working(kind: str) -> dict[str, Any]:
    """The plugins of one kind that load, by name."""
    return {plugin.name: plugin.load() for plugin in plugins(kind) if not plugin.problem}


def usable(kind: str, name: str) -> bool:
    """Whether a plugin is installed and loads. No other is loaded to find out."""
    return any(plugin.name == name and not plugin.problem for plugin in plugins(kind))


def name_of(game: "Game[Any]") -> str:
    """What a game is installed as, or else its class's name in lower case."""
    for plugin in plugins("game"):
        is_near = type(game).__module__.startswith(plugin.entry.module)  # so as not to load all
        if is_near and not plugin.problem and plugin.load() is type(game):
            return plugin.name
    return type(game).__name__.lower()


def load(kind: str, name: str) -> Any:
    candidates = {plugin.name: plugin for plugin in plugins(kind) if not plugin.shadowed_by}
    if name not in candidates:
        raise BadInput(unknown(kind, name, candidates))
    return candidates[name].load()


def read_options_of(kind: str, name: str | None, pairs: Sequence[str] | None) -> dict[str, Any]:
    """The `-o` flags for a game or problem, which only the server may have."""
    from plyground.options import describe_options, read_options

    if pairs and name and usable(kind, name):
        return read_options(pairs, describe_options(load(kind, name)))
    return read_options(pairs or ())


def load_game(name: str, options: Mapping[str, Any] | None = None) -> "Game[Any]":
    """An installed game: `load_game("pig", {"seats": 3})`."""
    from plyground.options import configure

    game: Game[Any] = configure(load("game", name), options or {})
    return game


def load_agent(spec: str, game: "Game[Any]") -> "Agent":
    """An agent prepared for a game, from `NAME`, `NAME:key=value,...` or `./file.py`."""
    from plyground.agent import ready
    from plyground.options import configure_written
    from plyground.scripts import script_agent, split_script

    if script := split_script(spec):
        name, written = script
        agent = script_agent(name, written)
    else:
        name, _, written = spec.partition(":")
        is_installed = any(plugin.name == name for plugin in plugins("agent"))
        if not is_installed and os.path.isfile(f"{name}.py"):  # noqa: PTH113, as Path may raise
            raise BadInput(f"unknown agent {brief(name)}; did you mean the file {name}.py?")
        agent = configure_written(load("agent", name), written)
    return ready(agent, game, name)


def load_problem(name: str, options: Mapping[str, Any] | None = None) -> "Problem[Any, Any]":
    """An installed problem: `load_problem("nash", {"cells": "pairs"})`."""
    from plyground.options import configure

    problem: Problem[Any, Any] = configure(load("problem", name), options or {})
    return problem


def load_solver(spec: str, problem: "Problem[Any, Any]") -> "Solver[Any, Any]":
    """A solver prepared for a problem, from `NAME` or `NAME:key=value,...`."""
    solver = choose_solver(spec, problem)
    solver.prepare(problem)
    return solver


def choose_solver(spec: str, problem: "Problem[Any, Any]") -> "Solver[Any, Any]":
    """The same, checked but not yet prepared, which can take long."""
    from plyground.options import configure_written

    name, _, written = spec.partition(":")
    solver: Solver[Any, Any] = configure_written(load("solver", name), written)
    if reason := solver.objection(problem):
        raise BadInput(f"solver {name!r} cannot take this problem: {reason}")
    return solver
