"""The problem `queens`. An answer has the row of the queen in each column, both from 0."""

import re
from collections.abc import Generator, Iterator, Mapping
from typing import Any

from plyground import Attempt, BadInput, Display, Outcome, Source, Step
from plyground._bundled import brief
from plyground.constraints import ConstraintProblem, ConstraintSolver, Found, Model
from plyground_plugins.solvers.queens.display import Board, drawn

MOST_QUEENS = 20_000_000
#: Backtracking keeps old domains, whose memory grows with the cube of the side.
MOST_MODELLED = 500

_SIZE = re.compile(r"(?:n\s*=\s*)?\+?(\d{1,3}(?:[,_ ]\d{3})+|\d+)", re.IGNORECASE | re.ASCII)


class Queens(ConstraintProblem[int, list[int]]):
    """Place N queens on an N by N board so that none attacks another."""

    solver = "min-conflicts"
    example = "8"
    strategies = (
        "backtracking:variables=first,inference=none",
        "backtracking:variables=first,inference=forward",
        "backtracking:variables=mrv,inference=forward",
        "backtracking:variables=mrv,values=lcv,inference=forward",
        "backtracking:variables=mrv,inference=ac3",
        "min-conflicts",
    )
    most_bytes = 2**16

    def read(self, source: Source) -> Iterator[int]:
        for number, line in enumerate(source.text.split("\n"), start=1):
            if not (written := line.partition("#")[0].strip()):
                continue
            found = _SIZE.fullmatch(written)
            digits = re.sub(r"\D", "", found[1]) if found else "0"
            if len(digits) > 20 or not 1 <= int(digits) <= MOST_QUEENS:
                raise BadInput(
                    f"line {number}: the number of queens must be a whole number "
                    f"from 1 to {MOST_QUEENS:,}, not {brief(written)}"
                )
            yield int(digits)

    def model(self, instance: int) -> Model:
        lines = range(instance)
        model = Model()
        model.add(lines, lines)
        model.all_different(lines, name="one queen to a row")
        model.all_different(lines, lines, name="one queen to a rising diagonal")
        model.all_different(lines, lines[::-1], name="one queen to a falling diagonal")
        return model

    def pursue(
        self, attempt: Attempt[int], solver: ConstraintSolver
    ) -> Generator[Step, None, Outcome[list[int]]]:
        if attempt.instance > MOST_MODELLED:
            reason = f"only min-conflicts takes more than {MOST_MODELLED:,} queens"
            return Outcome("gave up", reason=reason)
        return (yield from super().pursue(attempt, solver))

    def answer(self, instance: int, found: Found) -> list[int]:
        return [found.solutions[0][column] for column in range(instance)]

    def check(self, instance: int, answer: list[int]) -> str | None:
        import numpy as np

        rows, columns = np.array(answer), np.arange(instance)
        if rows.shape != (instance,) or rows.dtype.kind != "i":
            return f"there must be a row for each of the {instance} columns"
        if rows.min() < 0 or rows.max() >= instance:
            return "a queen is off the board"
        for line, slope in ("row", 0), ("diagonal", 1), ("diagonal", -1):
            if np.bincount(rows + slope * columns + instance).max() > 1:
                return f"two queens share a {line}"
        return None

    def report(self, instance: int, outcome: Outcome[list[int]]) -> Mapping[str, Any]:
        return {"rows": outcome.answer}

    def text(self, instance: int, answer: list[int]) -> str:
        if instance <= 40:
            return drawn(instance, lambda column, row: "Q" if answer[column] == row else "·")
        first = " ".join(map(str, answer[:1000]))
        rest = f" and {instance - 1000:,} more, which --json lists" if instance > 1000 else ""
        return f"The queens' rows, column by column and from 0: {first}{rest}"

    def display(self, instance: int) -> Display[list[int]]:
        from plyground_plugins.solvers.queens.overview import Overview

        return Board(self.model(instance)) if instance <= 48 else Overview(instance)
