"""From a user's choices to a position. Every front door takes this path.

`Choices` are as the user gave them. `Choices.resolve` reads each file once and gives a `Setup`,
and `Setup.start` gives the position before the first guess.
"""

import datetime
import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from tilewise.core.calendar import chosen_puzzle, today
from tilewise.core.lexicon import Lexicon
from tilewise.core.position import Position
from tilewise.core.rules import Rule, parse_rule
from tilewise.core.words import Word, fold
from tilewise.history.schedule import first_answers
from tilewise.history.stored import finished_days, is_secret, known_answers, stored_history
from tilewise.lexicons.kept import KeptList, kept_list, kept_name
from tilewise.lexicons.own import WordList, chosen_fold, note_marked_letters, read_list, with_lists
from tilewise.lexicons.shipped import Shipped, everyday_lexicon, nyt_lexicon, shipped_lexicon
from tilewise.lexicons.wordlist import ListText
from tilewise.storage.files import FilePath
from tilewise.storage.store import StoreError

History: TypeAlias = Mapping[int, Word]
"""Real answers by puzzle number."""

_WORTH_A_SYNC = 7
"""Fewer missing answers hardly change the advice."""


class Answers(NamedTuple):
    """The NYT's answers that are at hand, by who may know them."""

    public: History
    """Those of past days, and of any other day that the player has finished."""
    secret: History
    """Those of today and later. They may deal a game, and nothing else may depend on them."""
    own: History
    """Those of the player's finished games."""

    @classmethod
    def split(cls, answers: History, finished: History, with_own: bool) -> "Answers":
        now = today()  # to ask for it at each of the past days would slow every turn
        secret = {n: word for n, word in answers.items() if n >= now and is_secret(n, finished)}
        public = {n: word for n, word in answers.items() if n not in secret}
        return cls(public, secret, {n: word for n, word in finished.items() if word and with_own})

    @property
    def known(self) -> History:
        """All that the player can know."""
        return {**self.own, **self.public}

    @property
    def official(self) -> History:
        """All that don't rest on the player's own word."""
        return {**first_answers(), **self.public, **self.secret}


NO_ANSWERS = Answers({}, {}, {})


@dataclass(frozen=True)
class Choices:
    """The words, the rule and the day, as in `start`. None leaves a choice to its default.

    >>> Choices().resolve().start().lexicon.name
    'nyt'
    >>> Choices(rule=Rule.HARD).resolve(Shipped.CLASSIC).start()
    <Position classic, hard: no clues, 2,309 left>
    """

    words: str | Lexicon | None = None
    answers: FilePath | ListText | None = None
    guesses: FilePath | ListText | None = None
    rule: Rule = Rule.NORMAL
    puzzle: int | None = None
    history: FilePath | History | None = None
    no_history: bool = False
    """Hides the past answers from the solver. A game may still be dealt from them."""
    fold: str | None = None

    def resolve(self, default: Shipped = Shipped.NYT, *, replays: bool = False) -> "Setup":
        """Read the files and the store.

        `default` is the lexicon if the user named none: `nyt` for a real puzzle, and `classic` for
        other work. Work that `replays` real puzzles gets the history with any lexicon.
        """
        words = self.words
        if words is None:
            words = default if self.answers is None else Shipped.CLASSIC
        is_nyt = words == Shipped.NYT and self.answers is None
        words = Shipped.CLASSIC if is_nyt else words
        base = words if isinstance(words, Lexicon) else named_lexicon(words)
        fold = chosen_fold(base, self.fold, self.answers)
        answers = read_list(self.answers, "all", fold)
        guesses = read_list(self.guesses, "answers", fold)
        history = self.read_history(is_needed=is_nyt or replays, with_own=not replays)
        lexicon = with_lists(base, answers, guesses, fold)
        if fold is None and (answers or guesses):
            note_marked_letters(lexicon)
        elif fold not in (None, lexicon.fold):
            logging.getLogger("tilewise").warning(
                "The folding has no effect here: it is for a list of your own."
            )
        return Setup(self, lexicon, is_nyt, chosen_puzzle(self.puzzle), history, guesses)

    @property
    def has_own_answers(self) -> bool:
        """Whether a user's list gives the answers, so that the NYT's days have no bearing."""
        return bool(self.answers) or isinstance(self.words, KeptList) or self._list_name is not None

    @property
    def _list_name(self) -> str | None:
        is_named = isinstance(self.words, str) and self.words not in tuple(Shipped)
        return str(self.words) if is_named else None

    @property
    def named_fold(self) -> str | None:
        """The folding that the user chose, by its name or by a kept list's. No file is read."""
        if self._list_name is None:
            return self.fold
        return self.fold or kept_list(self._list_name).fold

    def read_history(self, is_needed: bool = True, with_own: bool = True) -> Answers:
        warn = logging.getLogger("tilewise").warning
        if self.history is not None:
            answers = _given_answers(self.history)  # a broken file is an error even if unused
            if not is_needed:
                warn("The history has no effect here: it is for a real puzzle on the words of nyt.")
            return answers
        try:
            return _stored_answers(with_own) if is_needed else NO_ANSWERS
        except StoreError as error:
            warn("Going on without past answers. %s", error)
            return NO_ANSWERS


