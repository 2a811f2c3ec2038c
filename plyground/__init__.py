"""Plyground's public API: what games, agents, solvers and clients are written against.

The names here are public, and so are the modules `plyground.protocol`, `plyground.constraints`,
`plyground.kernel` and `plyground.testing`. Each name is imported on first use, which keeps commands
quick to start.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

_MODULES = {
    "agent": "WIN Agent Announced Candidate Choice Thought TreeStep Turn ask",
    "connection": "Connection Dropped Resumed",
    "errors": "BadInput Disconnected PlygroundError Refused Resignation",
    "extras": "needs_extra",
    "game": "CHANCE Game OpenGame",
    "options": "option",
    "playthrough": "Playthrough",
    "protocol": "Played Player Result",
    "records": "Format GameRecord Skipped",
    "registry": "load_agent load_game load_problem load_solver",
    "scene": "Action Card Disc Grid Image Line Pad Polygon Rect Scene Shape Spot Sprite Text",
    "solver": "Attempt Display Outcome Problem Solver Step",
    "source": "Source",
    "svg": "to_svg",
}

if TYPE_CHECKING:
    from plyground.agent import WIN as WIN
    from plyground.agent import Agent as Agent
    from plyground.agent import Announced as Announced
    from plyground.agent import Candidate as Candidate
    from plyground.agent import Choice as Choice
    from plyground.agent import Thought as Thought
    from plyground.agent import TreeStep as TreeStep
    from plyground.agent import Turn as Turn
    from plyground.agent import ask as ask
    from plyground.connection import Connection as Connection
    from plyground.connection import Dropped as Dropped
    from plyground.connection import Resumed as Resumed
    from plyground.errors import BadInput as BadInput
    from plyground.errors import Disconnected as Disconnected
    from plyground.errors import PlygroundError as PlygroundError
    from plyground.errors import Refused as Refused
    from plyground.errors import Resignation as Resignation
    from plyground.extras import needs_extra as needs_extra
    from plyground.game import CHANCE as CHANCE
    from plyground.game import Game as Game
    from plyground.game import OpenGame as OpenGame
    from plyground.options import option as option
    from plyground.playthrough import Playthrough as Playthrough
    from plyground.protocol import Played as Played
    from plyground.protocol import Player as Player
    from plyground.protocol import Result as Result
    from plyground.records import Format as Format
    from plyground.records import GameRecord as GameRecord
    from plyground.records import Skipped as Skipped
    from plyground.registry import load_agent as load_agent
    from plyground.registry import load_game as load_game
    from plyground.registry import load_problem as load_problem
    from plyground.registry import load_solver as load_solver
    from plyground.scene import Action as Action
    from plyground.scene import Card as Card
    from plyground.scene import Disc as Disc
    from plyground.scene import Grid as Grid
    from plyground.scene import Image as Image
    from plyground.scene import Line as Line
    from plyground.scene import Pad as Pad
    from plyground.scene import Polygon as Polygon
    from plyground.scene import Rect as Rect
    from plyground.scene import Scene as Scene
    from plyground.scene import Shape as Shape
    from plyground.scene import Spot as Spot
    from plyground.scene import Sprite as Sprite
    from plyground.scene import Text as Text
    from plyground.solver import Attempt as Attempt
    from plyground.solver import Display as Display
    from plyground.solver import Outcome as Outcome
    from plyground.solver import Problem as Problem
    from plyground.solver import Solver as Solver
    from plyground.solver import Step as Step
    from plyground.source import Source as Source
    from plyground.svg import to_svg as to_svg
else:  # hidden from type checkers, so that they still catch a misspelt name
    _HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'plyground' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"plyground.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
