"""Moves and flips along a board's four lines at once, one in each lane of a vector.

The vectors are LLVM's, not a processor's: they become AVX2 or NEON where there is such a thing,
and ordinary instructions elsewhere.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from plyground_plugins.games.othello.board import LINES

_I32, _I64 = ir.IntType(32), ir.IntType(64)
_FOUR = ir.VectorType(_I64, 4)
_SHIFTS = np.array([shift for shift, _ in LINES])
_FLIPPABLE = [discs for _, discs in LINES]
#: The same lines, as steps down the rows and along the columns.
_STEPS = (0, 1), (1, -1), (1, 0), (1, 1)


def _ray(square: int, down: int, along: int) -> int:
    cells = [(square // 8 + down * far, square % 8 + along * far) for far in range(1, 8)]
    return sum(1 << 8 * row + column for row, column in cells if 0 <= row < 8 and 0 <= column < 8)


#: From each square, what lies along each line: towards h8, and back towards a1.
RAYS, BACK_RAYS = (
    np.array([[_ray(at, way * y, way * x) for y, x in _STEPS] for at in range(64)], np.uint64)
    for way in (1, -1)
)


def load_row(builder: Any, name: str, table: NDArray[Any], row: Any) -> Any:
    """One row of a table, which becomes part of the compiled code, as a vector."""
    kind = ir.VectorType(ir.IntType(8 * table.itemsize), table.shape[1])
    stored = builder.module.globals.get(name)
    if stored is None:
        content = cgutils.make_bytearray(table.tobytes())
        stored = cgutils.global_constant(builder, name, content, linkage="linkonce_odr")
        stored.align = 64
    start = builder.gep(stored, [_I64(0), builder.mul(row, _I64(table[0].nbytes))])
    return builder.load(builder.bitcast(start, kind.as_pointer()), align=16)


def _operator(instruction: str) -> Callable[["_Lanes", Any], "_Lanes"]:
    def apply(self: "_Lanes", other: Any) -> "_Lanes":
        value = other.value if isinstance(other, _Lanes) else _FOUR([int(n) for n in other])
        return _Lanes(self.builder, getattr(self.builder, instruction)(self.value, value))

    return apply


@dataclass(frozen=True)
class _Lanes:
    """Four bitboards. Its operators emit code, and take another of its kind or four numbers."""

    builder: Any
    value: Any

    __and__, __or__, __sub__ = _operator("and_"), _operator("or_"), _operator("sub")
    __lshift__, __rshift__ = _operator("shl"), _operator("lshr")

    @classmethod
    def repeat(cls, builder: Any, word: Any) -> Self:
        first = builder.insert_element(_FOUR(None), word, _I32(0))
        return cls(builder, builder.shuffle_vector(first, first, ir.VectorType(_I32, 4)(None)))

    def __invert__(self) -> "_Lanes":
        return _Lanes(self.builder, self.builder.not_(self.value))

    def where(self, left: "_Lanes", relation: str, right: "_Lanes") -> "_Lanes":
        """These bits in the lanes where the relation holds, and none in the others."""
        holds = self.builder.icmp_unsigned(relation, left.value, right.value)
        return _Lanes(self.builder, self.builder.select(holds, self.value, _FOUR(None)))

    def union(self) -> Any:
        kind, name = ir.FunctionType(_I64, [_FOUR]), "llvm.vector.reduce.or.v4i64"
        function = cgutils.get_or_insert_function(self.builder.module, kind, name)
        return self.builder.call(function, [self.value])


def _beyond(own: _Lanes, between: _Lanes, step: Callable[[_Lanes, Any], _Lanes]) -> _Lanes:
    """The squares just past runs of up to six discs, which grow by one, one, two and two."""
    run = step(own, _SHIFTS) & between
    run |= step(run, _SHIFTS) & between
    pairs = step(between, _SHIFTS) & between
    for _ in range(2):
        run |= step(run, 2 * _SHIFTS) & pairs
    return step(run, _SHIFTS)


def _placements(_: Any, own: Any, rival: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        own, rival = (_Lanes.repeat(builder, discs) for discs in arguments)
        between = rival & _FLIPPABLE
        ends = _beyond(own, between, _Lanes.__lshift__) | _beyond(own, between, _Lanes.__rshift__)
        return builder.and_(ends.union(), builder.not_(builder.or_(*arguments)))

    return types.uint64(types.uint64, types.uint64), build


def _flips(_: Any, own: Any, rival: Any, square: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        own, rival = (_Lanes.repeat(builder, discs) for discs in arguments[:2])
        ray = _Lanes(builder, load_row(builder, "othello.rays", RAYS, arguments[2]))
        back = _Lanes(builder, load_row(builder, "othello.back_rays", BACK_RAYS, arguments[2]))

        # Subtracting one borrows through the run of rival discs, up to whatever ends it.
        ends = ray & ~rival
        borrowed = ends - [1] * 4
        run, end = borrowed & ray & rival, ends & ~borrowed
        forwards = run.where(end & own, "!=", _Lanes(builder, _FOUR(None)))

        # Nothing borrows downwards, so smear the nearest own disc over all that lies behind it.
        behind = anchors = back & own
        for far in 1, 2, 4:
            behind |= behind >> far * _SHIFTS
        backwards = (back & ~behind).where(anchors, ">", back & ~(own | rival))
        return (forwards | backwards).union()

    return types.uint64(types.uint64, types.uint64, types.int64), build


#: placements(own, rival): the squares that the owner of `own` may play.
placements: Any = intrinsic(_placements)
#: flips(own, rival, square): the discs that turn if it plays an empty square; 0 if it may not.
flips: Any = intrinsic(_flips)
