"""Which legal move a written one means. `-` and `x` count alike, as people mix them up."""

import re
from functools import lru_cache

from plyground import BadInput
from plyground_plugins.games.checkers import board
from plyground_plugins.games.checkers.board import BIT, BLACK, Position

NUMERIC = r"[0-9]{1,2}+(?:\s*+[-xX:×\u2013\u2014]\s*+[0-9]{1,2}+){1,20}+"
_NUMERIC = re.compile(NUMERIC)
#: Each step that the board allows, with the seat whose men can make it.
_STEPS: dict[tuple[int, ...], tuple[str, int]] = {
    (origin, target): (f"{origin}-{target}", int(target < origin))
    for origin in BIT
    for target in BIT
    if {abs(a - b) for a, b in zip(board.place(origin), board.place(target), strict=True)} == {1}
}


@lru_cache(maxsize=4096)
def squares(written: str) -> tuple[int, ...]:
    """The numbers in a move, or none if it is not one."""
    return tuple(map(int, re.findall("[0-9]+", written))) if _NUMERIC.fullmatch(written) else ()


def meant(position: Position, written: str) -> str:
    """The move in full. A jump may leave out any squares on its way, if only one fits the rest."""
    named = squares(written)
    if not named:
        raise BadInput("is not a move like 11-15 or 15x24")
    own = position.black if position.turn == BLACK else position.white
    jumpers, _ = board.mobile(position)
    if not jumpers and (step := _STEPS.get(named)):
        move, seat = step
        origin, target = BIT[named[0]], BIT[named[1]]
        movable = own if seat == position.turn else own & position.kings
        if origin & movable and not target & (position.black | position.white):
            return move
    legal = board.moves(position)
    if written in legal:
        return written
    fitting = [move for move in legal if _fits(named, board.path(move).squares)]
    if len(fitting) > 1:
        if (whole := "x".join(map(str, named))) in fitting:
            return whole
        # A king may go round a ring either way, to the same effect.
        if len({board.path(move).captured for move in fitting}) > 1:
            raise BadInput(f"is ambiguous: it could be {' or '.join(fitting[:4])}")
    if fitting:
        return fitting[0]
    if not legal:
        raise BadInput("comes after the end of the game")
    if not BIT.get(named[0], 0) & own:
        raise BadInput(f"is illegal: {board.SIDES[position.turn]} has no piece on {named[0]}")
    if jumpers:
        raise BadInput(f"is illegal: it must be the whole of a jump, {' or '.join(legal[:4])}")
    raise BadInput(f"is illegal: the piece on {named[0]} cannot go to {named[-1]}")


def _fits(named: tuple[int, ...], path: tuple[int, ...]) -> bool:
    between = iter(path[1:-1])
    return (named[0], named[-1]) == (path[0], path[-1]) and all(n in between for n in named[1:-1])
