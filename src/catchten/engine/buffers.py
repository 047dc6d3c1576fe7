"""Flat buffers, all that kernels take beside integers. Inside a kernel one is an address."""

import ctypes
import threading
from array import array
from collections.abc import Iterable
from typing import Annotated, TypeAlias

# Each carries the `struct` code of its items.
Words: TypeAlias = Annotated["memoryview[int]", "q"]
Floats: TypeAlias = Annotated["memoryview[float]", "d"]
Singles: TypeAlias = Annotated["memoryview[float]", "f"]

_kept = threading.local()


def words(values: Iterable[int]) -> Words:
    return memoryview(array("q", values))


def zero_words(size: int) -> Words:
    return memoryview(bytearray(8 * size)).cast("q")


def zero_floats(size: int) -> Floats:
    return memoryview(bytearray(8 * size)).cast("d")


def aligned(data: bytes) -> Words:
    """Return a copy of the data that starts on a cache line, so that no vector straddles two."""
    spare = memoryview(bytearray(len(data) + 64))
    copy = spare[-address_of(spare) % 64 :][: len(data)]
    copy[:] = data
    return copy.cast("q")


def kept(name: str, size: int) -> Words:
    """Return this thread's buffer of this name, with at least `size` words.

    It is kept between calls, since making it costs more than a search.
    """
    if len(buffer := getattr(_kept, name, ())) < size:
        setattr(_kept, name, buffer := zero_words(size))
    return buffer  # type: ignore[return-value]


def address_of(buffer: memoryview) -> int:
    return ctypes.addressof((ctypes.c_char * 0).from_buffer(buffer))
