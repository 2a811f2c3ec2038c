"""`plyground plugins`."""

import sys
from contextlib import redirect_stdout
from typing import NamedTuple

from plyground import registry
from plyground.cli.usage import summary
from plyground_clients.commands import flags
from plyground_clients.printing import print_json


class _Row(NamedTuple):
    kind: str
    name: str
    distribution: str
    version: str
    summary: str
    problem: str | None


def plugins(json: flags.Json = False) -> None:
    """List the installed games, agents, problems, solvers and commands.

    A plugin that is broken, or whose name is taken, is listed with the reason.

    \b
      plyground plugins --json
    """
    from plyground_clients.terminal.tables import align

    with redirect_stdout(sys.stderr):  # a plugin may print as it loads
        rows = [_row(plugin) for plugin in registry.plugins()]
    if json:
        for row in rows:
            print_json(row._asdict())
        return
    table = []
    for row in rows:
        remark = row.summary or (f"NOT LOADED: {row.problem}" if row.problem else "")
        table.append([row.kind, row.name, f"{row.distribution} {row.version}", remark])
    print(align(["Kind", "Name", "From", "Summary"], table))


def _row(plugin: registry.Plugin) -> _Row:
    from plyground._common.phrases import sentence

    about = "" if plugin.problem else summary(plugin.load().__doc__)
    if plugin.missing:  # which is no fault
        about = sentence(str(plugin.missing)).removesuffix(".")
    origin = plugin.distribution, plugin.version
    return _Row(plugin.kind, plugin.name, *origin, about, plugin.problem)
