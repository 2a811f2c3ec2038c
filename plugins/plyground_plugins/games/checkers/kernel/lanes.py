"""Vectors of 16-bit integers that stay in registers, for which Numba has no type of its own.

LLVM fits them to whatever vector instructions the machine has. `weights` is always a pointer to
`int16`s, and `at` counts in those.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

_I16, _I32, _I64 = ir.IntType(16), ir.IntType(32), ir.IntType(64)


class Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Lanes({width})")


@register_model(Lanes)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, ir.VectorType(_I16, lanes.width))


def _read(builder: Any, weights: Any, at: Any, width: int) -> Any:
    first = builder.gep(builder.bitcast(weights, _I16.as_pointer()), [at])
    return builder.load(builder.bitcast(first, ir.VectorType(_I16, width).as_pointer()), align=2)


def _pick(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_I32, len(order))(order))


def _products(builder: Any, a: Any, b: Any) -> Any:
    """Half as many 32-bit lanes, each the sum of two products: one instruction on most machines."""
    width = a.type.count
    both = builder.mul(*(builder.sext(each, ir.VectorType(_I32, width)) for each in (a, b)))
    return builder.add(*(_pick(builder, both, list(range(odd, width, 2))) for odd in (0, 1)))


def loader(width: int) -> Any:
    """Makes load(weights, at)."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _read(builder, arguments[0], arguments[1], width)

    return intrinsic(lambda _, weights, at: (Lanes(width)(weights, types.int64), build))


def layer(width: int, shift: int) -> Any:
    """Makes multiply(lanes, weights, at), for a matrix laid out as [input pair, output, 2]."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        inputs, weights, at = arguments
        wide = ir.VectorType(_I32, width)
        pairs = builder.bitcast(cgutils.alloca_once_value(builder, inputs), _I32.as_pointer())
        total = cgutils.alloca_once_value(builder, wide(1 << shift - 1))
        # A loop: written out in full, LLVM reads every weight first and spills them all.
        with cgutils.for_range(builder, _I64(inputs.type.count // 2)) as loop:
            offset = builder.add(at, builder.mul(loop.index, _I64(2 * width)))
            row = _read(builder, weights, offset, 2 * width)
            pair = builder.load(builder.gep(pairs, [loop.index]))
            spread = _pick(builder, builder.insert_element(wide(0), pair, _I32(0)), [0] * width)
            products = _products(builder, builder.bitcast(spread, row.type), row)
            builder.store(builder.add(builder.load(total), products), total)
        scaled = builder.ashr(builder.load(total), wide(shift))
        return builder.trunc(scaled, ir.VectorType(_I16, width))

    return intrinsic(
        lambda _, lanes, weights, at: (Lanes(width)(lanes, weights, types.int64), build)
    )


def _add_row(_: Any, lanes: Any, weights: Any, at: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.add(arguments[0], _read(builder, arguments[1], arguments[2], lanes.width))

    return lanes(lanes, weights, types.int64), build


def _rectify(_: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, zero = arguments[0], arguments[0].type(0)
        return builder.select(builder.icmp_signed(">", vector, zero), vector, zero)

    return lanes(lanes), build


def _dot(_: Any, lanes: Any, weights: Any, at: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        row = _read(builder, arguments[1], arguments[2], lanes.width)
        parts = _products(builder, arguments[0], row)
        name = f"llvm.vector.reduce.add.v{parts.type.count}i32"
        add = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(_I32, [parts.type]), name
        )
        return builder.sext(builder.call(add, [parts]), _I64)

    return types.int64(lanes, weights, types.int64), build


def _lane(_: Any, lanes: Any, index: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.sext(builder.extract_element(*arguments), _I64)

    return types.int64(lanes, types.int64), build


#: add_row(lanes, weights, at)
add_row: Any = intrinsic(_add_row)
#: rectify(lanes): with 0 for each that is negative.
rectify: Any = intrinsic(_rectify)
#: dot(lanes, weights, at)
dot: Any = intrinsic(_dot)
#: lane(lanes, index)
lane: Any = intrinsic(_lane)
