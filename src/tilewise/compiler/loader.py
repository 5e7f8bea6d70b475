"""Finding a kernel's machine code, by the cheapest way that works.

1. In a browser it is in one WebAssembly library, which the site brings.
2. Elsewhere it is in the cache folder, from an earlier run.
3. Or it is generated from the IR that was made when the package was built.
4. Or, after a developer has edited a kernel, Numba first makes that IR.
"""

import contextlib
import ctypes
import functools
import importlib.util
import logging
import os
import shutil
import sys
import threading
import time
from pathlib import Path
from typing import Any

from tilewise.compiler.functions import DIGEST_LENGTH, Variant, digest, source_digest
from tilewise.core.errors import TilewiseError
from tilewise.storage.folders import cache_folder
from tilewise.storage.writing import replacing

WASM_LIBRARY = "kernels.wasm"

_KEEP_SECONDS = 30 * 24 * 3600
"""How long other versions' code is kept. An install that still used it will compile again."""

_one_at_a_time = threading.Lock()


def load(variant: Variant) -> Any:
    """The variant's C function."""
    with _one_at_a_time:
        return _loaded(variant)


@functools.cache
def _loaded(variant: Variant) -> Any:
    symbol, folder = variant.symbol, variant.entry.folder
    if sys.platform == "emscripten":
        function = ctypes.CDLL(str(folder / WASM_LIBRARY))[symbol]
        function.restype, function.argtypes = None, [ctypes.c_void_p]
        return function
    from tilewise.compiler import codegen

    path = _code_folder(folder) / f"{symbol}-{digest(repr(codegen.processor()).encode())}"
    if not (code := _kept(path)):
        _keep(path, code := _generated(variant))
    return codegen.linked(code, symbol)


def _generated(variant: Variant) -> bytes:
    from tilewise.compiler import codegen

    _warn_once("Compiling for this processor. That happens once, and takes a few seconds.")
    machine = codegen.machine_for(*codegen.processor())
    with contextlib.suppress(OSError, RuntimeError):  # there is no IR, or it is from a newer LLVM
        return codegen.object_code(variant.ir_path.read_bytes(), machine)
    if not importlib.util.find_spec("numba"):
        raise TilewiseError(
            "This install's kernels were changed, or were built for a newer llvmlite. "
            "Install Tilewise again from its source."
        )
    from tilewise.compiler.lowering import lowered

    return codegen.object_code(lowered(variant), machine)


def _kept(path: Path) -> bytes | None:
    """The cached code, if the checksum on its first line holds. Damaged code would crash."""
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
def _code_folder(source: Path) -> Path:
    """Each version of the kernels' source, and of LLVM, has its own."""
    import llvmlite

    root = Path(os.environ.get("NUMBA_CACHE_DIR") or cache_folder())
    return root / f"kernels-{digest((source_digest(source) + llvmlite.__version__).encode())}"


def _remove_old_code(root: Path) -> None:
    for folder in root.glob("kernels-" + "[0-9a-f]" * DIGEST_LENGTH):
        with contextlib.suppress(OSError):  # another process may be removing it too
            if time.time() - folder.stat().st_mtime > _KEEP_SECONDS:
                shutil.rmtree(folder)


def _checksum(path: Path, code: bytes) -> bytes:
    return digest(path.name.encode() + code).encode()


@functools.cache
def _warn_once(message: str) -> None:
    logging.getLogger("tilewise").warning(message)
