"""Users' text, made safe to show."""

from unicodedata import normalize

MAX_NAME = 100
"""Characters of an author's name."""


def escaped(text: str) -> str:
    """Without control characters, but for line ends.

    >>> print(escaped("\\x1b[31mred"))
    \\x1b[31mred
    """
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def display_name(value: object) -> str | None:
    """A name that is safe to print: short, on one line, and without control characters."""
    if not isinstance(value, str):
        return None
    name = normalize("NFC", value[:MAX_NAME])
    if not name.isprintable():
        name = "".join(filter(str.isprintable, " ".join(name.split())))
    return name.strip() or None
