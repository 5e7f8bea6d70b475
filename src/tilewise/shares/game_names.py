"""The names of games: telling one from a remark before it, and finding the one that is meant."""

import re
import shlex
from collections import Counter
from collections.abc import Collection, Mapping
from unicodedata import combining, normalize

from tilewise.core.errors import TilewiseError
from tilewise.core.text import display_name, listed, quoted

WORDLE = "Wordle"
"""The NYT's game."""

_LONGEST = 60
_EMOJI = "\u2600-\u27bf\U0001f300-\U0001faff"
# A remark ends in a sentence's punctuation, an emoji, its code or a link, and more words follow.
_REMARK = re.compile(
    rf"""(?: [!?…{_EMOJI}] | (?<!(?i:wordle))[.,:;]\s | :[a-z_]{{1,30}}: | ://\S++ ) (?=.*\w)""",
    re.VERBOSE,
)
_MARGINS = re.compile(r"\A[\W_]+|[\s*_~:,#–-]+\Z")
# The vowel signs of many scripts are no letters to `\w`. A flag may be all that names a language.
_WORD = re.compile(r"(?:[^\W_]|[\u0900-\u0eff🇦-🇿])+")


def name_in(title: str) -> str:
    """The name in the words before a header's number. Empty if they have no letter.

    >>> name_in("Uf, por fin! *Le Mot (@WordleFR)  "), name_in("3. ")
    ('Le Mot (@WordleFR)', '')
    """
    name = _MARGINS.sub("", _REMARK.split(title)[-1])[-_LONGEST:]
    return (display_name(" ".join(name.split())) or "") if any(map(str.isalpha, name)) else ""


def is_wordle(name: str) -> bool:
    return game_key(name) == "wordle"


def game_key(name: str) -> str:
    """The name without case, spaces and punctuation. Accents stay: Wördle is a game of its own."""
    return "".join(_WORD.findall(normalize("NFKC", name).casefold()))


def _plain_words(name: str) -> list[str]:
    letters = normalize("NFKD", name.casefold()).replace("ı", "i")
    return _WORD.findall("".join(letter for letter in letters if not combining(letter)))


def games_by_spelling(spellings: Counter[str]) -> dict[str, str]:
    """The game that each spelling means, under its commonest spelling.

    >>> games_by_spelling(Counter({"Sanuli": 9, "SANULI": 1, "huh Sanuli": 1, "Super Sanuli": 1}))
    {'Sanuli': 'Sanuli', 'SANULI': 'Sanuli', 'huh Sanuli': 'Sanuli', 'Super Sanuli': 'Super Sanuli'}
    """
    usual = {game_key(name): name for name, _ in reversed(spellings.most_common())}
    return {name: _game_of(name, count, usual) for name, count in spellings.items()}


def _game_of(name: str, count: int, usual: Mapping[str, str]) -> str:
    words = name.split()
    for place in range(len(words) - 1, 0, -1):
        game = usual.get(game_key(" ".join(words[place:])))
        if game and game != WORDLE and _is_remark(words[place - 1], words[place:], count):
            return game
    return usual[game_key(name)]


def _is_remark(word: str, name: list[str], count: int) -> bool:
    """Whether a word before a game's name is a remark, and doesn't make another game's name.

    A word with a capital is a title, as in "Super Sanuli", unless it comes just once and before a
    name of several words.
    """
    if word.casefold() == "not" or name[0][0].islower():
        return False
    return not word[0].isupper() or (count == 1 and len(name) > 1)


def shares_by_game(spellings: Counter[str]) -> dict[str, int]:
    """Each game's number of shares, summed over the spellings of its name, commonest first."""
    counts: Counter[str] = Counter()
    for spelling, game in games_by_spelling(spellings).items():
        counts[game] += spellings[spelling]
    return dict(counts.most_common())


def games_meant(asked: str, games: Collection[str]) -> list[str]:
    """The games that a user's name matches: exactly, or else without accents, or else in part.

    >>> games = ["Wordle (ES)", "Wordle Türkçe", "Woordle", "Woordle6"]
    >>> [games_meant(name, games) for name in ("es", "wordle-turkce", "WOORDLE", "word")]
    [['Wordle (ES)'], ['Wordle Türkçe'], ['Woordle'], []]
    """
    plain = "".join(_plain_words(asked))
    others = [game for game in games if game != WORDLE]
    return (
        [game for game in others if game_key(game) in (game_key(asked), game_key(name_in(asked)))]
        or [game for game in others if "".join(_plain_words(game)) == plain]
        or [game for game in others if plain in _phrases(game)]
    )


def _phrases(name: str) -> set[str]:
    """Each run of the name's words, without spaces. "WordleFR" has the word "fr" too."""
    words = _plain_words(re.sub("(?i)wordle", " wordle ", name))
    ends = range(len(words) + 1)
    return {"".join(words[start:stop]) for stop in ends for start in range(stop)} - {"wordle"}


def check_name(asked: str) -> None:
    if not game_key(asked):
        raise TilewiseError(
            f"{quoted(asked)} is not the name of a game. Give it as its shares write it, such as "
            "Wordle (ES)."
        )


def named(games: Collection[str]) -> str:
    return listed(quoted(game, _LONGEST) for game in games)


def game_tip(games: Collection[str]) -> str:
    """A tip that shows the `--game` option for the first of the games."""
    which = "its league" if len(games) == 1 else "the league of one"
    name = next(iter(games))
    # Double quotes work on Windows too, but a POSIX shell would act on these signs within them.
    argument = shlex.quote(name) if re.search(r'["$`!\\]', name) else f'"{name}"'
    return f"For {which}, use --game {argument}."
