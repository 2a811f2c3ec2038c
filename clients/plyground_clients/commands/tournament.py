"""`plyground tournament`."""

from contextlib import closing
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from plyground import registry
from plyground.errors import BadInput, unknown
from plyground_clients.commands import flags
from plyground_clients.commands.bundles import bundle

if TYPE_CHECKING:
    from plyground_clients.tournament.desk import Desk

tournament = typer.Typer()
tournament.__doc__ = "Run a tournament, or take part in one."


def _flag(name: str, metavar: str | None, about: str, **more: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=about, **more)


_agents = partial(_flag, rich_help_panel="For the agents that it runs")
_Id = Annotated[str, typer.Argument(metavar="ID", help="The tournament, as `list` shows it.")]
_Name = Annotated[str | None, _flag("--name", "NAME", "Your account.")]
_Csv = Annotated[Path | None, _flag("--csv", "FILE", "Write the standings there too, or to -.")]


def _open_desk(
    name: _Name = None,
    server: flags.Server = None,
    db: flags.Database = None,
    csv: _Csv = None,
    json: flags.Json = False,
) -> "closing[Desk]":
    from plyground.address import locate
    from plyground_clients.terminal.visitor import existing
    from plyground_clients.tournament.desk import Desk
    from plyground_clients.tournament.report import Outlet

    return closing(Desk(existing(locate(server, db)), name, Outlet(json, csv)))


_at_desk = bundle("desk", _open_desk)


@tournament.command("tournament")
def create(
    game: flags.GameName,
    entrants: Annotated[
        list[str] | None,
        typer.Argument(metavar="ENTRANT", help="An agent, a folder of bots, @NAME or me."),
    ] = None,
    house: Annotated[
        list[str] | None, _flag("--house", "BOTS", "House bots to add: 1,3,5 or random or best.")
    ] = None,
    system: Annotated[
        str | None, _flag("--system", "SYSTEM", "round-robin, gauntlet or swiss.")
    ] = None,
    challengers: Annotated[
        int | None, _flag("--challengers", "N", "In a gauntlet, the first N meet the rest.", min=1)
    ] = None,
    rounds: Annotated[
        int | None, _flag("--rounds", "N", "Swiss rounds, or how often entrants meet.", min=1)
    ] = None,
    games: Annotated[
        int | None, _flag("--games", "N", "Games for each pairing, in place of --rounds.", min=1)
    ] = None,
    pairs: Annotated[
        bool | None, typer.Option("--pairs/--no-pairs", help="Play each meeting from every seat.")
    ] = None,
    scoring: Annotated[
        str | None, _flag("--scoring", "points|total", "By results, or by the games' own scores.")
    ] = None,
    sprt: flags.Sprt = None,
    file: flags.Openings = None,
    plies: flags.RandomOpenings = None,
    options: flags.Options = None,
    clock: flags.Clock = None,
    rated: flags.Rated = False,
    concurrency: Annotated[
        int | None, _flag("--concurrency", "N", "The most games at once.", min=1, max=1000)
    ] = None,
    seed: flags.Seed = None,
    title: Annotated[str, _flag("--title", "TEXT", "What to call it.")] = "",
    is_open: Annotated[
        bool | None, typer.Option("--open/--closed", help="Whether anyone may enter.")
    ] = None,
    starts: Annotated[str | None, _flag("--starts", "WHEN", "10m, 18:30 or a date.")] = None,
    move_time: Annotated[
        float | None,
        _agents(
            "--move-time", "SECONDS", "For a move. Default: 5, without --clock.", min=0.01, max=3600
        ),
    ] = None,
    load_time: Annotated[
        float, _agents("--load-time", "SECONDS", "For a Python file to load.", min=0.1)
    ] = 30,
    memory: Annotated[
        int, _agents("--memory", "MB", "For each agent.", min=64, max=1 << 30)
    ] = 1024,
    logs: Annotated[Path | None, _agents("--logs", "DIR", "Where each agent's log goes.")] = None,
    check: Annotated[bool, _agents("--check", None, "Only try them out.")] = False,
    name: _Name = None,
    server: flags.Server = None,
    db: flags.Database = None,
    csv: _Csv = None,
    json: flags.Json = False,
) -> None:
    """Run a tournament among agents, or set one up for people and remote bots.

    The commands are for a tournament that exists.

    \b
      plyground tournament othello random greedy alphabeta:depth=3 --games 10
      plyground tournament othello submissions/ --house 1,3,5 --csv marks.csv
      plyground tournament checkers --system swiss --starts 18:30 --server example.org:7474
      plyground tournament play ID --server example.org:7474 --name ada
    """
    from plyground.address import locate
    from plyground.registry import read_options_of
    from plyground_clients.tournament import organising, terms
    from plyground_clients.tournament.field import read_field
    from plyground_clients.tournament.isolation.pool import Limits
    from plyground_clients.tournament.report import Outlet

    address, out = locate(server, db), Outlet(json, csv)
    out.check()
    field = read_field(entrants or (), house or ())
    if field.agents or server is None:  # a server may have games that we lack
        _require_game(game)
    wishes = terms.Wishes(
        game=game,
        options=read_options_of("game", game, options),
        title=title,
        system=system,
        challengers=challengers,
        rounds=rounds,
        games=games,
        pairs=pairs,
        scoring=scoring,
        sprt=flags.read_sprt(sprt),
        openings=file,
        random_openings=plies,
        clock=flags.read_clock(clock),
        move_time=move_time,
        concurrency=concurrency,
        rated=rated,
        open=is_open,
        starts=terms.read_start(starts, datetime.now()),
        seed=seed,
    )
    limits = Limits(terms.move_time(wishes, field), load_time, memory)
    if not (field.agents or field.left_out):
        if check or move_time or logs:
            raise BadInput("--check, --move-time and --logs are for agents, and none is named")
        organising.announce(address, name, wishes, field, out)
    elif check:
        organising.check_only(wishes, field, limits, logs, json)
    else:
        organising.run(address, name, wishes, field, limits, logs, out)


