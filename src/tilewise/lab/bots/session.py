"""The conversation with one bot, over as many processes as its faults make necessary."""

from typing import Self

from tilewise.core.boards import Boards
from tilewise.core.errors import IllegalGuessError, NotationError, TilewiseError
from tilewise.core.lexicon import Lexicon
from tilewise.core.position import Position
from tilewise.core.text import quoted
from tilewise.core.words import Word
from tilewise.lab.bots import protocol
from tilewise.lab.bots.bot import Bot
from tilewise.lab.bots.process import Process
from tilewise.lab.records import Cause, FaultError
from tilewise.lab.schedules import Schedule

_START_TIPS = {
    Cause.TIMEOUT: "Does it flush its reply to the line `ready`? If it is just slow to start, "
    "raise --start-timeout.",
    Cause.GARBAGE: "Standard output is for replies only. Print anything else to standard error.",
}


class Session:
    """A bot that runs within a `with` block. One that can't start is an error there.

    Later trouble raises `FaultError`. After `stop`, the next game starts the bot again.
    """

    def __init__(self, bot: Bot, schedule: Schedule) -> None:
        self.bot, self._schedule = bot, schedule
        self._process: Process | None = None
        self._lexicon: Lexicon | None = None
        """The lexicon whose answers were last sent to the process."""
        self._unsent: list[str] = []
        self._rows_sent = 0

    def __enter__(self) -> Self:
        try:
            self._start(self._schedule.start_of(self._schedule.matches[0]))
        except FaultError as fault:
            said = f" Its standard error ends:\n{stderr}" if (stderr := self.stop()) else ""
            message = f"The bot {self.bot.name} did not get ready. {fault}{said}"
            raise TilewiseError(message, _START_TIPS.get(fault.cause, "")) from None
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, error: type | None, *_: object) -> None:
        self.stop(politely=error is None)

    def stop(self, politely: bool = False) -> str:
        """End the process, and give the last lines of its standard error."""
        if not (process := self._process):
            return ""
        process.end(politely)
        self._process = None
        return process.stderr

    def begin(self, start: Position, seed: int, puzzle: int | None) -> None:
        if not self._process:
            self._start(start)
        self._unsent = self._new_answers(start) + protocol.game_lines(seed, puzzle)
        self._rows_sent = 0

    def guess(self, boards: Boards) -> Word:
        reply = self._ask(boards, *protocol.left_lines(boards), protocol.GUESS)
        try:
            return boards.check(reply)
        except NotationError:
            raise FaultError(Cause.GARBAGE, f"It replied {quoted(reply)}, not a word.") from None
        except IllegalGuessError as error:
            raise FaultError(Cause.ILLEGAL, str(error)) from None

    def finish(self, boards: Boards) -> None:
        """Check that the bot is in step, so that a stray line is not held against the next game."""
        _check_ready(self._ask(boards, protocol.READY))

    def _start(self, start: Position) -> None:
        try:
            self._process, self._lexicon = Process(self.bot.arguments), None
        except (OSError, ValueError) as error:
            program, reason = self.bot.arguments[0], getattr(error, "strerror", error)
            raise FaultError(Cause.CRASH, f"{quoted(program, 200)} can't run: {reason}.") from None
        lines = protocol.setting_lines(start, self._schedule.boards) + self._new_answers(start)
        _check_ready(self._process.ask([*lines, protocol.READY], self.bot.start_timeout))

    def _new_answers(self, start: Position) -> list[str]:
        is_new, self._lexicon = start.lexicon is not self._lexicon, start.lexicon
        return protocol.answer_lines(start) if is_new else []

    def _ask(self, boards: Boards, *lines: str) -> str:
        """The reply to the lines, which follow all that the bot has not yet been told."""
        assert self._process
        rows = boards.rows
        news = [*self._unsent, *map(protocol.clue_line, rows[self._rows_sent :])]
        self._unsent, self._rows_sent = [], len(rows)
        return self._process.ask([*news, *lines], self.bot.guess_timeout)


def _check_ready(reply: str) -> None:
    if reply.lower() != protocol.READY:
        raise FaultError(Cause.GARBAGE, f"It wrote {quoted(reply)} where `ready` was due.")
