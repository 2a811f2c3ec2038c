"""`plyground match`"""

import secrets
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated, Any

import typer

from plyground.errors import BadInput
from plyground_clients.commands import flags

if TYPE_CHECKING:
    from plyground import Game
    from plyground.protocol import State
    from plyground_clients.analysis.openings import Opening

Agents = Annotated[
    list[str],
    typer.Argument(metavar="AGENT...", help="One a seat: NAME, NAME:key=value,... or ./file.py."),
]
Games = Annotated[
    int | None,
    typer.Option("--games", metavar="N", min=1, help="How many to play: 1, or all the openings."),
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
Concurrency = Annotated[
    int, typer.Option("--concurrency", metavar="N", min=1, max=32, help="Games to play at once.")
]
Rated = Annotated[bool, typer.Option("--rated", help="Count the matches on the ladder.")]
NoSave = Annotated[bool, typer.Option("--no-save", help="Keep no record of the matches.")]


def match(
    name: flags.GameName,
    agents: Agents,
    games: Games = None,
    file: Openings = None,
    plies: RandomOpenings = None,
    concurrency: Concurrency = 1,
    options: flags.Options = None,
    position: flags.Position = None,
    clock: flags.Clock = None,
    rated: Rated = False,
    seed: flags.Seed = None,
    no_save: NoSave = False,
    server: flags.Server = None,
    db: flags.Database = None,
    json: flags.Json = False,
) -> None:
    """Play agents against each other, changing seats after each game.

    Each opening is played from every seat. Two agents get their Elo difference.

    Example: plyground match othello alphabeta:depth=3 ./mybot.py --games 20 --random-openings 6
    """
    from plyground import load_agent
    from plyground.address import locate
    from plyground.options import read_options
    from plyground.protocol import Create
    from plyground_clients.bot import summary
    from plyground_clients.bot.console import reserve_stdout, say
    from plyground_clients.bot.series import Series
    from plyground_clients.bot.tally import Tally
    from plyground_clients.bot.throwaway import throwaway_server

    print_json = reserve_stdout() if json else None
    if no_save and server is not None:
        raise BadInput("--no-save plays on a server of its own, so leave out --server")
    address, time_control = locate(server, db), flags.read_clock(clock)
    game = _game_for(name, read_options(options or ()), len(agents))
    if position is not None:
        game.read_position(position)
    if rated and (file or plies):
        raise BadInput("a rated match has no set opening, so leave out --rated")
    games, openings = _schedule(game, position, file, plies, games, seed)
    for spec in agents:
        load_agent(spec, game).close()
    terms = Create(name, game.options, position, clock=time_control, rated=rated)

    with ExitStack() as stack:
        token = None
        if no_save:  # with a token in hand, none is saved for the accounts either
            address, token = stack.enter_context(throwaway_server()), secrets.token_urlsafe(32)
        series = stack.enter_context(Series(address, agents, terms, seed=seed, token=token))
        if seed is not None and game.chance and not series.seeds_chance:
            say("--seed fixes dice and deals only in unrated matches on the local server")
        tally = Tally([bot.name for bot in series.bots], paired=bool(openings))
        ends = stack.enter_context(closing(series.play(games, openings, concurrency)))
        try:
            for number, state in ends:
                tally.add(number, state)
                if not json:
                    _show(state, len(tally.matches), games)
        finally:  # after Ctrl-C, the games that were finished still count
            if print_json and tally.matches:
                print_json(summary.as_data(tally, agents, saved=not no_save))
            elif tally.matches:
                print(summary.as_text(tally, saved=not no_save))


def _game_for(name: str, options: dict[str, Any], agents: int) -> "Game[Any]":
    from plyground import load_game

    if "seats" in load_game(name).options:
        options.setdefault("seats", agents)
    game = load_game(name, options)
    if game.seats != agents:
        needed = "one agent" if game.seats == 1 else f"{game.seats} agents"
        raise BadInput(f"{game.title} takes {needed}, one for each seat, not {agents}")
    return game


def _schedule(
    game: "Game[Any]",
    position: str | None,
    file: Path | None,
    plies: int | None,
    games: int | None,
    seed: int | None,
) -> tuple[int, list["Opening"]]:
    """How many games to play, and their openings."""
    from plyground_clients.analysis.openings import random_openings, read_openings
    from plyground_clients.bot.console import say
    from plyground_clients.sources import parse_file

    if file is not None and plies is not None:
        raise BadInput("give --openings or --random-openings, not both")
    if file is not None:
        openings = parse_file(file, lambda text: read_openings(game, text, position))
        games = games or len(openings) * game.seats
    elif plies is not None:
        games, rng = games or game.seats, Random(None if seed is None else f"openings {seed}")
        openings = random_openings(game, plies, -(-games // game.seats), rng, position)
    else:
        return games or 1, []
    if games % game.seats:
        raise BadInput(
            f"each opening is played from every seat, so --games must be a multiple of {game.seats}"
        )
    if games > (distinct := len(set(openings)) * game.seats):
        say(
            f"The openings suffice for {distinct} different games. If the agents always play"
            " alike, the others are copies, and the interval is too narrow."
        )
    return games, openings


def _show(state: "State", count: int, games: int) -> None:
    assert state.result is not None
    seats = zip(state.players, state.result.scores, strict=True)
    scores = ", ".join(f"{player} {score:g}" for player, score in seats)
    why = ": ".join(filter(None, [state.result.reason, state.result.detail]))
    print(f"{count:>{len(str(games))}}/{games}  {scores}  ({why})", flush=True)
