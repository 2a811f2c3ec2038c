"""The rules of Sudoku, alone or as a race."""

from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from plyground import CHANCE, BadInput, Game, Scene, option
from plyground_plugins.games.racing import standings
from plyground_plugins.games.sudoku import drawing
from plyground_plugins.games.sudoku.bands import plain
from plyground_plugins.games.sudoku.grid import CELLS, DIGITS, EMPTY, written
from plyground_plugins.games.sudoku.making import Level, make
from plyground_plugins.games.sudoku.reading import Contradictory, read_puzzles

#: A server may spend this many on a puzzle that a player brings.
_GUESSES = 2000
_LONGEST_POSITION = 2000


class State(NamedTuple):
    #: Each seat's clues and entries.
    grids: tuple[str, ...]
    puzzle: str = EMPTY * 81
    #: Empty until chance has made the puzzle.
    solution: str = ""
    #: The seats that have left, in the order of their going.
    out: tuple[int, ...] = ()


class Sudoku(Game[State]):
    """Fill the grid so that every row, column and box holds each digit from 1 to 9. There is just
    one way. The move r3c5=7 writes 7 in row 3, column 5, and r3c5= rubs it out.

    In a race everyone has the same puzzle, and the first to solve it wins. You score a point for
    each cell that is right and lose one for each that is wrong, so a solved grid is worth 81. Of
    equal scores alone, the quicker ranks higher.
    """

    simultaneous = True
    race = True
    seats: int = option(1, "Number of players", least=1, most=6)
    level: Level = option(
        "easy", "It needs singles in boxes, any singles, locked candidates, or more"
    )

    def start(self) -> State:
        return State((EMPTY * 81,) * self.seats)

    def movers(self, state: State) -> tuple[int, ...]:
        if state.solution in state.grids or len(state.out) >= max(1, self.seats - 1):
            return ()
        if not state.solution:
            return (CHANCE,)
        return tuple(seat for seat in range(self.seats) if seat not in state.out)

    def moves(self, state: State, seat: int) -> Sequence[str]:
        return drawing.pad(state.puzzle, state.grids[seat]).moves()

    def roll(self, state: State, rng: Random) -> str:
        return " ".join(make(self.level, rng))

    def play(self, state: State, seat: int, move: str) -> State:
        if seat == CHANCE:
            puzzle, solution = move.split()
            return State((puzzle,) * self.seats, puzzle, solution, state.out)
        name, _, digit = move.partition("=")
        grids = list(state.grids)
        grids[seat] = written(grids[seat], CELLS[name], digit or EMPTY)
        return state._replace(grids=tuple(grids))

    def scores(self, state: State) -> Sequence[float]:
        points = [
            sum(
                1 if a == b else -1
                for a, b in zip(grid, state.solution, strict=False)
                if a != EMPTY
            )
            for grid in state.grids
        ]
        return standings(points, state.out)

    def won(self, state: State) -> bool:
        return state.solution in state.grids

    def forfeit(self, state: State, seat: int) -> State | None:
        return None if self.seats == 2 else state._replace(out=(*state.out, seat))

    def view(self, state: State, seat: int | None) -> Any:
        return self._view(state, seat, over=not self.movers(state))

    def final_view(self, state: State, seat: int | None) -> Any:
        return self._view(state, seat, over=True)

    def _view(self, state: State, seat: int | None, over: bool) -> Any:
        """Whoever watches a race sees no entries until it is over, or a rival could watch too."""
        if seat is None and (over or self.seats == 1):
            seat = max(range(self.seats), key=self.scores(state).__getitem__)
        return {
            "puzzle": state.puzzle,
            "seat": seat,
            "grid": state.puzzle if seat is None else state.grids[seat],
            "left": [grid.count(EMPTY) for grid in state.grids],
            "solution": state.solution if over and state.solution else None,
        }

    def announce(self, state: State, seat: int, move: str, viewer: int | None) -> str | None:
        return move if seat != CHANCE and (viewer == seat or self.seats == 1) else None

    def twin(self, state: State, seat: int | None, rng: Random) -> State:
        if self.movers(state) in ((), (CHANCE,)):
            return state

        def afresh(grid: str) -> str:
            blanks = [cell for cell, mark in enumerate(state.puzzle) if mark == EMPTY]
            entered = {*rng.sample(blanks, len(blanks) - grid.count(EMPTY))}
            marks = enumerate(state.puzzle)
            return "".join(rng.choice(DIGITS) if at in entered else mark for at, mark in marks)

        grids = tuple(
            grid if owner == seat or self.seats == 1 else afresh(grid)
            for owner, grid in enumerate(state.grids)
        )
        return state._replace(grids=grids, solution="".join(rng.choices(DIGITS, k=81)))

    def read_position(self, text: str) -> State:
        """A puzzle of the player's own, in any layout that `solve` reads."""
        puzzles = [*read_puzzles(text)] if len(text) <= _LONGEST_POSITION else []
        if len(puzzles) != 1:
            raise BadInput("a position is one Sudoku: 81 cells, with . or 0 for a blank")
        (puzzle,) = puzzles
        if isinstance(puzzle, Contradictory):
            raise BadInput(puzzle.flaw)
        try:
            found = [*islice(plain.solutions(plain.board_of(puzzle), _GUESSES), 2)]
        except plain.TooHard:
            raise BadInput("this puzzle takes too long to check; try `solve sudoku`") from None
        if len(found) != 1:
            raise BadInput(f"this puzzle has {'several solutions' if found else 'no solution'}")
        if EMPTY not in puzzle:
            raise BadInput("this puzzle is already solved")
        return State((puzzle,) * self.seats, puzzle, found[0])

    def opponent(self, level: int) -> str:
        return f"deducer:level={level}"

    def text(self, view: Any, legal: Sequence[str]) -> str:
        return drawing.text(drawing.View(**view), self.sides)

    def scene(self, view: Any, legal: Sequence[str]) -> Scene:
        return drawing.scene(drawing.View(**view), self.sides, bool(legal))

    def cover(self) -> Scene:
        return drawing.cover()
