"""Call kernels as machine code from the cache. Numba is loaded only to compile one that is missing.

Loading Numba, and its own cache, takes longer than all the rest of starting a game.
"""

import ctypes
import hashlib
import inspect
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from catchten.engine import cache
from catchten.engine.buffers import address_of

F = TypeVar("F", bound=Callable[..., None])


class Kernel(NamedTuple):
    """`buffers` has for each parameter the `struct` code of its items, or None for an integer."""

    name: str
    module: str
    buffers: tuple[str | None, ...]


class CompilingError(Exception):
    """Inside `without_waiting`, a kernel was called that another process has yet to compile."""


KERNELS: dict[str, Kernel] = {}
_loaded: dict[str, tuple[Callable[..., None], object]] = {}  # with what owns its memory
_lock = threading.Lock()
_compiler: subprocess.Popen[bytes] | None = None
_before_waiting: ContextVar[Callable[[], None]] = ContextVar("before", default=lambda: None)


def declare(module: str) -> Callable[[F], F]:
    def decorate(declaration: F) -> F:
        kinds = (one.annotation for one in inspect.signature(declaration).parameters.values())
        buffers = tuple(getattr(kind, "__metadata__", [None])[0] for kind in kinds)
        kernel = KERNELS[declaration.__name__] = Kernel(declaration.__name__, module, buffers)
        return cast(F, wraps(declaration)(lambda *arguments: _call(kernel, arguments)))

    return decorate


def _call(kernel: Kernel, arguments: tuple[Any, ...]) -> None:
    """The GIL is released meanwhile."""
    function, _ = _loaded.get(kernel.name) or _load(kernel)
    pairs = list(zip(kernel.buffers, arguments, strict=True))
    assert all(code is None or code == value.format for code, value in pairs), kernel.name
    function(*[address_of(value) if code else value for code, value in pairs])


def _load(kernel: Kernel) -> tuple[Callable[..., None], object]:
    from llvmlite import binding

    if _read(kernel) is None:
        _before_waiting.get()()
    while compiling() and _read(kernel) is None:
        time.sleep(0.05)
    with _lock:
        if kernel.name not in _loaded:
            code = _read(kernel) or _compile(kernel)
            engine = binding.create_mcjit_compiler(binding.parse_assembly(""), cache.machine())
            engine.add_object_file(binding.ObjectFileRef.from_data(code))
            engine.finalize_object()
            kinds = [ctypes.c_void_p if code else ctypes.c_int64 for code in kernel.buffers]
            function = ctypes.CFUNCTYPE(None, *kinds)(engine.get_function_address(kernel.name))
            _loaded[kernel.name] = function, engine
    return _loaded[kernel.name]


def _file(kernel: Kernel) -> Path | None:
    folder = cache.folder()
    return folder and folder / f"{kernel.name}.kernel"


def _read(kernel: Kernel) -> bytes | None:
    """A file is its code's digest and then the code, so one that is cut short is never run."""
    with suppress(OSError):
        data = file.read_bytes() if (file := _file(kernel)) else b""
        if data[:32] == hashlib.sha256(data[32:]).digest():
            return data[32:]
    return None


def _compile(kernel: Kernel) -> bytes:
    from catchten.engine.kernels import build

    code = build.object_code(kernel, cache.machine())
    if file := _file(kernel):
        with suppress(OSError):  # then the next run compiles it again
            draft = file.with_suffix(f".{os.getpid()}")
            draft.write_bytes(hashlib.sha256(code).digest() + code)
            draft.replace(file)
    return code


def _missing() -> list[Kernel]:
    from catchten.engine import kernels  # noqa: F401  (it declares them)

    return [kernel for kernel in KERNELS.values() if _read(kernel) is None]


def compile_missing() -> None:
    for kernel in _missing():
        _compile(kernel)


def compile_in_background() -> None:
    """In a process of its own, since compiling holds the GIL."""
    global _compiler
    if cache.folder() and not compiling() and _missing():
        path = list(map(str, sys.path))
        code = f"import sys; sys.path[:] = {path}; import {__name__} as n; n.compile_missing()"
        quiet = subprocess.DEVNULL  # a failure shows when the kernel is then compiled here
        _compiler = subprocess.Popen(
            [sys.executable, "-c", code], stdin=quiet, stdout=quiet, stderr=quiet
        )


def compiling() -> bool:
    return _compiler is not None and _compiler.poll() is None


@contextmanager
def on_compile(tell: Callable[[], None]) -> Iterator[None]:
    """Call `tell` whenever something inside the block is about to wait for the compiler."""
    token = _before_waiting.set(tell)
    try:
        yield
    finally:
        _before_waiting.reset(token)


@contextmanager
def without_waiting() -> Iterator[None]:
    def refuse() -> None:
        if compiling():
            raise CompilingError

    with on_compile(refuse):
        yield
