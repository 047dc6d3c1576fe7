"""Arithmetic on runs of 64 floats, which LLVM keeps in whatever vector registers the CPU has."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

Singles = NDArray[np.float32]
RUN = 64
_VECTOR = ir.VectorType(ir.FloatType(), RUN)
_FAST = ("contract", "reassoc")


def zeros(size: int) -> Singles:
    """Starting on a cache line, so that no load straddles two."""
    spare = np.zeros(size + 16, np.float32)
    return spare[-spare.ctypes.data % 64 // 4 :][:size]


def _load(builder: Any, floats: Any) -> Any:
    return builder.load(builder.bitcast(floats, _VECTOR.as_pointer()), align=4)


def _store(builder: Any, vector: Any, floats: Any) -> None:
    builder.store(vector, builder.bitcast(floats, _VECTOR.as_pointer()), align=4)


def _plus_times(builder: Any, base: Any, factor: Any, vector: Any) -> Any:
    first = builder.insert_element(_VECTOR(ir.Undefined), factor, ir.IntType(32)(0))
    spread = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), RUN)(None))
    return builder.fadd(base, builder.fmul(spread, vector, flags=_FAST), flags=_FAST)


def _shift(_: Any, pointer: Any, places: Any) -> Any:
    return pointer(pointer, types.int64), lambda _c, builder, _s, v: builder.gep(v[0], [v[1]])


def _mix(_: Any, out: Any, rows: Any, width: Any, which: Any, factors: Any, size: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> None:
        out, rows, width, which, factors, size = values
        total = cgutils.alloca_once_value(builder, _VECTOR(None))
        with cgutils.for_range(builder, size) as loop:
            number, factor = (builder.load(builder.gep(v, [loop.index])) for v in (which, factors))
            row = _load(builder, builder.gep(rows, [builder.mul(number, width)]))
            builder.store(_plus_times(builder, builder.load(total), factor, row), total)
        _store(builder, builder.load(total), out)

    return types.void(out, rows, types.int64, which, factors, types.int64), emit


def _add_times(_: Any, out: Any, factor: Any, run: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, v: Any) -> None:
        _store(
            builder, _plus_times(builder, _load(builder, v[0]), v[1], _load(builder, v[2])), v[0]
        )

    return types.void(out, types.float32, run), emit


def _dot(_: Any, a: Any, b: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, v: Any) -> Any:
        kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _VECTOR])
        add_up = cgutils.get_or_insert_function(
            builder.module, kind, "llvm.vector.reduce.fadd.v64f32"
        )
        products = builder.fmul(_load(builder, v[0]), _load(builder, v[1]), flags=_FAST)
        return builder.call(add_up, [ir.FloatType()(0), products], fastmath=_FAST)

    return types.float32(a, b), emit


# shift(address, n) is the address n places on.
shift: Callable[[NDArray[Any], int], NDArray[Any]] = intrinsic(_shift)
# mix(out, rows, width, which, factors, size): out = the sum of factors[n] * row number which[n].
mix: Callable[..., None] = intrinsic(_mix)
# add_times(out, factor, run): out += factor * run.
add_times: Callable[[Singles, Any, Singles], None] = intrinsic(_add_times)
dot: Callable[[Singles, Singles], float] = intrinsic(_dot)
