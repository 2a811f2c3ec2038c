"""The hand-written evaluations of `checkers.evaluations`, natively and in hundredths of a man."""

from typing import Any

from plyground.kernel import EVALUATE, UNIT, entry, native, popcount
from plyground_plugins.games.checkers.board import BOARD, FAR_ROW
from plyground_plugins.games.checkers.evaluations import CENTRE, FAR_HALF
from plyground_plugins.games.checkers.kernel.rules import unpack


@native(inline=True)
def lead(own: int, rival: int, kings: int, crown: int) -> Any:
    """The lead in pieces, when a king is worth `crown` more than a man."""
    crowns = popcount(own & kings) - popcount(rival & kings)
    return UNIT * (popcount(own) - popcount(rival)) + crown * crowns


@native(inline=True)
def distance(hunters: int, prey: int) -> int:
    """The steps from each hunter to its nearest prey, added up."""
    steps = 0
    while prey and (hunters := hunters & ~prey):
        steps += popcount(hunters)
        prey |= (prey << 4 | prey << 5 | prey >> 4 | prey >> 5) & BOARD
    return steps


@native(inline=True)
def _placement(seat: int, own: int, rival: int, kings: int) -> Any:
    men = own & ~kings
    guards = men & FAR_ROW[1 - seat] if rival & ~kings else 0
    return 10 * popcount(guards) + 5 * (popcount(men & FAR_HALF[seat]) + popcount(own & CENTRE))


@entry(EVALUATE)
def material(state: Any, weights: Any) -> Any:
    own, rival, kings, _ = unpack(state)
    return lead(own, rival, kings, UNIT // 2)


@entry(EVALUATE)
def material2(state: Any, weights: Any) -> Any:
    own, rival, kings, _ = unpack(state)
    return lead(own, rival, kings, UNIT)


@native(inline=True)
def judge(own: int, rival: int, kings: int, turn: int) -> int:
    ahead = lead(own, rival, kings, UNIT // 2)
    score = ahead * (72 - popcount(own | rival)) / 48
    score += _placement(turn, own, rival, kings) - _placement(1 - turn, rival, own, kings)
    if ahead > 0 and own & kings:
        score -= 3 * distance(own & kings, rival) / popcount(own & kings)
    elif ahead < 0 and rival & kings:
        score += 3 * distance(rival & kings, own) / popcount(rival & kings)
    return int(score + (0.5 if score > 0 else -0.5))


@entry(EVALUATE)
def positional(state: Any, weights: Any) -> Any:
    return judge(*unpack(state))
