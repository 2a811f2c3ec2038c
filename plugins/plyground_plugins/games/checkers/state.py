"""A position with as much of its past as the draw rules and the pictures need."""

from functools import lru_cache
from typing import Any, Self

from msgspec import Struct

from plyground_plugins.games.checkers.board import BIT, Position, after, mask, path, squares

#: Forty moves each.
QUIET_LIMIT = 80


class State(Struct, frozen=True):
    position: Position
    #: The square of each piece that began the game, or 0 once it is taken. It tells pieces apart.
    pieces: bytes
    last: str | None = None
    #: The positions since the last capture or man's move, oldest first, without the present one.
    earlier: tuple[Position, ...] = ()

    @classmethod
    def at(cls, position: Position) -> Self:
        """A game that begins at a position."""
        return cls(position, bytes([*squares(position.black), *squares(position.white)]))

    def after(self, move: str, *, remember: bool) -> "State":
        """The next state. Unless it is to `remember` earlier positions, no draw ever comes."""
        position, route = self.position, path(move)
        quiet = remember and not route.captured and route.origin & position.kings
        earlier = (*self.earlier, position) if quiet else ()
        return State(after(position, route), self.pieces.translate(_follow(move)), move, earlier)

    def draw(self) -> str | None:
        """The draw rule that applies, if any."""
        if len(self.earlier) >= QUIET_LIMIT:
            return "40 moves each without a capture or a man's move"
        return "threefold repetition" if self.earlier.count(self.position) >= 2 else None

    def to_view(self) -> dict[str, Any]:
        return {
            "board": letters(self.position),
            "turn": "bw"[self.position.turn],
            "last": self.last,
            "earlier": [letters(position) for position in self.earlier],
            "pieces": [square or None for square in self.pieces],
        }

    @classmethod
    def from_view(cls, view: dict[str, Any]) -> Self:
        turn, boards = "bw".index(view["turn"]), view["earlier"]
        earlier = tuple(
            _position(board, (turn + ply) % 2) for ply, board in enumerate(boards, -len(boards))
        )
        pieces = bytes(square or 0 for square in view["pieces"])
        return cls(_position(view["board"], turn), pieces, view["last"], earlier)


@lru_cache(maxsize=4096)
def _follow(move: str) -> bytes:
    """A table for `bytes.translate` that takes each piece's square to where a move leaves it."""
    route = path(move)
    changes = dict.fromkeys(squares(route.captured), 0) | {route.squares[0]: route.squares[-1]}
    return bytes.maketrans(bytes(changes), bytes(changes.values()))


@lru_cache(maxsize=4096)  # an ending's views repeat up to eighty earlier boards
def letters(position: Position) -> str:
    """Squares 1 to 32: `b` and `w` for men, `B` and `W` for kings, `.` for none."""
    board = ["."] * 32
    for pieces, man, king in (position.black, "b", "B"), (position.white, "w", "W"):
        for square in squares(pieces):
            board[square - 1] = king if BIT[square] & position.kings else man
    return "".join(board)


@lru_cache(maxsize=4096)
def _position(board: str, turn: int) -> Position:
    def holding(kinds: str) -> int:
        return mask(square for square, piece in enumerate(board, 1) if piece in kinds)

    return Position(holding("bB"), holding("wW"), holding("BW"), turn)
