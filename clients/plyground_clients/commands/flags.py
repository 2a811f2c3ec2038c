"""The flags that several commands share, and the reading of their values."""

import re
import sys
from typing import Annotated

import msgspec
import typer

from plyground.errors import BadInput, brief

GameName = Annotated[str, typer.Argument(metavar="GAME", help="A game, such as checkers.")]
Server = Annotated[
    str | None,
    typer.Option("--server", metavar="HOST:PORT", help="Use this server, not the local one."),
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
Position = Annotated[
    str | None, typer.Option("--position", metavar="P", help="Begin at a written position.")
]
Seed = Annotated[int | None, typer.Option("--seed", help="Make the run repeatable.")]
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


def print_json(value: object) -> None:
    """Print one line of `--json` output, in UTF-8 whatever the terminal's encoding."""
    sys.stdout.flush()
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.buffer.flush()