@dataclass(frozen=True)
class Setup:
    """The choices with all that they name read in. Nothing here touches a file again."""

    choices: Choices
    lexicon: Lexicon
    """The words, with weights that hold on any day. For `nyt` they are those of `classic`."""
    is_nyt: bool
    """Whether `start` weighs the words by the model of the NYT's editor."""
    day: int
    """The chosen puzzle, or else today's at the time of resolving."""
    answers: Answers
    """`NO_ANSWERS` if they weren't needed or couldn't be read."""
    own_guesses: WordList | None

    def start(self, puzzle: int | None = None) -> Position:
        """The position before the first guess of a puzzle, by default `day`."""
        if not self.is_nyt:
            return Position(self.lexicon, self.choices.rule)
        puzzle = self.day if puzzle is None else puzzle
        past = {} if self.choices.no_history else before(puzzle, self.answers.known)
        lexicon = with_lists(nyt_lexicon(past, puzzle), None, self.own_guesses, self.lexicon.fold)
        return Position(lexicon, self.choices.rule)

    def common_start(self) -> Position:
        """As `start`, but without the answers that only the player's own games tell.

        The first word is advised from this, so that the site can work it out ahead of time.
        """
        return replace(self, answers=self.answers._replace(own={})).start()

    def everyday_start(self) -> Position:
        """As `start`, but with the weights that a player could know on any day."""
        if not self.is_nyt:
            return self.start()
        lexicon = with_lists(everyday_lexicon(), None, self.own_guesses, self.lexicon.fold)
        return Position(lexicon, self.choices.rule)

    @property
    def kept(self) -> str:
        """The name of the kept list that these words are, if they are one."""
        return kept_name(self.lexicon)

    @property
    def real_answers(self) -> History:
        """The NYT's answers that the player can know, with the first puzzles' in any case."""
        return {**first_answers(), **self.answers.known} if self.is_nyt else {}

    def last_uses(self, puzzle: int) -> dict[Word, int]:
        """Each word that was an answer before the puzzle, with the latest such puzzle."""
        past = {} if self.choices.no_history else before(puzzle, self.real_answers)
        return {word: day for day, word in sorted(past.items())}

    @property
    def answers_to_sync(self) -> int:
        """How many past answers a sync would add to the day's weights; 0 if too few to matter."""
        uses_store = self.choices.history is None and not self.choices.no_history
        if not (self.is_nyt and uses_store) or self.answers is NO_ANSWERS:
            return 0
        last = min(self.day, today())
        missing = last - len(before(last, self.answers.known))
        return missing if missing >= _WORTH_A_SYNC else 0


def start(
    words: str | Lexicon = "nyt",
    *,
    answers: FilePath | None = None,
    guesses: FilePath | None = None,
    rule: str = "normal",
    puzzle: int | datetime.date | None = None,
    history: FilePath | History | None = None,
    fold: str | None = None,
) -> Position:
    """The position before the first guess.

    `words` is "nyt", "classic", "original", the name of a kept list, or a `Lexicon`. `answers` (a
    file, or "all") and `guesses` (a file, or "answers") replace its lists, and `fold` says which of
    their letters count as one. `rule` is "normal", "hard" or "strict".

    The weights of "nyt" are for a `puzzle`, by number or date, or else today's. They use the
    answers before it in `history`: a file, a mapping from number to word, or else the store.
    """
    if words != Shipped.NYT or answers is not None:
        return Choices(words, answers, guesses, parse_rule(rule), fold=fold).resolve().start()
    if isinstance(puzzle, datetime.date):
        puzzle = chosen_puzzle(date=puzzle)
    if history is None:  # a program is told of a damaged store, where a person goes on
        history = _stored_answers(with_own=True).known
    choices = Choices(words, None, guesses, parse_rule(rule), puzzle, history, fold=fold)
    return choices.resolve().start()


def named_lexicon(name: str) -> Lexicon:
    """A shipped lexicon or a kept list."""
    return shipped_lexicon(name) if name in tuple(Shipped) else kept_list(name)


def before(puzzle: int, history: History) -> History:
    return {number: word for number, word in history.items() if number < puzzle}


def _stored_answers(with_own: bool) -> Answers:
    return Answers.split(stored_history(), finished_days(), with_own)


def _given_answers(source: FilePath | History) -> Answers:
    """A program knows what it passes. A file may hold today's answer without its user knowing."""
    if isinstance(source, Mapping):
        return Answers({puzzle: fold(word) for puzzle, word in source.items()}, {}, {})
    from tilewise.history.reading import read_history  # slow to import, and seldom needed

    finished: History = {}
    with suppress(StoreError):  # the file may stand in for a damaged store
        finished = finished_days()
    return Answers.split(read_history(source, known_answers()), finished, with_own=False)
