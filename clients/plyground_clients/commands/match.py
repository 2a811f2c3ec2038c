"""`plyground match`"""

import secrets
from collections.abc import Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Annotated, Any

import typer

from plyground.errors import BadInput
from plyground_clients.commands import flags

if TYPE_CHECKING:
    from plyground import Game
    from plyground_clients.bot.series import Series
    from plyground_clients.bot.tally import Tally

Agents = Annotated[
    list[str],
    typer.Argument(metavar="AGENT...", help="One a seat: NAME, NAME:key=value,... or ./file.py."),
]
Games = Annotated[int, typer.Option("--games", metavar="N", min=1, help="How many to play.")]
Rated = Annotated[bool, typer.Option("--rated", help="Count the matches on the ladder.")]
NoSave = Annotated[bool, typer.Option("--no-save", help="Keep no record of the matches.")]


def match(
    name: flags.GameName,
    agents: Agents,
    games: Games = 1,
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

    Example: plyground match othello alphabeta:depth=3 ./mybot.py --games 20
    """
    from plyground import load_agent
    from plyground.address import locate
    from plyground.options import read_options
    from plyground.protocol import Create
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
        tally = Tally([bot.name for bot in series.bots])
        try:
            _play(series, tally, games, quietly=json)
        finally:  # after Ctrl-C, the games that were finished still count
            if print_json and tally.matches:
                print_json(_as_data(tally, agents, saved=not no_save))
            elif tally.matches:
                print(_as_text(tally, saved=not no_save))


def _game_for(name: str, options: dict[str, Any], agents: int) -> "Game[Any]":
    from plyground import load_game

    if "seats" in load_game(name).options:
        options.setdefault("seats", agents)
    game = load_game(name, options)
    if game.seats != agents:
        needed = "one agent" if game.seats == 1 else f"{game.seats} agents"
        raise BadInput(f"{game.title} takes {needed}, one for each seat, not {agents}")
    return game


def _play(series: "Series", tally: "Tally", games: int, *, quietly: bool) -> None:
    for number in range(1, games + 1):
        state = series.play()
        tally.add(state)
        assert state.result is not None
        if not quietly:
            seats = zip(state.players, state.result.scores, strict=True)
            scores = ", ".join(f"{player} {score:g}" for player, score in seats)
            why = ": ".join(filter(None, [state.result.reason, state.result.detail]))
            print(f"{number:>{len(str(games))}}/{games}  {scores}  ({why})", flush=True)


def _as_data(tally: "Tally", agents: list[str], *, saved: bool) -> dict[str, Any]:
    return {
        "games": len(tally.matches),
        "agents": agents,
        "players": tally.names,
        "wins": tally.wins,
        "draws": tally.draws,
        "aborted": tally.aborted,
        "forfeits": tally.forfeits,
        "mean_scores": tally.mean_scores,
        "best_scores": tally.best_scores,
        "matches": tally.matches if saved else [],
    }


def _as_text(tally: "Tally", *, saved: bool) -> str:
    solo, width = len(tally.names) == 1, max(len("agent"), *map(len, tally.names))
    columns: dict[str, Sequence[float | None]] = {
        **({"wins": tally.wins} if tally.can_be_won else {}),
        **({"best score": tally.best_scores} if solo else {}),
        "mean score": tally.mean_scores,
        "forfeits": tally.forfeits,
    }
    lines = ["", "  ".join(["agent".ljust(width), *columns])]
    for row, name in enumerate(tally.names):
        cells = (_number(values[row]).rjust(len(title)) for title, values in columns.items())
        lines.append("  ".join([name.ljust(width), *cells]))
    counts = [f"{len(tally.matches)} played"]
    counts += [] if solo else [f"{tally.draws} drawn"]
    counts += [f"{tally.aborted} aborted"] if tally.aborted else []
    lines += ["", ", ".join(counts)]
    if saved:
        lines.append(f"To see the last one: plyground review {tally.matches[-1]}")
    return "\n".join(lines)


def _number(value: float | None) -> str:
    return "-" if value is None else f"{round(value, 3):g}"
