"""Refereeing a bot's games: which it forfeits, and when to give up on it."""

import logging
import random
import time

from tilewise.core.boards import Boards
from tilewise.core.position import Position
from tilewise.core.progress import Progress
from tilewise.core.words import Word
from tilewise.lab.bots.session import Session
from tilewise.lab.records import BenchGame, Cause, Fault, FaultError
from tilewise.lab.schedules import Match, Schedule
from tilewise.lab.turns import Turns, can_play

MOST_FAULTS_IN_A_ROW = 20
MOST_SECONDS_WASTED = 600
"""The time that a bot's forfeited games may take in all."""

MOST_IDLE_GUESSES = 10
"""A bot is going round in circles once so many guesses in a row have ruled out nothing."""


class Referee:
    """Plays one schedule. A fault costs the bot that game, and it is restarted for the next."""

    def __init__(self, session: Session, turns: Turns) -> None:
        self._session, self._turns = session, turns
        self.faults: list[Fault] = []
        self.unplayed = 0
        self._in_a_row, self._wasted = 0, 0.0

    def play(self, schedule: Schedule, progress: Progress) -> tuple[BenchGame, ...]:
        """The games, in the order of the schedule."""
        played = [match.played() for match in schedule.matches]
        for done, place in enumerate(_order_of_play(schedule)):
            if self._gives_up:
                self.unplayed = len(played) - done
                break
            match = schedule.matches[place]
            if can_play(start := schedule.start_of(match), match):
                played[place] = self._game(start, match, match.own_seed(place))
            progress(done + 1, len(played))
        return tuple(played)

    @property
    def _gives_up(self) -> bool:
        is_hopeless = self._in_a_row >= MOST_FAULTS_IN_A_ROW or self._wasted > MOST_SECONDS_WASTED
        return is_hopeless and not self._session.bot.keep_going

    def _game(self, start: Position, match: Match, seed: int) -> BenchGame:
        guesses, began = [clue.word for clue in start.clues], time.monotonic()
        try:
            self._session.begin(start, seed, match.puzzle)
            self._play(start, match, guesses)
        except FaultError as error:
            self._note(Fault(match.played(guesses), error.cause, str(error), self._session.stop()))
            self._in_a_row += 1
            self._wasted += time.monotonic() - began
        else:
            self._in_a_row = 0
        return match.played(guesses)

    def _play(self, start: Position, match: Match, guesses: list[Word]) -> None:
        """Add each guess to the list. The winning one counts only if the bot is still in step."""
        idle, before = 0, _words_left(Boards.of(start, len(match.answers)))
        for turn, (guess, boards) in enumerate(self._turns.of(start, match, self._session.guess)):
            if boards.won:
                self._session.finish(boards)
            guesses.append(guess)
            is_idle = _words_left(boards) == before and turn >= len(self._turns.opening)
            idle, before = idle + 1 if is_idle else 0, _words_left(boards)
            if idle == MOST_IDLE_GUESSES:
                message = f"Its last {MOST_IDLE_GUESSES} guesses ruled out no word."
                raise FaultError(Cause.ENDLESS, message)
        if not match.played(guesses).found:
            raise FaultError(Cause.ENDLESS, f"It had not won after {len(guesses)} guesses.")

    def _note(self, fault: Fault) -> None:
        if not self.faults:  # so that nobody waits minutes to hear of a broken bot
            logging.getLogger("tilewise").warning(
                "%s forfeits a game, and is restarted. %s", self._session.bot.name, fault.message
            )
        self.faults.append(fault)


def _order_of_play(schedule: Schedule) -> list[int]:
    """The places of the games, shuffled, since an alphabetical order would give the answers away.

    Real puzzles keep their order, so that a bot can remember the answers before.
    """
    places = list(range(len(schedule.matches)))
    if schedule.matches[0].puzzle is None:
        random.Random(0).shuffle(places)
    return places


def _words_left(boards: Boards) -> int:
    """The candidates of all unsolved boards together. Every useful guess lowers this count."""
    return sum(position.remaining for position in boards.unsolved)
