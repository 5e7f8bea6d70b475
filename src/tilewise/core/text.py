"""Users' text, made safe to show."""


def escaped(text: str) -> str:
    """Without control characters, but for line ends.

    >>> print(escaped("\\x1b[31mred"))
    \\x1b[31mred
    """
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
