"""The engine's kernels as one WebAssembly library, which Pyodide loads as it does any other."""

import os
import sys
from pathlib import Path

from catchten.engine import kernels, native
from catchten.offline.build import tools

_FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint,+mutable-globals"


def library() -> Path:
    def build(folder: Path) -> None:
        linker = tools.linker()
        # In a process of its own, since kernels take the processor's name as they are imported.
        env = {**os.environ, "NUMBA_CPU_NAME": "generic", "PYTHONPATH": os.pathsep.join(sys.path)}
        tools.run("compiling the engine", [sys.executable, "-m", __name__, folder], env)
        flags = ["-shared", "--strip-all", "--unresolved-symbols=import-dynamic"]
        tools.run(
            "wasm-ld", [*linker, *flags, *sorted(folder.glob("*.o")), "-o", folder / native.WASM]
        )

    return tools.kept(tools.cache_folder() / "wasm", build) / native.WASM


def _compile(folder: Path) -> None:
    from llvmlite import binding

    from catchten.engine.kernels import build

    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    target = binding.Target.from_triple("wasm32-unknown-emscripten")
    for kernel in kernels.KERNELS.values():
        machine = target.create_target_machine("generic", _FEATURES, 3, "pic", "default")
        (folder / f"{kernel.name}.o").write_bytes(build.object_code(kernel, machine))


if __name__ == "__main__":
    _compile(Path(sys.argv[1]))
