"""What Tilewise raises for bad input. Each message names the cause and, if known, the fix."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class TilewiseError(ValueError):
    """Input that Tilewise can't use."""

    def __init__(self, message: str, tip: str = "") -> None:
        super().__init__(message)
        self.tip = tip
        """The fix in terms of commands and flags, which only the command line shows."""

    def details(self) -> dict[str, object]:
        """Facts beyond the message, for programs."""
        return {}


class NotationError(TilewiseError):
    """A word, pattern or clue that is malformed or ambiguous."""


class IllegalGuessError(TilewiseError):
    """A guess that the lexicon or the rule doesn't allow."""


class FileError(TilewiseError):
    """A file that can't be read or written, or whose content is broken."""


@contextmanager
def naming(path: object, verb: str) -> Iterator[None]:
    """Turn the system's refusal into a `FileError` that names the file."""
    try:
        yield
    except OSError as error:
        raise FileError(f"Can't {verb} {path}: {error.strerror or error}.") from None


def quoted(text: object, limit: int = 40) -> str:
    """A user's text made fit for a message: short, and with control characters escaped."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[:limit] + "...")


def listed(items: Iterable[object], limit: int = 8) -> str:
    """The first items, and how many more there are.

    >>> listed("abcde", limit=3)
    'a, b, c and 2 more'
    """
    names = [str(item) for item in items]
    rest = f" and {len(names) - limit:,} more" if len(names) > limit else ""
    return ", ".join(names[:limit]) + rest


def counted(number: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "word"), counted(2309, "word"), counted(2, "guess")
    ('1 word', '2,309 words', '2 guesses')
    """
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{number:,} {noun if number == 1 else plural}"
