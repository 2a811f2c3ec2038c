"""Go for native search. The same compiled code serves every size of board."""

import math

import numpy as np

from plyground.kernel import Kernel, Rave, Words
from plyground_plugins.games.go.board import PASS, Board
from plyground_plugins.games.go.kernel import ending, layout, playouts, priors, rules
from plyground_plugins.games.go.state import State, repetitions, unpack

_COLOURS = bytes.maketrans(
    b".XO#", bytes([layout.EMPTY, layout.BLACK, layout.WHITE, layout.BORDER])
)


def kernel_for(board: Board, komi: float) -> Kernel:
    first, points = board.stride + 1, (board.size + 2) * board.stride + 1
    codes = {PASS: layout.PASS} | {name: first + at for name, at in board.index.items()}
    names = {code: name for name, code in codes.items()}
    length = math.ceil(points / 8)

    def encode(state: State) -> list[int]:
        *_, previous, last = PASS, PASS, *unpack(board, state.played[-4:])
        ko, *_ = *board.named(repetitions(board, state, superko=False)), PASS
        head = board.stride, points, layout.BLACK + state.turn, state.passes
        tail = codes[ko], codes[last], codes[previous], round(2 * komi)
        letters = ("#" * first + "#".join(board.rows(*state.stones))).ljust(8 * length, "#")
        packed = np.array(head + tail, layout.SITUATION).tobytes()
        packed += letters.encode().translate(_COLOURS)
        words: list[int] = np.frombuffer(packed, np.uint64).tolist()
        return words

    def stones(state: Words) -> bytes:
        return state[layout.HEAD_WORDS :].tobytes()

    return Kernel(
        words=layout.HEAD_WORDS + length,
        most_moves=len(codes),
        moves=rules.moves,
        play=rules.play,
        side=rules.side,
        outcome=rules.outcome,
        hash=rules.key,
        encode=encode,
        spell=lambda _, move: names[move],
        evaluations={},
        unrepeatable=stones,
        rave=Rave(
            playout=playouts.playout,
            longest=playouts.MOVES_A_POINT * points,
            priors=priors.priors,
            passing=layout.PASS,
            unsettled=ending.unsettled,
        ),
    )
