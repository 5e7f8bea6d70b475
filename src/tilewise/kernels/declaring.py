"""Marking functions as kernels and steps, and calling a kernel's machine code.

A kernel's annotations are its types. A call checks the arguments against them, and writes them
into one block of 64-bit slots: an array as its address and its shape. The results come back in the
slots after those. So every kernel has the same signature in C, on any platform.

A kernel allocates nothing and runs without the GIL, so plain threads run it on every core.
"""

import ctypes
import functools
import struct
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeVar, cast, get_args, get_origin

import numpy as np

from tilewise.kernels.arrays import CODE_TYPES

Function = TypeVar("Function", bound=Callable[..., Any])

as_int: Callable[[Any], int] = np.int64  # type: ignore[assignment]
as_bool: Callable[[Any], bool] = np.bool_  # type: ignore[assignment]
"""Conversions for kernels. Numba would compile a callee anew for each literal argument."""

if TYPE_CHECKING:
    from tilewise.kernels import lanes as lanes
else:
    lanes = "the module `lanes`, once `lowering` has put it in this one's place"


class Step:
    """A function that kernels call, with Numba's options for it. From Python it runs as it is."""

    def __init__(self, function: Callable[..., Any], **options: object) -> None:
        self.function, self.options = function, options
        functools.update_wrapper(self, function)

    def __call__(self, *args: Any) -> Any:
        return self.function(*args)


class ArrayType(NamedTuple):
    dtype: np.dtype[Any] | None
    """None for codes, whose width depends on the length of the words."""
    dimensions: int


def type_of(annotation: Any) -> Any:
    """An `ArrayType`, or else the annotation itself: `int`, `float` or a named tuple."""
    dimensions = 1
    if get_origin(annotation) is Annotated:
        annotation, dimensions = get_args(annotation)
    if not get_args(annotation):
        return annotation
    cell = get_args(annotation)[-1]
    cell = get_args(cell)[0] if get_origin(cell) is np.dtype else cell
    return ArrayType(None if get_origin(cell) is np.unsignedinteger else np.dtype(cell), dimensions)


def _leaves(annotations: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """The arrays and numbers in some arguments, with their names, in the order of the slots."""
    for name, annotation in annotations.items():
        if hasattr(annotation, "_fields"):
            yield from _leaves(annotation.__annotations__, f"{prefix}{name}.")
        else:
            yield prefix + name, type_of(annotation)


class Kernel(Step):
    """A function that Python calls. Its machine code is loaded on the first call."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self.name = f"{function.__module__.rpartition('.')[2]}_{function.__name__}"
        self.parameters = dict(function.__annotations__)
        returned = self.parameters.pop("return")
        self._gives_tuple = get_origin(returned) is tuple
        self.results = get_args(returned) or (() if returned is None else (returned,))
        self._leaves = list(_leaves(self.parameters))
        self._arguments = struct.Struct("".join(_format(kind) for _, kind in self._leaves))
        self._results = struct.Struct("".join(map(_format, self.results)))
        self._block = ctypes.c_int64 * ((self._arguments.size + self._results.size) // 8)
        self._loaded: dict[np.dtype[Any], Callable[[Any], None]] = {}

    @property
    def code_types(self) -> tuple[np.dtype[Any], ...]:
        """The kernel has a variant for each."""
        takes_codes = any(type(kind) is ArrayType and not kind.dtype for _, kind in self._leaves)
        return CODE_TYPES if takes_codes else CODE_TYPES[:1]

    def symbol(self, codes: np.dtype[Any]) -> str:
        return f"{self.name}_{codes.name}"

    def __call__(self, *args: Any) -> Any:
        slots, codes = self._checked(args)
        if codes not in self._loaded:
            from tilewise.kernels.loader import load  # which imports this module

            self._loaded[codes] = load(self, codes)
        block = self._block()
        self._arguments.pack_into(block, 0, *slots)
        self._loaded[codes](block)
        results = self._results.unpack_from(block, self._arguments.size)
        return results if self._gives_tuple else next(iter(results), None)

    def _checked(self, args: tuple[Any, ...]) -> tuple[list[Any], np.dtype[Any]]:
        """The slots, and the type of the codes. Machine code would read past a wrong array."""
        values = [each for arg in args for each in (arg if isinstance(arg, tuple) else (arg,))]
        if len(values) != len(self._leaves):
            raise TypeError(f"{self.name} takes {', '.join(self.parameters)}.")
        slots, codes = [], None
        for value, (name, kind) in zip(values, self._leaves, strict=True):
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


def step(function: Function) -> Function:
    """Mark a function that only kernels call."""
    return cast(Function, Step(function))


def inlined_step(function: Function) -> Function:
    """Mark a step to compile into its callers: a hot one that LLVM finds too large to inline."""
    return cast(Function, Step(function, forceinline=True))


def summing_step(function: Function) -> Function:
    """Mark a step whose floating-point sums may be reordered, so that they vectorise."""
    return cast(Function, Step(function, fastmath={"reassoc", "contract"}))
