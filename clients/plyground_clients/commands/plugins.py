"""`plyground plugins`"""

import re
import sys
from contextlib import redirect_stdout

from msgspec import Struct

from plyground import registry
from plyground.phrases import sentence
from plyground_clients.commands import flags


class _Row(Struct):
    kind: str
    name: str
    distribution: str
    version: str
    summary: str
    problem: str | None


def plugins(json: flags.Json = False) -> None:
    """List the installed games, agents, problems, solvers and commands.

    A plugin that is broken, or whose name is taken, is listed with the reason.

    Example: plyground plugins --json
    """
    with redirect_stdout(sys.stderr):  # a plugin may print as it loads
        rows = [_row(plugin) for plugin in registry.plugins()]
    if json:
        for row in rows:
            flags.print_json(row)
        return
    table = [("KIND", "NAME", "FROM", "SUMMARY")]
    for row in rows:
        remark = row.summary or (f"NOT LOADED: {row.problem}" if row.problem else "")
        table.append((row.kind, row.name, f"{row.distribution} {row.version}", remark))
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for line in table:
        print("  ".join(map(str.ljust, line, widths)).rstrip())


def _row(plugin: registry.Plugin) -> _Row:
    summary = "" if plugin.problem else _first_sentence(plugin.load().__doc__ or "")
    if plugin.missing:  # which is no fault
        summary = sentence(str(plugin.missing)).removesuffix(".")
    origin = plugin.distribution, plugin.version
    return _Row(plugin.kind, plugin.name, *origin, summary, plugin.problem)


def _first_sentence(docstring: str) -> str:
    sentence = re.split(r"(?<=[.!?])\s|\n\s*\n", docstring.strip(), maxsplit=1)[0]
    return " ".join(sentence.split())
