"""`plyground prune`."""

import time
from dataclasses import replace
from typing import Annotated

import typer

from plyground.errors import BadInput
from plyground_clients.commands import flags
from plyground_clients.commands.filters import Filters, filtered
from plyground_clients.printing import print_json


@filtered
def prune(
    filters: Filters,
    everything: Annotated[
        bool, typer.Option("--all", help="With no filter, delete every unrated match.")
    ] = False,
    yes: flags.Yes = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count them.")] = False,
    as_json: flags.Json = False,
    db: flags.Database = None,
) -> None:
    """Delete the unrated matches that fit the filters.

    It says how many they are, and asks. Rated matches stay, since ratings rest on them.

    \b
      plyground prune --game tictactoe --until 2025
    """
    from plyground.address import Local
    from plyground.protocol import Prune, Tally
    from plyground_clients.archive.search import none_found
    from plyground_clients.terminal.visitor import existing, visit
    from plyground_clients.wording import clean, counted, sentence

    if filters.rated:
        raise BadInput("rated matches are never pruned, since ratings rest on them")
    if not (replace(filters, rated=None) or everything):
        raise BadInput("say which matches, as in --until 2025, or give --all for every unrated one")
    filters = replace(filters, rated=False)
    if not filters.imported:  # a match that ends while the question waits was not counted
        now = time.time()
        filters = replace(filters, until=now if filters.until is None else min(filters.until, now))
    with visit(existing(Local.parse(db)), None) as connection:
        scores = connection.call(filters.request(Tally)).games
        counts = {s.game: s.wins + s.draws + s.losses + s.other for s in scores}
        found, removed = sum(counts.values()), 0
        by_game = ", ".join(f"{game} {count}" for game, count in counts.items())
        what = clean(f"{counted(found, 'unrated match')} ({by_game})")
        if not found:
            said = sentence(none_found(connection, filters))
        elif dry_run:
            said = f"Would delete {what}."
        else:
            flags.confirm(f"delete {what}", yes, as_json)
            while some := connection.call(filters.request(Prune)).removed:
                removed += some
            said = f"Deleted {counted(removed, 'match')}."
    if as_json:
        print_json({"found": found, "by_game": counts, "removed": removed})
    else:
        print(said)
