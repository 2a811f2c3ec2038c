"""Positions as in the FEN tag of Portable Draughts Notation: `B:W21-32:B1-12`."""

import re
from collections.abc import Iterator

from plyground import BadInput
from plyground_plugins.games.checkers.board import (
    BIT,
    BLACK,
    FAR_ROW,
    SIDES,
    WHITE,
    Position,
    squares,
)

_SEATS = {"B": BLACK, "W": WHITE}
_RANGE = re.compile(r"(K?)([0-9]{1,4})(?:-([0-9]{1,4}))?")
_EXAMPLE = "as in B:W21-32:B1-12"


def write(position: Position) -> str:
    def listed(pieces: int) -> str:
        return ",".join(f"K{n}" if BIT[n] & position.kings else str(n) for n in squares(pieces))

    return f"{'BW'[position.turn]}:W{listed(position.white)}:B{listed(position.black)}"


def read(text: str) -> Position:
    """What a FEN says, even if no game could reach it; `check` judges that."""
    turn, *lists = "".join(text.upper().split()).removesuffix(".").split(":")
    if turn not in _SEATS:
        raise BadInput(f"a position begins with the side to move, B or W, {_EXAMPLE}")
    pieces, kings = [0, 0], 0
    for listed in filter(None, lists):
        if listed[0] not in _SEATS:
            raise BadInput(f"a list of squares begins with its colour, B or W, {_EXAMPLE}")
        for square, crowned in _entries(listed[1:]):
            if BIT[square] & (pieces[BLACK] | pieces[WHITE]):
                raise BadInput(f"square {square} is given twice")
            pieces[_SEATS[listed[0]]] |= BIT[square]
            kings |= BIT[square] if crowned else 0
    return Position(pieces[BLACK], pieces[WHITE], kings, _SEATS[turn])


def _entries(listed: str) -> Iterator[tuple[int, bool]]:
    for entry in listed.split(",") if listed else ():
        if not (match := _RANGE.fullmatch(entry)):
            raise BadInput(f"{entry[:20]!r} is not a square, king or range, like 5, K5 or 1-4")
        first, last = int(match[2]), int(match[3] or match[2])
        for square in first, last:
            if square not in BIT:
                raise BadInput(f"there is no square {square}: English checkers has 1 to 32")
        if first > last:
            raise BadInput(f"the range {first}-{last} runs backwards")
        for square in range(first, last + 1):
            yield square, bool(match[1])


def check(position: Position) -> None:
    """Refuse a position that the rules cannot lead to."""
    for seat, pieces in enumerate((position.black, position.white)):
        side, count = SIDES[seat], pieces.bit_count()
        if count > 12:
            raise BadInput(f"{side} has {count} pieces, and the most is 12")
        if not count and seat != position.turn:
            raise BadInput(f"{side} has no pieces, so it cannot have made the last move")
        if square := next(squares(pieces & ~position.kings & FAR_ROW[seat]), None):
            raise BadInput(f"{side}'s man on {square} would have been crowned; write K{square}")
