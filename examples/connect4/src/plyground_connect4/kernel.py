"""The rules once more, on bitboards, for `engine`, `mcts` and `perft`.

Each column has seven bits, from the bottom up. The seventh stays empty, so no line wraps round.
A move is the bit of the cell that it fills, by number.
"""

from numpy import int64, uint64

from plyground import kernel as k
from plyground_connect4.game import discs

#: The words of a state: the discs of the side to move, and the other side's.
MINE, THEIRS = 0, 1

BOTTOM = sum(1 << 7 * column for column in range(7))
BOARD = BOTTOM * 0b111111
ODD_ROWS = BOTTOM * 0b010101
CENTRE = 0b111111 << 21
MIDDLE = CENTRE >> 7 | CENTRE | CENTRE << 7
#: How far apart neighbours are: upright, across, and on the two slants.
STEPS = 1, 7, 6, 8


@k.native(inline=True)
def has_four(side):
    fours = 0
    for step in STEPS:
        pairs = side & side >> step
        fours |= pairs & pairs >> 2 * step
    return fours != 0


@k.native(inline=True)
def threats(side, filled):
    """The empty cells in which a disc would give a side four."""
    cells = side << 1 & side << 2 & side << 3
    for step in 7, 6, 8:
        before, after = side << step, side >> step
        cells |= before & side << 2 * step & (side << 3 * step | after)
        cells |= after & side >> 2 * step & (side >> 3 * step | before)
    return cells & BOARD & ~filled


@k.native(inline=True)
def sides(state):
    """As signed numbers, which mix safely with the constants."""
    return int64(state[MINE]), int64(state[THEIRS])


@k.native(inline=True)
def count(cells):
    return int64(k.popcount(uint64(cells)))


@k.entry(k.MOVES)
def moves(state, out):
    mine, theirs = sides(state)
    if has_four(theirs):
        return 0
    free, written = (mine | theirs) + BOTTOM & BOARD, 0
    for column in 3, 2, 4, 1, 5, 0, 6:
        cell = free & 0b111111 << 7 * column
        if cell:
            out[written] = k.trailing_zeros(uint64(cell))
            written += 1
    return written


@k.entry(k.PLAY)
def play(state, move, child):
    child[MINE], child[THEIRS] = state[THEIRS], state[MINE] | uint64(1) << move


@k.entry(k.SIDE)
def side(state):
    return count(state[MINE] | state[THEIRS]) & 1


@k.entry(k.OUTCOME)
def outcome(state):
    return -1 if has_four(int64(state[THEIRS])) else 0


@k.entry(k.HASH)
def key(state):
    # The sum differs for every position. The rest spreads it over all the bits.
    mixed = (state[MINE] + (state[MINE] | state[THEIRS])) * uint64(0x9E3779B97F4A7C15)
    return mixed ^ mixed >> uint64(32)


@k.entry(k.PROBE)
def probe(state, tables):
    """Sees a win in one, and a threat that cannot be stopped, without a search."""
    mine, theirs = sides(state)
    filled = mine | theirs
    free = filled + BOTTOM & BOARD
    if has_four(theirs) or not free:
        return k.UNKNOWN
    if threats(mine, filled) & free:
        return 1
    against = threats(theirs, filled)
    forced = against & free
    if forced & forced - 1 or not (forced or free) & ~(against >> 1):
        return -3
    return k.UNKNOWN


@k.entry(k.EVALUATE)
def evaluate(state, weights):
    """Threats, above all on the rows that their owner gets when the board fills, and the centre."""
    mine, theirs = sides(state)
    filled = mine | theirs
    ours, against, free = threats(mine, filled), threats(theirs, filled), filled + BOTTOM
    if ours & free:
        return 50 * k.UNIT
    rows = ~ODD_ROWS if count(filled) & 1 else ODD_ROWS
    return (
        40 * (count(ours) - count(against))
        + 60 * (count(ours & rows) - count(against & ~rows))
        + 10 * (count(mine & CENTRE) - count(theirs & CENTRE))
        + 10 * (count(mine & MIDDLE) - count(theirs & MIDDLE))
    )


def encode(board):
    words = [0, 0]
    for (column, row), seat in discs(board.played).items():
        words[MINE if seat == len(board.played) % 2 else THEIRS] |= 1 << 7 * column + row
    return words


KERNEL = k.Kernel(
    words=2,
    most_moves=7,
    moves=moves,
    play=play,
    side=side,
    outcome=outcome,
    hash=key,
    encode=encode,
    spell=lambda state, move: str(move // 7 + 1),
    evaluations={"threats": lambda: k.Evaluation(evaluate)},
    probe=probe,
)
