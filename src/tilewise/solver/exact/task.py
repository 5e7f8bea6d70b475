"""The arguments of `optimize` that say what to search, and where."""

from typing import NamedTuple

from tilewise.core.errors import TilewiseError
from tilewise.core.position import Position
from tilewise.core.progress import Progress
from tilewise.core.words import Word
from tilewise.storage.files import FilePath


class Task(NamedTuple):
    position: Position
    opening: tuple[Word, ...]
    """The fixed first guesses, if any."""
    top: int
    any_tree: bool
    """Whether the objective is `worst`."""
    checkpoint: FilePath | None
    scheduler: str | None
    progress: Progress

    def check(self) -> None:
        """Refuse the arguments that don't go together."""
        position, opening, top, any_tree, checkpoint, scheduler, _ = self
        if opening and (top > 1 or scheduler):
            raise TilewiseError(
                "A ranking and a scheduler go over all openers.",
                tip="Leave out --opener, or --top and --scheduler.",
            )
        if len(opening) > 1 and checkpoint:
            raise TilewiseError(
                "A checkpoint holds single openers.",
                tip="Give one opener, or leave out --checkpoint.",
            )
        if any_tree and (top > 1 or scheduler):
            raise TilewiseError(
                "The objective worst ends with the first opener that wins, so it takes no ranking "
                "and no scheduler.",
                tip="Leave out --top and --scheduler.",
            )
        if position.lexicon.weighted and (checkpoint or scheduler):
            raise TilewiseError(
                "A checkpoint and a scheduler need equally likely answers, but "
                f"{position.lexicon.name} has weights.",
                tip="Leave them out, and give --time-limit for a certified gap.",
            )
