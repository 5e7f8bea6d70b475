"""`play` and `autoplay`."""

from dataclasses import asdict
from typing import Annotated

import typer

from tilewise.cli import options as opt
from tilewise.cli.board import suggestion_table as suggestion_table
from tilewise.cli.dealing import Arguments, Setup, read_request
from tilewise.cli.groups import grouped
from tilewise.cli.output import note, out, print_json, say
from tilewise.cli.prompt import Prompt, queries_of
from tilewise.cli.screen import Screen
from tilewise.core.calendar import today
from tilewise.core.errors import counted
from tilewise.game.deal import Kind
from tilewise.game.dealer import Dealer
from tilewise.game.hints import words_left
from tilewise.game.round import Round
from tilewise.game.saved import Sitting
from tilewise.game.sharing import share_of
from tilewise.solver.advice import Suggestion

HighContrast = Annotated[
    bool, typer.Option("--high-contrast", help="Orange and blue, in place of green and yellow.")
]


@grouped
def play(
    setup: Setup,
    lists: opt.Game,
    day: opt.Day,
    arguments: Arguments = None,
    suggestions: Annotated[
        int, typer.Option(min=0, max=10**6, help="How many guesses to suggest after given words.")
    ] = 10,
    new: Annotated[
        bool, typer.Option("--new", help="Don't resume. A day's game is then only practice.")
    ] = False,
    high_contrast: HighContrast = False,
    show_query: opt.ShowQuery = False,
    json: opt.Json = False,
) -> None:
    """Play at a prompt, which saves and resumes; or score the given words, and suggest more."""
    dealer, words = read_request(arguments, setup, lists, day)
    chooser, screen = setup.chooser(), Screen(high_contrast)
    if not (words or json):
        sitting = Sitting(dealer, afresh=new)
        _introduce(sitting, dealer)
        Prompt(sitting, screen, chooser, show_query).run()
        return
    game = dealer.begin().after(*words) if words or new else Sitting(dealer).game
    advice = game.match.suggestions(chooser, suggestions)
    queries = queries_of(game) if show_query else []
    if json:
        print_json(_document(game, advice, queries, high_contrast))
    else:
        _show(game, advice, queries, screen)


@grouped
def autoplay(
    setup: Setup,
    lists: opt.Game,
    day: opt.Day,
    arguments: Arguments = None,
    high_contrast: HighContrast = False,
    json: opt.Json = False,
) -> None:
    """Play the given words, and then the first suggestion until the game is solved."""
    dealer, words = read_request(arguments, setup, lists, day)
    chooser, screen = setup.chooser(), Screen(high_contrast)
    steps = [dealer.begin()]
    for word in words:
        steps.append(steps[-1].after(word))
    game = steps[-1]
    if json:
        *_, game = game, *game.autoplay(chooser)
        print_json(game.document() | {"strategy": setup.strategy})
        return
    say(f"{game.deal.title}\n", "bold")
    for step in steps[1:]:
        _show_step(step, screen)
    for game in steps[-1].autoplay(chooser):
        _show_step(game, screen)
    say()
    screen.ending(game)


def _introduce(sitting: Sitting, dealer: Dealer) -> None:
    game = sitting.game
    say(game.deal.title, "bold")
    if sitting.is_practice:
        note("This is practice: it isn't saved or counted.")
    elif game.match.over:
        note("You have played this game. --new plays it again, as practice.")
    elif game.guesses:
        kept = f", in the {game.deal.rule} mode it began in" * (game.deal.rule is not dealer.rule)
        note(f"Resuming after {counted(len(game.guesses), 'guess')}{kept}.")
    elif game.deal.kind is Kind.SCHEDULE and dealer.words is None and (dealer.day or 0) <= today():
        note(f"`tilewise history sync{' --today' * (dealer.day == today())}` fetches the NYT's.")


def _document(
    game: Round, advice: list[Suggestion], queries: list[str], high_contrast: bool
) -> dict[str, object]:
    document = game.document() | {
        "suggestions": [asdict(suggestion) for suggestion in advice],
        "share": share_of(game, high_contrast) if game.match.over else None,
    }
    return document | ({"query": "\n".join(queries)} if queries else {})


def _show(game: Round, advice: list[Suggestion], queries: list[str], screen: Screen) -> None:
    say(f"{game.deal.title}\n", "bold")
    screen.boards(game)
    say()
    if game.match.over:
        screen.ending(game)
        screen.share(game)
    else:
        say(words_left(game.match), "bold")
    if advice:
        out.print(suggestion_table(advice))
    for query in queries:
        say(f"\n{query}")


def _show_step(game: Round, screen: Screen) -> None:
    remark = "solved" if game.match.won else words_left(game.match)
    screen.row(game, game.match.rows[-1], remark)
