"""The command's entry point, which imports next to nothing.

Typer and Rich take longer to load than a plain `score` takes in all, so that one is answered here.
"""

import os
import sys
from contextlib import suppress


def main() -> None:
    match sys.argv[1:]:
        case ["score", guess, answer] if (guess + answer).isascii() and (guess + answer).isalpha():
            from tilewise.core.words import score

            with suppress(ValueError, OSError):  # the full command explains a failure
                os.write(1, f"{score(guess, answer)}{os.linesep}".encode())
                return
    from tilewise.cli import app

    app.main()
