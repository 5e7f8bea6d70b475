"""The wording of messages, and users' text made safe to show."""

from collections.abc import Iterable
from unicodedata import normalize

MAX_NAME = 100
"""Characters of an author's name."""


def escaped(text: str) -> str:
    """The text with its control characters escaped, except for line ends.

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


def joined(items: Iterable[str], last: str = "and") -> str:
    """The items as in a sentence.

    >>> joined("A"), joined("AB"), joined("ABC", last="or")
    ('A', 'A and B', 'A, B or C')
    """
    *first, final = items
    return f"{', '.join(first)} {last} {final}" if first else final


def percentage(chance: float) -> str:
    """A chance for a sentence. It never looks certain or impossible unless it is.

    >>> [percentage(chance) for chance in (0, 0.0004, 0.016, 0.254, 0.998, 1)]
    ['0%', 'under 0.1%', '1.6%', '25%', 'over 99%', '100%']
    """
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.99 < chance < 1:
        return "over 99%"
    return f"{chance:.1%}" if 0 < chance < 0.0995 else f"{chance:.0%}"


def ordinal(number: int) -> str:
    """The number with its English ordinal ending.

    >>> [ordinal(number) for number in (1, 2, 3, 4, 11, 22, 113)]
    ['1st', '2nd', '3rd', '4th', '11th', '22nd', '113th']
    """
    is_teen = 11 <= number % 100 <= 13
    return f"{number:,}{'th' if is_teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def spelt(number: int) -> str:
    """A small number as a word, and a larger one in digits."""
    words = ("zero", "one", "two", "three", "four", "five", "six")
    return words[number] if number < len(words) else f"{number:,}"
