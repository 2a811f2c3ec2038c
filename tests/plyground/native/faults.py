"""Functions that are wrong, to swap into a sound kernel."""

from plyground import kernel as k


@k.entry(k.MOVES)
def only_one(state, out):
    out[0] = 1
    return 1 if state[0] else 0


@k.entry(k.MOVES)
def always_two(state, out):
    out[0], out[1] = 1, 2
    return 2 if state[0] else 0


@k.entry(k.PLAY)
def lazy_play(state, move, child):
    child[0] = state[0] - move


@k.entry(k.SIDE)
def zero(state):
    return 0


@k.entry(k.OUTCOME)
def one(state):
    return 1


@k.entry(k.HASH)
def only_side(state):
    return state[1]


@k.entry(k.HASH)
def constant(state):
    return 1


@k.entry(k.QUIET)
def seven(state, move):
    return 7


@k.entry(k.POLICY)
def endless(state, random):
    return 1
