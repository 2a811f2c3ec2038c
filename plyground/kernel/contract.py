"""What a game supplies for native search. It suits two seats, with no chance and no secrets.

A state is an array of `uint64` words and a move is one `uint64`, both in the kernel's own code.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Final, NamedTuple

import numpy as np
from numba import types
from numpy.typing import NDArray

from plyground.kernel.alarm import Alarm

Words = NDArray[np.uint64]

_WORDS = types.CPointer(types.uint64)

#: moves(state, out): write the legal moves, likeliest first, and return how many; 0 ends the game.
#: A move's low 12 bits should tell it from others (say, from and to): search learns by them.
MOVES: Final = types.int64(_WORDS, _WORDS)
#: play(state, move, child): write the state after a move.
PLAY: Final = types.void(_WORDS, types.uint64, _WORDS)
#: side(state): the seat to move, also in a finished state. Seats need not alternate.
SIDE: Final = types.int64(_WORDS)
#: outcome(state): how a state without moves ended for `side`: above 0 won, below 0 lost. The
#: size, at most 1,000, is the margin in a game that counts one.
OUTCOME: Final = types.int64(_WORDS)
#: hash(state): well mixed, and equal for positions that count as repetitions.
HASH: Final = types.uint64(_WORDS)
#: evaluate(state, weights): for `side`, in hundredths of the game's unit, within ±1,000,000.
EVALUATE: Final = types.int64(_WORDS, types.voidptr)
#: quiet(state, move): 0 for a move, such as a capture, that search must follow past its horizon.
QUIET: Final = types.int64(_WORDS, types.uint64)
#: idle(state): the plies since the last move that can never be undone.
IDLE: Final = types.int64(_WORDS)
#: probe(state, tables): `UNKNOWN`; 0 for a draw; N if `side` wins in N plies; -1 - N if it loses.
PROBE: Final = types.int64(_WORDS, types.voidptr)
#: policy(state, random): a legal move for a playout, given 64 random bits; `UNKNOWN` if over.
POLICY: Final = types.uint64(_WORDS, types.uint64)
#: playout(state, random, out): play on with the seats in turn, write the moves and then `UNKNOWN`,
#: and return the outcome for the `side` of `state`.
PLAYOUT: Final = types.int64(_WORDS, types.uint64, _WORDS)
#: priors(state, out): as `moves`, but with two more words after each move: how many playouts to
#: imagine for it, at least one, and how many of those it won.
PRIORS: Final = types.int64(_WORDS, _WORDS)
#: unsettled(state, random, out): write the moves that still settle something; return how many.
UNSETTLED: Final = types.int64(_WORDS, types.uint64, _WORDS)

#: `evaluate` gives this much for one man, one disc or whatever the game counts in.
UNIT: Final = 100
#: No move may have this code.
UNKNOWN: Final = 2**63 - 1


@dataclass(frozen=True, eq=False)
class Evaluation:
    """An `EVALUATE` function with its weights, and how far search may trust it."""

    function: Any
    weights: NDArray[Any] = field(default_factory=lambda: np.zeros(1))
    _: KW_ONLY
    #: ProbCut: a shallow search that is this far outside the window ends a deep one. 0 is never.
    probcut: int = 0
    #: Whether late quiet moves are first searched less deeply.
    reductions: bool = True
    #: From this depth up, moves are tried in the order of their evaluation.
    sort_depth: int = 4


@dataclass(frozen=True, eq=False, kw_only=True)
class Rave:
    """What `mcts` needs to learn from every move of a playout, in a game that passing ends.

    That suits a game in which a move is worth much the same whenever it is made. Every move's code
    must be below 4,096.
    """

    playout: Any
    #: A playout is cut off after this many moves.
    longest: int
    priors: Any
    #: The code of a pass. It is played only once `unsettled` gives no move.
    passing: int
    unsettled: Any


class Solution(NamedTuple):
    """A position played out perfectly."""

    #: As `outcome` gives it, for the side to move.
    outcome: int
    #: The best move, and as much of what follows as is known.
    line: Sequence[int]
    depth: int


@dataclass(frozen=True, eq=False, kw_only=True)
class Kernel:
    """Each native function is compiled by `entry` with the signature of the same name."""

    words: int
    most_moves: int
    moves: Any
    play: Any
    side: Any
    outcome: Any
    hash: Any
    #: A game's state as words.
    encode: Callable[[Any], Sequence[int]]
    #: A legal move of an encoded state, in the game's notation.
    spell: Callable[[Words, int], str]
    #: By name, the default first. Each is loaded when it is asked for. `engine` needs one.
    evaluations: Mapping[str, Callable[[], Evaluation]]
    #: Whether `outcome` is a margin that is worth raising, rather than only a win or a loss.
    margins: bool = False
    quiet: Any = None
    policy: Any = None
    rave: Rave | None = None
    #: In Python, for a game that bans repeating: what may not come again, of an encoded state.
    #: `moves` may include a move that breaks the ban.
    unrepeatable: Callable[[Words], Hashable] | None = None

    #: Supply `idle` if repeating a position, or `idle_limit` idle plies, draws the game.
    idle: Any = None
    idle_limit: int = 0
    #: The encoded positions that came before a game's state and might come again, oldest first.
    earlier: Callable[[Any], Sequence[Sequence[int]]] = lambda state: ()

    #: Endgame tables: `tables` loads, or builds, what `probe` reads.
    probe: Any = None
    tables: Callable[[], NDArray[Any]] | None = None
    #: A solver of the game's own: solve(state, hint, alarm, threads) gives a solution, or None if
    #: the alarm rang, with the nodes that it took. `hint` is the search's guess in the same terms.
    solve: Callable[[Words, Solution, Alarm, int], tuple[Solution | None, int]] | None = None
    #: Roughly the seconds that `solve` would need for a state; infinite where it is out of reach.
    solve_seconds: Callable[[Words], float] = lambda state: float("inf")

    def pack(self, state: Any) -> Words:
        return np.array(self.encode(state), dtype=np.uint64)

    def legal(self, state: Words) -> list[int]:
        """The moves of an encoded state, for use from Python."""
        out = np.empty(self.most_moves, dtype=np.uint64)
        moves: list[int] = out[: self.call(self.moves, state, out)].tolist()
        return moves

    def after(self, state: Words, move: int) -> Words:
        child = np.empty(self.words, dtype=np.uint64)
        self.call(self.play, state, move, child)
        return child

    def spell_line(self, state: Words, moves: Sequence[int]) -> tuple[str, ...]:
        spelt = []
        for move in moves:
            spelt.append(self.spell(state, move))
            state = self.after(state, move)
        return tuple(spelt)

    @staticmethod
    def call(function: Any, *arguments: NDArray[Any] | int) -> int:
        """Call one of the native functions from Python, with arrays for its pointers."""
        bound = function.ctypes
        result: int = bound(
            *(
                each.ctypes.data_as(kind) if isinstance(each, np.ndarray) else each
                for each, kind in zip(arguments, bound.argtypes, strict=True)
            )
        )
        return result
