"""How good a position looks, in pawns: material, where it stands, and what can be won at once."""

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from plyground_plugins.games.chess.state import COLOURS, State

#: In hundredths of a pawn. The king's worth only keeps it from taking a guarded piece.
WORTH = {PAWN: 100, KNIGHT: 315, BISHOP: 330, ROOK: 505, QUEEN: 950, KING: 10_000}
#: What the officers of both sides are worth at the start.
_OFFICERS = 4 * (WORTH[KNIGHT] + WORTH[BISHOP] + WORTH[ROOK]) + 2 * WORTH[QUEEN]


def _table(files: list[int], ranks: list[int], **squares: int) -> list[int]:
    """A bonus for each square, as White sees it: its file's, its rank's, and any of its own."""
    return [
        files[square % 8] + ranks[square // 8] + squares.get(name, 0)
        for square, name in enumerate(chess.SQUARE_NAMES)
    ]


_CENTRE = [-22, -6, 6, 14, 14, 6, -6, -22]
_MILDLY = [bonus // 3 for bonus in _CENTRE]
_MIDDLE = {
    PAWN: _table(
        [-4, 0, 0, 6, 6, 0, 0, -4], [0, 0, 0, 2, 8, 24, 60, 0],
        d2=-16, e2=-16, c4=8, d4=20, e4=20, d5=16, e5=16, f3=-14, g4=-14, h4=-6, b4=-6,
    ),
    KNIGHT: _table(_CENTRE, [-22, -6, 6, 10, 14, 12, -4, -24]),
    BISHOP: _table(_MILDLY, [-16, 2, 6, 8, 6, 4, -2, -10], b2=8, g2=8),
    ROOK: _table([-3, -2, 2, 8, 8, 4, -2, -3], [0, -6, -6, -4, 0, 4, 20, 8]),
    QUEEN: _table(_MILDLY, [2, 2, 0, -2, -4, -4, 0, -4]),
    KING: _table([14, 26, 18, -10, -4, -10, 30, 14], [0, -22, -50, -70, -80, -80, -80, -80]),
}  # fmt: skip
_ENDING = {
    **dict.fromkeys((BISHOP, ROOK, QUEEN), _table(_MILDLY, _MILDLY)),
    **dict.fromkeys((KNIGHT, KING), _table(_CENTRE, _CENTRE)),
    PAWN: _table([0] * 8, [0, 0, 6, 16, 34, 66, 120, 0]),
}


def material(state: State, seat: int) -> float:
    board, own = state.board(), COLOURS[seat]
    return (_army(board, own) - _army(board, not own)) / 100


def positional(state: State, seat: int) -> float:
    board, own = state.board(), COLOURS[seat]
    lead = _army(board, own) - _army(board, not own)
    officers = sum(
        WORTH[kind] * (board.pieces_mask(kind, own) | board.pieces_mask(kind, not own)).bit_count()
        for kind in (KNIGHT, BISHOP, ROOK, QUEEN)
    )
    phase = min(1.0, officers / _OFFICERS)
    score = lead + _placing(board, own, phase) - _placing(board, not own, phase)
    score += _best_capture(board) * (1 if board.turn == own else -1)
    if abs(lead) > WORTH[BISHOP]:  # no mate comes without the king's help
        apart = chess.square_manhattan_distance(chess.lsb(board.kings), chess.msb(board.kings))
        score += (1 - phase) * 8 * (14 - apart) * (1 if lead > 0 else -1)
    return round(score) / 100


def _army(board: chess.Board, colour: chess.Color) -> int:
    return sum(worth * board.pieces_mask(kind, colour).bit_count() for kind, worth in WORTH.items())


def _placing(board: chess.Board, colour: chess.Color, phase: float) -> float:
    """The two sets of tables, blended by how much is left on the board."""
    middle, ending, mirror = 0, 0, 0 if colour == chess.WHITE else 56
    for kind in WORTH:
        for square in chess.scan_forward(board.pieces_mask(kind, colour)):
            middle += _MIDDLE[kind][square ^ mirror]
            ending += _ENDING[kind][square ^ mirror]
    return phase * middle + (1 - phase) * ending


def _best_capture(board: chess.Board) -> int:
    """The most that the mover wins by an exchange on one square. Pins are overlooked.

    The general searches stop at a fixed depth, and without this would take any guarded piece there.
    """
    targets = board.checkers_mask()
    if not targets:
        for square in chess.scan_forward(board.occupied_co[board.turn]):
            targets |= board.attacks_mask(square)
    gains = (
        _exchange(board, square, WORTH[board.piece_type_at(square) or PAWN], board.turn)
        for square in chess.scan_forward(targets & board.occupied_co[not board.turn] & ~board.kings)
    )
    return max(gains, default=0)


def _exchange(
    board: chess.Board, square: chess.Square, prize: int, colour: chess.Color, gone: int = 0
) -> int:
    """What a side gains by taking with its cheapest piece, or 0 if it had better not."""
    if attackers := board.attackers_mask(colour, square, board.occupied & ~gone) & ~gone:
        for kind, worth in WORTH.items():
            if able := attackers & board.pieces_mask(kind, colour):
                taker = able & -able
                return max(0, prize - _exchange(board, square, worth, not colour, gone | taker))
    return 0
