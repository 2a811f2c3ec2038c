"""`plyground styles`."""

import sys
from itertools import islice
from typing import Annotated

import typer

from plyground_clients.commands import flags
from plyground_clients.commands.filters import Filters, filtered
from plyground_clients.printing import print_json

_WEAK = 0.25
_REASONS = 3


@filtered
def styles(
    game: flags.GameName,
    *,
    filters: Filters,
    k: Annotated[
        int | None,
        typer.Option("--groups", metavar="N", min=1, help="Default: as many as fit best."),
    ] = None,
    least: Annotated[
        int, typer.Option("--least", metavar="N", min=1, help="Matches that a player needs.")
    ] = 3,
    limit: Annotated[
        int, typer.Option("--limit", metavar="N", min=1, help="Study the newest N matches.")
    ] = 2000,
    name: flags.Reader = None,
    as_json: flags.Json = False,
    server: flags.Server = None,
    db: flags.Database = None,
) -> None:
    """Group a game's players by how they play. It needs the data extra.

    \b
      plyground styles othello --since 2026-09
    """
    from plyground import Attempt, BadInput, Source, load_problem, load_solver
    from plyground.address import locate
    from plyground.sheets import csv_line
    from plyground_clients.analysis import habits
    from plyground_clients.archive.progress import progress
    from plyground_clients.archive.search import matches, none_found, records
    from plyground_clients.terminal.visitor import existing, visit
    from plyground_clients.wording import clean, counted

    problem = load_problem("kmeans", {"k": k, "scale": True, "layout": "wide", "header": True})
    solver = load_solver(problem.solver, problem)
    with visit(existing(locate(server, db)), name) as connection:
        ids = [each.match for each in islice(matches(connection, filters), limit)]
        if not ids:
            raise BadInput(none_found(connection, filters))
        studied = progress(records(connection, ids), "Matches studied", len(ids))
        everyone, skipped = habits.gather(studied)
    for reason, count in skipped.most_common(_REASONS):
        print(clean(f"Cannot follow {counted(count, 'match')}: {reason}"), file=sys.stderr)
    players = {player: found for player, found in everyone.items() if found.matches >= least}
    if len(players) < 3:
        raise BadInput(
            f"grouping needs 3 players with {counted(least, 'match')} each,"
            f" and there are {len(players)}"
        )
    # Names stay out of the table, where one could pass for a number or a total.
    heading, *rows = habits.table(players)
    (points,) = problem.read(Source("".join(csv_line(r[1:]) for r in [heading, *rows]).encode()))
    report = problem.report(points, solver.run(Attempt(problem, points)))
    for label, cluster in enumerate(report["clusters"]):
        members = [row[0] for row, own in zip(rows, report["labels"], strict=True) if own == label]
        if as_json:
            print_json({"players": members, **cluster})
        else:
            print(clean(f"Group {label + 1}: {cluster['description']}"))
            print(f"  {clean(', '.join(map(str, members)))}")
    silhouette = report["silhouettes"].get(report["k"])
    if not as_json and silhouette is not None and silhouette < _WEAK:
        print(f"\nThe groups overlap so much that they may be chance: silhouette {silhouette:.2f}.")
    if not as_json and (few := len(everyone) - len(players)):
        print(f"\nLeft out: {counted(few, 'player')} with fewer than {counted(least, 'match')}.")
