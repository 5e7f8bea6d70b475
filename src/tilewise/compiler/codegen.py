"""From a kernel's IR to machine code, by llvmlite: for this processor, or for WebAssembly."""

import ctypes
from functools import cache
from typing import Any

import llvmlite.binding as llvm

from tilewise.compiler import targets

_WASM = "wasm32-unknown-emscripten"
_WASM_FEATURES = "+simd128,+mutable-globals,+sign-ext,+nontrapping-fptoint,+bulk-memory"


@cache
def processor() -> tuple[str, str, str]:
    """The platform, the processor's name and its features."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM can't list them on some systems
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def machine_for(triple: str, name: str, features: str) -> Any:
    """A target machine with the settings for code that is loaded without a linker."""
    target = llvm.Target.from_triple(triple)
    placing = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(name, features, 3, placing, "jitdefault", jit=True)


def wasm_machine() -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return llvm.Target.from_triple(_WASM).create_target_machine(
        "mvp", _WASM_FEATURES, 3, "pic", "default"
    )


def _passes(machine: Any, level: int) -> Any:
    options = llvm.create_pipeline_tuning_options(speed_level=level)
    options.loop_vectorization, options.slp_vectorization = True, False
    return llvm.create_pass_builder(machine, options)


def without_unused(module: Any) -> Any:
    passes = llvm.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, _passes(machine_for(*processor()), 0))
    return module


def object_code(bitcode: bytes, machine: Any) -> bytes:
    """Raises `RuntimeError` if this LLVM can't read the bitcode."""
    operations = targets.wasm() if machine.triple == _WASM else targets.portable()
    # The garbage collector might free a context before its module, which crashes.
    with llvm.create_context() as context, llvm.parse_bitcode(bitcode, context) as module:
        return _emitted(module, llvm.parse_assembly(operations, context), machine)


def _emitted(module: Any, own: Any, machine: Any) -> bytes:
    for each in (module, own):
        each.triple, each.data_layout = machine.triple, str(machine.target_data)
    module.link_in(own)
    for function in module.functions:
        if function.name.startswith("lanes_"):
            function.linkage = "internal"
    builder = _passes(machine, 3)
    builder.getModulePassManager().run(module, builder)
    return bytes(machine.emit_object(module))


@cache
def _linker() -> Any:
    """LLVM's JIT engine. It owns the loaded code, so it must last as long as the process."""
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine_for(*processor()))


def linked(code: bytes, symbol: str) -> Any:
    """The function in some object code for this processor."""
    _linker().add_object_file(llvm.ObjectFileRef.from_data(code))
    _linker().finalize_object()
    return ctypes.CFUNCTYPE(None, ctypes.c_void_p)(_linker().get_function_address(symbol))