@tournament.command("list")
def list_(
    name: _Name = None,
    server: flags.Server = None,
    db: flags.Database = None,
    json: flags.Json = False,
) -> None:
    """List the newest tournaments.

    \b
      plyground tournament list --server example.org:7474
    """
    with _open_desk(name, server, db, None, json) as desk:
        desk.list_all()


@tournament.command("show")
@_at_desk
def show(desk: "Desk", key: _Id) -> None:
    """Print the standings.

    \b
      plyground tournament show ID --csv marks.csv
    """
    desk.show(key)


@tournament.command("follow")
@_at_desk
def follow(desk: "Desk", key: _Id) -> None:
    """Follow it, and print the final standings.

    \b
      plyground tournament follow ID --server example.org:7474
    """
    desk.follow(key)


@tournament.command("enter")
@_at_desk
def enter(desk: "Desk", key: _Id) -> None:
    """Put your name down.

    \b
      plyground tournament enter ID --server example.org:7474 --name ada
    """
    desk.enter(key)


@tournament.command("withdraw")
@_at_desk
def withdraw(
    desk: "Desk",
    key: _Id,
    player: Annotated[str | None, _flag("--player", "NAME", "Whom, if not you.")] = None,
) -> None:
    """Take your name off or, as the organiser, another.

    \b
      plyground tournament withdraw ID --player bob
    """
    desk.withdraw(key, player)


@tournament.command("start")
@_at_desk
def start(desk: "Desk", key: _Id) -> None:
    """As the organiser, start a tournament now.

    \b
      plyground tournament start ID --server example.org:7474 --name host
    """
    desk.start(key)


@tournament.command("cancel")
@_at_desk
def cancel(desk: "Desk", key: _Id) -> None:
    """As the organiser, begin no more games.

    \b
      plyground tournament cancel ID --server example.org:7474 --name host
    """
    desk.cancel(key)


@tournament.command("play")
def play(
    key: _Id,
    name: _Name = None,
    server: flags.Server = None,
    db: flags.Database = None,
) -> None:
    """Enter, and play each of your games in the terminal.

    \b
      plyground tournament play ID --server example.org:7474 --name ada
    """
    from plyground.address import locate
    from plyground_clients.terminal.visitor import existing
    from plyground_clients.tournament.playing import play_tournament

    play_tournament(existing(locate(server, db)), key, name)


@tournament.command("resume")
def resume(
    key: _Id,
    server: flags.Server = None,
    db: flags.Database = None,
    csv: _Csv = None,
    json: flags.Json = False,
) -> None:
    """Take up the games of a command that was stopped.

    \b
      plyground tournament resume ID --csv marks.csv
    """
    from plyground.address import locate
    from plyground_clients.terminal.visitor import existing
    from plyground_clients.tournament import organising
    from plyground_clients.tournament.report import Outlet

    address = existing(locate(server, db)) if server or db else None
    organising.resume(key, address, Outlet(json, csv))


def _require_game(word: str) -> None:
    """What stands in the game's place may have been meant as a command."""
    games = [plugin.name for plugin in registry.plugins("game")]
    verbs = {each.name or "" for each in tournament.registered_commands} - {"tournament"}
    if word in verbs - {*games}:
        raise BadInput(f"name the command before its flags, as in: plyground tournament {word}")
    if word not in games:
        raise BadInput(unknown("game or command", word, [*games, *verbs]))
