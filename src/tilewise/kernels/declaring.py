"""Marking functions as kernels and steps, and calling a kernel's machine code.

A kernel's annotations are its types, and each call checks its arguments against them. A kernel
allocates nothing and runs without the GIL, so plain threads run it on every core.
"""

import ctypes
import struct
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from tilewise.compiler.functions import CODE_TYPES, LANES, ArrayType, Entry, Step, Variant

Function = TypeVar("Function", bound=Callable[..., Any])

as_int: Callable[[Any], int] = np.int64  # type: ignore[assignment]
as_bool: Callable[[Any], bool] = np.bool_  # type: ignore[assignment]
"""Wrap a literal argument in these, or Numba compiles the callee anew for each value."""

if TYPE_CHECKING:
    from tilewise.compiler import lanes as lanes
else:
    lanes = LANES


class Kernel(Entry):
    """A function that runs as machine code, which is loaded on the first call."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._arguments = struct.Struct("".join(_format(kind) for _, kind in self.leaves))
        self._results = struct.Struct("".join(map(_format, self.results)))
        self._block = ctypes.c_int64 * ((self._arguments.size + self._results.size) // 8)
        arrays = (i for i, (_, kind) in enumerate(self.leaves) if type(kind) is ArrayType)
        self._last_array = max(arrays, default=-1)
        self._loaded: dict[np.dtype[Any], Callable[[Any], None]] = {}

    def __call__(self, *args: Any) -> Any:
        return self.bound(*args)()

    def bound(self, *args: Any) -> Callable[..., Any]:
        """As `partial`, where only numbers follow. The arrays are then checked once."""
        slots, codes = self._checked(args)
        if codes not in self._loaded:
            from tilewise.compiler.loader import load  # a wheel's build lacks what that imports

            self._loaded[codes] = load(Variant(self, codes))
        return partial(self._run, args, self._loaded[codes], slots)

    def _run(self, _arrays: object, code: Any, slots: list[Any], *numbers: float) -> Any:
        """The slots have only the arrays' addresses, so `_arrays` keeps them alive."""
        block = self._block()
        try:
            self._arguments.pack_into(block, 0, *slots, *numbers)
        except struct.error:
            raise TypeError(f"{self.name} takes {', '.join(self.parameters)}.") from None
        code(block)
        results = self._results.unpack_from(block, self._arguments.size)
        return results if self.gives_tuple else next(iter(results), None)

    def _checked(self, args: tuple[Any, ...]) -> tuple[list[Any], np.dtype[Any]]:
        """The slots, and the type of the codes. Machine code would read past a wrong array."""
        values = [each for arg in args for each in (arg if isinstance(arg, tuple) else (arg,))]
        if not self._last_array < len(values) <= len(self.leaves):
            raise TypeError(f"{self.name} takes {', '.join(self.parameters)}.")
        slots, codes = [], None
        for value, (name, kind) in zip(values, self.leaves, strict=False):
            if type(kind) is not ArrayType:
                slots.append(value)
                continue
            dtype = getattr(value, "dtype", None)
            if kind.dtype is None and codes is None and dtype is not None and dtype in CODE_TYPES:
                codes = dtype
            wanted = kind.dtype or codes or CODE_TYPES[0]
            is_array = isinstance(value, np.ndarray) and value.flags.c_contiguous
            if not (is_array and dtype == wanted and value.ndim == kind.dimensions):
                raise TypeError(
                    f"{self.name}: {name} must be a contiguous array of {wanted} "
                    f"in {kind.dimensions} dimensions, not {dtype} in {np.ndim(value)}."
                )
            slots += value.ctypes.data, *value.shape
        return slots, codes or CODE_TYPES[0]


def _format(kind: Any) -> str:
    return "Q" * (1 + kind.dimensions) if type(kind) is ArrayType else {int: "q", float: "d"}[kind]


def kernel(function: Function) -> Function:
    """Mark a function that Python calls."""
    return cast(Function, Kernel(function))


def bound(function: Callable[..., Any], *args: Any) -> Callable[..., Any]:
    """`Kernel.bound`, for a kernel that has the type of its function."""
    return cast(Kernel, function).bound(*args)


def step(function: Function) -> Function:
    """Mark a function that only kernels call."""
    return cast(Function, Step(function))


def inlined_step(function: Function) -> Function:
    """Mark a step to compile into its callers: a hot one that LLVM finds too large to inline."""
    return cast(Function, Step(function, forceinline=True))


def summing_step(function: Function) -> Function:
    """Mark a step whose floating-point sums may be reordered, so that they vectorise."""
    return cast(Function, Step(function, fastmath={"reassoc", "contract"}))
