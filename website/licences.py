"""The site's page of licences: ours, and those of all that it brings."""

import json
import sysconfig
from pathlib import Path

from runtime import PYODIDE, ROOT, STATIC, wheels

_PYODIDE = """Pyodide {version} is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide/tree/{version}
Its runtime is unchanged. Its standard library and the packages are compiled to bytecode, without
the parts that Tilewise doesn't use. It contains CPython, whose licence follows, and Emscripten
(MIT): https://github.com/emscripten-core/emscripten"""


def licences() -> str:
    version = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    parts = {
        "Tilewise": _text(ROOT / "LICENSE", ROOT / "NOTICE"),
        "Pyodide": _PYODIDE.format(version=version),
        "Python": _text(python) if python.exists() else "https://docs.python.org/3/license.html",
        **{path.parent.name: _text(path) for path in STATIC.glob("vendor/*/LICENSE.txt")},
        **{
            info.stem: _text(*sorted(filter(Path.is_file, info.glob("licenses/**/*"))))
            for info in wheels().glob("*.dist-info")
        },
    }
    return "\n\n".join(f"{'=' * 72}\n{name}\n\n{parts[name]}" for name in sorted(parts, key=_order))


def _order(name: str) -> tuple[bool, str]:
    return name != "Tilewise", name.lower()


def _text(*paths: Path) -> str:
    return "\n\n".join(path.read_text("utf-8") for path in paths)
