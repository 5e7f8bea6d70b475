"""Why no answer fits some clues, and which tile may have been mistyped."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tilewise.core.errors import TilewiseError
from tilewise.core.lexicon import Lexicon
from tilewise.core.text import counted, listed
from tilewise.core.words import GREY, YELLOW, Clue, Pattern, Word, pattern_of


class Correction(NamedTuple):
    """A row with a likely typo mended, and how many words then fit. Rows count from 1."""

    row: int
    clue: Clue
    remaining: int

    def __str__(self) -> str:
        return f"row {self.row} {self.clue} ({counted(self.remaining, 'word')})"


class NoAnswerError(TilewiseError):
    """Clues that no answer of the lexicon fits."""

    cause = "no_answer"

    def __init__(
        self,
        message: str,
        rows: Sequence[int] = (),
        corrections: Sequence[Correction] = (),
        accepted: Sequence[Word] = (),
    ) -> None:
        tip = "Use --answers all to allow every accepted word." if accepted else ""
        super().__init__(message, tip)
        self.board = 1
        self.rows = tuple(rows)
        """The rows that clash, counted from 1."""
        self.corrections = tuple(corrections)
        """Likeliest first."""
        self.accepted = tuple(accepted)
        """Accepted words that fit, though they are not listed as answers."""

    def details(self) -> dict[str, object]:
        corrections = [
            {"row": fix.row, **fix.clue._asdict(), "remaining": fix.remaining}
            for fix in self.corrections
        ]
        return {
            "board": self.board,
            "rows": self.rows,
            "corrections": corrections,
            "accepted": self.accepted,
        }


def diagnose(lexicon: Lexicon, clues: Sequence[Clue]) -> NoAnswerError:
    """The error for clues that leave no answer."""
    played = [lexicon.letters(clue.word) for clue in clues]
    games = {
        word: [pattern_of(guess, letters) for guess in played]
        for word, letters in zip(lexicon.guesses, lexicon.spellings.folded, strict=True)
    }
    misses = {
        word: {row for row, clue in enumerate(clues) if patterns[row] != clue.pattern}
        for word, patterns in games.items()
    }
    for row, clue in enumerate(clues):
        if (meant := Clue(clue.word, _yellows_first(lexicon.folded(clue)))) != clue:
            left = sum(
                missed == {row} and games[word][row] == meant.pattern
                for word, missed in misses.items()
                if lexicon.probability(word)
            )
            return _misplaced_yellow(lexicon, clue, Correction(row + 1, meant, left))
    if accepted := [word for word, missed in misses.items() if not missed]:
        return NoAnswerError(
            f"No listed answer of {lexicon.name} fits these clues. "
            f"Accepted words that do: {listed(accepted, 20)}.",
            accepted=accepted,
        )
    near = {word: min(missed) for word, missed in misses.items() if len(missed) == 1}
    corrections = _corrections(lexicon, clues, {w: (row, games[w][row]) for w, row in near.items()})
    return _clash(clues, _clashing_rows(len(clues), list(misses.values())), corrections)


def _yellows_first(clue: Clue) -> Pattern:
    """The pattern with each letter's yellows moved before its greys, as the game shows them."""
    yellows = Counter(letter for letter, tile in zip(*clue, strict=True) if tile == YELLOW)
    pattern = ""
    for letter, tile in zip(*clue, strict=True):
        if tile in (GREY, YELLOW):
            tile = YELLOW if yellows[letter] > 0 else GREY
            yellows[letter] -= 1
        pattern += tile
    return pattern


def _misplaced_yellow(lexicon: Lexicon, clue: Clue, fix: Correction) -> NoAnswerError:
    letter = lexicon.letters(clue.word)[_differences(clue.pattern, fix.clue.pattern)[0]]
    return NoAnswerError(
        f"Row {fix.row} ({clue}): no word gives this, since the first of two equal letters "
        f"({lexicon.upper(letter)}) takes the yellow.\nDid you mean {fix.clue}?",
        [fix.row],
        [fix],
    )


def _differences(one: Pattern, other: Pattern) -> list[int]:
    return [place for place in range(len(one)) if one[place] != other[place]]


def _corrections(
    lexicon: Lexicon, clues: Sequence[Clue], near: dict[Word, tuple[int, Pattern]]
) -> list[Correction]:
    """The one-tile changes that leave some answer or, failing that, some accepted word.

    `near` has the words that miss one row only, with that row and their pattern in it.
    """
    close = [
        word
        for word, (row, pattern) in near.items()
        if len(_differences(pattern, clues[row].pattern)) == 1
    ]
    weights = defaultdict(list)
    for word in list(filter(lexicon.probability, close)) or close:
        weights[near[word]].append(lexicon.probability(word))
    return [
        Correction(row + 1, Clue(clues[row].word, pattern), len(weights[row, pattern]))
        for row, pattern in sorted(weights, key=lambda fix: (-sum(weights[fix]), fix))
    ]


def _clashing_rows(count: int, misses: list[set[int]]) -> list[int]:
    """A minimal set of rows that no word fits. `misses` has the rows that each word fails."""
    rows = set(range(count))
    for row in reversed(range(count)):
        rest = rows - {row}
        if all(missed & rest for missed in misses):
            rows = rest
    return sorted(rows)


def _clash(clues: Sequence[Clue], rows: list[int], corrections: list[Correction]) -> NoAnswerError:
    named = " and ".join(f"{row + 1} ({clues[row]})" for row in rows)
    cause = f"Rows {named} clash: no word fits them" if rows[1:] else f"No word gives row {named}"
    fix = (
        f"With one tile changed: {listed(corrections, 6)}."
        if corrections
        else "No change of one tile mends it; check the words and the colours."
    )
    return NoAnswerError(f"{cause}.\n{fix}", [row + 1 for row in rows], corrections)
