"""Immutable states. python-chess's boards change in place, so each question gets a new one."""

from functools import cache
from typing import Any, NamedTuple, Self

import chess
from msgspec import Struct

#: By seat.
SIDES = "White", "Black"
COLOURS = chess.WHITE, chess.BLACK
#: Fifty moves each.
QUIET_LIMIT = 100
#: Stands for the square of a piece that has been captured.
TAKEN = 64


class Position(NamedTuple):
    """All that must be equal for a position to count as repeated. Most fields are bitboards."""

    pawns: int
    knights: int
    bishops: int
    rooks: int
    queens: int
    kings: int
    white: int
    black: int
    turn: chess.Color
    castling: int
    #: Only where the capture is legal.
    en_passant: chess.Square | None

    @classmethod
    def of(cls, board: chess.Board) -> Self:
        return cls(
            board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings,
            board.occupied_co[chess.WHITE], board.occupied_co[chess.BLACK],
            board.turn, board.clean_castling_rights(),
            board.ep_square if board.has_legal_en_passant() else None,
        )  # fmt: skip

    def board(self, quiet: int = 0, ply: int = 0) -> chess.Board:
        board = chess.Board(None)
        (
            board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings,
            board.occupied_co[chess.WHITE], board.occupied_co[chess.BLACK],
            board.turn, board.castling_rights, board.ep_square,
        ) = self  # fmt: skip
        board.occupied = self.white | self.black
        board.halfmove_clock, board.fullmove_number = quiet, ply // 2 + 1
        return board


class State(Struct, frozen=True):
    position: Position
    #: Plies since the last capture or pawn move, and since the start of the game.
    quiet: int
    ply: int
    #: The square of each piece that began the game, or `TAKEN`. It tells pieces apart.
    pieces: bytes
    last: str | None = None
    #: The positions that could still come again, oldest first, and the move made in each.
    earlier: tuple[Position, ...] = ()
    since: tuple[str, ...] = ()

    @classmethod
    def at(cls, board: chess.Board) -> Self:
        """A game that begins at a position."""
        pieces = bytes(chess.scan_forward(board.occupied))
        return cls(Position.of(board), board.halfmove_clock, board.ply(), pieces)

    @property
    def seat(self) -> int:
        """The one to move."""
        return self.ply % 2

    @property
    def occurrences(self) -> int:
        return 1 + self.earlier.count(self.position)

    def board(self) -> chess.Board:
        return self.position.board(self.quiet, self.ply)

    def after(self, name: str) -> "State":
        board, move = self.board(), parse(name)
        pieces = _followed(self.pieces, board, move)
        board.push(move)
        position, quiet = Position.of(board), board.halfmove_clock
        if not quiet:
            return State(position, 0, self.ply + 1, pieces, name)
        kept = 1 - QUIET_LIMIT  # without `auto_draw`, the past would otherwise grow for ever
        earlier, since = (*self.earlier[kept:], self.position), (*self.since[kept:], name)
        return State(position, quiet, self.ply + 1, pieces, name, earlier, since)

    def draw(self, board: chess.Board) -> str | None:
        """The rule by which `auto_draw` ends the game here, if any. `board` is this state's."""
        if self.quiet >= QUIET_LIMIT:
            return "the fifty-move rule"
        if self.occurrences >= 3:
            return "threefold repetition"
        if not (board.pawns | board.rooks | board.queens) and board.is_insufficient_material():
            return "insufficient material"
        return None

    def to_view(self) -> dict[str, Any]:
        board, back = self.board(), len(self.since)
        first = self.earlier[0].board(self.quiet - back, self.ply - back) if back else board
        return {
            "fen": board.fen(),
            "check": board.is_check(),
            "last": self.last,
            "occurrences": self.occurrences,
            "since": {"fen": first.fen(), "moves": list(self.since)},
            "pieces": [None if at == TAKEN else chess.SQUARE_NAMES[at] for at in self.pieces],
        }

    @classmethod
    def from_view(cls, view: dict[str, Any]) -> Self:
        board, since = chess.Board(view["since"]["fen"]), tuple(view["since"]["moves"])
        earlier = []
        for name in since:
            earlier.append(Position.of(board))
            board.push(parse(name))
        pieces = bytes(TAKEN if at is None else chess.parse_square(at) for at in view["pieces"])
        counts = board.halfmove_clock, board.ply()
        return cls(Position.of(board), *counts, pieces, view["last"], tuple(earlier), since)


@cache
def parse(name: str) -> chess.Move:
    return chess.Move.from_uci(name)


def _followed(pieces: bytes, board: chess.Board, move: chess.Move) -> bytes:
    """The square of each piece after a move that is about to be played."""
    origin, target = move.from_square, move.to_square
    changes = {target: TAKEN, origin: target}
    if board.is_en_passant(move):
        changes[chess.square(chess.square_file(target), chess.square_rank(origin))] = TAKEN
    elif board.is_castling(move):
        changes[origin + 3 if target > origin else origin - 4] = (origin + target) // 2
    return pieces.translate(bytes.maketrans(bytes(changes), bytes(changes.values())))
