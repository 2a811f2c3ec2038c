"""`plyground tournament`"""

import math
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from plyground.errors import BadInput
from plyground_clients.commands import flags

if TYPE_CHECKING:
    from plyground.address import Address
    from plyground_clients.tournament.report import Outlet

#: The flags that mean something beside one that names a tournament.
_GENERAL = ("name", "whom", "server", "db", "csv", "json")


def _flag(name: str, metavar: str, about: str, **limits: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=about, show_default=False, **limits)


def tournament(
    context: typer.Context,
    game: Annotated[str | None, typer.Argument(metavar="GAME", help="For a new one.")] = None,
    entrants: Annotated[
        list[str] | None,
        typer.Argument(metavar="ENTRANT...", help="Agents, a folder of bots, @NAME or me."),
    ] = None,
    house: Annotated[
        list[str] | None, _flag("--house", "BOTS", "House bots to add: 1,3,5 or random or best.")
    ] = None,
    system: Annotated[str | None, _flag("--system", "S", "round-robin, gauntlet or swiss.")] = None,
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
    scoring: Annotated[str | None, _flag("--scoring", "S", "points, or total score.")] = None,
    sprt: flags.Sprt = None,
    file: flags.Openings = None,
    plies: flags.RandomOpenings = None,
    options: flags.Options = None,
    clock: flags.Clock = None,
    rated: Annotated[bool, typer.Option("--rated", help="Count the games on the ladder.")] = False,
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
        _flag("--move-time", "S", "An agent's limit: 5, without --clock.", min=0.01, max=3600),
    ] = None,
    load_time: Annotated[
        float, _flag("--load-time", "S", "A Python file's time to load: 30.", min=0.1)
    ] = 30.0,
    memory: Annotated[
        int, _flag("--memory", "MB", "An agent's memory: 1024.", min=64, max=1 << 30)
    ] = 1024,
    logs: Annotated[Path | None, _flag("--logs", "DIR", "Where each agent's log goes.")] = None,
    check: Annotated[bool, typer.Option("--check", help="Only check the agents.")] = False,
    listing: Annotated[bool, typer.Option("--list", help="List the tournaments.")] = False,
    show: Annotated[str | None, _flag("--show", "ID", "Print its standings.")] = None,
    follow: Annotated[str | None, _flag("--follow", "ID", "Follow it to its end.")] = None,
    enter: Annotated[str | None, _flag("--enter", "ID", "Put your name down.")] = None,
    play: Annotated[str | None, _flag("--play", "ID", "Enter, and play in the terminal.")] = None,
    withdraw: Annotated[str | None, _flag("--withdraw", "ID", "Leave it.")] = None,
    whom: Annotated[str | None, _flag("--player", "NAME", "Whom to withdraw, if not you.")] = None,
    start: Annotated[str | None, _flag("--start", "ID", "Start it now.")] = None,
    cancel: Annotated[str | None, _flag("--cancel", "ID", "Begin no more of its games.")] = None,
    resume: Annotated[str | None, _flag("--resume", "ID", "Run its agents again.")] = None,
    name: Annotated[str | None, _flag("--name", "NAME", "Your account.")] = None,
    server: flags.Server = None,
    db: flags.Database = None,
    csv: Annotated[Path | None, _flag("--csv", "FILE", "Write the standings there too.")] = None,
    json: flags.Json = False,
) -> None:
    """Run a tournament among agents, or set one up for people and remote bots.

    \b
      plyground tournament othello random greedy alphabeta:depth=3 --games 10
      plyground tournament othello submissions/ --house 1,3,5 --csv marks.csv
      plyground tournament checkers --system swiss --starts 18:30 --server example.org:7474
      plyground tournament --play ID --server example.org:7474 --name ada
    """
    from plyground.address import locate
    from plyground.options import read_options
    from plyground_clients.tournament import organising, terms
    from plyground_clients.tournament.field import read_field
    from plyground_clients.tournament.isolation.pool import Limits
    from plyground_clients.tournament.report import Outlet

    address, out = locate(server, db), Outlet(json, csv)
    out.check()
    verbs = {"show": show, "follow": follow, "enter": enter, "play": play, "withdraw": withdraw}
    verbs |= {"start": start, "cancel": cancel, "resume": resume, "list": "" if listing else None}
    asked = {verb: key for verb, key in verbs.items() if key is not None}
    if whom is not None and withdraw is None:
        raise BadInput("--player goes with --withdraw")
    if asked or game is None:
        _require_alone(context, list(asked))
        verb, key = asked.popitem() if asked else ("list", "")
        if verb == "resume":
            organising.resume(key, address if server or db else None, out)
        else:
            _attend(verb, key, address, name, whom, out)
        return

    if math.isnan(load_time + (move_time or 0)):
        raise BadInput("--move-time and --load-time take a number of seconds")
    field = read_field(entrants or (), house or ())
    wishes = terms.Wishes(
        game=game,
        options=read_options(options or ()),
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


def _require_alone(context: typer.Context, verbs: list[str]) -> None:
    """The terms of a tournament that exists cannot be changed, so no flag may seem to."""
    if len(verbs) > 1:
        raise BadInput(f"give --{verbs[0]} or --{verbs[1]}, not both")
    for parameter in context.command.params:
        key = parameter.name or ""
        if key in (*_GENERAL, *verbs, "listing") or context.params[key] in (parameter.default, ()):
            continue
        if not verbs:
            raise BadInput("name a game, as in: plyground tournament othello random greedy")
        what = parameter.opts[0] if parameter.opts[0].startswith("-") else "the game"
        raise BadInput(f"{what} is for a new tournament, so leave it out with --{verbs[0]}")


def _attend(
    verb: str, key: str, address: "Address", name: str | None, whom: str | None, out: "Outlet"
) -> None:
    from plyground_clients.tournament import desk
    from plyground_clients.tournament.following import Follower
    from plyground_clients.tournament.playing import play_tournament

    if out.csv and verb in ("list", "play"):
        raise BadInput("--csv writes one tournament's standings, as with --show ID")
    if verb == "play":
        play_tournament(address, key, name)
        return
    with Follower(address, name) as me:
        if verb == "list":
            desk.list_all(me, out.json)
        elif verb == "show":
            out.show(me.standings(key))
        elif verb == "follow":
            desk.follow(me, key, out)
        else:
            desk.act(me, verb, key, whom, out)
