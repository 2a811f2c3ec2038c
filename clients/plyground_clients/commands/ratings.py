"""`plyground ratings`."""

from typing import Annotated

import typer

from plyground.errors import BadInput
from plyground_clients.commands import flags
from plyground_clients.printing import print_json


def ratings(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help="Leave it out for every game.")
    ] = None,
    options: flags.Options = None,
    name: flags.Reader = None,
    as_json: flags.Json = False,
    server: flags.Server = None,
    db: flags.Database = None,
) -> None:
    """Show a game's ratings or, for a solo game, its best scores.

    A solo game has a table for each set of options; choose one with -o.

    \b
      plyground ratings checkers
    """
    from msgspec.structs import asdict

    from plyground.address import locate
    from plyground.protocol import Games, Ratings
    from plyground.registry import read_options_of
    from plyground_clients.lineup import find_game
    from plyground_clients.terminal.tables import ladder_table
    from plyground_clients.terminal.visitor import existing, fetch, visit
    from plyground_clients.wording import clean

    chosen = read_options_of("game", game, options)
    if chosen and game is None:
        raise BadInput("name the game that the options belong to")
    with visit(existing(locate(server, db)), name) as connection:
        listed = connection.call(Games())
        titles = {info.name: info.title for info in listed.games}
        titles |= {former: f"{former} (no longer installed)" for former in listed.former}
        if game is not None and game not in titles:
            find_game(game, listed)  # says what was probably meant
        wanted = titles if game is None else [game]
        ladders = [(each, fetch(connection, Ratings(each, options=chosen))) for each in wanted]
    if as_json:
        for each, ladder in ladders:
            for entry in ladder.ratings or ladder.scores:
                print_json({"game": each, **asdict(entry)})
    else:
        tables = [
            f"{clean(titles[each])}\n{ladder_table(ladder)}"
            for each, ladder in ladders
            if ladder.ratings or ladder.scores
        ]
        print("\n\n".join(tables) or "No ratings or scores yet.")
