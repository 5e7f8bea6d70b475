"""Output that needs no Rich, which is slow to load: JSON, and what a stream can't encode."""

import codecs
import json
import sys
from collections.abc import Iterator
from itertools import islice
from typing import Any

from tilewise.core.errors import TilewiseError

STAND_INS = "tilewise"
"""For a stream's `errors`: squares become the `colors` notation, and other characters escapes."""

_PLAIN = str.maketrans("🟩🟧🟨🟦⬛⬜∞…", "ggyy..-~", "\u200e\u200f")


def print_json(document: Any) -> None:
    """One JSON document. A generator in it is printed in batches, as it may not fit in memory."""
    if not isinstance(document, dict):
        print(json.dumps(document), flush=True)
        return
    print("{", end="")
    for place, (key, value) in enumerate(document.items()):
        print(", " if place else "", json.dumps(key), ": ", sep="", end="")
        for text in _json_list(value) if isinstance(value, Iterator) else [json.dumps(value)]:
            print(text, end="")
    print("}", flush=True)


def _json_list(items: Iterator[object]) -> Iterator[str]:
    yield "["
    comma = ""
    while batch := list(islice(items, 10_000)):
        yield comma + json.dumps(batch)[1:-1]
        comma = ", "
    yield "]"


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].translate(_PLAIN)
    return lacking.encode("ascii", "backslashreplace").decode(), error.end


codecs.register_error(STAND_INS, _stand_in)


def check_printable(result: str) -> None:
    """Refuse a result that scripts could not read back."""
    encoding = sys.stdout.encoding or "utf-8"
    if result.encode(encoding, "replace").decode(encoding) != result:
        raise TilewiseError(
            f"The output's encoding, {encoding}, lacks characters of the result. "
            "Set PYTHONIOENCODING=utf-8, or use --json."
        )
