"""What the benchmarks share: timing calls and whole processes, and printing a table."""

import os
import platform
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple

from tilewise.solver.cores import cores


class Finished(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    processor_seconds: float


def median_seconds(call, repeats):
    call()
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        call()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def run(command, cwd=None, patience=None, **environment):
    """Time a process and read its peak memory. None if it outlasts `patience` seconds."""
    if not hasattr(os, "wait4"):
        sys.exit("This benchmark reads the memory of processes, for which it needs Linux or macOS.")
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        child = subprocess.Popen(
            command, cwd=cwd, env=os.environ | environment, stdout=output, stderr=subprocess.DEVNULL
        )
        timer = threading.Timer(patience or threading.TIMEOUT_MAX, child.kill)
        timer.start()
        try:
            _, status, usage = os.wait4(child.pid, 0)
        finally:
            timer.cancel()
        seconds = time.perf_counter() - started
        if status and patience and seconds >= patience:
            return None
        if status:
            sys.exit(f"Failed: {command}")
        output.seek(0)
        per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
        return Finished(seconds, usage.ru_maxrss / per_megabyte, output.read(), usage.ru_utime)


def tilewise(line, *more, **environment):
    return run([sys.executable, "-m", "tilewise", *line.split(), *map(str, more)], **environment)


def median_run(line, repeats=15):
    tilewise(line)
    return sorted(tilewise(line) for _ in range(repeats))[repeats // 2]


def word_file(folder, name, words):
    path = Path(folder) / name
    path.write_text("\n".join(words) + "\n", encoding="utf-8")
    return path


def heading(*cells):
    print(f"{platform.machine()}, {cores()} cores, Python {platform.python_version()}\n")
    row(*cells)
    row(*["---"] * len(cells))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
