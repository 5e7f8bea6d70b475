"""The one rule for the files that a command writes: none is a file that it uses otherwise."""

import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from tilewise.cli.params import OUTFILE, Option
from tilewise.core.errors import TilewiseError
from tilewise.storage.folders import data_folder

output = partial(Option, metavar=OUTFILE)

_PATH_IN_COMMAND = re.compile(r"""[^\s"',:]+""")


def check_outputs(params: Sequence[Any], values: Mapping[str, Any]) -> None:
    for param in params:
        if param.metavar != OUTFILE or not (path := values[param.name]):
            continue
        if Path(path).exists() and not Path(path).is_file():  # a pipe, or a device
            continue
        others = (other for other in params if other is not param)
        for name, used in _files_used(others, values):
            if _is_same(path, used):
                output = param.opts[0] if param.opts[0].startswith("-") else "That"
                raise TilewiseError(f"{output} would overwrite {name}. Name another file.")


def _files_used(params: Iterator[Any], values: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Each file that the other options may name, after its description."""
    for param in params:
        given = values.get(param.name) or ()
        for text in map(str, given if isinstance(given, list | tuple) else [given]):
            is_program = param.name in ("bot", "strategies")
            if is_program or re.search("FILE|IMAGE|TREE", param.metavar or ""):
                parts = _PATH_IN_COMMAND.findall(text) if is_program else []
                for path in [text, text.rpartition(":")[0] * is_program, *parts]:
                    yield f"{path}, which is given as {param.opts[0]}", path
    yield from (("Tilewise's store", path) for path in data_folder().rglob("*.sqlite"))
    with suppress(OSError, ValueError):
        yield "the standard input", sys.stdin.fileno()


def _is_same(output: Any, other: Any) -> bool:
    """Whether two paths name one file, also through a link or before it exists."""
    with suppress(OSError, ValueError):
        return os.path.samestat(Path(output).stat(), os.stat(other))  # noqa: PTH116 (or a descriptor)
    return not isinstance(other, int) and os.path.abspath(output) == os.path.abspath(other)  # noqa: PTH100
