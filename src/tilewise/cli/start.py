"""The command's entry point, which imports next to nothing.

Even the declarations of options take longer to load than a plain `score` takes in all.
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
