"""`hint` and `score`."""

from typing import Annotated

import typer

import tilewise
from tilewise.cli import options as opt
from tilewise.cli.board import show_hint
from tilewise.cli.output import print_json
from tilewise.core.notation import Notation
from tilewise.core.words import parse_word
from tilewise.lexicons.shipped import Shipped
from tilewise.solver.advice import hint_document
from tilewise.solver.strategies import DEFAULT


def hint(
    clues: opt.Clues = None,
    top: opt.Top = 10,
    notation: opt.NotationIn = None,
    words: opt.Words = Shipped.NYT,
    answers: opt.Answers = None,
    guesses: opt.Guesses = None,
    hard: opt.Hard = False,
    strict: opt.Strict = False,
    strategy: opt.StrategyName = DEFAULT,
    seed: opt.Seed = 0,
    model_path: opt.ModelPath = None,
    json: opt.Json = False,
) -> None:
    """Show what is left and what to play."""
    opt.check_model_is_used([strategy], model_path)
    start = tilewise.start(words, answers=answers, guesses=guesses, rule=opt.rule_of(hard, strict))
    position = opt.after_clues(start, clues, notation)
    chooser = tilewise.strategy(strategy, seed=seed, model_path=model_path)
    suggestions = tilewise.rank(position, chooser, top)
    if json:
        print_json(hint_document(position, suggestions, top) | {"strategy": strategy})
    else:
        show_hint(position, suggestions, strategy, top)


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
