"""First impressions of each move, as playouts that it is imagined to have won or lost."""

from typing import Any

from plyground.kernel import PRIORS, entry, native
from plyground_plugins.games.go.kernel.chains import chains_beside, load, sides
from plyground_plugins.games.go.kernel.layout import (
    BLACK,
    EMPTY,
    PASS,
    WHITE,
    at,
    new_board,
    new_numbers,
    on_board,
)
from plyground_plugins.games.go.kernel.playouts import sensible
from plyground_plugins.games.go.kernel.rules import lead, survey_state
from plyground_plugins.games.go.kernel.shapes import EYE, GOOD_SHAPE
from plyground_plugins.games.go.kernel.tactics import (
    MANY,
    is_laddered,
    room,
    traits,
    vital_point,
)

#: Every move starts with this many wins, and as many losses.
_EVEN = 5
_SLIGHT, _FAIR, _STRONG, _SURE = 5, 10, 20, 100


@on_board(2, inline=True)
def _judge_fight(b: Any, point: int, liberties: int) -> Any:
    """Captures, escapes and ataris, in which the move leaves its chain so many liberties."""
    wins = losses = 0
    for head in chains_beside(b, point):
        chain = at(b, head)
        weight = _STRONG + _FAIR if chain.stones > 1 else _FAIR + _SLIGHT
        if chain.liberties == 1 and chain.colour != b.mover:
            wins += weight
        elif chain.liberties == 1:
            if liberties < MANY and is_laddered(b, head, point):
                losses += _STRONG
            else:
                wins += weight
        elif chain.liberties == 2 and liberties > 1:
            if chain.colour != b.mover:
                wins += _STRONG if is_laddered(b, head, point) else _SLIGHT
            elif liberties == MANY:
                wins += _SLIGHT
    if not wins and traits(b, point) & EYE * b.mover:
        losses += _SURE
    elif not wins and liberties == 1:
        losses += _FAIR if sensible(b, point) == point else _STRONG
    return wins, losses


@on_board(1, inline=True)
def _is_lonely(b: Any, point: int) -> bool:
    """Whether no stone is within two steps."""
    for side in sides(b, point):
        if at(b, side).colour == EMPTY:
            for near in sides(b, side):
                if at(b, near).colour == BLACK or at(b, near).colour == WHITE:
                    return False
        elif at(b, side).chain:
            return False
    return True


@on_board(1, inline=True)
def _judge_place(b: Any, point: int) -> Any:
    """Shape, height and nearness to the last move."""
    wins = losses = 0
    row, column = divmod(point, b.stride)
    line = min(row, column, b.stride - row, b.stride - column)
    if traits(b, point) & GOOD_SHAPE:
        wins += _FAIR
    elif _is_lonely(b, point):
        losses += _STRONG if line == 1 else _FAIR if line == 2 else 0
        wins += _FAIR if line == 3 or line == 4 or (line == 5 and b.stride <= 10) else 0
    elif line == 1:
        losses += _SLIGHT
    if vital_point(b, point) == point:
        wins += _STRONG
    if b.last != PASS:
        down, across = abs(row - b.last // b.stride), abs(column - b.last % b.stride)
        steps = 1 if at(b, b.last).chain in chains_beside(b, point) else down + across
        # The larger the board, the more there is to gain by looking near the last move first.
        wins += (4 - steps) * b.stride // 3 if steps < 4 else 0
    return wins, losses


@native(inline=True)
def _write(out: Any, index: int, move: int, wins: int, losses: int) -> None:
    out[3 * index], out[3 * index + 1] = move, 2 * _EVEN + wins + losses
    out[3 * index + 2] = _EVEN + wins


@entry(PRIORS)
def priors(state: Any, out: Any) -> int:
    b, owners, count = new_board(), new_numbers(), 0
    load(b, state)
    if b.passes == 2:
        return 0
    for point in range(b.points):
        liberties = room(b, point, b.mover) if at(b, point).colour == EMPTY else 0
        if liberties:
            wins, losses = _judge_fight(b, point, liberties)
            more_wins, more_losses = (0, 0) if losses else _judge_place(b, point)
            _write(out, count, point, wins + more_wins, losses + more_losses)
            count += 1
    wins, losses = 0, _STRONG
    if b.passes:
        survey_state(state, owners)
        ahead = lead(owners, b.points, b.komi, b.mover) > 0
        wins, losses = _SURE * ahead, _SURE * (not ahead)
    _write(out, count, PASS, wins, losses)
    return count + 1
