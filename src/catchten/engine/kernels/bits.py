"""Single machine instructions that Numba has no word for. All values are int64."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from catchten.engine import cache
from catchten.engine.kernels.jit import inline

single: Callable[[float], float] = np.float32  # type: ignore[assignment]
_HALF = (1 << 32) - 1
_I64, _I128 = ir.IntType(64), ir.IntType(128)


def _has_fast_bmi2() -> bool:
    """Return whether pext and pdep are fast on this processor.

    ARM lacks them, and on AMD's before Zen 3 they take hundreds of cycles.
    """
    name, features = cache.cpu()
    return "+bmi2" in features.split(",") and name not in ("bdver4", "znver1", "znver2")


def _instruction(emit: Callable[..., Any]) -> Callable[..., int]:
    """Make `emit(builder, *operands)` callable from kernels, on one to three operands."""

    def typed(operands: int) -> Any:
        signature = types.int64(*[types.int64] * operands)
        return signature, lambda _context, builder, _signature, values: emit(builder, *values)

    # Numba reads the number of operands from the typing function's own parameters.
    typers = (lambda _, a: typed(1), lambda _, a, b: typed(2), lambda _, a, b, c: typed(3))
    made: Callable[..., int] = intrinsic(typers[emit.__code__.co_argcount - 2])
    return made


def _x86(builder: Any, name: str, a: Any, b: Any) -> Any:
    kind = ir.FunctionType(_I64, [_I64, _I64])
    return builder.call(
        builder.module.declare_intrinsic(f"llvm.x86.bmi.{name}.64", (), kind), [a, b]
    )


@_instruction
def count(builder: Any, bits: Any) -> Any:
    """Count the set bits."""
    return builder.ctpop(bits)


@_instruction
def lowest(builder: Any, bits: Any) -> Any:
    """Return the place of the lowest set bit; there must be one."""
    return builder.cttz(bits, ir.IntType(1)(1))


@_instruction
def highest(builder: Any, bits: Any) -> Any:
    """Return the place of the highest set bit; there must be one."""
    return builder.xor(builder.ctlz(bits, ir.IntType(1)(1)), _I64(63))


def _high_product(builder: Any, a: Any, b: Any) -> Any:
    product = builder.mul(builder.zext(a, _I128), builder.zext(b, _I128))
    return builder.trunc(builder.lshr(product, _I128(64)), _I64)


@_instruction
def either(builder: Any, test: Any, yes: Any, no: Any) -> Any:
    """Return `yes if test else no` without a jump, for tests that no branch predictor can guess."""
    chosen = builder.select(builder.icmp_signed("!=", test, _I64(0)), yes, no)
    chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
    return chosen


@inline
def _portable_extract(bits: int, mask: int) -> int:
    packed = 0
    bits &= mask
    while bits:
        packed |= 1 << count(mask & ((bits & -bits) - 1))
        bits &= bits - 1
    return packed


@inline
def _portable_deposit(bits: int, mask: int) -> int:
    spread = 0
    while bits and mask:
        spread |= mask & -mask & -(bits & 1)
        mask &= mask - 1
        bits >>= 1
    return spread


@inline
def _portable_high_product(a: int, b: int) -> int:
    a_low, a_high, b_low, b_high = a & _HALF, a >> 32 & _HALF, b & _HALF, b >> 32 & _HALF
    middle = a_high * b_low + (a_low * b_low >> 32 & _HALF)
    other = a_low * b_high + (middle & _HALF)
    return a_high * b_high + (middle >> 32 & _HALF) + (other >> 32 & _HALF)


# The upper word of the unsigned product. WebAssembly has no instruction for it.
high_product: Callable[[int, int], int] = (
    _portable_high_product if cache.cpu()[0] == "generic" else _instruction(_high_product)
)
FAST_BMI2 = _has_fast_bmi2()
# `extract` packs the bits that stand under a mask into the low places; `deposit` spreads them back.
extract: Callable[[int, int], int] = _portable_extract
deposit: Callable[[int, int], int] = _portable_deposit
if FAST_BMI2:
    extract = _instruction(lambda builder, bits, mask: _x86(builder, "pext", bits, mask))
    deposit = _instruction(lambda builder, bits, mask: _x86(builder, "pdep", bits, mask))


def _recurse(_: Any, *operands: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        given = cgutils.unpack_tuple(builder, values[0])
        return context.call_conv.call_function(
            builder, builder.function, types.int64, kinds, given
        )[1]

    kinds = [types.unliteral(kind) for kind in operands]
    return types.int64(types.StarArgTuple.from_types(kinds)), emit


# Call the kernel in which this stands. Numba's own recursion goes through a pointer that is slower,
# and that a process which loads the kernel from the cache can find unset.
recurse: Callable[..., int] = intrinsic(_recurse)


@inline
def draw(state: int) -> tuple[int, int]:
    """Return the generator's next state and 64 random bits (wyrand)."""
    state += 0x2D358DCCAA6C78A5
    other = state ^ -0x7447B46C69D15337
    return state, high_product(state, other) ^ (state * other)


@inline
def pick(cards: int, chance: int) -> tuple[int, int]:
    """Pick one bit of `cards` uniformly, and return it with what is left of the random `chance`."""
    size = count(cards)
    return deposit(1 << high_product(chance, size), cards), chance * size
