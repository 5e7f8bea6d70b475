"""From a kernel's Python to LLVM's IR, by Numba."""

import re
import sys
import types
from collections.abc import Iterator
from functools import cache
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from llvmlite import ir
from numba.core.codegen import JITCPUCodegen

from tilewise.compiler import lanes, targets
from tilewise.compiler.codegen import without_unused
from tilewise.compiler.functions import LANES, ArrayType, Entry, Step, Variant, type_of

_OPTIONS = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_SLOT = ir.IntType(64)

_RUNTIME = {"NRT_incref": "ret void", "NRT_decref": "ret void", "numba_gil_ensure": "unreachable"}
"""Bodies for Numba's runtime, which is absent. A kernel owns no array, and raises no exception."""


@cache
def _for_numba(module: types.ModuleType) -> types.ModuleType:
    """A copy of a module of kernels with each step, its own or imported, under `numba.njit`."""
    copy = types.ModuleType(module.__name__)
    for name, value in vars(module).items():
        if isinstance(value, Step) and value.function.__module__ == module.__name__:
            function = types.FunctionType(value.function.__code__, vars(copy))
            value = numba.njit(**_OPTIONS, **value.options)(function)
        elif isinstance(value, Step):
            value = _compiled(value)
        elif value is LANES:
            value = lanes
        elif isinstance(value, types.ModuleType) and value.__package__ == module.__package__:
            value = _for_numba(value)
        setattr(copy, name, value)
    return copy


def _compiled(step: Step) -> Any:
    return getattr(_for_numba(sys.modules[step.function.__module__]), step.function.__name__)


def _numba_type(annotation: Any, codes: np.dtype[Any]) -> Any:
    kind = type_of(annotation)
    if type(kind) is ArrayType:
        return numba.types.Array(numba.from_dtype(kind.dtype or codes), kind.dimensions, "C")
    if kind in (int, float):
        return numba.typeof(kind())
    fields = [_numba_type(field, codes) for field in kind.__annotations__.values()]
    return numba.types.BaseTuple.from_types(fields, kind)


def _read(context: Any, builder: Any, kind: Any, slots: Iterator[Any]) -> Any:
    """Emit the IR that reads a value of this type from the next slots."""
    if isinstance(kind, numba.types.BaseTuple):
        return context.make_tuple(builder, kind, [_read(context, builder, k, slots) for k in kind])
    first = builder.load(next(slots))
    if not isinstance(kind, numba.types.Array):
        return builder.bitcast(first, context.get_value_type(kind))
    array = context.make_array(kind)(context, builder)
    shape = [builder.load(next(slots)) for _ in range(kind.ndim)]
    strides = [_SLOT(np.dtype(kind.dtype.name).itemsize)]
    for size in shape[:0:-1]:
        strides.insert(0, builder.mul(strides[0], size))
    data = builder.inttoptr(first, array.data.type)
    layout = {"shape": shape, "strides": strides, "itemsize": strides[-1]}
    context.populate_array(array, data=data, meminfo=None, **layout)
    return array._getvalue()


def _c_function(kernel: Entry, codes: np.dtype[Any]) -> Any:
    """The C function that takes a block of slots, as `functions` lays it out."""
    body = _compiled(kernel)
    arguments = numba.types.Tuple([_numba_type(a, codes) for a in kernel.parameters.values()])
    results = [_numba_type(result, codes) for result in kernel.results]
    slots: list[Iterator[Any]] = []

    @lanes.intrinsic
    def read(_: Any, block: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            slots[:] = [(builder.gep(args[0], [_SLOT(slot)]) for slot in range(sys.maxsize))]
            return _read(context, builder, arguments, slots[0])

        return arguments(block), build

    @lanes.intrinsic
    def write(_: Any, result: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
            is_tuple = isinstance(result, numba.types.BaseTuple)
            for place, wanted in enumerate(results):
                value = builder.extract_value(args[0], place) if is_tuple else args[0]
                value = context.cast(builder, value, result[place] if is_tuple else result, wanted)
                builder.store(builder.bitcast(value, _SLOT), next(slots[0]))

        return numba.types.void(result), build

    def entry(block: Any) -> None:
        write(body(*read(block)))

    signature = numba.types.void(numba.types.CPointer(numba.types.int64))
    return numba.cfunc(signature, error_model="numpy")(entry)


@cache
def _resolve_targets() -> None:
    """Numba links what it compiles, though that never runs here. So any address will do."""
    for name in re.findall(r"@(lanes_\w+)", targets.portable()):
        llvm.add_symbol(name, 1)


def stop_at_ir() -> None:
    """Stop Numba from making machine code, which takes a third of its time and is never run.

    It affects the whole process, so only a process that does nothing but lower may call it.
    """
    JITCPUCodegen._add_module = JITCPUCodegen.set_env = lambda *_: None


def lowered(variant: Variant) -> bytes:
    """The bitcode of one variant. Its entry is the only public symbol."""
    _resolve_targets()
    entry = _c_function(*variant)
    text = re.sub(r"\b(?:optnone|noinline)\b", "", entry.inspect_llvm())
    for name, body in _RUNTIME.items():
        known = rf"^(?:define|declare) [^\n]*@{name}\([^\n]*?(?:\{{\n.*?^\}})?$"
        text = re.sub(known, f"define void @{name}(ptr %0) {{\n{body}\n}}", text, flags=re.M | re.S)
    text = re.sub(r"^(attributes #\d+ = \{)\s*\}", r"\1 nounwind }", text, flags=re.M)
    # The garbage collector might free a context before its module, which crashes.
    with llvm.create_context() as context, llvm.parse_assembly(text, context) as module:
        for value in (*module.functions, *module.global_variables):
            if value.name == entry.native_name:
                value.name = variant.symbol
            elif not value.is_declaration and not value.name.startswith("llvm."):
                value.linkage = "internal"
        return bytes(without_unused(module).as_bitcode())
