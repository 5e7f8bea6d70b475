"""How kernels are compiled and cached.

A kernel allocates nothing, so it needs no reference counts, and it releases the GIL, so plain
threads run it on every core. Numba's own threading layer is never used: its default is not
safe for concurrent callers.
"""

import contextlib
import functools
import hashlib
import logging
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba import extending
from numba.core import caching
from numpy.typing import NDArray

from tilewise.core.folders import cache_folder

Array: TypeAlias = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

as_int: Callable[[Any], int] = np.int64  # type: ignore[assignment]
as_bool: Callable[[Any], bool] = np.bool_  # type: ignore[assignment]
"""Conversions for kernels. A bare literal argument would compile its callee once more."""

_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep the machine code on disk."""
    compiled = numba.njit(**_OPTIONS)(function)
    if not numba.config.DISABLE_JIT:
        compiled._cache = _Cache(function)
    return cast(Function, compiled)


def step(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined_step(function: Function) -> Function:
    """Compile a step that is too large for LLVM to inline unasked, and too hot to call."""
    return cast(
        Function, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)
    )


def summing_step(function: Function) -> Function:
    """Compile a step whose floating-point sums may be reordered, so that they vectorise."""
    compiler = numba.njit(no_cpython_wrapper=True, fastmath={"reassoc", "contract"}, **_OPTIONS)
    return cast(Function, compiler(function))


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Define an operation in LLVM's terms. Kernels call it without the first parameter."""
    return cast(Callable[..., Any], extending.intrinsic(definition))


class _Locator(caching.InTreeCacheLocator):  # type: ignore[misc]
    """One folder for each version of the kernels' source.

    Numba alone would miss a change to a step that a kernel imports from another file.
    """

    def get_cache_path(self) -> str:
        return str(_code_folder())

    def get_source_stamp(self) -> str:
        return _code_folder().name

    @classmethod
    def from_function(cls, function: Any, file: str) -> "_Locator":
        return cls(function, file)


class _Files(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """A cache that loads quickly, and that costs only time when it is broken or can't be saved."""

    _impl_class = _Files

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba would first register all that it can compile, which takes half a second.
        try:
            code = self._load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            code = None
            with contextlib.suppress(OSError):
                self.flush()
        # Two processes that save at once can leave one signature's code under another's name.
        if code is None or code.signature.args != tuple(signature):
            _announce_compiling()
            return None
        return code

    def save_overload(self, signature: Any, code: Any) -> None:
        try:
            super().save_overload(signature, code)
        except OSError as error:
            _warn_once(f"Can't keep compiled code in {self.cache_path}: {error.strerror}.")


@functools.cache
def _code_folder() -> Path:
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or cache_folder())
    return root / f"kernels-{hashlib.sha256(sources).hexdigest()[:12]}"


def _announce_compiling() -> None:
    _warn_once("Compiling for this processor. That happens once, and takes a few seconds.")


@functools.cache
def _warn_once(message: str) -> None:
    logging.getLogger("tilewise").warning(message)
