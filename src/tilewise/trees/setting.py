"""The words, rule and starting clues with which a tree's file is checked or played."""

import logging
from dataclasses import replace
from typing import NamedTuple

from tilewise.core.errors import TilewiseError
from tilewise.core.position import Position
from tilewise.core.rules import Rule
from tilewise.core.text import counted, quoted
from tilewise.core.words import Word
from tilewise.lexicons.choices import Choices, start
from tilewise.lexicons.kept import list_names
from tilewise.lexicons.shipped import Shipped
from tilewise.trees.treefile import TreeFile


class _Lists(NamedTuple):
    """Shipped lists, as `--words` and `--answers` name them."""

    words: Shipped
    answers: str | None = None


_BY_NAME = {str(words): _Lists(words) for words in Shipped} | {
    f"all of {words}": _Lists(words, "all") for words in Shipped
}
"""The shipped lists, by the name of the lexicon in a tree's file."""

# On a tie the first wins, since `classic` accepts every guess that `original` does.
_TO_MATCH = [_BY_NAME[name] for name in ("classic", "original", "all of original", "nyt")]


def start_of(tree_file: TreeFile, choices: Choices) -> Position:
    """The position that the tree starts from.

    The user's choices come first, then what the file says. No option asks for the normal rule, so
    that rule yields to the file's. If neither names the words, the tree's answers identify them.
    """
    if choices.words is None and choices.answers is None and _is_kept(tree_file.lexicon):
        choices = replace(choices, words=tree_file.lexicon)
    if choices.named_fold is None:
        choices = replace(choices, fold=tree_file.fold)
    if choices.words is None:
        words, answers = _lists_of(tree_file, choices)
        answers_given = choices.answers is not None
        choices = replace(
            choices, words=words, answers=choices.answers if answers_given else answers
        )
    if choices.rule is Rule.NORMAL:
        choices = replace(choices, rule=tree_file.rule or Rule.NORMAL)
    position = choices.resolve().start().after(*tree_file.clues)
    _warn_if_other("lexicon", tree_file.lexicon, position.lexicon.name)
    _warn_if_other("rule", tree_file.rule, position.rule)
    _warn_if_other("folding", tree_file.fold, position.lexicon.fold)
    return position


def _is_kept(name: str | None) -> bool:
    return name is not None and name not in _BY_NAME and name in list_names()


def _warn_if_other(what: str, named: str | None, used: str) -> None:
    if named not in (None, used):
        logging.getLogger("tilewise").warning(
            "The tree's file names the %s %s; using %s as asked.", what, quoted(named), quoted(used)
        )


def _lists_of(tree_file: TreeFile, choices: Choices) -> _Lists:
    """The shipped lists that the tree was made on. The user's own lists may replace either."""
    if tree_file.lexicon in _BY_NAME:
        return _BY_NAME[tree_file.lexicon]
    if choices.answers == "all" and choices.guesses is None and tree_file.lexicon is None:
        return _Lists(_matching(tree_file).words)
    if choices.answers is not None:
        return _Lists(Shipped.CLASSIC)
    if tree_file.lexicon is not None and choices.guesses is None:
        raise TilewiseError(
            f"The tree was made on {quoted(tree_file.lexicon)}, which is neither shipped nor kept.",
            tip="Give its lists with --answers, and --guesses or --words if it was made with them.",
        )
    return _matching(tree_file)


def _matching(tree_file: TreeFile) -> _Lists:
    """The lists whose answers are nearest to the tree's.

    They need not be equal, so that a tree that lacks an answer is told which one.
    """
    found = {path[-1] for path in tree_file.tree.paths()}
    nearest, most_overlap = None, 0.5
    for lists in _TO_MATCH:
        answers = _candidates(lists, tree_file)
        if answers == found:
            return lists
        common = len(answers & found)
        overlap = common / len(answers | found)
        if 10 * common >= 9 * len(found) and overlap > most_overlap:
            nearest, most_overlap = lists, overlap
    if nearest is None:
        raise TilewiseError(
            f"No shipped lexicon matches the tree's {counted(len(found), 'answer')}.",
            tip="Give its lists with --answers and --guesses, or name a lexicon with --words.",
        )
    return nearest


def _candidates(lists: _Lists, tree_file: TreeFile) -> set[Word]:
    try:
        position = start(lists.words, answers=lists.answers, history={})
        return set(position.after(*tree_file.clues).candidates)
    except TilewiseError:  # the clues are of another game
        return set()
