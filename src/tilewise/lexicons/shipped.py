"""The lexicons that come with Tilewise."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache, lru_cache

from tilewise.core.calendar import today
from tilewise.core.errors import TilewiseError
from tilewise.core.lexicon import Lexicon, Spellings
from tilewise.core.text import quoted
from tilewise.core.words import Word
from tilewise.history.schedule import schedule
from tilewise.lexicons.bundled import bundled_words
from tilewise.lexicons.editor.model import Editor


class Shipped(StrEnum):
    NYT = "nyt"
    CLASSIC = "classic"
    ORIGINAL = "original"


def shipped_lexicon(name: str) -> Lexicon:
    """A shipped lexicon, as the same object on every call. `nyt` is today's, with no history."""
    return _lexicon(str(name))  # or a `Shipped` and its text would be cached apart


@cache
def _lexicon(name: str) -> Lexicon:
    match name:
        case Shipped.NYT:
            return nyt_lexicon({}, today())
        case Shipped.CLASSIC:
            return Lexicon(schedule(), bundled_words("nyt-accepted"), "classic")
        case Shipped.ORIGINAL:
            return Lexicon(
                bundled_words("original-answers"), bundled_words("original-accepted"), "original"
            )
    raise TilewiseError(f"There is no lexicon {quoted(name)}. Use one of: {', '.join(Shipped)}.")


def is_english(lexicon: Lexicon) -> bool:
    """Whether the words seem English, so that data such as the popularity of openers applies."""
    return _is_english(lexicon.spellings)


@lru_cache(maxsize=8)
def _is_english(spellings: Spellings) -> bool:
    if spellings.folding.name not in ("none", "accents") or not "".join(spellings.words).isascii():
        return False
    if spellings.length != 5:  # no list of English is at hand to tell by
        return True
    known = shipped_lexicon(Shipped.CLASSIC).spellings.ids
    return 3 * sum(word in known for word in spellings.words) >= len(spellings.words)


def nyt_lexicon(history: Mapping[int, Word], puzzle: int) -> Lexicon:
    """Every accepted word, by its chance to be that puzzle's answer, given the answers before."""
    return shipped_lexicon(Shipped.CLASSIC).reweighted(_editor().weights(history, puzzle), "nyt")


@cache
def everyday_lexicon() -> Lexicon:
    """`nyt` as a player knows it: without the past answers, and the same on every day."""
    return shipped_lexicon(Shipped.CLASSIC).reweighted(_editor().everyday_weights(), "nyt")


@cache
def _editor() -> Editor:
    return Editor.load()
