"""Positions in Forsyth-Edwards Notation, with a reason in words for each that is refused."""

import re

import chess

from plyground import BadInput
from plyground_plugins.games.chess.state import COLOURS, SIDES

#: The fields after the pieces: a pattern, what it must be, and its value if it is left out.
_FIELDS = (
    ("[wb]", "the side to move is w or b", ""),
    ("-|(?=.)K?Q?k?q?", "castling rights are - or some of KQkq, in that order", "-"),
    ("-|[a-h][36]", "the en passant square is - or one like e3", "-"),
    ("[0-9]{1,5}", "the count of quiet plies is a whole number", "0"),
    ("[0-9]{1,5}", "the move number is a whole number", "1"),
)
_AT_THE_START = {chess.KNIGHT: 2, chess.BISHOP: 2, chess.ROOK: 2, chess.QUEEN: 1}


def read(text: str) -> chess.Board:
    """Any board that the text describes. The operations that end a line of EPD are ignored."""
    placement, *fields = text.partition(";")[0].split() or [""]
    _check_placement(placement)
    if len(fields) > 4 and re.fullmatch("[a-z][a-z0-9]+", fields[3]):
        del fields[3:]
    if len(fields) > len(_FIELDS):
        raise BadInput(f"a FEN has at most six fields, not {len(fields) + 1}")
    fields += [default for _, _, default in _FIELDS[len(fields) :]]
    for field, (pattern, rule, _) in zip(fields, _FIELDS, strict=True):
        if not re.fullmatch(pattern, field):
            raise BadInput(f"{rule}, not {field[:20]!r}" if field else f"{rule}, and is missing")
    return chess.Board(" ".join([placement, *fields]))


def mended(board: chess.Board) -> chess.Board:
    """Without an en passant square that no pawn has passed, as set-up dialogs often leave."""
    if board.status() & chess.STATUS_INVALID_EP_SQUARE:
        board.ep_square = None
    return board


def check(board: chess.Board) -> None:
    """Refuse a position that plainly cannot arise in a game. Engines may crash on one."""
    for side, colour in zip(SIDES, COLOURS, strict=True):
        _check_army(board, side, colour)
    if stray := board.pawns & chess.BB_BACKRANKS:
        raise BadInput(f"a pawn cannot stand on {chess.square_name(chess.lsb(stray))}")
    if lost := board.castling_rights & ~board.clean_castling_rights():
        rook = chess.lsb(lost)
        side, king = ("White", "e1") if rook < 8 else ("Black", "e8")
        needs = f"its king on {king} and a rook on {chess.square_name(rook)}"
        raise BadInput(f"{side} has a right to castle, which needs {needs}")
    status, mover = board.status(), COLOURS.index(board.turn)
    if status & chess.STATUS_INVALID_EP_SQUARE:
        raise BadInput(f"no pawn of {SIDES[1 - mover]} can just have passed the en passant square")
    if status & chess.STATUS_OPPOSITE_CHECK:
        raise BadInput(f"{SIDES[1 - mover]} is in check, but {SIDES[mover]} is to move")
    if status & chess.STATUS_IMPOSSIBLE_CHECK or len(board.checkers()) > 2:
        raise BadInput(f"no move can have put {SIDES[mover]} in check like this")


def _check_placement(placement: str) -> None:
    ranks = placement.split("/")
    if len(ranks) != 8:
        example = chess.STARTING_FEN
        raise BadInput(f"a FEN begins with eight ranks that have / between them, as in {example}")
    for number, rank in zip(range(8, 0, -1), ranks, strict=True):
        if stray := re.search("[^1-8pnbrqkPNBRQK]|[1-8]{2}", rank):
            raise BadInput(f"{stray[0]!r} on rank {number} is no piece or count of empty squares")
        if (width := sum(int(mark) if mark.isdigit() else 1 for mark in rank)) != 8:
            raise BadInput(f"rank {number} has {width} squares, not 8")


def _check_army(board: chess.Board, side: str, colour: chess.Color) -> None:
    def count(kind: chess.PieceType, squares: int = chess.BB_ALL) -> int:
        return (board.pieces_mask(kind, colour) & squares).bit_count()

    if (kings := count(chess.KING)) != 1:
        raise BadInput(f"{side} must have one king, not {kings}")
    if (pawns := count(chess.PAWN)) > 8:
        raise BadInput(f"{side} has {pawns} pawns")
    promoted = sum(max(0, count(kind) - usual) for kind, usual in _AT_THE_START.items())
    if pawns + promoted > 8:
        raise BadInput(f"{side} has more pieces than its missing pawns can have become")
