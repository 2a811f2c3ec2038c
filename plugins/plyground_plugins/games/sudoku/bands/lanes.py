"""The rules as vector instructions, which LLVM fits to whatever registers the processor has."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from plyground_plugins.games.sudoku.bands.rules import LANES, Rules

#: A board fills whole registers. The spare lanes repeat the first ones.
WIDTH = 32
DEAD, SETTLED, CHANGED = range(3)

_VECTOR = ir.VectorType(ir.IntType(32), WIDTH)


def _operator(instruction: str) -> Callable[["_Lanes", "_Lanes | int"], "_Lanes"]:
    def emit(self: "_Lanes", other: "_Lanes | int") -> "_Lanes":
        right = other.value if isinstance(other, _Lanes) else _VECTOR([other] * WIDTH)
        return _Lanes(self.builder, getattr(self.builder, instruction)(self.value, right))

    return emit


class _Lanes:
    """A vector in code that is being generated: each operator emits its instruction."""

    def __init__(self, builder: Any, value: Any) -> None:
        self.builder, self.value = builder, value

    __and__, __or__, __xor__ = _operator("and_"), _operator("or_"), _operator("xor")
    __add__, __sub__ = _operator("add"), _operator("sub")
    __lshift__, __rshift__ = _operator("shl"), _operator("lshr")

    def turn(self, by: int, group: int) -> "_Lanes":
        lanes = (lane % LANES for lane in range(WIDTH))
        order = _VECTOR([lane - lane % group + (lane - by) % group for lane in lanes])
        return _Lanes(self.builder, self.builder.shuffle_vector(self.value, self.value, order))

    def any(self, comparison: str) -> Any:
        """Whether some lane compares so with zero."""
        each = self.builder.icmp_unsigned(comparison, self.value, _VECTOR([0] * WIDTH))
        bits = ir.IntType(WIDTH)
        return self.builder.icmp_unsigned("!=", self.builder.bitcast(each, bits), bits(0))


def _sweep(_: Any, address: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = builder.inttoptr(arguments[0], _VECTOR.as_pointer())
        rules = Rules(lambda bits: _Lanes(builder, _VECTOR([bits] * WIDTH)), _Lanes.turn)
        before = _Lanes(builder, builder.load(pointer, align=4))
        after, stranded = rules.sweep(before)
        builder.store(after.value, pointer, align=4)
        number = ir.IntType(64)
        alive = builder.select((after ^ before).any("!="), number(CHANGED), number(SETTLED))
        return builder.select(builder.or_(stranded.any("!="), after.any("==")), number(DEAD), alive)

    return types.int64(types.int64), build


#: sweep(address): apply the rules once to the board there. Gives `DEAD`, `SETTLED` or `CHANGED`.
sweep: Any = intrinsic(_sweep)
