"""Running kernels on every core."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from tilewise.core.stopping import check_wanted

_WORTH_A_THREAD = 200_000
_CELLS_PER_CALL = 30_000_000
"""Python sees Ctrl-C only between calls of a kernel. This many cells take about 30 ms."""


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def spread(work: Callable[[int, int], None], items: int, cells_each: int) -> None:
    """Call `work(first, last)` on ranges that cover the items, in threads if the work is large."""
    check_wanted()
    cells = items * cells_each
    threads = min(cores(), cells // _WORTH_A_THREAD)
    calls = max(threads, 1) * (1 + cells // (max(threads, 1) * _CELLS_PER_CALL))
    edges = [items * call // calls for call in range(calls + 1)]
    if threads <= 1:
        list(map(work, edges, edges[1:]))
        return
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(work, edges, edges[1:]))
