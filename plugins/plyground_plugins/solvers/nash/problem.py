"""The problem `nash`: how it is read, checked and told."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from plyground import BadInput, Outcome, Problem, Source, option
from plyground_plugins.solvers.nash.cells import Cells
from plyground_plugins.solvers.nash.from_csv import read_csv
from plyground_plugins.solvers.nash.from_json import read_json
from plyground_plugins.solvers.nash.payoffs import (
    Equilibria,
    Mix,
    Payoffs,
    dominators,
    expected,
    transposed,
)

#: Of both players together. The work grows exponentially with the smaller player's share.
MOST_STRATEGIES = 30
_DEGENERATE = (
    "The game is degenerate: some mix has more best replies than it has strategies.\n"
    "Besides these extreme equilibria, blends of them may be equilibria too."
)


class Bimatrix(Problem[Payoffs, Equilibria]):
    """Find the pure and mixed Nash equilibria of a two-player matrix game."""

    solver = "vertices"
    example = ',Opera,Football\nOpera,"3,2","0,0"\nFootball,"0,0","2,3"'
    most_bytes = 2**18
    cells: Cells = option(
        "auto", "Whether 3,5 in a CSV is two payoffs, or one with a decimal comma"
    )

    def read(self, source: Source) -> Iterator[Payoffs]:
        text, name = source.text, source.name.lower()
        is_json = name.endswith(".json") or text.lstrip().startswith(("{", "["))
        game = read_json(text) if is_json else read_csv(text, self.cells)
        rows, columns = len(game.row), len(game.row[0])
        if rows + columns > MOST_STRATEGIES:
            raise BadInput(
                f"the game is {rows} by {columns}, and the limit is "
                f"{MOST_STRATEGIES} rows and columns together"
            )
        yield game

    def check(self, instance: Payoffs, answer: Equilibria) -> str | None:
        if not answer.extreme:
            return "every game has an equilibrium"
        matrices = instance.row, transposed(instance.column)
        for number, (*mixes, payoffs) in enumerate(answer.extreme, start=1):
            for own, rival, matrix, payoff in zip(
                mixes, mixes[::-1], matrices, payoffs, strict=True
            ):
                if len(own) != len(matrix) or min(own) < 0 or sum(own) != 1:
                    return f"equilibrium {number} has a mix that is not one"
                earnings = [expected(rival, line) for line in matrix]
                if not payoff == expected(own, earnings) == max(earnings):
                    return f"in equilibrium {number}, a player is not paid as by a best reply"
        return None

    def report(self, instance: Payoffs, outcome: Outcome[Equilibria]) -> Mapping[str, Any]:
        found = outcome.answer.extreme if outcome.answer else ()
        better = dominators(instance, found)
        return {
            "equilibria": [[list(map(float, mix)) for mix in (e.row, e.column)] for e in found],
            "exact": [[list(map(str, mix)) for mix in (e.row, e.column)] for e in found],
            "payoffs": [list(map(float, e.payoffs)) for e in found],
            "pareto_dominated": [rival is not None for rival in better],
            "dominated_by": better,
            "degenerate": outcome.answer.degenerate if outcome.answer else None,
            "strategies": instance.names,
            "notes": instance.notes,
        }

    def text(self, instance: Payoffs, answer: Equilibria) -> str:
        rows, columns = instance.names
        parts = [_table(instance), *instance.notes]
        better = dominators(instance, answer.extreme)
        for at, (row, column, payoffs) in enumerate(answer.extreme):
            kind = "pure" if 1 in row and 1 in column else "mixed"
            remark = f", Pareto-dominated by {better[at]}" if better[at] else ""
            parts.append(
                f"Equilibrium {at + 1}: {kind}{remark}\n"
                f"  row      {_mix(row, rows)}\n"
                f"  column   {_mix(column, columns)}\n"
                f"  payoffs  {', '.join(map(_exact, payoffs))}"
            )
        return "\n\n".join([*parts, _DEGENERATE] if answer.degenerate else parts)


def _table(game: Payoffs) -> str:
    rows, columns = game.names
    table = [["", *columns]]
    for name, *lines in zip(rows, game.row, game.column, strict=True):
        table.append(
            [name, *(f"{float(a):.10g}, {float(b):.10g}" for a, b in zip(*lines, strict=True))]
        )
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join("   ".join(map(str.ljust, line, widths)).rstrip() for line in table)


def _mix(mix: Mix, names: Sequence[str]) -> str:
    played = [(name, share) for name, share in zip(names, mix, strict=True) if share]
    return ", ".join(name if share == 1 else f"{name} {_exact(share)}" for name, share in played)


def _exact(number: Fraction) -> str:
    return str(number) if number.denominator == 1 else f"{number} ({float(number):.4g})"
