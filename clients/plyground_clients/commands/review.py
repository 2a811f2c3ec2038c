"""`plyground review`."""

from typing import TYPE_CHECKING, Annotated

import typer

from plyground_clients.commands import flags
from plyground_clients.commands.history import Reader

if TYPE_CHECKING:
    from plyground.protocol import RecordPage


def review(
    match: Annotated[str, typer.Argument(metavar="ID", help="A match, as history lists it.")],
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
    name: Reader = None,
    as_json: flags.Json = False,
    server: flags.Server = None,
    db: flags.Database = None,
) -> None:
    """Step through a match: each move, the bot's reasons and the board.

    When piped, it prints every move, or the one that --ply names.

    \b
      plyground review ID --ply 12
    """
    from plyground.address import locate
    from plyground_clients.terminal.console import Console
    from plyground_clients.terminal.review import Review
    from plyground_clients.terminal.visitor import visit

    with Console() as console, visit(locate(server, db), name) as connection:
        if verify or key_hash is not None:
            _verify(connection.record(match), key_hash, as_json)
            return
        stored = Review(connection, match, seat)
        stored.check(ply or 0)
        plies = range(stored.length + 1) if ply is None else [ply]
        if as_json:
            for number in plies:
                flags.print_json(stored.entry(number))
            return
        console.say(*stored.heading())
        if console.interactive:
            stored.browse(console, ply or 0)
        else:
            for number in plies:
                console.say(*stored.page(number))


def _verify(record: "RecordPage", promised: str | None, as_json: bool) -> None:
    from plyground_clients.analysis.fairness import verify
    from plyground_clients.wording import clean, counted

    moves, chance_moves = verify(record, promised)
    if as_json:
        checked = {"moves": moves, "chance_moves": chance_moves, "key_hash": record.key_hash}
        flags.print_json({"match": record.match, "verified": True, **checked})
        return
    print(f"Verified: {counted(moves - chance_moves, 'move')} by the players, all legal.")
    if chance_moves:
        print(f"Every roll and deal ({chance_moves}) follows from the key, whose hash is")
        print(clean(record.key_hash or ""))
    else:
        print("Nothing in this match was left to chance.")
