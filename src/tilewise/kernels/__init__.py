"""The hot loops, as Python functions over arrays, each with the layout of its scratch memory.

`declaring` marks them, `lowering` turns them into LLVM's IR with Numba, `codegen` turns that into
machine code, and `loader` keeps and loads it. `neutral` writes the IR that a wheel carries. Only
`lowering` and `lanes` import Numba.

A module is loaded on first use: write `from tilewise import kernels`, and then
`kernels.splits.measure(...)`.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tilewise.kernels import (
        absurdle,
        bounds,
        columns,
        grids,
        groups,
        lookahead,
        memo,
        openings,
        paths,
        patterns,
        problem,
        rules,
        scan,
        search,
        splits,
        weighing,
        winning,
    )

__all__ = [
    "absurdle",
    "bounds",
    "columns",
    "grids",
    "groups",
    "lookahead",
    "memo",
    "openings",
    "paths",
    "patterns",
    "problem",
    "rules",
    "scan",
    "search",
    "splits",
    "weighing",
    "winning",
]


def __getattr__(name: str) -> ModuleType:
    if name not in __all__:
        raise AttributeError(name)
    return importlib.import_module(f"{__name__}.{name}")
