"""`plyground review`."""

from typing import TYPE_CHECKING, Annotated

import typer

from plyground.errors import BadInput
from plyground_clients.commands import flags
from plyground_clients.commands.filters import Filters, filtered
from plyground_clients.printing import print_json

if TYPE_CHECKING:
    from plyground import Connection
    from plyground.protocol import RecordPage


@filtered
def review(
    match: Annotated[
        str | None, typer.Argument(metavar="ID", help="A match, as history lists it.")
    ] = None,
    *,
    ply: Annotated[
        int | None, typer.Option("--ply", metavar="N", help="The board after this many moves.")
    ] = None,
    seat: Annotated[
        int | None,
        typer.Option("--seat", metavar="N", min=0, help="See what this seat saw; the first is 0."),
    ] = None,
    verify: Annotated[
        bool, typer.Option("--verify", help="Check every move, roll and deal, and show no boards.")
    ] = False,
    key_hash: Annotated[
        str | None,
        typer.Option(metavar="HASH", help="Verify, against the hash that you were shown in play."),
    ] = None,
    analyse: Annotated[
        bool, typer.Option("--analyse", help="Score each move, mark the bad ones and store that.")
    ] = False,
    agent: flags.Analyser = None,
    filters: Filters,
    name: flags.Reader = None,
    as_json: flags.Json = False,
    server: flags.Server = None,
    db: flags.Database = None,
) -> None:
    """Step through a match: each move, the bot's reasons and the board.

    When piped, it prints every move, or the one that --ply names. With no ID, --analyse
    takes every match that fits the filters and has not been analysed.

    \b
      plyground review ID --ply 12
      plyground review ID --analyse
      plyground review --analyse --player ada --since 2026-03
    """
    from plyground.address import locate
    from plyground_clients.terminal.console import Console
    from plyground_clients.terminal.review import Review
    from plyground_clients.terminal.visitor import existing, visit

    analyse, verify = analyse or agent is not None, verify or key_hash is not None
    if match is None and (not analyse or verify or (ply, seat) != (None, None)):
        raise BadInput("name a match, as history lists it; only --analyse works on many at once")
    if match is not None and filters:
        raise BadInput("give either a match or filters, not both")
    if analyse and verify:
        raise BadInput("give either --analyse or --verify, not both")
    with Console() as console, visit(existing(locate(server, db)), name) as connection:
        if match is None:
            _analyse_many(connection, filters, agent, as_json)
            return
        if verify:
            _verify(connection.record(match), key_hash, as_json)
            return
        stored = Review(connection, match, seat)
        stored.check(ply or 0)
        if analyse:
            stored.analyse(agent)
        plies = range(stored.length + 1) if ply is None else [ply]
        if as_json:
            for number in plies:
                print_json(stored.entry(number))
            return
        console.say(*stored.heading())
        overview = stored.overview() if ply is None or analyse else []
        if console.interactive:
            console.say(*overview)
            stored.browse(console, ply or 0)
        else:
            for number in plies:
                console.say(*stored.page(number))
            console.say(*overview)


def _analyse_many(server: "Connection", filters: Filters, agent: str | None, as_json: bool) -> None:
    from contextlib import closing

    from plyground_clients.analysis.marks import accuracies
    from plyground_clients.terminal.analysing import analyse_all
    from plyground_clients.wording import clean, name

    with closing(analyse_all(server, filters, agent)) as analysed:
        for record, analysis, stored in analysed:
            seats = accuracies(analysis, record)
            if as_json:
                about = {"match": record.match, "game": record.game, "players": record.players}
                found = {"agent": analysis.agent, "seats": seats, "verdicts": analysis.verdicts}
                print_json({**about, **found, "stored": stored})
                continue
            counts = (
                f"{name(record.players, s.seat)}: {s.inaccuracies}?! {s.mistakes}? {s.blunders}??"
                for s in seats
            )
            print(clean("  ".join([record.match, record.game, *counts])), flush=True)


def _verify(record: "RecordPage", promised: str | None, as_json: bool) -> None:
    from plyground_clients.analysis.fairness import verify
    from plyground_clients.wording import clean, counted

    moves, chance_moves = verify(record, promised)
    if as_json:
        checked = {"moves": moves, "chance_moves": chance_moves, "key_hash": record.key_hash}
        print_json({"match": record.match, "verified": True, **checked})
        return
    print(f"Verified: {counted(moves - chance_moves, 'move')} by the players, all legal.")
    if chance_moves:
        print(f"Every roll and deal ({chance_moves}) follows from the key, whose hash is")
        print(clean(record.key_hash or ""))
    else:
        print("Nothing in this match was left to chance.")
