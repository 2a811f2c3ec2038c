"""The flags that choose stored matches, for every command that works on many of them."""

from typing import Annotated, Any, Literal

import typer

from plyground._common.filters import Filters, span
from plyground.errors import BadInput
from plyground_clients.commands.bundles import bundle

__all__ = ["Filters", "filtered"]


def _flag(name: str, metavar: str | None, about: str) -> Any:
    return typer.Option(name, metavar=metavar, help=about, rich_help_panel="Filters")


def _read(
    player: Annotated[str | None, _flag("--player", "NAME", "Only this player's matches.")] = None,
    opponent: Annotated[
        str | None, _flag("--opponent", "NAME", "Only those of --player against this one.")
    ] = None,
    game: Annotated[str | None, _flag("--game", "GAME", "Only this game.")] = None,
    result: Annotated[
        Literal["win", "draw", "loss"] | None,
        _flag("--result", "win|draw|loss", "For --player, or else for the first seat."),
    ] = None,
    ending: Annotated[
        str | None, _flag("--ending", "REASON", "Such as rules, resign, timeout or aborted.")
    ] = None,
    since: Annotated[
        str | None, _flag("--since", "DATE", "From 2026, 2026-03 or 2026-03-14 on.")
    ] = None,
    until: Annotated[
        str | None, _flag("--until", "DATE", "To the end of this year, month or day.")
    ] = None,
    rated: Annotated[
        bool | None, _flag("--rated/--unrated", None, "Only rated, or only unrated.")
    ] = None,
    imported: Annotated[
        bool | None, _flag("--imported/--played", None, "Only from files, or only not.")
    ] = None,
) -> Filters:
    # A script's unset variable must not widen the search.
    if any(word is not None and not word.strip() for word in (player, opponent, game, ending)):
        raise BadInput("--player, --opponent, --game and --ending cannot be empty")
    if opponent is not None and player is None:
        raise BadInput("--opponent needs --player, whose opponent it is")
    start, end = span(since, until)
    return Filters(
        player=player,
        opponent=opponent,
        game=game,
        result=result,
        ending=ending,
        since=start,
        until=end,
        rated=rated,
        imported=imported,
    )


#: Gives a command the filter flags, in the place of its parameter `filters: Filters`.
filtered = bundle("filters", _read)
