"""Starting a game from all that is known of its answer, other people's grids among it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from tilewise.core.boards import Boards
from tilewise.core.errors import TilewiseError
from tilewise.core.position import Position
from tilewise.core.share import Share
from tilewise.lexicons.starting import Setup

if TYPE_CHECKING:
    from tilewise.crowd.inference import Crowd


class Outset(NamedTuple):
    boards: Boards
    puzzle: int | None = None
    """Several boards are of no real puzzle."""
    grids: int = 0

    def document(self) -> dict[str, object]:
        figures = {"puzzle": self.puzzle, "grids": self.grids or None}
        return {name: figure for name, figure in figures.items() if figure is not None}


def crowd_of(setup: Setup, method: str = "likelihood") -> "Crowd":
    """With the setup's weights for each puzzle as its prior."""
    from tilewise.crowd.inference import Crowd  # a hint without shares starts sooner without it

    return Crowd(lambda day: setup.real_start(day).lexicon, puzzle=setup.puzzle, method=method)


def outset(setup: Setup, boards: int = 1, shares: Iterable[Share] | None = None) -> Outset:
    """Shares count for the setup's puzzle, or else for the latest among them."""
    if boards > 1 and shares is not None:
        raise TilewiseError("Shares tell of one answer, so they need one board.")
    if boards > 1:
        return Outset(Boards.of(setup.plain_start(), boards))
    if shares is None:
        return Outset(Boards.of(setup.real_start()), setup.day)
    crowd = crowd_of(setup).add(shares)
    if not crowd.grids:
        wanted = "with a puzzle number" if setup.puzzle is None else f"of puzzle {setup.puzzle}"
        raise TilewiseError(
            f"No share {wanted} was found.", tip="`tilewise shares FILE` shows what was read."
        )
    verdict = crowd.verdict()
    return Outset(Boards.of(Position(verdict.lexicon, setup.rule)), verdict.puzzle, verdict.grids)
