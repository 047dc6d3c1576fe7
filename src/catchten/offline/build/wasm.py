"""The engine's kernels as WebAssembly: a library for Pyodide, and a small module for pages."""

import os
import sys
from pathlib import Path

from catchten.engine import kernels, native
from catchten.offline.build import tools

_FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint,+mutable-globals"

# LLVM calls this for a 128-bit product, and a module on its own has no C library to take it from.
_PRODUCT = """
define i128 @__multi3(i64 %a, i64 %a_top, i64 %b, i64 %b_top) {
  %a0 = and i64 %a, 4294967295      %a1 = lshr i64 %a, 32
  %b0 = and i64 %b, 4294967295      %b1 = lshr i64 %b, 32
  %p00 = mul i64 %a0, %b0           %p01 = mul i64 %a0, %b1
  %p10 = mul i64 %a1, %b0           %p11 = mul i64 %a1, %b1
  %c0 = lshr i64 %p00, 32           %m1 = add i64 %p10, %c0
  %m1_low = and i64 %m1, 4294967295 %m2 = add i64 %p01, %m1_low
  %c1 = lshr i64 %m1, 32            %c2 = lshr i64 %m2, 32
  %x1 = mul i64 %a, %b_top          %x2 = mul i64 %a_top, %b
  %h1 = add i64 %p11, %c1           %h2 = add i64 %h1, %c2
  %h3 = add i64 %h2, %x1            %high = add i64 %h3, %x2
  %low = mul i64 %a, %b
  %wide_low = zext i64 %low to i128 %wide_high = zext i64 %high to i128
  %top = shl i128 %wide_high, 64    %product = or i128 %top, %wide_low
  ret i128 %product
}"""
_FOLLOW = kernels.Kernel("follow_deal", "follow", ("q", "q", "q"))


def library() -> Path:
    """Return the library, which Pyodide loads as it does any other."""
    return _built() / native.WASM


def module_for_pages() -> bytes:
    """Return `kernels/follow.py` with its own memory."""
    return (_built() / "follow.wasm").read_bytes()


def _built() -> Path:
    def build(folder: Path) -> None:
        linker = tools.linker()
        # In a process of its own, since kernels take the processor's name as they are imported.
        env = {**os.environ, "NUMBA_CPU_NAME": "generic", "PYTHONPATH": os.pathsep.join(sys.path)}
        tools.run("compiling the engine", [sys.executable, "-m", __name__, folder], env)
        flags = ["-shared", "--strip-all", "--unresolved-symbols=import-dynamic"]
        objects = [folder / f"{name}.o" for name in sorted(kernels.KERNELS)]
        tools.run("wasm-ld", [*linker, *flags, *objects, "-o", folder / native.WASM])
        flags = ["--no-entry", "--strip-all", "--import-undefined", f"--initial-memory={2 << 20}"]
        flags += [f"--export={_FOLLOW.name}", "--export=__heap_base"]
        files = folder / f"{_FOLLOW.name}.o", folder / "product.o", "-o", folder / "follow.wasm"
        tools.run("wasm-ld", [*linker, *flags, *files])

    return tools.kept(tools.cache_folder() / "wasm", build)


def _compile(folder: Path) -> None:
    from llvmlite import binding

    from catchten.engine.kernels import build

    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    target = binding.Target.from_triple("wasm32-unknown-emscripten")
    for kernel in (*kernels.KERNELS.values(), _FOLLOW):
        machine = target.create_target_machine("generic", _FEATURES, 3, "pic", "default")
        (folder / f"{kernel.name}.o").write_bytes(build.object_code(kernel, machine))
    product = binding.parse_assembly(_PRODUCT)
    product.triple, product.data_layout = machine.triple, str(machine.target_data)
    (folder / "product.o").write_bytes(machine.emit_object(product))


if __name__ == "__main__":
    _compile(Path(sys.argv[1]))
