"""Compile a kernel to an object file with one C function, which needs only the C library."""

from importlib import import_module
from typing import Any

from llvmlite import binding, ir
from numba import types

from catchten.engine.kernels import Kernel

_ITEMS = {"q": types.int64, "d": types.float64, "f": types.float32}


def object_code(kernel: Kernel, machine: Any) -> bytes:
    function = getattr(import_module(f"{__package__}.{kernel.module}"), kernel.name)
    signature = tuple(types.CPointer(_ITEMS[one]) if one else types.int64 for one in kernel.buffers)
    function.compile(signature)
    compiled = function.overloads[signature]
    module = binding.parse_assembly(compiled.library.get_llvm_str())
    entry = binding.parse_assembly(str(_entry(kernel, compiled.fndesc.mangled_name)))
    entry.triple, entry.data_layout = module.triple, module.data_layout
    module.link_in(entry)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    for part in (*module.functions, *module.global_variables):
        if part.name != kernel.name and not part.is_declaration:
            part.linkage = "internal"
    builder = binding.create_pass_builder(machine, binding.create_pipeline_tuning_options())
    unused = binding.create_new_module_pass_manager()
    unused.add_global_dead_code_eliminate_pass()
    unused.run(module, builder)
    code: bytes = machine.emit_object(module)
    return code


def _entry(kernel: Kernel, inner_name: str) -> ir.Module:
    """Build the C function that calls a kernel.

    Numba's functions first take a place for their result and one for an exception.
    """
    module, pointer = ir.Module(), ir.PointerType()
    kinds = [pointer if one else ir.IntType(64) for one in kernel.buffers]
    inner_kind = ir.FunctionType(ir.IntType(32), [pointer, pointer, *kinds])
    entry = ir.Function(module, ir.FunctionType(ir.VoidType(), kinds), kernel.name)
    builder = ir.IRBuilder(entry.append_basic_block())
    places = builder.alloca(pointer), builder.alloca(pointer)
    builder.call(ir.Function(module, inner_kind, inner_name), [*places, *entry.args])
    builder.ret_void()
    return module
