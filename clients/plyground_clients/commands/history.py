"""`plyground history`."""

import sys
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from plyground.errors import BadInput
from plyground_clients.commands import flags
from plyground_clients.commands.filters import Filters, filtered

if TYPE_CHECKING:
    from plyground.protocol import Score

_USUAL_LIMIT = 50
Reader = Annotated[
    str | None,
    typer.Option("--name", metavar="NAME", help="Sign in, to see your private matches."),
]


@filtered
def history(
    filters: Filters,
    limit: Annotated[
        int | None,
        typer.Option("--limit", metavar="N", min=1, help="At most so many: 50, or all in CSV."),
    ] = None,
    totals: Annotated[
        bool, typer.Option("--totals", help="Only count wins, draws and losses, by game.")
    ] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
    name: Reader = None,
    as_json: flags.Json = False,
    server: flags.Server = None,
    db: flags.Database = None,
) -> None:
    """List finished matches, newest first.

    With --player it adds their record, and with --opponent too, the score between the two.

    \b
      plyground history --player ada --opponent bob --game checkers --since 2026-03
    """
    from plyground.address import locate
    from plyground.protocol import Tally
    from plyground_clients.archive import search
    from plyground_clients.archive.sheet import csv_lines
    from plyground_clients.terminal.tables import history_table
    from plyground_clients.terminal.visitor import fetch, visit
    from plyground_clients.wording import sentence

    if as_csv and (as_json or totals):
        raise BadInput("--csv goes with neither --json nor --totals")
    with visit(locate(server, db), name) as connection:
        found = search.matches(connection, filters)
        most = min(limit, sys.maxsize) if limit else None if as_csv else _USUAL_LIMIT
        listed = islice(found, most)
        if as_csv:
            sys.stdout.buffer.writelines(line.encode() for line in csv_lines(listed))
        elif as_json:
            for line in fetch(connection, filters.request(Tally)).games if totals else listed:
                flags.print_json(line)
        elif not (matches := list(listed)):
            print(sentence(search.none_found(connection, filters)))
        else:
            parts = [] if totals else [history_table(matches)]
            if not totals and next(found, None) is not None:
                parts[0] += "\nThere are more; raise --limit to see them."
            if totals or filters.player:
                parts.append(_record(filters, fetch(connection, filters.request(Tally)).games))
            print(*parts, sep="\n\n")


def _record(filters: Filters, scores: "list[Score]") -> str:
    from plyground_clients import wording
    from plyground_clients.terminal.tables import record_table

    who = " against ".join(filter(None, [filters.player or "The first seat", filters.opponent]))
    line = wording.clean(f"{who}: {wording.record(scores)}")
    return f"{line}\n{record_table(scores)}" if len(scores) > 1 else line
