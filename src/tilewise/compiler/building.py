"""Writing the IR of every kernel, in a form that serves any processor and WebAssembly."""

import gc
import multiprocessing
import os
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor

from tilewise.compiler.functions import CODE_TYPES, Variant

_NEUTRAL = {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
"""Numba then optimises nothing, so nothing in the IR depends on the machine that made it."""


def write_ir(variants: Sequence[Variant]) -> None:
    """Lower the variants that have no IR, and remove any other IR. Raises what Numba raises.

    Kernels share their steps only within one type of codes, so each type gets a process.
    """
    paths = {variant.ir_path for variant in variants}
    for folder in {path.parent for path in paths}:
        folder.mkdir(exist_ok=True)
        for stale in set(folder.iterdir()) - paths:
            stale.unlink()
    missing = [variant for variant in variants if not variant.ir_path.exists()]
    batches = [[each for each in missing if each.codes == codes] for codes in CODE_TYPES]
    if missing:
        with ProcessPoolExecutor(len(batches), multiprocessing.get_context("spawn")) as pool:
            list(pool.map(_write_batch, filter(None, batches)))


def _write_batch(variants: list[Variant]) -> None:
    os.environ.update(_NEUTRAL)  # Numba reads them as it is imported
    from tilewise.compiler.lowering import lowered, stop_at_ir

    stop_at_ir()
    gc.disable()  # Numba keeps nearly all that it makes
    for variant in variants:
        draft = variant.ir_path.with_suffix(".draft")  # so that a killed build leaves no half file
        draft.write_bytes(lowered(variant))
        draft.replace(variant.ir_path)
