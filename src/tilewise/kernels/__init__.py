"""Numba functions over arrays, and nothing else.

Importing Numba takes a third of a second, so a module is loaded on first use:
write `from tilewise import kernels`, and `kernels.splits.measure(...)` where it is needed.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tilewise.kernels import (
        columns,
        grids,
        lanes,
        lookahead,
        memo,
        patterns,
        rules,
        scan,
        search,
        splits,
    )

__all__ = [
    "columns",
    "grids",
    "lanes",
    "lookahead",
    "memo",
    "patterns",
    "rules",
    "scan",
    "search",
    "splits",
]


def __getattr__(name: str) -> ModuleType:
    if name not in __all__:
        raise AttributeError(name)
    return importlib.import_module(f"{__name__}.{name}")
