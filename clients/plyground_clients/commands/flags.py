"""The flags that several commands share, and the reading of their values."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from plyground.errors import BadInput, brief

GameName = Annotated[str, typer.Argument(metavar="GAME", help="A game, such as checkers.")]
Server = Annotated[
    str | None,
    typer.Option(
        "--server", metavar="[tls://]HOST:PORT", help="Use this server, not the local one."
    ),
]
Database = Annotated[
    str | None,
    typer.Option("--db", metavar="PATH_OR_URL", help="The local server's database."),
]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="KEY=VALUE", help="Set an option; may be repeated."),
]
Clock = Annotated[
    str | None,
    typer.Option("--clock", metavar="BASE+INC", help="Seconds each, plus seconds a move: 60+1."),
]


def _position(argument: str | None) -> str | None:
    from plyground_clients.sources import read_position

    return argument and read_position(argument)


Position = Annotated[
    str | None,
    typer.Option(
        "--position",
        metavar="POSITION",
        callback=_position,
        help="Begin at a written position, or at the one in a file.",
    ),
]
Moves = Annotated[
    str | None,
    typer.Option(
        "--moves",
        metavar='"M M"',
        help="Play these first, chance moves included. SEAT:MOVE where several seats may move.",
    ),
]
Openings = Annotated[
    Path | None,
    typer.Option("--openings", metavar="FILE", help="Positions or lists of moves, one a line."),
]
RandomOpenings = Annotated[
    int | None,
    typer.Option(
        "--random-openings", metavar="PLIES", min=1, max=1000, help="Begin with random moves."
    ),
]
Sprt = Annotated[
    str | None,
    typer.Option(
        "--sprt",
        metavar="ELO0,ELO1",
        help="Stop once the first one's lead is clearly one of these.",
    ),
]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="Make the run repeatable.")]
Watch = Annotated[
    bool, typer.Option("--watch", help="Show the search step by step, in a window if there can be.")
]
WatchHere = Annotated[bool, typer.Option("--terminal", help="Watch here, not in a window.")]
Pace = Annotated[
    int | None,
    typer.Option(
        "--pace", metavar="MS", min=0, max=60_000, help="Milliseconds a step, or 0. Default: 100."
    ),
]
Gif = Annotated[
    Path | None, typer.Option("--gif", metavar="FILE", help="Save the search as an animation.")
]
Rated = Annotated[bool, typer.Option("--rated", help="Play for rating points.")]
Reader = Annotated[
    str | None,
    typer.Option("--name", metavar="NAME", help="Sign in, to see your private matches."),
]
Analyser = Annotated[
    str | None,
    typer.Option("--agent", metavar="AGENT", help="Analyse with this agent, not the usual one."),
]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines and nothing else.")]


def read_clock(text: str | None) -> tuple[float, float] | None:
    """Read `60+1` or `60` as base and increment, in seconds."""
    if text is None:
        return None
    number = r"\s*([0-9]*\.?[0-9]+)\s*"
    found = re.fullmatch(rf"{number}(?:\+{number})?", text)
    if not found or not float(found[1]):
        raise BadInput(f"a clock is seconds plus seconds a move, such as 60+1, not {brief(text)}")
    return float(found[1]), float(found[2] or 0)


def read_sprt(text: str | None) -> tuple[float, float] | None:
    """Read `0,10` as the two differences in Elo that a sequential test decides between."""
    from plyground._common.strength import MOST_ELO

    if text is None:
        return None
    try:
        elo0, elo1 = map(float, text.strip("[]{}() ").split(","))
    except ValueError:
        raise BadInput(f"--sprt takes two Elos, such as 0,10, not {brief(text)}") from None
    if not -MOST_ELO <= elo0 < elo1 <= MOST_ELO:
        raise BadInput(f"--sprt takes the lower Elo first, and both within {MOST_ELO} of 0")
    return elo0, elo1


def confirm(deed: str, yes: bool, as_json: bool) -> None:
    """Ask before what cannot be undone. A script must say `--yes`."""
    if yes:
        return
    if as_json or not (sys.stdin and sys.stdin.isatty()):
        raise BadInput(f"this would {deed} for good; add --yes to go ahead")
    if not typer.confirm(f"{deed[0].upper()}{deed[1:]} for good?", err=True):
        raise BadInput("nothing was changed")
