"""Machine instructions that Numba does not offer. Only native code can call these."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_I32, _I64 = ir.IntType(32), ir.IntType(64)


def _counter(name: str) -> Any:
    def count(_: Any, bits: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            defined_for_zero = [] if name == "ctpop" else [cgutils.false_bit]
            return getattr(builder, name)(arguments[0], *defined_for_zero)

        return types.int64(types.uint64), build

    return intrinsic(count)


#: Each takes a `uint64` and gives an `int64`. Zero has 64 leading and trailing zeros.
popcount = _counter("ctpop")
leading_zeros = _counter("ctlz")
trailing_zeros = _counter("cttz")


def _is_set(_: Any, address: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        flag = builder.load_atomic(
            builder.inttoptr(arguments[0], _I64.as_pointer()), "monotonic", 8
        )
        return builder.icmp_unsigned("!=", flag, _I64(0))

    return types.boolean(types.int64), build


def _prefetch(_: Any, address: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = builder.inttoptr(arguments[0], cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _I32, _I32, _I32])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [pointer, _I32(0), _I32(3), _I32(1)])  # read, keep, data

    return types.void(types.int64), build


#: is_set(address): whether an `Alarm` has rung. It is read afresh every time.
is_set: Any = intrinsic(_is_set)
#: prefetch(address): start fetching memory that will soon be needed.
prefetch: Any = intrinsic(_prefetch)
