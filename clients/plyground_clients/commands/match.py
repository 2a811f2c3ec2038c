"""`plyground match`."""

import secrets
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from plyground.errors import BadInput
from plyground_clients.commands import flags

if TYPE_CHECKING:
    from plyground import Game
    from plyground.protocol import State
    from plyground_clients.analysis.openings import Opening
    from plyground_clients.bot.tally import Tally

Agents = Annotated[
    list[str],
    typer.Argument(metavar="AGENT", help="One a seat: NAME, NAME:key=value,... or ./file.py."),
]
Games = Annotated[
    int | None,
    typer.Option("--games", metavar="N", min=1, help="How many. Default: 1, or all the openings."),
]
Concurrency = Annotated[
    int | None,
    typer.Option(
        "--concurrency",
        metavar="N",
        min=1,
        max=32,
        help="Games at once. Default: 1, unless all are instant.",
    ),
]
NoSave = Annotated[bool, typer.Option("--no-save", help="Keep no record of the matches.")]


def match(
    name: flags.GameName,
    agents: Agents,
    games: Games = None,
    sprt: flags.Sprt = None,
    file: flags.Openings = None,
    plies: flags.RandomOpenings = None,
    concurrency: Concurrency = None,
    options: flags.Options = None,
    position: flags.Position = None,
    clock: flags.Clock = None,
    rated: flags.Rated = False,
    seed: flags.Seed = None,
    no_save: NoSave = False,
    server: flags.Server = None,
    db: flags.Database = None,
    json: flags.Json = False,
) -> None:
    """Play agents against each other, changing seats after each game.

    Each opening is played from every seat. Two agents get their Elo difference.

    \b
      plyground match othello alphabeta:depth=3 ./mybot.py --games 20 --random-openings 6
    """
    from plyground import load_agent
    from plyground.address import locate
    from plyground.protocol import Create
    from plyground.registry import read_options_of
    from plyground_clients.bot import summary
    from plyground_clients.bot.series import Series
    from plyground_clients.bot.tally import Tally
    from plyground_clients.bot.throwaway import throwaway_server
    from plyground_clients.printing import reserve_stdout, say

    print_json = reserve_stdout() if json else None
    if no_save and server is not None:
        raise BadInput("--no-save plays on a server of its own, so leave out --server")
    address, time_control = locate(server, db), flags.read_clock(clock)
    game = _game_for(name, read_options_of("game", name, options), len(agents))
    if position is not None:
        game.read_position(position)
    if rated and (file or plies):
        raise BadInput("a rated match has no set opening, so leave out --rated")
    if hypotheses := flags.read_sprt(sprt):
        games = _most_games(len(agents), games, file)
    games, openings = _schedule(game, position, file, plies, games, seed)
    for spec in agents:
        load_agent(spec, game).close()
    terms = Create(name, options=game.options, position=position, clock=time_control, rated=rated)

    with ExitStack() as stack:
        token = None
        if no_save:  # with a token in hand, none is saved for the accounts either
            address, token = stack.enter_context(throwaway_server()), secrets.token_urlsafe(32)
        series = stack.enter_context(Series(address, agents, game, terms, seed=seed, token=token))
        if seed is not None and game.chance and not series.seeds_chance:
            say("--seed fixes dice and deals only in unrated matches on the local server")
        tally = Tally([bot.name for bot in series.bots], paired=bool(openings), sprt=hypotheses)
        ends = stack.enter_context(closing(series.play(games, openings, concurrency)))
        try:
            for number, state in ends:
                tally.add(number, state, series.forfeiters(state))
                if tally.decided:
                    series.wind_up()
                if not json:
                    _show(state, tally, games)
        finally:  # after Ctrl-C, the games that were finished still count
            if print_json and tally.matches:
                print_json(summary.as_data(tally, agents, saved=not no_save))
            elif tally.matches:
                print(summary.as_text(tally, None if no_save else address))


def _game_for(name: str, options: dict[str, Any], agents: int) -> "Game[Any]":
    from plyground import load_game

    if "seats" in load_game(name).options:
        options.setdefault("seats", agents)
    game = load_game(name, options)
    if game.seats != agents:
        needed = "one agent" if game.seats == 1 else f"{game.seats} agents"
        raise BadInput(f"{game.title} takes {needed}, one for each seat, not {agents}")
    return game


def _most_games(agents: int, games: int | None, file: Path | None) -> int | None:
    """Where a sequential test is given up. None leaves it to the file of openings."""
    from plyground._common.strength import USUAL_PAIRS

    if agents != 2:
        raise BadInput(f"--sprt compares two agents, not {agents}")
    if games and games % 2:
        raise BadInput("--sprt plays pairs of games, so --games must be even")
    return games or (None if file else 2 * USUAL_PAIRS)


def _schedule(
    game: "Game[Any]",
    position: str | None,
    file: Path | None,
    plies: int | None,
    games: int | None,
    seed: int | None,
) -> tuple[int, list["Opening"]]:
    """How many games to play, and their openings."""
    from plyground_clients.bot.book import choose_openings, warn_of_copies

    openings = choose_openings(game, file, plies, -(-(games or 1) // game.seats), seed, position)
    if not openings:
        return games or 1, []
    games = games or len(openings) * game.seats
    if games % game.seats:
        raise BadInput(
            f"each opening is played from every seat, so --games must be a multiple of {game.seats}"
        )
    warn_of_copies(openings, games // game.seats)
    return games, openings


def _show(state: "State", tally: "Tally", games: int) -> None:
    assert state.result is not None
    seats = zip(state.players, state.result.scores, strict=True)
    scores = ", ".join(f"{player} {score:g}" for player, score in seats)
    why = ": ".join(filter(None, [state.result.reason, state.result.detail]))
    count = f"{len(tally.matches):>{len(str(games))}}/{games}"
    llr = f"  LLR {tally.trial.llr:.2f}" if tally.trial else ""
    print(f"{count}  {scores}  ({why}){llr}", flush=True)
