"""Games that are saved after each guess, and resume.

A guess is added to the game as the store has it, inside one transaction. So processes that play
the same game take turns on one board, and none overwrites another's guesses.
"""

import sqlite3
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tilewise.core.calendar import today
from tilewise.core.errors import IllegalGuessError, TilewiseError
from tilewise.core.rules import Rule
from tilewise.core.words import Word
from tilewise.game.dealing import DAILY, Variant, game_of, new_game, slot_of
from tilewise.game.game import Deal, Game, Kind
from tilewise.lexicons.choices import Setup
from tilewise.storage import store

_SELECT = "SELECT id, kind, puzzle, answers, rule, guesses, won, list FROM games"
_CURRENT = f"slot = ? AND (won IS NULL OR puzzle IS NOT NULL) ORDER BY kind != '{Kind.NYT}', id"
"""A day's game stays in its slot when it is over, and any other makes way for the next."""
_LATEST = "slot = ? ORDER BY won IS NOT NULL, id DESC"


class StoredGame(NamedTuple):
    """A row of the table `games`."""

    id: int
    deal: Deal
    guesses: tuple[Word, ...]
    won: bool | None
    """None until the game is over."""
    kept: str
    """The name of its kept list, if it was played on one."""


class Receipt(NamedTuple):
    """How a guess went into the store, where another process may have played on."""

    moved_on: bool = False
    """Whether the game had gone on in another process."""
    refusal: str | None = None
    """Why the guess could not follow those made there."""


def games_in(connection: sqlite3.Connection) -> list[StoredGame]:
    return _select(connection, "true ORDER BY id")


def finished_games() -> list[StoredGame]:
    """The games that are over, in the order in which they began."""
    with store.reading() as connection:
        return _select(connection, "won IS NOT NULL ORDER BY id")


