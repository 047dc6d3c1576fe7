"""Addresses, which Numba has no words for. They are never checked."""

from collections.abc import Callable
from typing import Any, TypeVar

from numba import from_dtype, types
from numba.core import cgutils
from numba.extending import intrinsic

from catchten.engine.buffers import Floats, Singles, Words

B = TypeVar("B")


def _address(_: Any, array: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return context.make_array(array)(context, builder, values[0]).data

    return types.CPointer(array.dtype)(array), emit


def _shift(_: Any, pointer: Any, places: Any) -> Any:
    return pointer(pointer, types.int64), lambda _c, builder, _s, v: builder.gep(v[0], [v[1]])


def pointer_to(item: Any) -> Callable[[Any], Any]:
    """Make a function that casts an address to another type of item."""

    def typed(_: Any, pointer: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return builder.bitcast(values[0], context.get_value_type(signature.return_type))

        return types.CPointer(item)(pointer), emit

    made: Callable[[Any], Any] = intrinsic(typed)
    return made


def record_at(dtype: Any) -> Callable[[Words, int], Any]:
    """Make a function that returns record number n of a buffer of such records."""
    record = from_dtype(dtype)

    def typed(_: Any, pointer: Any, number: Any) -> Any:
        def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
            first = builder.bitcast(values[0], context.get_value_type(record))
            return builder.gep(first, [values[1]])

        return record(pointer, types.int64), emit

    made: Callable[[Words, int], Any] = intrinsic(typed)
    return made


def _on_the_stack(item: Any) -> Any:
    def typed(_: Any, size: Any) -> Any:
        def emit(context: Any, builder: Any, *_: Any) -> Any:
            space = cgutils.alloca_once(builder, context.get_value_type(item), size.literal_value)
            space.align = 64
            return space

        return (types.CPointer(item)(size), emit) if isinstance(size, types.Literal) else None

    return intrinsic(prefer_literal=True)(typed)


# An array's bare address.
address: Callable[[Any], Any] = intrinsic(_address)
# shift(address, n) is the address n items on.
shift: Callable[[B, int], B] = intrinsic(_shift)
# A buffer of a constant size that lasts until the function returns. It starts with anything in it.
local_words: Callable[[int], Words] = _on_the_stack(types.int64)
local_floats: Callable[[int], Floats] = _on_the_stack(types.float64)
local_singles: Callable[[int], Singles] = _on_the_stack(types.float32)
as_singles: Callable[[Any], Singles] = pointer_to(types.float32)
as_shorts: Callable[[Any], Words] = pointer_to(types.int16)
