"""`hint` and `score`."""

from typing import Annotated

import typer

import tilewise
from tilewise.cli import options as opt
from tilewise.cli.board import show_hint
from tilewise.cli.groups import grouped
from tilewise.cli.output import check_printable, note, print_json, say
from tilewise.core.boards import Boards
from tilewise.core.errors import TilewiseError, counted, listed
from tilewise.core.notation import Notation
from tilewise.core.position import Position
from tilewise.core.query import remaining_query
from tilewise.core.words import parse_word
from tilewise.crowd.reading.sieve import Sieve
from tilewise.lexicons.loading import missing_answers
from tilewise.solver.boards import boards_document, rank_boards


@grouped
def hint(
    game: opt.Game,
    chooser: opt.Chooser,
    day: opt.Day,
    clues: opt.Clues = None,
    top: opt.Top = 10,
    shares: opt.Shares = None,
    boards: opt.BoardCount = 1,
    notation: opt.NotationIn = None,
    show_query: opt.ShowQuery = False,
    json: opt.Json = False,
) -> None:
    """Show what is left and what to play."""
    start, setting = advised_start(game, day, shares, boards)
    now = opt.after_clues(start, clues, notation)
    suggestions = rank_boards(now, chooser.build(), top)
    queries = [remaining_query(position) for position in now.unsolved if show_query]
    if json:
        setting |= {"strategy": chooser.strategy} | (
            {"query": "\n".join(queries)} if queries else {}
        )
        print_json(boards_document(now, suggestions, top) | setting)
        return
    show_hint(now, suggestions, chooser.strategy, top)
    for query in queries:
        say(f"\n{query}")
    if boards == 1:
        offer_sync(game, day)


def advised_start(
    game: opt.Game, day: opt.Day, shares: list[str] | None, boards: int
) -> tuple[Boards, dict[str, object]]:
    """The start of the day's game with all that is known of its answer, and which day that is."""
    if boards > 1 and shares:
        raise TilewiseError("Shares tell of one answer. Drop --shares or --boards.")
    if boards > 1:
        return Boards.of(game.start(), boards), {}
    if not shares:
        return Boards.of(game.start_of(day.number, day)), {"puzzle": day.number}
    crowd = opt.crowd_of(game, day).add(share for _, share in Sieve().read(shares))
    if not crowd.grids:
        wanted = "with a puzzle number" if day.chosen is None else f"of puzzle {day.chosen}"
        raise TilewiseError(f"No share {wanted} is in {listed(shares)}. Try `tilewise shares`.")
    verdict = crowd.verdict()
    note(f"Using {counted(verdict.grids, 'grid')} of puzzle {verdict.puzzle}.")
    setting: dict[str, object] = {"puzzle": verdict.puzzle, "grids": verdict.grids}
    return Boards.of(Position(verdict.lexicon, game.rule)), setting


def offer_sync(lists: opt.Lists, day: opt.Day) -> None:
    uses_store = lists.is_modelled and not (day.history or day.no_history)
    can_sync = uses_store and day.usable is not None
    if can_sync and (missing := missing_answers(day.answers, day.number)):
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
        check_printable(pattern)
        print(pattern)
