"""Lays out a level from its number, so that it can always be finished.

A level is a row of pieces with a rest between each two: flat ground that no enemy reaches. A runner
can stop there and wait for any moment of the enemies' cycle. So it is enough that each piece can be
crossed from rest to rest at one such moment, in the time that its columns add to the clock.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from plyground_plugins.games.runner.level import AIR, COIN, FLAG, GROUND, ROWS, Level, build
from plyground_plugins.games.runner.pieces import PIECES, Piece

#: In columns: a rest, and the flat ground at each end.
REST, _RUN_UP, _RUN_OUT = 3, 7, 6
START_COLUMN = 2
#: Heights of the ground at a rest. It is lowest at the start.
LOWEST, HIGHEST = 2, 5
#: All levels of one length have equally many coins, so that their scores can be compared.
COLUMNS_A_COIN = 4


@lru_cache(maxsize=64)
def seeded_level(number: int, difficulty: str, length: int) -> Level:
    # Of a generator's methods, Python promises only of `random` that it stays the same.
    draw = Random(f"{difficulty} {number}").random
    height, last = LOWEST, None
    columns = [GROUND * height] * _RUN_UP
    hoards: list[tuple[float, range]] = []
    while fitting := [
        piece
        for piece in PIECES[difficulty]
        if len(columns) + len(piece.columns) + _RUN_OUT <= length
        and LOWEST <= height - piece.entry + piece.exit <= HIGHEST
        and piece != last
    ]:
        last = fitting[int(draw() * len(fitting))]
        hoards.append((draw(), range(len(columns), len(columns) + len(last.columns))))
        columns += raised(last, height)
        height += last.exit - last.entry
        columns += [GROUND * height] * REST
    columns += [GROUND * height] * (length - len(columns))
    columns[-3] += FLAG
    _share_coins(columns, [span for _, span in sorted(hoards, key=lambda hoard: hoard[0])])
    return build(number, rows_of(columns))


def raised(piece: Piece, height: int) -> list[str]:
    """A piece's columns, where it is entered on ground of some height."""
    return [(column[:1] or AIR) * (height - piece.entry) + column for column in piece.columns]


def rows_of(columns: Sequence[str]) -> list[str]:
    upright = zip(*(column.ljust(ROWS, AIR) for column in columns), strict=True)
    return ["".join(row) for row in upright][::-1]


def _share_coins(columns: list[str], hoards: Sequence[range]) -> None:
    """The first pieces keep their coins until there are enough. Any lack is made up on the flat."""
    due = len(columns) // COLUMNS_A_COIN
    for span in hoards:
        for at in span:
            if due < columns[at].count(COIN):
                columns[at] = columns[at].replace(COIN, AIR)
            due -= columns[at].count(COIN)
    built_on = {at for span in hoards for at in span}
    flat = [at for at in range(START_COLUMN + 2, len(columns) - 3) if at not in built_on]
    for coin in range(due):
        columns[flat[coin * len(flat) // due]] += COIN
