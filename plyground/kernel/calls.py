"""How native search calls a kernel: by address, so that it is compiled once for all games.

    count = calls.moves(kernel.moves, state, out)

Here `kernel` is a record made by `addresses`, and every pointer is an `int64` address. Functions
passed as Numba's `FunctionType` would do too, but each would ride along on every recursive call.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from plyground.kernel import contract

_FUNCTIONS = "moves", "play", "side", "outcome", "hash", "quiet", "policy", "idle", "probe"
_NUMBERS = "words", "most_moves", "idle_limit"

#: The layout of a kernel's record. A function that it lacks has the address 0.
ADDRESSES = np.dtype([(name, np.int64) for name in _FUNCTIONS + _NUMBERS], align=True)


def addresses(kernel: contract.Kernel) -> Any:
    functions = (getattr(getattr(kernel, name), "address", 0) for name in _FUNCTIONS)
    return np.array([(*functions, *(getattr(kernel, name) for name in _NUMBERS))], ADDRESSES)[0]


def _caller(target: Any) -> Any:
    passed = [kind if isinstance(kind, types.Integer) else types.int64 for kind in target.args]
    returns = target.return_type != types.void

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kinds = [context.get_value_type(kind) for kind in target.args]
        values = [
            builder.inttoptr(value, kind) if isinstance(kind, ir.PointerType) else value
            for value, kind in zip(arguments[1:], kinds, strict=True)
        ]
        kind = ir.FunctionType(ir.IntType(64) if returns else ir.VoidType(), kinds)
        result = builder.call(builder.inttoptr(arguments[0], kind.as_pointer()), values)
        return result if returns else context.get_dummy_value()

    typed = target.return_type(types.int64, *passed), build
    by_count: list[Any] = [
        lambda _, function, a: typed,
        lambda _, function, a, b: typed,
        lambda _, function, a, b, c: typed,
    ]
    return intrinsic(by_count[len(passed) - 1])


moves = _caller(contract.MOVES)
play = _caller(contract.PLAY)
side = _caller(contract.SIDE)
outcome = _caller(contract.OUTCOME)
hash = _caller(contract.HASH)
evaluate = _caller(contract.EVALUATE)
quiet = _caller(contract.QUIET)
idle = _caller(contract.IDLE)
probe = _caller(contract.PROBE)
policy = _caller(contract.POLICY)
playout = _caller(contract.PLAYOUT)
priors = _caller(contract.PRIORS)


def _words_at(_: Any, address: Any) -> Any:
    kind = types.CPointer(types.uint64)

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(kind))

    return kind(types.int64), build


#: words_at(address): a pointer to `uint64` words, which can be indexed.
words_at: Any = intrinsic(_words_at)
