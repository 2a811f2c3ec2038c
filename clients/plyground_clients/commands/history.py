"""`plyground history`."""

from typing import Annotated

import typer

from plyground_clients.commands import flags

Reader = Annotated[
    str | None,
    typer.Option("--name", metavar="NAME", help="Sign in, to see your private matches."),
]
_PAGE = 200


def history(
    player: Annotated[
        str | None, typer.Option("--player", metavar="NAME", help="Only this player's matches.")
    ] = None,
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="Only this game.")
    ] = None,
    limit: Annotated[int, typer.Option("--limit", min=1, help="How many to list at most.")] = 50,
    name: Reader = None,
    as_json: flags.Json = False,
    server: flags.Server = None,
    db: flags.Database = None,
) -> None:
    """List finished matches, newest first.

    \b
      plyground history --player ada --game checkers
    """
    from plyground.address import locate
    from plyground.protocol import History, Summary
    from plyground_clients.terminal.tables import history_table
    from plyground_clients.terminal.visitor import fetch, visit

    matches: list[Summary] = []
    with visit(locate(server, db), name) as connection:
        before = None
        while wanted := min(_PAGE, limit - len(matches)):
            page = fetch(connection, History(player, game, wanted, before))
            matches += page.matches[:wanted]
            if (before := page.next) is None:
                break
    if as_json:
        for match in matches:
            flags.print_json(match)
    else:
        print(history_table(matches) if matches else "No finished matches.")
