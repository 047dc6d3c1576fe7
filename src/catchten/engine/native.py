"""Call kernels as machine code from the cache. Numba is loaded only to compile one that is missing.

Loading Numba, and its own cache, takes longer than all the rest of starting a game.
"""

import ctypes
import hashlib
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, ParamSpec

from catchten.engine import cache
from catchten.engine.buffers import address_of
from catchten.engine.kernels import KERNELS, Kernel

P = ParamSpec("P")


class CompilingError(Exception):
    """Inside `without_waiting`, a kernel was called that another process has yet to compile."""


WASM = "kernels.so"
_loaded: dict[str, tuple[Callable[..., None], object]] = {}  # with what owns its memory
_lock = threading.Lock()
_compiler: subprocess.Popen[bytes] | None = None
_before_waiting: ContextVar[Callable[[], None]] = ContextVar("before", default=lambda: None)


def call(declaration: Callable[P, None], *arguments: P.args, **_: P.kwargs) -> None:
    """Run one of the kernels that `kernels` declares. The GIL is released meanwhile."""
    kernel = KERNELS[declaration.__name__]
    function = (_loaded.get(kernel.name) or _load(kernel))[0]
    pairs: list[tuple[str | None, Any]] = list(zip(kernel.buffers, arguments, strict=True))
    assert all(code is None or code == value.format for code, value in pairs), kernel.name
    function(*[address_of(value) if code else value for code, value in pairs])


def _load(kernel: Kernel) -> tuple[Callable[..., None], object]:
    prototype = ctypes.CFUNCTYPE(
        None, *(ctypes.c_void_p if b else ctypes.c_int64 for b in kernel.buffers)
    )
    if sys.platform == "emscripten":  # the static site brings them along, as WebAssembly
        library = ctypes.CDLL(str(Path(__file__).with_name(WASM)))
        return _loaded.setdefault(kernel.name, (prototype((kernel.name, library)), library))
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
            _loaded[kernel.name] = prototype(engine.get_function_address(kernel.name)), engine
    return _loaded[kernel.name]


def _file(kernel: Kernel) -> Path | None:
    folder = cache.folder()
    return folder and folder / f"{kernel.name}.kernel"


def _read(kernel: Kernel) -> bytes | None:
    """Return a kernel's machine code from the cache, or None if it is missing or damaged.

    A file is its code's digest and then the code, so one that is cut short is never run.
    """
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
    return [kernel for kernel in KERNELS.values() if _read(kernel) is None]


def compile_missing() -> None:
    for kernel in _missing():
        _compile(kernel)


def compile_in_background() -> None:
    """Start compiling the missing kernels in another process, since compiling holds the GIL."""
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
