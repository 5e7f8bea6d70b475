"""A folding as an expression of plain SQL, so that an exported database needs no Python."""

from tilewise.core.folding import HEBREW_FINALS, Folding, parse_folding
from tilewise.core.lexicon import Spellings
from tilewise.core.query import literal

_CODES = (
    *range(0x80, 0x700),
    *range(0x1100, 0x1200),
    *range(0x1E00, 0x2020),
    *range(0x3131, 0x3164),
)
"""The code points that a folding may change: Latin, Greek, Cyrillic, Hebrew, Arabic and jamo."""

_FIRST_SYLLABLE, _VOWELS, _ENDINGS = 0xAC00, 21, 28


def letters_of(text: str, spellings: Spellings) -> str:
    """SQL for the letters of the word in `text`, which is SQL too."""
    folding, text = spellings.folding, f"nfc_normalize(trim({text}))"
    if folding.name == "tr":
        text = f"replace({text}, 'I', 'ı')"
    folded = _without_syllables("_w") if folding.name in ("ko", "kordle") else "_w"
    changes = _changes(spellings)
    for character in [c for c in changes if len(changes[c]) != 1]:
        folded = f"replace({folded}, {literal(character)}, {literal(changes.pop(character))})"
    old, new = (literal("".join(side)) for side in (changes, changes.values()))
    folded = f"translate({folded}, {old}, {new})"
    is_ascii = "strlen(_w) = length(_w)"  # `translate` would double the time of a score
    return f"list_transform([lower({text})], lambda _w: if({is_ascii}, _w, {folded}))[1]"


def _changes(spellings: Spellings) -> dict[str, str]:
    """What SQL must replace: each character that folds to the alphabet, with its letters."""
    folding, alphabet = spellings.folding, set(spellings.alphabet)
    characters = set("".join(spellings.words))
    if folding.name != "none":
        characters |= {c for c in map(chr, _CODES) if _gives(folding, c, alphabet)}
    changes = {c: folding.letters(c) for c in sorted(characters | {"ς"}) if not "가" <= c <= "힣"}
    if HEBREW_FINALS.isdisjoint(alphabet):
        changes |= {c: parse_folding("he").letters(c) for c in sorted(HEBREW_FINALS)}
    return {character: letters for character, letters in changes.items() if letters != character}


def _gives(folding: Folding, character: str, alphabet: set[str]) -> bool:
    letters = folding.letters(character)
    return character == character.lower() and bool(letters) and alphabet.issuperset(letters)


def _without_syllables(text: str) -> str:
    """Each Korean syllable as its jamo, which Unicode numbers so that they follow from its code."""
    code = f"(unicode(_c) - {_FIRST_SYLLABLE})"
    first = f"chr({0x1100} + {code} // {_VOWELS * _ENDINGS})"
    vowel = f"chr({0x1161} + {code} // {_ENDINGS} % {_VOWELS})"
    ending = f"if({code} % {_ENDINGS} = 0, '', chr({0x11A7} + {code} % {_ENDINGS}))"
    jamo = f"{first} || {vowel} || {ending}"
    each = f"lambda _c: if(_c between '가' and '힣', {jamo}, _c)"
    return f"list_reduce(list_transform(string_split({text}, ''), {each}), lambda _l, _r: _l || _r)"
