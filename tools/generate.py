"""Writes what derives from the code: the pages' view of the operations, and the reference."""

from pathlib import Path

import reference
import typescript

from tilewise.operations.operation import every_operation

ROOT = Path(__file__).parents[1]
ENGINE = ROOT / "src/tilewise/web/static/engine"
REFERENCE = ROOT / "docs/reference"


def generated() -> dict[Path, str]:
    operations = every_operation()
    return {
        ENGINE / "operations.js": typescript.table(operations),
        ENGINE / "api.d.ts": typescript.types(operations),
        REFERENCE / "commands.md": reference.commands(),
        REFERENCE / "api.md": reference.api(operations),
        REFERENCE / "json.md": reference.replies(operations),
    }


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, "utf-8", newline="\n")
