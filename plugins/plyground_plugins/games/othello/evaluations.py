"""Estimates of who is ahead. An ordinary disc is worth 1."""

from plyground_plugins.games.othello.board import BIT, State


def _mask(squares: str) -> int:
    return sum(BIT[square] for square in squares.split())


_CORNERS = _mask("a1 h1 a8 h8")
_EDGES = sum(bit for name, bit in BIT.items() if (name[0] in "ah") != (name[1] in "18"))
#: Each corner, with its two neighbours on the edge and its one on the diagonal.
_APPROACHES = (
    (BIT["a1"], _mask("b1 a2"), BIT["b2"]),
    (BIT["h1"], _mask("g1 h2"), BIT["g2"]),
    (BIT["a8"], _mask("b8 a7"), BIT["b7"]),
    (BIT["h8"], _mask("g8 h7"), BIT["g7"]),
)


def discs(state: State, seat: int) -> float:
    """The lead in discs."""
    return state.discs(seat).bit_count() - state.discs(1 - seat).bit_count()


def weighted(state: State, seat: int) -> float:
    """The lead in discs, where a corner counts 30 and an edge 4.

    A disc beside an empty corner tends to give it away: it counts -6 on the edge and -12 on the
    diagonal.
    """
    own, rival = state.discs(seat), state.discs(1 - seat)
    beside = diagonal = 0
    for corner, on_edge, on_diagonal in _APPROACHES:
        if not corner & (own | rival):
            beside, diagonal = beside | on_edge, diagonal | on_diagonal
    inner = ~(_CORNERS | _EDGES | diagonal)
    weights = (_CORNERS, 30), (_EDGES ^ beside, 4), (inner, 1), (beside, -6), (diagonal, -12)
    return sum(
        weight * ((own & squares).bit_count() - (rival & squares).bit_count())
        for squares, weight in weights
    )
