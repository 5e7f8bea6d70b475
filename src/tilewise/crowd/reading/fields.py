"""Which column of a table, or key of a JSON object, holds each part of a post."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

# In lower case without punctuation, the most telling first.
_TEXT = "fulltext text tweettext posttext content message body selftext tweet post share result"
_ID = "tweetid postid messageid statusid idstr id uri"
_NAME = "displayname authorname name tweetusername username screenname handle player sender"
_AUTHOR = (
    "authorid userid did author tweetusername username user screenname handle account"
    " player sender from authorname name displayname"
)
_NOBODY = frozenset(("", "[deleted]", "null", "NULL", "None", "nan", "NaN", "NA", "N/A", "#N/A"))
_ROUNDED = re.compile(r"\d[.,]\d+[eE]\+\d+")
_MAX_NAME = 100


class Fields(NamedTuple):
    text: str | None
    author: str | None
    id: str | None
    name: str | None


@lru_cache(maxsize=32)
def find_fields(keys: tuple[str, ...]) -> Fields:
    """The key of each part.

    >>> find_fields(("AuthorID", "Author", "Date", "Content"))
    Fields(text='Content', author='AuthorID', id=None, name='Author')
    """
    by_word = {re.sub(r"[\W_]", "", key.lower()): key for key in reversed(keys)}

    def first(words: str) -> str | None:
        return next((by_word[word] for word in words.split() if word in by_word), None)

    return Fields(first(_TEXT), first(_AUTHOR), first(_ID), first(f"{_NAME} author user from"))


def identity(value: object) -> str | None:
    """An id as text. A placeholder, or a number that a spreadsheet rounded, tells nobody apart.

    >>> identity(17), identity("1.48255E+18"), identity("[deleted]")
    ('17', None, None)
    """
    if isinstance(value, str):
        value = normalize("NFC", value.strip())
        return None if value in _NOBODY or ("+" in value and _ROUNDED.fullmatch(value)) else value
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return str(int(value))
    return str(value) if type(value) is int else None


def display_name(value: object) -> str | None:
    """A name that is safe to print: short, on one line, and without control characters."""
    if not isinstance(value, str):
        return None
    name = normalize("NFC", value[:_MAX_NAME])
    if not name.isprintable():
        name = "".join(filter(str.isprintable, " ".join(name.split())))
    return name.strip() or None
