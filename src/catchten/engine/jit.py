"""How kernels are compiled, and where the compiled code is kept."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no reference counts.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def _cache_folder() -> str | None:
    """A writable folder for this version of the engine, or None.

    Numba notices edits to a kernel's own file but not to its callees', hence the hash of them all.
    """
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    name = f"engine-{hashlib.sha256(sources).hexdigest()[:16]}"
    usual = numba.config.CACHE_DIR or platformdirs.user_cache_dir("catchten", appauthor=False)
    for home in (usual, None):
        with suppress(OSError):
            folder = Path(home or _private_temp(), name)
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return str(folder)
    return None


def _private_temp() -> Path:
    """The cache is code, so another user's folder in a shared temp must not be trusted."""
    user = os.getuid() if hasattr(os, "getuid") else 0
    folder = Path(tempfile.gettempdir(), f"catchten-{user}")
    folder.mkdir(mode=0o700, exist_ok=True)
    if folder.lstat().st_uid != user:
        raise PermissionError(folder)
    return folder


_CACHE = _cache_folder()


def kernel(function: F) -> F:
    """Compile a function that Python calls, and keep it on disk."""
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _CACHE
    try:  # the folder is read here and now, so the host program's own setting can go back
        return cast(F, numba.njit(cache=_CACHE is not None, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = theirs


def inner(function: F) -> F:
    """Compile a function that only kernels call. With no Python wrapper it compiles sooner."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inline(function: F) -> F:
    """Like `inner`, for a function that must melt into its callers' loops."""
    return cast(F, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


@contextmanager
def on_compile(tell: Callable[[], None]) -> Iterator[None]:
    """Call `tell` once if anything inside the block has to be compiled rather than loaded."""

    class Listener(event.Listener):  # type: ignore[misc]
        told = False

        def on_start(self, _: object) -> None:
            if not self.told:
                self.told = True
                tell()

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
