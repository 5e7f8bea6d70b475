"""`hint` and `score`."""

from typing import Annotated

import typer

import tilewise
from tilewise.cli import options as opt
from tilewise.cli.board import show_hint
from tilewise.cli.groups import grouped
from tilewise.cli.output import note, print_json
from tilewise.core.errors import TilewiseError, counted, listed
from tilewise.core.notation import Notation
from tilewise.core.position import Position
from tilewise.core.words import parse_word
from tilewise.crowd.reading.sieve import Sieve
from tilewise.lexicons.loading import missing_answers
from tilewise.solver.advice import hint_document


@grouped
def hint(
    game: opt.Game,
    chooser: opt.Chooser,
    day: opt.Day,
    clues: opt.Clues = None,
    top: opt.Top = 10,
    shares: opt.Shares = None,
    notation: opt.NotationIn = None,
    json: opt.Json = False,
) -> None:
    """Show what is left and what to play."""
    start, setting = advised_start(game, day, shares)
    position = opt.after_clues(start, clues, notation)
    suggestions = tilewise.rank(position, chooser.build(), top)
    if json:
        print_json(
            hint_document(position, suggestions, top) | setting | {"strategy": chooser.strategy}
        )
    else:
        show_hint(position, suggestions, chooser.strategy, top)
    offer_sync(game, day)


def advised_start(
    game: opt.Game, day: opt.Day, shares: list[str] | None
) -> tuple[Position, dict[str, object]]:
    """The start of the day's game with all that is known of its answer, and which day that is."""
    if not shares:
        return game.start_of(day.number, day), {"puzzle": day.number}
    crowd = opt.crowd_of(game, day).add(share for _, share in Sieve().read(shares))
    if not crowd.grids:
        wanted = "with a puzzle number" if day.chosen is None else f"of puzzle {day.chosen}"
        raise TilewiseError(f"No share {wanted} is in {listed(shares)}. Try `tilewise shares`.")
    verdict = crowd.verdict()
    note(f"Using {counted(verdict.grids, 'grid')} of puzzle {verdict.puzzle}.")
    return Position(verdict.lexicon, game.rule), {"puzzle": verdict.puzzle, "grids": verdict.grids}


def offer_sync(lists: opt.Lists, day: opt.Day) -> None:
    uses_store = lists.is_modelled and not (day.history or day.no_history)
    if uses_store and (missing := missing_answers(day.answers, day.number)):
        note(f"For sharper advice, `tilewise history sync` fetches {missing:,} past answers.")


def score(
    guess: Annotated[str, typer.Argument(metavar="GUESS")],
    answer: Annotated[str, typer.Argument(metavar="ANSWER")],
    notation: opt.NotationOut = Notation.DIGITS,
    json: opt.Json = False,
) -> None:
    """Print the pattern that a guess gets against an answer."""
    guess, answer = parse_word(guess), parse_word(answer)
    pattern = tilewise.format_pattern(tilewise.score(guess, answer), notation, guess)
    if json:
        print_json({"guess": guess, "answer": answer, "pattern": pattern})
    else:
        print(pattern)
