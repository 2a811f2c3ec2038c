"""A Sudoku player that reasons as a person would, and says how."""

from functools import lru_cache
from typing import Any

from plyground import Agent, Choice, Game, Thought, Turn, option
from plyground_plugins.games.racing import pause
from plyground_plugins.games.sudoku.bands import plain
from plyground_plugins.games.sudoku.game import Sudoku
from plyground_plugins.games.sudoku.grid import EMPTY, NAMES, clashes
from plyground_plugins.games.sudoku.techniques import TECHNIQUES, Finding, Sheet, Technique

#: By level, the mean seconds to spot a hidden single. An easy puzzle has 45 cells to fill.
SECONDS = {1: 30.0, 2: 18.0, 3: 12.0, 4: 8.0, 5: 5.0, 6: 3.0, 7: 1.5, 8: 0.2}
#: How many times as long each technique takes.
_EFFORTS = dict(zip(TECHNIQUES, (1, 2, 3, 5, 8, 8, 12), strict=True))
_MOST_TOLD = 6

Argument = list[tuple[Technique, Finding]]


class Deducer(Agent):
    """Fills the cell that is easiest to deduce, and names the technique. It corrects mistakes."""

    level: int = option(
        8, "Its pace in a race, from a beginner's to all but instant", least=1, most=8
    )
    time: float | None = option(None, "Mean seconds for an easy cell in a race", least=0)

    @classmethod
    def objection(cls, game: Game[Any]) -> str | None:
        return None if isinstance(game, Sudoku) else "it plays only Sudoku"

    def choose(self, turn: Turn) -> Choice:
        move, thought, effort = _advise(turn.view["puzzle"], turn.view["grid"])
        mean = SECONDS[self.level] if self.time is None else self.time
        return Choice(move, thought, wait=pause(turn, mean * effort))


@lru_cache(maxsize=64)  # in a race, the question comes again after each rival's move
def _advise(puzzle: str, grid: str) -> tuple[str, Thought, int]:
    solution = _solution(puzzle)
    wrong = [cell for cell, mark in enumerate(grid) if mark not in (EMPTY, solution[cell])]
    if wrong:
        cell, why = _mistake(grid, wrong)
        note = f"{NAMES[cell]} is not {grid[cell]}: {why}."
        return f"{NAMES[cell]}=", Thought(rule="wrong entry", note=note), 1
    if not (argument := _argue(grid)):
        sheet = Sheet(grid)
        cell = min(
            (c for c in range(81) if grid[c] == EMPTY), key=lambda c: len(sheet.candidates(c))
        )
        note = f"No pattern helps, but only {solution[cell]} in {NAMES[cell]} leads to a solution."
        return f"{NAMES[cell]}={solution[cell]}", Thought(rule="trial and error", note=note), 20
    *steps, (_, last) = argument
    assert last.fills is not None
    told = [f"{_sentence(each.technique)}: {each.why}." for _, each in steps]
    if len(told) > _MOST_TOLD:
        told[_MOST_TOLD - 1 :] = [f"{len(told) - _MOST_TOLD + 1} more such steps follow."]
    note = " ".join([*told, f"Now {last.why}." if told else f"{_sentence(last.why)}."])
    _, hardest = max(argument, key=lambda step: _EFFORTS[step[0]])
    effort = sum(_EFFORTS[technique] for technique, _ in argument)
    cell, digit = last.fills
    return f"{NAMES[cell]}={digit}", Thought(rule=hardest.technique, note=note), effort


@lru_cache(maxsize=64)
def _solution(puzzle: str) -> str:
    return next(plain.solutions(plain.board_of(puzzle)))


def _mistake(grid: str, wrong: list[int]) -> tuple[int, str]:
    for unit, first, second in clashes(grid):
        cell, other = (first, second) if first in wrong else (second, first)
        return cell, f"{unit} has another at {NAMES[other]}"
    return wrong[0], "the puzzle cannot be finished with it there"


def _argue(grid: str) -> Argument | None:
    """The easiest findings that lead to a filled cell, without those that it does not rest on."""
    sheet, argument = Sheet(grid), Argument()
    while not (argument and argument[-1][1].fills):
        found = ((technique, finding) for technique in TECHNIQUES for finding in technique(sheet))
        if (step := next(found, None)) is None:
            return None
        argument.append(step)
        sheet.follow(step[1])
    for at in reversed(range(len(argument) - 1)):
        if _holds(shorter := argument[:at] + argument[at + 1 :], grid):
            argument = shorter
    return argument


def _holds(argument: Argument, grid: str) -> bool:
    sheet = Sheet(grid)
    for technique, finding in argument:
        if finding not in technique(sheet):
            return False
        sheet.follow(finding)
    return True


def _sentence(words: str) -> str:
    return words[0].upper() + words[1:]
