"""`plyground history`."""

import sys
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from plyground_clients.commands import flags
from plyground_clients.commands.filters import Filters, filtered
from plyground_clients.printing import print_json

if TYPE_CHECKING:
    from plyground.protocol import Score


@filtered
def history(
    filters: Filters,
    limit: Annotated[
        int, typer.Option("--limit", metavar="N", min=1, help="At most so many.")
    ] = 50,
    totals: Annotated[
        bool, typer.Option("--totals", help="Only count wins, draws and losses, by game.")
    ] = False,
    name: flags.Reader = None,
    as_json: flags.Json = False,
    server: flags.Server = None,
    db: flags.Database = None,
) -> None:
    """List finished matches, newest first.

    With --player it adds their record, and with --opponent too, the score between the two.
    For a spreadsheet, use `export --format csv`.

    \b
      plyground history --player ada --opponent bob --game checkers --since 2026-03
    """
    from plyground.address import locate
    from plyground.protocol import Tally
    from plyground_clients.archive import search
    from plyground_clients.terminal.tables import history_table, on_hold_table
    from plyground_clients.terminal.visitor import existing, fetch, visit
    from plyground_clients.wording import sentence

    with visit(existing(locate(server, db)), name) as connection:
        found = search.matches(connection, filters)
        if not (matches := list(islice(found, min(limit, sys.maxsize)))):
            words = search.none_found(connection, filters)  # which refuses a slip, with --json too
            if not as_json:
                print(sentence(words))
        elif as_json:
            for line in fetch(connection, filters.request(Tally)).games if totals else matches:
                print_json(line)
        else:
            parts = [] if totals else [history_table(matches)]
            if not totals and next(found, None) is not None:
                parts[0] += "\nThere are more; raise --limit to see them."
            if totals or filters.player:
                parts.append(_record(filters, fetch(connection, filters.request(Tally)).games))
            print(*parts, sep="\n\n")
        if held := search.on_hold(connection, filters):
            sys.stdout.flush()
            print(f"\n{on_hold_table(held)}", file=sys.stderr)


def _record(filters: Filters, scores: "list[Score]") -> str:
    from plyground_clients import wording
    from plyground_clients.terminal.tables import record_table

    who = " against ".join(filter(None, [filters.player or "The first seat", filters.opponent]))
    line = wording.clean(f"{who}: {wording.record(scores)}")
    return f"{line}\n{record_table(scores)}" if len(scores) > 1 else line
