"""Finding a kernel's machine code, by the cheapest way that works.

1. In a browser it is in one WebAssembly library, which the site brings.
2. Elsewhere it is in the cache folder, from an earlier run.
3. Or it is generated from the IR that was made when the package was built.
4. Or, for longer words and edited kernels, Numba first makes that IR.
"""

import contextlib
import ctypes
import functools
import hashlib
import logging
import os
import shutil
import sys
import threading
import time
from pathlib import Path
from typing import Any

import numpy as np

from tilewise.kernels.declaring import Kernel
from tilewise.storage.folders import cache_folder
from tilewise.storage.writing import replacing

PACKAGE = Path(__file__).parent
WASM_LIBRARY = "kernels.wasm"

_DIGITS = 12
_KEEP_SECONDS = 30 * 24 * 3600
"""How long other versions' code is kept. An install that still used it will compile again."""

_one_at_a_time = threading.Lock()


def load(kernel: Kernel, codes: np.dtype[Any]) -> Any:
    """The C function of one variant."""
    with _one_at_a_time:
        return _loaded(kernel, codes)


@functools.cache
def _loaded(kernel: Kernel, codes: np.dtype[Any]) -> Any:
    symbol = kernel.symbol(codes)
    if sys.platform == "emscripten":
        function = ctypes.CDLL(str(PACKAGE / WASM_LIBRARY))[symbol]
        function.restype, function.argtypes = None, [ctypes.c_void_p]
        return function
    from tilewise.kernels import codegen

    path = _code_folder() / f"{symbol}-{_digest(repr(codegen.processor()).encode())}"
    if not (code := _kept(path)):
        _keep(path, code := _generated(kernel, codes))
    return codegen.linked(code, symbol)


def ir_path(kernel: Kernel, codes: np.dtype[Any], folder: Path = PACKAGE / "ir") -> Path:
    return folder / f"{kernel.symbol(codes)}-{_source_digest()}.bc"


def _generated(kernel: Kernel, codes: np.dtype[Any]) -> bytes:
    from tilewise.kernels import codegen

    _warn_once("Compiling for this processor. That happens once, and takes a few seconds.")
    machine = codegen.machine_for(*codegen.processor())
    with contextlib.suppress(OSError, RuntimeError):  # there is none, or it is from a newer LLVM
        return codegen.object_code(ir_path(kernel, codes).read_bytes(), machine)
    from tilewise.kernels.lowering import lowered

    return codegen.object_code(lowered(kernel, codes), machine)


def _kept(path: Path) -> bytes | None:
    """A file is a checksum and then the code, since damaged code would crash."""
    with contextlib.suppress(OSError):
        checksum, _, code = path.read_bytes().partition(b"\n")
        if checksum == _checksum(path, code):
            return code
    return None


def _keep(path: Path, code: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.write_bytes(_checksum(path, code) + b"\n" + code)
        _remove_old_code(path.parents[1])
    except OSError as error:
        _warn_once(
            f"Can't keep compiled code, so each run will compile: {error.strerror}. "
            "Set TILEWISE_HOME to a folder that can be written."
        )


@functools.cache
def _source_digest() -> str:
    return _digest(b"".join(path.read_bytes() for path in sorted(PACKAGE.glob("*.py"))))


@functools.cache
def _code_folder() -> Path:
    """Each version of the kernels' source, and of LLVM, has its own."""
    import llvmlite

    root = Path(os.environ.get("NUMBA_CACHE_DIR") or cache_folder())
    return root / f"kernels-{_digest((_source_digest() + llvmlite.__version__).encode())}"


def _remove_old_code(root: Path) -> None:
    for folder in root.glob("kernels-" + "[0-9a-f]" * _DIGITS):
        with contextlib.suppress(OSError):  # another process may be removing it too
            if time.time() - folder.stat().st_mtime > _KEEP_SECONDS:
                shutil.rmtree(folder)


def _checksum(path: Path, code: bytes) -> bytes:
    return _digest(path.name.encode() + code).encode()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_DIGITS]


@functools.cache
def _warn_once(message: str) -> None:
    logging.getLogger("tilewise").warning(message)
