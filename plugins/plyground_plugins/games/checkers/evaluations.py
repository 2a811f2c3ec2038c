"""Estimates of who is ahead. A man is worth 1."""

from plyground_plugins.games.checkers.board import BIT, BLACK, FAR_ROW, WHITE, mask, place, squares
from plyground_plugins.games.checkers.state import State

CENTRE = mask((10, 11, 14, 15, 18, 19, 22, 23))
FAR_HALF = (mask(range(17, 33)), mask(range(1, 17)))
_PLACE = {square: place(square) for square in BIT}


def material(state: State, seat: int, king: float = 1.5) -> float:
    """The lead in pieces."""
    black, white, kings = state.position.black, state.position.white, state.position.kings
    crowns = (black & kings).bit_count() - (white & kings).bit_count()
    lead = black.bit_count() - white.bit_count() + (king - 1) * crowns
    return lead if seat == BLACK else -lead


def material2(state: State, seat: int) -> float:
    """The lead in pieces, with a king worth two men."""
    return material(state, seat, king=2)


def positional(state: State, seat: int) -> float:
    """Material and placement. The side that leads also wants to trade pieces and to close in."""
    black, white, kings = state.position.black, state.position.white, state.position.kings
    lead = material(state, BLACK)
    score = lead * (1 + (24 - (black | white).bit_count()) / 48)
    score += _placement(BLACK, black, white, kings) - _placement(WHITE, white, black, kings)
    if lead > 0:
        score -= 0.03 * _distance(black & kings, white)
    elif lead < 0:
        score += 0.03 * _distance(white & kings, black)
    return score if seat == BLACK else -score


def _placement(seat: int, own: int, rival: int, kings: int) -> float:
    men = own & ~kings
    # The home row is worth guarding only while the rival has a man to crown.
    guards = men & FAR_ROW[1 - seat] if rival & ~kings else 0
    advanced = men & FAR_HALF[seat]
    return 0.1 * guards.bit_count() + 0.05 * (advanced.bit_count() + (own & CENTRE).bit_count())


def _distance(hunters: int, prey: int) -> float:
    """How many steps the hunters are from their nearest prey, on average."""
    if not (hunters and prey):
        return 0.0
    targets = [_PLACE[square] for square in squares(prey)]
    steps = [
        min(max(abs(x - column), abs(y - row)) for x, y in targets)
        for column, row in map(_PLACE.__getitem__, squares(hunters))
    ]
    return sum(steps) / len(steps)
