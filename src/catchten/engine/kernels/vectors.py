"""Vectors of 64 floats or 16-bit integers, which LLVM fits to whatever registers there are."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from catchten.engine.model import LANES

_FLOATS, _SHORTS = ir.VectorType(ir.FloatType(), LANES), ir.VectorType(ir.IntType(16), LANES)
_FAST = ("contract", "reassoc")


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, lanes: ir.VectorType) -> None:
        super().__init__(str(lanes))
        self.lanes = lanes


register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.lanes))
_VECTOR, _ADDRESS = _VectorType(_FLOATS), types.CPointer(types.float32)
_INTEGERS = _VectorType(_SHORTS)


def _operation(signature: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make `emit(builder, *operands)` callable from kernels."""

    def decorate(emit: Callable[..., Any]) -> Callable[..., Any]:
        typed = signature, lambda _context, builder, _signature, values: emit(builder, *values)
        # Numba reads the number of operands from the typing function's own parameters.
        typers = (
            lambda _: typed,
            lambda _, a: typed,
            lambda _, a, b: typed,
            lambda _, a, b, c: typed,
        )
        made: Callable[..., Any] = intrinsic(typers[len(signature.args)])
        return made

    return decorate


@_operation(_VECTOR())
def zeros(_: Any) -> Any:
    return _FLOATS(None)


@_operation(_VECTOR(_ADDRESS))
def load(builder: Any, floats: Any) -> Any:
    return builder.load(builder.bitcast(floats, _FLOATS.as_pointer()), align=4)


@_operation(types.void(_ADDRESS, _VECTOR))
def store(builder: Any, floats: Any, vector: Any) -> None:
    builder.store(vector, builder.bitcast(floats, _FLOATS.as_pointer()), align=4)


@_operation(_VECTOR(_VECTOR, _VECTOR))
def add(builder: Any, a: Any, b: Any) -> Any:
    return builder.fadd(a, b)


@_operation(_VECTOR(_VECTOR, types.float32, _VECTOR))
def add_times(builder: Any, base: Any, factor: Any, vector: Any) -> Any:
    first = builder.insert_element(_FLOATS(ir.Undefined), factor, ir.IntType(32)(0))
    spread = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))
    return builder.fadd(
        base, builder.fmul(spread, vector, flags=("contract",)), flags=("contract",)
    )


@_operation(_VECTOR(_VECTOR))
def relu(builder: Any, vector: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", vector, _FLOATS(None)), vector, _FLOATS(None))


@_operation(types.int64(_VECTOR))
def positive(builder: Any, vector: Any) -> Any:
    """Return a bit for each lane that is above 0."""
    return builder.bitcast(builder.fcmp_ordered(">", vector, _FLOATS(None)), ir.IntType(LANES))


@_operation(types.float32(_VECTOR, _VECTOR))
def dot(builder: Any, a: Any, b: Any) -> Any:
    kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _FLOATS])
    add_up = cgutils.get_or_insert_function(builder.module, kind, "llvm.vector.reduce.fadd.v64f32")
    return builder.call(
        add_up, [ir.FloatType()(0), builder.fmul(a, b, flags=_FAST)], fastmath=_FAST
    )


@_operation(_INTEGERS())
def zero_shorts(_: Any) -> Any:
    return _SHORTS(None)


@_operation(_INTEGERS(_INTEGERS, types.CPointer(types.int16)))
def add_shorts(builder: Any, total: Any, shorts: Any) -> Any:
    return builder.add(total, builder.load(builder.bitcast(shorts, _SHORTS.as_pointer()), align=2))


@_operation(_VECTOR(_INTEGERS))
def to_floats(builder: Any, shorts: Any) -> Any:
    return builder.sitofp(shorts, _FLOATS)
