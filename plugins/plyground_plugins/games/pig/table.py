"""The state of a game of Pig."""

from typing import NamedTuple

GOAL = 100
ROLL, HOLD = "roll", "hold"
FACES = ("1", "2", "3", "4", "5", "6")


class Table(NamedTuple):
    banked: tuple[int, ...]
    turn: int = 0
    #: The points of this turn so far, which a one would lose.
    stake: int = 0
    #: The face last rolled, until someone holds.
    die: int | None = None
    #: Whether the die is in the air, so that chance is to move.
    rolling: bool = False
    #: The seats that have forfeited, earliest first.
    out: tuple[int, ...] = ()

    @property
    def order(self) -> list[int]:
        """The seats still playing, from the one whose turn it is."""
        seats = len(self.banked)
        circle = [*range(self.turn, seats), *range(self.turn)]
        return [seat for seat in circle if seat not in self.out]

    @property
    def over(self) -> bool:
        return max(self.banked) >= GOAL or len(self.out) == len(self.banked) - 1

    def passed(self, die: int | None = None) -> "Table":
        """The table as the next seat's turn begins."""
        return Table(self.banked, self.order[1], die=die, out=self.out)

    def held(self) -> "Table":
        banked = list(self.banked)
        banked[self.turn] += self.stake
        return Table(tuple(banked), self.order[1], out=self.out)

    def rolled(self, face: int) -> "Table":
        if face == 1:
            return self.passed(face)
        return Table(self.banked, self.turn, self.stake + face, face, out=self.out)
