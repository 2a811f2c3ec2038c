"""`plyground review`."""

from typing import Annotated

import typer

from plyground_clients.commands import flags
from plyground_clients.commands.history import Reader


def review(
    match: Annotated[str, typer.Argument(metavar="ID", help="A match, as history lists it.")],
    ply: Annotated[
        int | None, typer.Option("--ply", metavar="N", help="The board after this many moves.")
    ] = None,
    seat: Annotated[
        int | None,
        typer.Option("--seat", metavar="N", min=0, help="See what this seat saw; the first is 0."),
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
