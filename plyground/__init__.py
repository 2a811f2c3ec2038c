"""Plyground's public API: what games, agents, solvers and clients are written against.

The names here are public, and so are the modules `plyground.protocol`, `plyground.kernel` and
`plyground.testing`. Each is imported on first use, which keeps commands quick to start.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from plyground.agent import (
        WIN,
        Agent,
        Announced,
        Candidate,
        Choice,
        Thought,
        TreeStep,
        Turn,
        ask,
    )
    from plyground.connection import Connection, Dropped, Resumed
    from plyground.errors import BadInput, Disconnected, PlygroundError, Refused, Resignation
    from plyground.extras import needs_extra
    from plyground.game import CHANCE, Game, OpenGame
    from plyground.options import option, read_options
    from plyground.playthrough import Playthrough
    from plyground.protocol import Played, Player, Result
    from plyground.records import Format, GameRecord, Skipped
    from plyground.registry import load_agent, load_game, load_problem, load_solver
    from plyground.scene import (
        Action,
        Card,
        Disc,
        Grid,
        Image,
        Line,
        Pad,
        Polygon,
        Rect,
        Scene,
        Shape,
        Spot,
        Sprite,
        Text,
    )
    from plyground.scripts import load_function
    from plyground.solver import Attempt, Display, Outcome, Problem, Solver, Step
    from plyground.source import Source
    from plyground.svg import to_svg

__all__ = [
    "CHANCE",
    "WIN",
    "Action",
    "Agent",
    "Announced",
    "Attempt",
    "BadInput",
    "Candidate",
    "Card",
    "Choice",
    "Connection",
    "Disc",
    "Disconnected",
    "Display",
    "Dropped",
    "Format",
    "Game",
    "GameRecord",
    "Grid",
    "Image",
    "Line",
    "OpenGame",
    "Outcome",
    "Pad",
    "Played",
    "Player",
    "Playthrough",
    "PlygroundError",
    "Polygon",
    "Problem",
    "Rect",
    "Refused",
    "Resignation",
    "Result",
    "Resumed",
    "Scene",
    "Shape",
    "Skipped",
    "Solver",
    "Source",
    "Spot",
    "Sprite",
    "Step",
    "Text",
    "Thought",
    "TreeStep",
    "Turn",
    "ask",
    "load_agent",
    "load_function",
    "load_game",
    "load_problem",
    "load_solver",
    "needs_extra",
    "option",
    "read_options",
    "to_svg",
]

_MODULES = {
    "agent": "WIN Agent Announced Candidate Choice Thought TreeStep Turn ask",
    "connection": "Connection Dropped Resumed",
    "errors": "BadInput Disconnected PlygroundError Refused Resignation",
    "extras": "needs_extra",
    "game": "CHANCE Game OpenGame",
    "options": "option read_options",
    "playthrough": "Playthrough",
    "protocol": "Played Player Result",
    "records": "Format GameRecord Skipped",
    "registry": "load_agent load_game load_problem load_solver",
    "scene": "Action Card Disc Grid Image Line Pad Polygon Rect Scene Shape Spot Sprite Text",
    "scripts": "load_function",
    "solver": "Attempt Display Outcome Problem Solver Step",
    "source": "Source",
    "svg": "to_svg",
}

if not TYPE_CHECKING:  # hidden from type checkers, so that they still catch a misspelt name

    def __getattr__(name: str) -> Any:
        for module, names in _MODULES.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"plyground.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'plyground' has no attribute {name!r}")
