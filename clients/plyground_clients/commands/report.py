"""`plyground report`."""

from functools import partial
from typing import Annotated

import typer

from plyground_clients.commands import flags
from plyground_clients.commands.filters import Filters, filtered
from plyground_clients.printing import print_json


@filtered
def report(
    player: Annotated[str, typer.Argument(metavar="PLAYER", help="A name, as history lists it.")],
    *,
    filters: Filters,
    opening: Annotated[
        int, typer.Option("--plies", metavar="N", min=1, help="How many moves make an opening.")
    ] = 3,
    analyse: Annotated[
        bool, typer.Option("--analyse", help="First analyse the matches that lack it.")
    ] = False,
    agent: flags.Analyser = None,
    name: flags.Reader = None,
    as_json: flags.Json = False,
    server: flags.Server = None,
    db: flags.Database = None,
) -> None:
    """Sum up a player's matches: results by side and by opening, and the ten worst blunders.

    \b
      plyground report ada --game checkers --since 2026-03 --analyse
    """
    from plyground.address import locate
    from plyground_clients import advice
    from plyground_clients.analysis.player import as_text, compile_report
    from plyground_clients.archive.search import matches, none_found, records
    from plyground_clients.terminal.analysing import analyse_all
    from plyground_clients.terminal.visitor import existing, visit
    from plyground_clients.wording import sentence

    address = locate(server, db)
    review = partial(advice.command, address, "review", name=name)
    with visit(existing(address), name) as connection:
        fresh = analyse_all(connection, filters, agent) if analyse or agent else ()
        unstored = {each.record.match: each.analysis for each in fresh if not each.stored}
        played = records(connection, (each.match for each in matches(connection, filters)))
        found = compile_report(
            connection, player, played, opening=opening, unstored=unstored, review=review
        )
        words = as_text(found) if found.games else sentence(none_found(connection, filters))
    if as_json:
        print_json(found)
    else:
        print(words)
