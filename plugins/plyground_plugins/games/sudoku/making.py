"""Makes puzzles with one solution, graded by the techniques that they need.

A server does this between other people's moves, so the work is bounded by counts.
"""

from random import Random
from typing import Literal

from plyground_plugins.games.sudoku.bands import plain
from plyground_plugins.games.sudoku.grid import BOXES, DIGITS, EMPTY
from plyground_plugins.games.sudoku.techniques import Sheet, hidden_singles, naked_singles

Level = Literal["easy", "medium", "hard", "expert"]

_EASY_CLUES = 36
_TRIES: dict[Level, int] = {"easy": 4, "medium": 6, "hard": 4, "expert": 2}
_GUESSES = 4
#: When every try misses its level, one of these is shuffled instead.
_SPARES: dict[Level, tuple[str, ...]] = {
    "easy": ("...8..41......3276...67...97843.9..11.9.8.7.23..7.58949...67...6189......72..8...",),
    "medium": (
        "71......2..51.6......2..78....6...4.5..3.1..7.4...7....58..3......7.92..3......64",
    ),
    "hard": (
        ".....2.....5.9.8.....351.....64..3...185...6.7........8...23..6..3.7.42.26.1..7..",
        "17.82...54....7....8....4.....2.1....65....8.94..6.....9..3.27.......364....8...1",
        "..5.....62.81...5....3...1......4.38......6.....795...16...9....5..1.........6..7",
        "..97.8...1..9..6..6.71.49.......7..9.....6.5.......12.4.5..98.671......4...8.....",
        "84.6..........7..4.9..8..32..1.2..7.2...6....4..7.53....9....8..3..1.......8..5..",
        ".7...1......2......65..3.8123.9.......957.8..5...349.2....4..68......54..........",
    ),
    "expert": (
        ".4...2.3..6.......97..3.8....8...9..73.5..4.....6......5.2..3.4..2.5...1..739..2.",
        ".4..5..8.2...3..1..934......3...1.7.......1.2.2.6...3..19.6.......3.57..3.68..9..",
        "..9...8......49..12348...7.1.7...42.9.........2...46.5...72....5..4.6....8......7",
        ".........7..3....9..562.7.3.3..........841....2....6.1......5123..1......8...5.4.",
        "..42.1.3..26....5....7869....2.....5.713......39..487.4189.......7..3.....5...2.7",
        ".......7397.83.......1....23.5..6.1......27...64.1..2...89...5.......1...4..5.2.8",
    ),
}


def make(level: Level, rng: Random) -> tuple[str, str]:
    """A puzzle of a level, and its solution."""
    rng = Random(rng.getrandbits(128))  # a server's own generator is slow to draw from
    solution = _full_grid(rng)
    for _ in range(_TRIES[level]):
        puzzle = _dig(solution, level, rng)
        if grade(puzzle) == level:
            return puzzle, solution
    puzzle = _shuffled(rng.choice(_SPARES[level]), rng)
    return puzzle, next(plain.solutions(plain.board_of(puzzle)))


def grade(puzzle: str) -> Level:
    """Hidden singles in boxes solve an easy puzzle. A medium one needs other singles too, a hard
    one locked candidates, and an expert one more than that.
    """
    if not plain.is_solved(plain.settle(plain.board_of(puzzle))):
        return "expert"
    sheet = Sheet(puzzle)
    level: Level = "easy"
    while EMPTY in sheet.grid:
        if not (found := [*hidden_singles(sheet, in_lines=False)]):
            level, found = "medium", [*naked_singles(sheet)] or [*hidden_singles(sheet)]
        if not found:
            return "hard"
        for fills in {finding.fills for finding in found if finding.fills}:
            sheet.fill(*fills)
    return level


def _full_grid(rng: Random) -> str:
    """The three boxes on a diagonal never clash, so only the rest needs a search."""
    marks = [EMPTY] * 81
    for name in "box 1", "box 5", "box 9":
        for cell, digit in zip(BOXES[name], rng.sample(DIGITS, 9), strict=True):
            marks[cell] = digit
    return next(plain.solutions(plain.board_of("".join(marks)), rng=rng))


def _dig(solution: str, level: Level, rng: Random) -> str:
    """Take clues away wherever the rest still imply them.

    The gentler levels lose them in opposite pairs, for looks. That seldom makes a hard puzzle.
    """
    paired = level in ("easy", "medium")
    holes = [{cell, 80 - cell} if paired else {cell} for cell in range(41 if paired else 81)]
    marks, board = list(solution), plain.board_of(solution)
    for cells in rng.sample(holes, len(holes)):
        if level == "easy" and 81 - marks.count(EMPTY) <= _EASY_CLUES + 1:
            break
        doubts = sum(plain.rivals_of(cell, solution[cell]) for cell in cells)
        settled = plain.settle(board | doubts, doubts)
        is_implied = not settled & doubts
        if is_implied or (level == "expert" and _is_forced(settled, solution, *cells)):
            board |= doubts
            for cell in cells:
                marks[cell] = EMPTY
            if not is_implied and marks.count(EMPTY) > 50:
                break  # it is beyond the rules already, and each further proof is slower
    return "".join(marks)


def _is_forced(board: int, solution: str, cell: int) -> bool:
    """Whether a short search proves that a cell can hold only what it does in the solution."""
    try:
        return not any(plain.solutions(board ^ plain.bit_of(cell, solution[cell]), _GUESSES))
    except plain.TooHard:
        return False


def _shuffled(puzzle: str, rng: Random) -> str:
    """The same puzzle in disguise, with its symmetry kept."""

    def lines() -> list[int]:
        half = [*rng.sample(rng.choice([(0, 1, 2), (6, 7, 8)]), 3), rng.choice([3, 5])]
        return [*half, 4, *(8 - line for line in reversed(half))]

    rows, columns, (down, along) = lines(), lines(), rng.sample([9, 1], 2)
    moved = "".join(puzzle[down * row + along * column] for row in rows for column in columns)
    return moved.translate(str.maketrans(DIGITS, "".join(rng.sample(DIGITS, 9))))
