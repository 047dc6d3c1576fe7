"""The processor that kernels are compiled for, and the folder in which their code is kept."""

import hashlib
import os
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any


@cache
def cpu() -> tuple[str, str]:
    """Return the processor's name and features.

    NUMBA_CPU_NAME=generic gives code for any processor of its kind.
    """
    from llvmlite import binding

    if name := os.environ.get("NUMBA_CPU_NAME"):
        return name, os.environ.get("NUMBA_CPU_FEATURES", "")
    try:
        return binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them on this system
        return binding.get_host_cpu_name(), ""


def machine() -> Any:
    """Make an LLVM target machine with the settings of Numba's JIT.

    Each call makes a new one, since an execution engine takes it over.
    """
    from llvmlite import binding

    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    target = binding.Target.from_triple(binding.get_process_triple())
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(*cpu(), 3, relocation, "jitdefault", jit=True)


@cache
def folder() -> Path | None:
    """Return a writable cache folder for this engine, compiler and processor, or None."""
    import llvmlite
    import platformdirs

    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    key = hashlib.sha256(sources + f"{llvmlite.__version__} {cpu()}".encode()).hexdigest()[:16]
    usual = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("catchten", False)
    for home in (usual, None):
        with suppress(OSError):
            found = Path(home or _private_temp(), f"engine-{key}")
            found.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=found).close()
            return found
    return None


def _private_temp() -> Path:
    """Return this user's own folder in the temporary directory.

    The cache is code, so another user's folder in a shared temp must not be trusted.
    """
    user = os.getuid() if hasattr(os, "getuid") else 0
    found = Path(tempfile.gettempdir(), f"catchten-{user}")
    found.mkdir(mode=0o700, exist_ok=True)
    if found.lstat().st_uid != user:
        raise PermissionError(found)
    return found