class SavedGame:
    """A game in play, kept in step with the store. It goes on when the store fails.

    With `afresh`, an unfinished game is dropped. A day's game is then replayed without saving,
    since its first try stands. Only a stand-in from the schedule makes way for the NYT's own game.
    With `finished`, the last game of a kind that has no day is resumed even if it is over.

    A day that is still to come is practice too.
    """

    def __init__(
        self,
        setup: Setup,
        variant: Variant = DAILY,
        afresh: bool = False,
        saves: bool = True,
        finished: bool = False,
    ) -> None:
        setup = _as_begun(setup, variant) if saves and not afresh else setup
        self.setup, self.game = setup, new_game(setup, variant)
        self.slot = slot_of(setup, variant)
        self.is_practice = not saves or (afresh and variant.is_daily and not self._has_stand_in())
        self.failure: store.StoreError | None = None
        """Why the game is not saved as it stands."""
        self._id: int | None = None
        self._kept = 0
        """How many of the guesses are in the store."""
        try:
            if afresh and not self.is_practice:
                self._start_afresh()
            elif not self.is_practice:
                self._resume(_LATEST if finished and not variant.is_daily else _CURRENT)
        except store.StoreError as error:
            self.failure = error
        self.is_practice |= variant.is_daily and setup.day > today() and self._id is None

    @property
    def is_saved(self) -> bool:
        return not (self.is_practice or self.failure)

    def guess(self, word: str) -> Receipt:
        """Play a word and save it. A word that is refused raises an error, and costs no turn."""
        self.game = self.game.after(word)
        return self.save()

    def give_up(self) -> Receipt:
        self.game = self.game.given_up()
        return self.save()

    def catch_up(self) -> None:
        """Take in the guesses that another process has saved."""
        if self.is_saved:
            with suppress(store.StoreError):
                self._resume(_CURRENT)

    def save(self) -> Receipt:
        """Store the game as it stands. After a failure, the next call brings its guesses along."""
        if self.is_practice:
            return Receipt()
        try:
            with store.writing() as connection:
                saved = self._find(connection, _CURRENT)
                game, receipt = self._joined(saved)
                number = self._write(connection, saved.id if saved else None, game)
        except store.StoreError as error:
            self.failure = error
            return Receipt()
        self.game, self._id, self._kept, self.failure = game, number, len(game.guesses), None
        return receipt

    def _has_stand_in(self) -> bool:
        """Whether the day was begun on the schedule, and its real answer is known by now."""
        with suppress(store.StoreError), store.reading() as connection:
            kinds = {game.deal.kind for game in _select(connection, _CURRENT, self.slot)}
            return self.game.deal.kind is Kind.NYT and kinds == {Kind.SCHEDULE}
        return False

    def _resume(self, condition: str) -> None:
        with store.reading() as connection:
            saved = self._find(connection, condition)
        if saved:
            self.game, self._id, self._kept = self._replayed(saved), saved.id, len(saved.guesses)

    def _start_afresh(self) -> None:
        with store.writing() as connection:
            connection.execute("DELETE FROM games WHERE slot = ? AND won IS NULL", [self.slot])
            if self.game.deal.puzzle is not None:  # or a finished stand-in would still hold the day
                self._id = self._write(connection, None, self.game)

    def _find(self, connection: sqlite3.Connection, condition: str) -> StoredGame | None:
        """This game's row or, until it has one, the slot's first that meets the condition."""
        if self._id is not None:
            found = _select(connection, "id = ?", self._id)
        else:
            found = _select(connection, condition, self.slot)
        return found[0] if found else None

    def _joined(self, saved: StoredGame | None) -> tuple[Game, Receipt]:
        """The saved game, followed by the guesses made here that it lacks."""
        if saved is None or (len(saved.guesses) == self._kept and saved.won is None):
            return self.game, Receipt()
        game = self._replayed(saved)
        for word in self.game.guesses[self._kept :]:
            try:
                game = game if word in saved.guesses[self._kept :] else game.after(word)
            except IllegalGuessError as error:
                return game, Receipt(True, str(error))
        return game.given_up() if self.game.resigned else game, Receipt(True)

    def _replayed(self, saved: StoredGame) -> Game:
        """The rule may change until the first guess. A loss with guesses to spare was given up."""
        deal = saved.deal if saved.guesses else saved.deal._replace(rule=self.game.deal.rule)
        try:
            game = game_of(self.setup, deal).after(*saved.guesses)
            return game.given_up() if saved.won is False else game
        except TilewiseError as error:
            raise store.StoreError(f"The saved game can't be replayed: {error}") from None

    def _write(self, connection: sqlite3.Connection, number: int | None, game: Game) -> int | None:
        kind, puzzle, answers, rule = game.deal
        deal = (self.slot, kind, puzzle, " ".join(answers), rule)
        state = (" ".join(game.guesses), game.won if game.over else None)
        words = (self.setup.kept, self.setup.lexicon.fold)
        statement = "REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        return connection.execute(statement, (number, *deal, *state, *words)).lastrowid


def _as_begun(setup: Setup, variant: Variant) -> Setup:
    """The setup without a folding, if the user chose none and has such a game on these lists.

    Hebrew's final forms are folded unasked, but a game that was begun with them apart stays so.
    """
    choices = setup.choices
    if setup.lexicon.fold != "he" or not choices.answers or choices.named_fold:
        return setup
    with suppress(TilewiseError), store.reading() as connection:
        unfolded = replace(choices, fold="none").resolve()
        if _select(connection, _CURRENT, slot_of(unfolded, variant)):
            return unfolded
    return setup


def _select(connection: sqlite3.Connection, condition: str, *values: object) -> list[StoredGame]:
    rows = connection.execute(f"{_SELECT} WHERE {condition}", values)
    return [
        StoredGame(
            number,
            Deal(Kind(kind), puzzle, tuple(answers.split()), Rule(rule)),
            tuple(guesses.split()),
            None if won is None else bool(won),
            kept,
        )
        for number, kind, puzzle, answers, rule, guesses, won, kept in rows
    ]
