"""The text that a player posts after a game."""

from itertools import zip_longest

from tilewise.core.notation import Notation, format_pattern
from tilewise.core.played import DealKind
from tilewise.core.position import Position
from tilewise.core.rules import Rule
from tilewise.core.share import Share
from tilewise.game.game import Game
from tilewise.lexicons.kept import kept_name
from tilewise.shares.text import share_text

_HIGH_CONTRAST = str.maketrans("🟩🟨", "🟧🟦")
_MOST_GRIDS = 8
"""With more boards than this, the grids would not fit in a post."""


def share_of(game: Game, high_contrast: bool = False) -> str:
    """The share text. Only the NYT's game is headed "Wordle", so that no other is taken for it."""
    hard, boards = game.deal.rule is not Rule.NORMAL, game.boards.positions
    if game.deal.kind is DealKind.NYT and not game.resigned:  # the NYT's losses have six rows
        rows = tuple(clue.pattern for clue in boards[0].clues)
        text = share_text(Share(game.deal.puzzle, hard, rows))
    else:
        header = f"Tilewise {_name(game)} {game.score}{'*' if hard else ''}"
        text = "\n\n".join([header, *_body(boards)])
    return in_palette(text, high_contrast)


def in_palette(text: str, high_contrast: bool) -> str:
    return text.translate(_HIGH_CONTRAST) if high_contrast else text


def _name(game: Game) -> str:
    kind, puzzle, answers, _ = game.deal
    name = {DealKind.SCHEDULE: "classic", DealKind.DRAWN: "daily", DealKind.CHOSEN: "custom"}.get(
        kind, kind
    )
    name = f"{kept} {name}" if (kept := kept_name(game.lexicon)) else name
    number = "" if puzzle is None else f" #{puzzle}"
    return name + number + (f" ({len(answers)} boards)" if len(answers) > 1 else "")


def _body(boards: tuple[Position, ...]) -> list[str]:
    grids = [_grids(boards[first : first + 2]) for first in range(0, len(boards), 2)]
    if len(boards) == 1:
        return grids
    turns = " ".join(str(len(board.clues)) if board.won else "X" for board in boards)
    return [turns, *grids] if len(boards) <= _MOST_GRIDS else [turns]


def _grids(boards: tuple[Position, ...]) -> str:
    """Side by side. White squares fill up a board that was solved sooner."""
    grids = ([format_pattern(clue.pattern, Notation.EMOJI) for clue in b.clues] for b in boards)
    blank = "⬜" * boards[0].lexicon.length
    return "\n".join(map(" ".join, zip_longest(*grids, fillvalue=blank)))
