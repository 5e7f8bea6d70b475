"""Drawing a game: its boards, its keyboard and how it ended."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest

from rich.text import Text

from tilewise.cli.board import drawn, tiles
from tilewise.cli.direction import LEFT_TO_RIGHT
from tilewise.cli.output import out, say
from tilewise.core.folding import is_right_to_left
from tilewise.core.keyboards import keyboard
from tilewise.core.lexicon import Lexicon
from tilewise.core.position import Position
from tilewise.core.text import counted, listed
from tilewise.core.words import Clue
from tilewise.game.game import Game
from tilewise.game.hints import letter_colours
from tilewise.game.sharing import share_of

_TILE = 4
"""The columns of a tile and the space after it."""
_GAP = 3


@dataclass(frozen=True)
class Screen:
    high_contrast: bool = False

    def boards(self, game: Game) -> None:
        """Draw the boards side by side. If not all fit, solved ones are hidden until the end."""
        boards = list(enumerate(game.boards.positions, 1))
        if len(boards) == 1:
            _show(tiles(game.lexicon, clue, self.high_contrast) for clue in boards[0][1].clues)
            return
        if len(boards) > _abreast(game) and not game.over:
            solved = [
                f"{n} {game.lexicon.upper(board.clues[-1].word)}"
                for n, board in boards
                if board.won
            ]
            if solved:
                say(f"Solved: {', '.join(solved)}\n")
            boards = [(number, board) for number, board in boards if not board.won]
        _show(_in_bands([self._column(*board) for board in boards], game, spaced=True))

    def row(self, game: Game, remark: str) -> None:
        """The last turn, across the boards."""
        row = game.rows[-1]
        cells = [
            [
                tiles(game.lexicon, Clue(row.word, pattern), self.high_contrast)
                if pattern
                else Text()
            ]
            for pattern in row.patterns
        ]
        lines = [line for line in _in_bands(cells, game) if line]
        if len(cells) == 1:
            say(Text.assemble(lines[0], (f"   {remark}", "dim")))
        else:
            gap = [] if game.solved else [Text()]
            _show([*lines, Text(remark, "dim"), *gap])

    def keyboard(self, game: Game) -> None:
        colours = letter_colours(game.boards)
        for indent, letters in enumerate(keyboard(game.lexicon.spellings.alphabet)):
            keys = (self._key(game.lexicon, letter, colours.get(letter)) for letter in letters)
            say(Text("  " * (indent % 3)) + Text(" ").join(keys))

    def ending(self, game: Game) -> None:
        if game.won:
            spelt = [word for word in game.revealed if word != game.lexicon.letters(word)]
            say(f"Solved: {game.score}{f' ({listed(spelt)})' if spelt else ''}", "bold")
        elif game.solved:
            say(f"Solved in {len(game.guesses)} guesses, past the limit: {game.score}", "bold")
        else:
            how = "Given up" if game.resigned else "Out of guesses"
            say(f"{how}: {game.score}. {_missed(game)}".rstrip(), "bold")

    def share(self, game: Game) -> None:
        say(f"\n{share_of(game, self.high_contrast)}")

    def _column(self, number: int, board: Position) -> list[Text]:
        title = f"{number}: {counted(len(board.clues), 'guess')}" if board.won else str(number)
        return [
            Text(title, "dim"),
            *(tiles(board.lexicon, clue, self.high_contrast) for clue in board.clues),
        ]

    def _key(self, lexicon: Lexicon, letter: str, tile: str | None) -> Text:
        """Keys keep their order from left to right, in any script."""
        plain = Text(f" {lexicon.upper(letter)} ")
        key = drawn(lexicon, Clue(letter, tile), self.high_contrast) if tile else plain
        return key + LEFT_TO_RIGHT * is_right_to_left(letter)


def _show(lines: Iterable[Text]) -> None:
    for line in lines:
        say(line)


def _width(game: Game) -> int:
    """The columns that a board takes. Some alphabets need two for each letter."""
    wide = any(Text(letter).cell_len > 1 for letter in game.lexicon.spellings.alphabet)
    return game.lexicon.length * (_TILE + wide) - 1


def _abreast(game: Game) -> int:
    """How many boards stand side by side, spread evenly over the bands that they need."""
    boards = len(game.boards.positions)
    bands = -(-boards // max((out.width + _GAP) // (_width(game) + _GAP), 1))
    return -(-boards // bands)


def _in_bands(columns: list[list[Text]], game: Game, spaced: bool = False) -> list[Text]:
    abreast, width = _abreast(game), _width(game) + _GAP
    lines: list[Text] = []
    for first in range(0, len(columns), abreast):
        if spaced and first:
            lines.append(Text())
        for cells in zip_longest(*columns[first : first + abreast], fillvalue=Text()):
            line = Text()
            for place, cell in enumerate(cells):
                if cell:
                    line += Text(" " * (place * width - line.cell_len)) + cell
            lines.append(line)
    return lines


def _missed(game: Game) -> str:
    if game.keeps_secret:
        return "The answer stays hidden until you finish the day's game. --reveal shows it."
    boards = zip(game.deal.answers, game.boards.positions, strict=False)
    words = [game.lexicon.named(answer) for answer, board in boards if not board.won]
    if len(words) > 1:
        return f"The answers were {', '.join(words)}."
    return f"The answer was {words[0]}." if words else ""
