"""`score`, with the options that it shares. Scripts call it often, so it loads no NumPy or Rich."""

from functools import partial
from typing import Annotated

from tilewise.cli.params import Argument, Option
from tilewise.cli.streams import check_printable, print_json
from tilewise.core.folding import NAMES
from tilewise.core.notation import Notation, scored


def _list_key(name: str | None) -> str | None:
    from tilewise.lexicons.kept import list_key

    return name and list_key(name)


words_option = partial(Option, rich_help_panel="Words and rule")

NotationOut = Annotated[Notation, Option(case_sensitive=False, help="How patterns are written.")]
Json = Annotated[bool, Option("--json", help="Print one JSON document.")]
Words = Annotated[
    str | None,
    words_option(
        metavar="NAME",
        callback=_list_key,
        help="nyt, classic, original, or a list kept by `lists add`. "
        "Default: nyt for real puzzles, else classic or a tree's own.",
    ),
]
Fold = Annotated[
    str | None,
    words_option(
        metavar="none|accents|LANGUAGE",
        help=f"Which letters of your list count as one. Languages: {', '.join(NAMES[2:])}.",
    ),
]


def score(
    guess: Annotated[str, Argument(metavar="GUESS", help="Any word.")],
    answer: Annotated[str, Argument(metavar="ANSWER", help="Any word of that length.")],
    notation: NotationOut = Notation.DIGITS,
    words: Words = None,
    fold: Fold = None,
    json: Json = False,
) -> None:
    """Print the pattern that a guess gets against an answer."""
    if words is not None:
        from tilewise.lexicons.choices import Choices

        fold = Choices(words, fold=fold).named_fold
    guess, answer, pattern = scored(guess, answer, notation, fold)
    if json:
        print_json({"guess": guess, "answer": answer, "pattern": pattern})
    else:
        check_printable(pattern)
        print(pattern)
