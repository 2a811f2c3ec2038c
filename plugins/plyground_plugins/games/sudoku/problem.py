"""The problem `sudoku`: how it is read, stated as constraints, checked and told."""

from collections.abc import Iterator, Mapping
from typing import Any

from plyground import BadInput, Outcome, Source
from plyground.constraints import ConstraintProblem, Found, Model
from plyground_plugins.games.sudoku import checking, drawing
from plyground_plugins.games.sudoku.display import SearchDisplay
from plyground_plugins.games.sudoku.grid import DIGITS, EMPTY, NAMES, PEERS, UNITS, Answer
from plyground_plugins.games.sudoku.reading import Contradictory, read_puzzles

_VERDICTS = {
    "one": "It is the only solution.",
    "several": "There are several solutions, and this is one of them.",
    None: "It is not known whether there are other solutions.",
}


class SudokuProblem(ConstraintProblem[str, Answer]):
    """Solve a Sudoku, and prove whether it has no solution, one or several."""

    solver = "bitboard"
    wanted = 2
    example = "..69.347.....54.1.....6.8.....2...5.791..........7.9..2....15...35.4.18.6.4..8.9."
    strategies = (
        "backtracking:variables=first,inference=none",
        "backtracking:variables=first,inference=forward",
        "backtracking:variables=mrv,inference=forward",
        "backtracking:variables=mrv,inference=ac3",
        "bitboard",
    )

    def read(self, source: Source) -> Iterator[str]:
        if not (puzzles := [*read_puzzles(source.text)]):
            raise BadInput("there is no Sudoku here; write 81 cells, with . or 0 for a blank")
        if len(puzzles) == 1 and (flaw := self.flaw(puzzles[0])):
            raise BadInput(flaw)
        return iter(puzzles)

    def flaw(self, instance: str) -> str | None:
        return instance.flaw if isinstance(instance, Contradictory) else None

    def model(self, instance: str) -> Model:
        """A cell starts without the clues that it sees, which would be tedious to watch go."""
        model = Model()
        for name, mark, peers in zip(NAMES, instance, PEERS, strict=True):
            unseen = sorted({*DIGITS} - {instance[peer] for peer in peers})
            model.add([name], map(int, unseen if mark == EMPTY else mark))
        for name, unit in UNITS.items():
            model.all_different([NAMES[cell] for cell in unit], name=name)
        return model

    def answer(self, instance: str, found: Found) -> Answer:
        grids = ("".join(str(each[name]) for name in NAMES) for each in found.solutions)
        return Answer(tuple(grids), found.exhausted)

    def check(self, instance: str, answer: Answer) -> str | None:
        grids = answer.grids
        if len(grids) != 1 and not (len(grids) == 2 and grids[0] != grids[1]):
            return "it must give one solution, or two that differ"
        for grid in grids:
            if fault := checking.fault(instance, grid):
                return fault
        return None

    def report(self, instance: str, outcome: Outcome[Answer]) -> Mapping[str, Any]:
        if outcome.answer is None:
            return {"solution": None, "solutions": "none" if outcome.status == "none" else None}
        return {"solution": outcome.answer.grids[0], "solutions": outcome.answer.solutions}

    def text(self, instance: str, answer: Answer) -> str:
        return f"{drawing.grid_text(answer.grids[0])}\n{_VERDICTS[answer.solutions]}"

    def display(self, instance: str) -> SearchDisplay:
        return SearchDisplay(self.model(instance), instance)
