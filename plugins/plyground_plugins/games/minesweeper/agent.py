"""A Minesweeper player: certainty where there is any, and otherwise the best guess."""

from typing import Any

from plyground import Agent, Candidate, Choice, Game, Thought, Turn
from plyground_plugins.games.minesweeper.clues import read
from plyground_plugins.games.minesweeper.field import Field, cells
from plyground_plugins.games.minesweeper.game import Minesweeper
from plyground_plugins.games.minesweeper.guessing import best_guess
from plyground_plugins.games.minesweeper.layouts import Layouts

_SHOWN = 8


class Sweeper(Agent):
    """Opens every cell that is provably safe, and guesses by exact mine probabilities."""

    @classmethod
    def objection(cls, game: Game[Any]) -> str | None:
        return None if isinstance(game, Minesweeper) else "it plays only Minesweeper"

    def choose(self, turn: Turn) -> Choice:
        assert isinstance(turn.game, Minesweeper)
        field = turn.game.field
        if len(turn.legal) == len(field.names):
            note = "the first click is safe, and a corner is the likeliest to be blank"
            return Choice(field.names[0], Thought(rule="corner", note=note))
        known = read(field, "".join(turn.view["rows"]))
        if known.safe:
            return _open_all(field, known.safe, "a number has all its mines")
        layouts = Layouts(known)
        risks = layouts.risks()
        if safe := sum(box for box, risk in risks.items() if risk == 0):
            return _open_all(field, safe, "safe in every layout")

        risk = {cell: chance for box, chance in risks.items() for cell in cells(box)}
        guess, rule = best_guess(field, layouts, risk)
        # One cell stands for each set of like cells, or the open sea would fill the list.
        others = (next(cells(box)) for box in risks if not box >> guess & 1)
        shown = [guess, *sorted(others, key=risk.__getitem__)][:_SHOWN]
        candidates = tuple(_candidate(field, cell, risk[cell]) for cell in shown)
        note = f"{risk[guess]:.1%} chance of a mine"
        return Choice(field.names[guess], Thought(rule=rule, candidates=candidates, note=note))


def _open_all(field: Field, safe: int, rule: str) -> Choice:
    move, *then = (field.names[cell] for cell in cells(safe))
    candidates = tuple(_candidate(field, cell, 0) for cell in list(cells(safe))[:_SHOWN])
    return Choice(move, Thought(rule=rule, candidates=candidates), tuple(then))


def _candidate(field: Field, cell: int, risk: float) -> Candidate:
    return Candidate(field.names[cell], score=round(1 - risk, 4), note=f"mine {risk:.1%}")
