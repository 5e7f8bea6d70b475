"""The game at the prompt."""

from collections.abc import Iterator
from dataclasses import dataclass

from tilewise.cli.board import show_queries
from tilewise.cli.output import explained, note, print_error, say
from tilewise.cli.screen import Screen
from tilewise.cli.terminal import ask, command_in, enable_line_editing
from tilewise.core.calendar import today
from tilewise.core.errors import TilewiseError
from tilewise.core.played import Kind, Played
from tilewise.core.position import Strategy
from tilewise.game.game import Game
from tilewise.game.hints import graded_hints
from tilewise.game.reading import is_reviewable
from tilewise.game.saved import SavedGame

_HELP = "Type a word. Also: hint (?), which tells more each time; quit (q)."
_COMMANDS = {"?": "hint", "h": "hint", "q": "quit", "exit": "quit"}


@dataclass
class Prompt:
    saved: SavedGame
    screen: Screen
    chooser: Strategy
    show_query: bool
    hints: Iterator[str] | None = None
    """This turn's hints that haven't been shown yet."""
    hint: str = ""
    warned: bool = False

    @property
    def game(self) -> Game:
        return self.saved.game

    def run(self) -> None:
        enable_line_editing()
        self._warn()
        if not self.game.over:
            say(_HELP, "dim")
        try:
            self._show()
            while not self.game.over and (line := self._ask()) is not None:
                self._obey(line)
        except KeyboardInterrupt:
            say()
            raise
        finally:
            self._leave()

    def _ask(self) -> str | None:
        """The next line, or None to stop."""
        limit = f"/{self.game.limit}" if self.game.limit else ""
        line = ask(f"Guess {len(self.game.guesses) + 1}{limit}> ")
        return None if line is None or self._command(line) == "quit" else line

    def _command(self, line: str) -> str | None:
        return command_in(line, _COMMANDS, self.game.lexicon.spellings.spelt)

    def _obey(self, line: str) -> None:
        try:
            match self._command(line):
                case "hint":
                    self._give_hint()
                case "help" | "":
                    say(_HELP, "dim")
                case _:
                    self._guess(line)
        except TilewiseError as error:
            print_error(explained(error))

    def _give_hint(self) -> None:
        self.hints = self.hints or graded_hints(self.game, self.chooser)
        self.hint = next(self.hints, self.hint)
        say(self.hint)

    def _guess(self, word: str) -> None:
        receipt = self.saved.guess(word)
        self.hints = None
        if receipt.moved_on:
            note("This game went on in another window. Its guesses are shown too.")
        if receipt.refusal:
            print_error(receipt.refusal)
        self._warn()
        self._show()

    def _show(self) -> None:
        say()
        if self.game.guesses:
            self.screen.boards(self.game)
            say()
        if self.game.over:
            self.screen.ending(self.game)
            self.screen.share(self.game)
            return
        self.screen.keyboard(self.game)
        if self.show_query and self.game.guesses:
            show_queries(self.game.boards)
        say()

    def _warn(self) -> None:
        if self.saved.failure and not self.warned:
            note(f"This game isn't saved. {self.saved.failure}")
        self.warned = bool(self.saved.failure)

    def _leave(self) -> None:
        entry = self.saved.entry
        if entry and self.saved.is_saved and is_reviewable(entry):
            note(f"`tilewise review{_naming(entry)}` goes through it.")
        if self.game.guesses and not self.game.over:
            is_saved = self.saved.is_saved
            note("Saved. The same command resumes." if is_saved else "This game isn't saved.")


def _naming(game: Played) -> str:
    """The options by which `review` finds the game."""
    is_found_by_day = game.counts and (game.kind is Kind.NYT or game.list) and game.day
    if not is_found_by_day:
        return f" --game {game.id}"
    day = f" --puzzle {game.puzzle}" * (game.puzzle != today())
    return f" --words {game.list}" * bool(game.list) + day
