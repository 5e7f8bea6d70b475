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
from tilewise.core.played import DealKind, Kind, Played, Source, Status
from tilewise.game import record
from tilewise.game.dealing import DAILY, Variant, game_of, is_secret, new_game, slot_of
from tilewise.game.game import Deal, Game
from tilewise.lexicons.choices import Setup
from tilewise.storage import games as table
from tilewise.storage import store


class Receipt(NamedTuple):
    """How a guess went into the store, where another process may have played on."""

    moved_on: bool = False
    """Whether the game had gone on in another process."""
    refusal: str | None = None
    """Why the guess could not follow those made there."""


class SavedGame:
    """A game in play, kept in step with the store. It goes on when the store fails.

    With `afresh`, an unfinished game is removed. A day's game is then replayed without saving,
    since its first try stands. Only a stand-in from the schedule makes way for the NYT's own game.
    With `finished`, the last game of a kind that has no day is resumed even if it is over.

    A day that is still to come is not saved either. A game that isn't saved doesn't show a secret
    answer, unless the player asks to `reveal` it.
    """

    def __init__(
        self,
        setup: Setup,
        variant: Variant = DAILY,
        afresh: bool = False,
        saves: bool = True,
        finished: bool = False,
        reveal: bool = False,
    ) -> None:
        setup = _as_begun(setup, variant) if saves and not afresh else setup
        self.setup, self.game = setup, new_game(setup, variant)
        self.slot = slot_of(setup, variant)
        self.is_practice = not saves or (afresh and variant.is_daily and not self._has_stand_in())
        self.failure: store.StoreError | None = None
        """Why the game is not saved as it stands."""
        self.entry: Played | None = None
        """The game as the record had it last."""
        self.rival: Played | None = None
        """The day's other game, if that counts in place of this one."""
        try:
            if afresh and not self.is_practice:
                self._start_afresh()
            elif not self.is_practice:
                self._resume(even_if_over=finished)
        except store.StoreError as error:
            self.failure = error
        self.is_practice |= variant.is_daily and setup.day > today() and self.entry is None
        if self.is_practice and not reveal and is_secret(setup, self.game):
            self.game = replace(self.game, keeps_secret=True)

    @property
    def is_saved(self) -> bool:
        return not (self.is_practice or self.failure)

    @property
    def kind(self) -> Kind:
        return self.entry.kind if self.entry else self._as_entry(self.game).kind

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
                self._resume()

    def save(self) -> Receipt:
        """Store the game as it stands. After a failure, the next call brings its guesses along."""
        if self.is_practice:
            return Receipt()
        try:
            with store.writing() as connection:
                saved = self._find(connection)
                game, receipt = self._joined(saved)
                entry = saved if saved and saved.over else self._write(connection, saved, game)
                rival = self._rival(connection, game)
        except store.StoreError as error:
            self.failure = error
            return Receipt()
        self.game, self.entry, self.rival, self.failure = game, entry, rival, None
        return receipt

    def _has_stand_in(self) -> bool:
        """Whether the day was begun on the schedule, and its real answer is known by now."""
        with suppress(store.StoreError), store.reading() as connection:
            kinds = {game.kind for game in _in_slot(connection, self.slot, self.game)}
            return self.game.deal.kind is DealKind.NYT and kinds == {Kind.DAILY}
        return False

    def _resume(self, even_if_over: bool = False) -> None:
        with store.reading() as connection:
            saved = self._find(connection, even_if_over)
            game = self._replayed(saved) if saved else self.game
            self.rival = self._rival(connection, game)
        self.game, self.entry = game, saved or self.entry

    def _start_afresh(self) -> None:
        with store.writing() as connection:
            for game in _in_slot(connection, self.slot, self.game):
                if not game.over:
                    record.discard(connection, game)
            if self.game.deal.puzzle is not None:  # or a finished stand-in would still hold the day
                self.entry = self._write(connection, None, self.game)

    def _find(self, connection: sqlite3.Connection, even_if_over: bool = False) -> Played | None:
        """This game's entry or, until it has one, the game to resume.

        A day's game stays when it is over, also one that is known from a review. Any other makes
        way for the next.
        """
        if self.entry:
            return table.with_id(connection, self.entry.id)
        games, current = _in_slot(connection, self.slot, self.game), self._as_entry(self.game)
        if current.puzzle is None:
            games = [game for game in games if even_if_over or not game.over]
            return max(games, key=lambda game: (not game.over, game.added), default=None)
        games += filter(self._is_own_result, table.on_day(connection, current))
        return min(games, key=lambda g: (g.kind != Kind.NYT, not g.counts, g.added), default=None)

    def _is_own_result(self, entry: Played) -> bool:
        """Whether an entry of the day is a finished game of this very deal."""
        is_spelt = all(word in self.game.lexicon.spellings.ids for word in entry.words)
        return entry.counts and entry.answers == self.game.deal.answers and is_spelt

    def _rival(self, connection: sqlite3.Connection, game: Game) -> Played | None:
        current = self._as_entry(game)
        if game.over:
            return record.rival(connection, current)
        return next((other for other in table.on_day(connection, current) if other.counts), None)

    def _joined(self, saved: Played | None) -> tuple[Game, Receipt]:
        """The saved game, followed by the guesses made here that it lacks."""
        kept = self.entry.guesses if self.entry else 0
        if saved is None or (saved.guesses == kept and not saved.over):
            return self.game, Receipt()
        game = self._replayed(saved)
        for word in self.game.guesses[kept:]:
            try:
                game = game if word in saved.words[kept:] else game.after(word)
            except IllegalGuessError as error:
                return game, Receipt(True, str(error))
        return game.given_up() if self.game.resigned else game, Receipt(True)

    def _replayed(self, saved: Played) -> Game:
        """The entry as a game. Until its first guess, it takes the rule that is asked for now."""
        dealt = self.game.deal
        rule = saved.rule if saved.words else dealt.rule
        deal = Deal(saved.deal or dealt.kind, dealt.puzzle, saved.answers, rule)
        try:
            game = game_of(self.setup, deal).after(*saved.words)
            return game.given_up() if saved.won is False else game
        except TilewiseError as error:
            raise store.StoreError(f"The saved game can't be replayed: {error}") from None

    def _write(self, connection: sqlite3.Connection, saved: Played | None, game: Game) -> Played:
        now = record.moment(connection)
        current = self._as_entry(game)._replace(
            id=saved.id if saved else record.new_id(), added_on=today(), added=now
        )
        # To play on undoes a removal that was made in another window.
        is_removed = saved and saved.status is Status.REMOVED
        return record.enter(connection, current._replace(decided=now) if is_removed else current)

    def _as_entry(self, game: Game) -> Played:
        """The game as an entry of the record, still without an id or timestamps."""
        deal, kept = game.deal, self.setup.kept
        is_own = deal.kind is DealKind.SCHEDULE or (kept and deal.kind is DealKind.DRAWN)
        kind = Kind.DAILY if is_own and len(deal.answers) == 1 else Kind.PRACTICE
        return Played(
            "",
            Kind.NYT if deal.is_nyt else kind,
            deal.puzzle,
            deal.rule,
            tuple(row.pattern for row in game.rows),
            game.guesses,
            deal.answers,
            game.won if game.over else None,
            (Source.PLAYED,),
            kept,
            deal=deal.kind,
            slot=self.slot,
        )


def _in_slot(connection: sqlite3.Connection, slot: str, game: Game) -> list[Played]:
    """The entries that this game could resume. One that was moved to another day is none."""
    condition = "slot = ? AND puzzle IS ? AND status != 'removed'"
    return table.select(connection, condition, slot, game.deal.puzzle)


def _as_begun(setup: Setup, variant: Variant) -> Setup:
    """The setup without a folding, if the user chose none and has such a game on these lists.

    Hebrew's final forms are folded unasked, but a game that was begun with them apart stays so.
    """
    choices = setup.choices
    if setup.lexicon.fold != "he" or not choices.answers or choices.named_fold:
        return setup
    with suppress(TilewiseError), store.reading() as connection:
        unfolded = replace(choices, fold="none").resolve()
        begun = "slot = ? AND status != 'removed' AND (won IS NULL OR puzzle IS NOT NULL)"
        if table.select(connection, begun, slot_of(unfolded, variant)):
            return unfolded
    return setup
