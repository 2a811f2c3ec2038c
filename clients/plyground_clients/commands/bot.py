"""`plyground bot`."""

import math
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, Annotated, Any

import typer

from plyground.errors import BadInput
from plyground_clients.commands import flags

if TYPE_CHECKING:
    from plyground.address import Address
    from plyground.protocol import State

GameNames = Annotated[
    str | None,
    typer.Argument(metavar="GAME", help="A game, several with commas between them, or all."),
]
AgentSpec = Annotated[
    str, typer.Option("--agent", metavar="AGENT", help="NAME, NAME:key=value,... or ./file.py.")
]
Name = Annotated[
    str | None,
    typer.Option("--name", metavar="NAME", help="The bot's account. Default: the agent's name."),
]
Games = Annotated[
    int | None, typer.Option("--games", metavar="N", min=1, help="Stop after this many matches.")
]
Concurrency = Annotated[
    int, typer.Option("--concurrency", metavar="N", min=1, help="The most matches at once.")
]
Accept = Annotated[bool, typer.Option("--accept", help="Only wait for invitations.")]
TournamentId = Annotated[
    str | None,
    typer.Option("--tournament", metavar="ID", help="Enter it, and play until it is over."),
]
#: For a server's house bots: play any number of matches, and exit when standard input ends.
Supervised = Annotated[bool, typer.Option("--supervised", hidden=True)]


def bot(
    game: GameNames = None,
    agent: AgentSpec = "best",
    name: Name = None,
    games: Games = None,
    options: flags.Options = None,
    clock: flags.Clock = None,
    rated: flags.Rated = False,
    concurrency: Concurrency = 4,
    accept: Accept = False,
    tournament: TournamentId = None,
    seed: flags.Seed = None,
    server: flags.Server = None,
    db: flags.Database = None,
    json: flags.Json = False,
    supervised: Supervised = False,
) -> None:
    """Put an agent on a server, where it seeks opponents and accepts invitations.

    \b
      plyground bot othello --agent ./mybot.py --name ada-bot --server localhost:7474
    """
    if supervised:
        threading.Thread(target=_exit_with_stdin, daemon=True).start()

    from plyground.address import locate
    from plyground.registry import read_options_of
    from plyground_clients.bot.headless import HeadlessBot, Plan
    from plyground_clients.bot.local import account_names
    from plyground_clients.printing import reserve_stdout, say
    from plyground_clients.terminal.visitor import existing

    print_json = reserve_stdout() if json else None
    address, settings = locate(server, db), read_options_of("game", game, options)
    if accept and (settings or clock or rated):
        raise BadInput("-o, --clock and --rated are the terms of a seek, and --accept makes none")
    if tournament is not None:
        if settings or clock or rated or accept or games:
            raise BadInput("-o, --clock, --rated, --accept and --games do not go with --tournament")
        with _advising(address, name):
            game, settings = _terms(existing(address), tournament, game, name)
    if game is None:
        raise BadInput("name a game, or all, or give --tournament ID")
    named = None if game == "all" else list(dict.fromkeys(map(str.strip, game.split(","))))
    suited = _suited(agent, named, settings)
    # One that only waits need not be ready for every game: it is enough that it plays some.
    playable = (next(suited),) if accept and named is None else tuple(suited)
    plan = Plan(
        agent=agent,
        games=None if named is None else frozenset(named),
        sought=() if accept or tournament else playable,
        options=settings,
        clock=flags.read_clock(clock),
        rated=rated,
        total=games or math.inf,
        at_once=math.inf if supervised else concurrency,
        tournament=tournament,
    )

    def report(state: "State") -> None:
        if print_json:
            fields = ("match", "game", "seat", "players", "result")
            print_json({field: getattr(state, field) for field in fields})
        elif not supervised:
            print(_outcome(state), flush=True)

    account = next(account_names(agent)) if name is None else name
    token = os.environ.pop("PLYGROUND_TOKEN", None) or None  # an engine that we start needs none
    with _advising(address, name):
        player = HeadlessBot(address, account, plan, report, token=token, seed=seed)
    if not supervised:
        doing = "waiting for invitations" if accept else f"looking for {', '.join(playable)}"
        doing = f"playing tournament {tournament}" if tournament else doing
        say(f"{player.server.name} is on {address}, {doing}")
    player.run()


@contextmanager
def _advising(address: "Address", name: str | None) -> Iterator[None]:
    """A bot marks the ratings that it plays for, so it never borrows a person's name unasked."""
    from plyground import Refused
    from plyground_clients.accounts.login import advising, is_uninvited

    try:
        with advising(address, name) if name else nullcontext():
            yield
    except Refused as refusal:
        if name or not is_uninvited(refusal):
            raise
        raise BadInput(
            "this server is by invitation; give your account's --name, and its token in "
            "PLYGROUND_TOKEN unless you have signed in on this machine"
        ) from None


def _terms(
    address: "Address", tournament: str, game: str | None, name: str | None
) -> tuple[str, dict[str, Any]]:
    """Asked as a visitor, since games can begin as soon as the bot itself is there."""
    from plyground import Connection, Refused
    from plyground.protocol import Standings
    from plyground_clients.bot.headless import patiently
    from plyground_clients.terminal.visitor import fetch, visit

    def connect() -> Connection:
        try:
            return visit(address, None)
        except Refused as refusal:
            if refusal.code not in ("auth", "forbidden") or name is None:
                raise
        # This server admits no guests, or not this machine's user.
        return Connection(address, name, token=os.environ.get("PLYGROUND_TOKEN") or None, bot=True)

    with patiently(connect) as server:
        terms = fetch(server, Standings(tournament)).standings.tournament
    if game not in (None, "all", terms.game):
        raise BadInput(f"that is a tournament of {terms.game}, not of {game}")
    return terms.game, terms.options


def _suited(agent: str, named: list[str] | None, options: dict[str, Any]) -> Iterator[str]:
    """The named games, each of which the agent must suit; or else every game that it does."""
    from plyground import load_agent, load_game, registry

    games = list(registry.working("game")) if named is None else named
    objections = []
    for game in games:
        try:
            load_agent(agent, load_game(game, options)).close()
        except BadInput as objection:
            if named is not None:
                raise
            objections.append(objection)
        else:
            yield game
    if len(objections) == len(games):
        raise objections[0] if objections else BadInput("no games are installed")


def _outcome(state: "State") -> str:
    from plyground._common.phrases import ending, winners

    result, seat = state.result, state.seat
    assert result is not None and seat is not None
    others = ", ".join(name for each, name in enumerate(state.players) if name and each != seat)
    if result.reason == "aborted":
        text = "aborted"
    elif not others:
        text = f"scored {result.scores[seat]:g} ({ending(result)})"
    else:
        unbeaten = result.scores[seat] == max(result.scores)
        verb = "won" if winners(result) == [seat] else "drew" if unbeaten else "lost"
        text = f"{verb} against {others} ({ending(result)})"
    if result.ratings:
        text += f", rating {result.ratings[seat].before:.0f} to {result.ratings[seat].after:.0f}"
    return f"{state.game} {state.match}: {text}"


def _exit_with_stdin() -> None:
    """The pipe closes however the server dies, so no house bot outlives it."""
    try:
        while os.read(0, 4096):
            pass
    finally:
        os._exit(0)
