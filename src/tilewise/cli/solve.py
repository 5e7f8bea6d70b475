"""`solve`: hints turn by turn, at a prompt."""

from dataclasses import dataclass, field

from tilewise.cli import options as opt
from tilewise.cli.assist import advised, offer_sync
from tilewise.cli.board import show_hint
from tilewise.cli.groups import grouped
from tilewise.cli.output import explained, percent, print_error, say
from tilewise.cli.terminal import ask, command_in, enable_line_editing
from tilewise.core.boards import Boards, Row
from tilewise.core.errors import TilewiseError
from tilewise.core.notation import split_clue
from tilewise.core.position import Strategy
from tilewise.core.text import listed
from tilewise.core.words import Word, upper
from tilewise.solver.advice import Suggestion
from tilewise.solver.boards import rank_boards

_HELP = """\
Guess:   a suggestion's number, any word, or a whole clue such as crane=01101. Enter takes number 1.
Colours: 0 grey, 1 yellow, 2 green; or . y g; or the squares; a / between boards. Enter goes back.
Also:    undo (u), help (?), quit (q or 0)."""

_COMMANDS = {"u": "undo", "?": "help", "q": "quit", "0": "quit", "exit": "quit"}


@grouped
def solve(
    rules: opt.Rules,
    chooser: opt.Chooser,
    day: opt.Day,
    clues: opt.Clues = None,
    top: opt.Top = 9,
    shares: opt.Shares = None,
    boards: opt.BoardCount = 1,
    notation: opt.NotationIn = None,
    high_contrast: opt.HighContrast = False,
) -> None:
    """Solve a game turn by turn: pick a guess, then type its colours."""
    if "-" in (shares or ()):
        raise TilewiseError(
            "`solve` reads your guesses from standard input. Put the shares in a file."
        )
    setup = rules.setup(day)
    start = advised(setup, boards, shares)
    now = opt.after_clues(start.boards, clues, notation)
    strategy = chooser.build()
    offer_sync(setup, start)
    enable_line_editing()
    say(_HELP, "dim")
    _Dialogue(start.boards, now, strategy, chooser.strategy, top, notation, high_contrast).run()


@dataclass
class _Dialogue:
    start: Boards
    boards: Boards
    chooser: Strategy
    strategy: str
    top: int
    notation: str | None
    high_contrast: bool
    offered: list[Word] = field(default_factory=list)
    guess: Word | None = None
    """The word whose colours are being asked for."""
    typed: list[str] = field(default_factory=list)
    """The colours as typed so far, which can settle the notation of later ones."""
    ranked: dict[tuple[Row, ...], list[Suggestion]] = field(default_factory=dict)
    """Kept for undo."""

    def run(self) -> None:
        self._show()
        while not self.boards.won:
            turn = len(self.boards.rows) + 1
            line = ask(f"Colours of {upper(self.guess)}> " if self.guess else f"Guess {turn}> ")
            words = () if self.guess else self.start.lexicon.spellings.ids
            if line is None or (command := command_in(line, _COMMANDS, words)) == "quit":
                return
            try:
                self._obey(command, line)
            except TilewiseError as error:
                print_error(explained(error))

    def _obey(self, command: str | None, line: str) -> None:
        if command == "help":
            say(_HELP, "dim")
        elif command == "undo":
            self._undo()
        elif self.guess and not line:
            self.guess = None
        elif self.guess:
            self._take_colours(self.guess, line)
        else:
            word, colours = split_clue(line or "1")
            self.guess = self.boards.check(self._picked(word))
            if colours:
                self._take_colours(self.guess, colours)

    def _picked(self, text: str) -> str:
        if not text.isdecimal() or text in self.start.lexicon.spellings.ids:
            return text
        numbered = {str(number): word for number, word in enumerate(self.offered, 1)}
        if text not in numbered:
            raise TilewiseError(f"Pick a number from 1 to {len(self.offered)}, or type a word.")
        return numbered[text]

    def _take_colours(self, word: Word, colours: str) -> None:
        row = self.boards.parse_row(word, colours, self.notation, self.typed)
        self._go_to([*self.boards.rows, row])
        self.typed += colours.split("/")

    def _undo(self) -> None:
        if self.guess:
            self.guess = None
        elif self.boards.rows:
            self._go_to(self.boards.rows[:-1])
        else:
            raise TilewiseError("There is nothing to undo.")

    def _go_to(self, rows: list[Row]) -> None:
        self.boards, unlisted = self.start.after_any_word(rows)
        if unlisted:
            say(
                f"No listed answer fits, so going on with the accepted words that do: "
                f"{listed(unlisted)}. If the colours were wrong, undo.",
                "yellow",
            )
        self.guess = None
        self._show()

    def _show(self) -> None:
        if (rows := tuple(self.boards.rows)) not in self.ranked:
            self.ranked[rows] = rank_boards(self.boards, self.chooser, max(self.top, 1))
        self.offered = [suggestion.word for suggestion in self.ranked[rows]]
        say()
        show_hint(self.boards, self.ranked[rows], self.strategy, self.top, self.high_contrast)
        if leaders := [next(iter(p.candidates.items())) for p in self.boards.unsolved]:
            claims = (f"{percent(chance)} that it is {upper(word)}" for word, chance in leaders)
            say(f"\nConfidence: {'; '.join(claims)}")
