"""The lines that a bot is sent. Each is a keyword, and then values with spaces between them."""

from tilewise.core.boards import Boards, Row
from tilewise.core.position import Position

VERSION = 1
READY, GUESS = "ready", "guess"
"""The two lines that a bot replies to."""

SOLVED = "-"
"""In place of the pattern of a board that was solved before."""


def setting_lines(start: Position, boards: int) -> list[str]:
    """What holds for all the games of a benchmark."""
    lexicon = start.lexicon
    return [
        f"tilewise {VERSION}",
        f"rule {start.rule}",
        f"boards {boards}",
        f"limit {start.limit + boards - 1}",
        f"fold {lexicon.fold}",
        " ".join(["lexicon", *lexicon.name.split()]),
        " ".join(["guesses", *lexicon.guesses]),
    ]


def answer_lines(start: Position) -> list[str]:
    """The possible answers, likeliest first, and their chances."""
    chances = Position(start.lexicon).candidates
    return [" ".join(["answers", *chances]), " ".join(["weights", *map(repr, chances.values())])]


def game_lines(seed: int, puzzle: int | None) -> list[str]:
    return [f"game {seed}", *([] if puzzle is None else [f"puzzle {puzzle}"])]


def clue_line(row: Row) -> str:
    return " ".join(["clue", row.word, *(pattern or SOLVED for pattern in row.patterns)])


def left_lines(boards: Boards) -> list[str]:
    """The words that fit each unsolved board. Before any clue they are the answers, so unsaid."""
    return [" ".join(["left", *each.candidates]) for each in boards.unsolved if each.clues]
