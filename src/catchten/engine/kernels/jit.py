"""How functions are marked for compiling."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from catchten.engine import cache

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no reference counts.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def compiled(function: F) -> F:
    """Mark a kernel, or a function that kernels call, for compiling."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inline(function: F) -> F:
    """Mark a function for compiling, and have it inlined into its callers' loops."""
    return cast(F, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def with_numba(function: F) -> F:
    """Compile a function for training, tests and benchmarks, which call it through Numba.

    It takes arrays, and Numba caches it.

    Numba notices edits to the function's own file, and the folder's name those to the engine.
    """
    theirs, folder = numba.config.CACHE_DIR, cache.folder()
    numba.config.CACHE_DIR = str(folder)
    try:  # the folder is read here and now, so the host program's own setting can go back
        return cast(F, numba.njit(cache=folder is not None, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = theirs
