"""What to play in Absurdle: guesses, each with the shortest win that it begins."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate, islice

from tilewise.core.errors import TilewiseError
from tilewise.core.position import Position
from tilewise.core.text import counted
from tilewise.core.words import Word
from tilewise.game.absurdle import Lines, Win, reply
from tilewise.solver.advice import Advice, Step, Suggestion, Tried, distinct_guesses, suggestions_of
from tilewise.solver.effort import GivenEffort
from tilewise.solver.lookahead import Forecast
from tilewise.solver.manners import offensive_to_avoid

_MOST_SUGGESTED = 50
"""Each suggestion takes a search of its own."""

_SHARE_FOR_OTHERS = 0.25
"""The share of a search's budget for a guess that only fills up the suggestions."""


def advise_absurdle(
    position: Position,
    top: int = 10,
    tried: Iterable[str] = (),
    *,
    any_word: bool = False,
    effort: GivenEffort = None,
) -> Advice:
    """As `advise`, against Absurdle's host. Each suggestion has the `line` of its shortest win.

    Lines have no offensive word that they can do without, unless `any_word` is set.

    >>> from tilewise import start
    >>> advice = advise_absurdle(start("original"), top=1)
    >>> len(advice.suggestions[0].line), advice.lower_bound
    (4, 4)
    """
    if top < 0:
        raise TilewiseError(f"Can't rank the top {top} guesses.")
    tried = distinct_guesses(position, tried)
    if position.won or not (top or tried):
        return Advice([])
    lines = Lines(() if any_word else offensive_to_avoid(position), effort)
    shortest = lines.shortest(position)
    wins = _leading(lines, position, shortest, min(top, _MOST_SUGGESTED))
    known = {win.guesses[0]: win for win in wins}
    own = [known.get(word) or _beginning(lines, position, word, shortest) for word in tried]
    return Advice(
        [_suggestion(position, win) for win in wins[:top]],
        [_tried(position, win, wins[0]) for win in own],
        lower_bound=shortest.lower_bound,
    )


def _leading(lines: Lines, position: Position, shortest: Win, top: int) -> list[Win]:
    """The lines to suggest: first the shortest wins, then those of promising guesses."""
    wins, length = {shortest.guesses[0]: shortest}, len(shortest.guesses)
    if length == shortest.lower_bound and top > 1:
        for guesses in islice(lines.wins(position, length), top):
            wins[guesses[0]] = Win(guesses, length)
    if len(wins) < top:
        others = (word for word in lines.promising(position) if word not in wins)
        for word in list(islice(others, top - len(wins))):
            wins[word] = _beginning(lines, position, word, shortest, _SHARE_FOR_OTHERS)
    return sorted(wins.values(), key=lambda win: len(win.guesses))


def _beginning(
    lines: Lines, position: Position, guess: Word, shortest: Win, share: float = 1
) -> Win:
    """The shortest win that begins with this guess."""
    if (after := reply(position, guess)).won:
        return Win([guess], 1)
    rest = lines.shortest(after, share)
    return Win([guess, *rest.guesses], max(1 + rest.lower_bound, shortest.lower_bound))


def _suggestion(position: Position, win: Win) -> Suggestion:
    _, *afters = accumulate(win.guesses, reply, initial=position)
    line = tuple(Step(*after.clues[-1], after.remaining) for after in afters)
    forecast = Forecast(line[0].word, len(line), proven=len(line) == win.lower_bound)
    comment = f"It leaves {counted(line[0].remaining, 'word')}, and wins in {len(line)}."
    if len(line) == 1:
        comment = "It is the last word left, so it wins."
    (suggestion,) = suggestions_of(position, [forecast], [comment])
    return replace(suggestion, probability=float(len(line) == 1), line=line)


def _tried(position: Position, win: Win, first: Win) -> Tried:
    own, extra = _suggestion(position, win), len(win.guesses) - len(first.guesses)
    name = position.lexicon.upper(first.guesses[0])
    if own.word == first.guesses[0]:
        comparison = "it is the first suggestion"
    elif extra:
        comparison = f"that is {abs(extra)} {'more' if extra > 0 else 'fewer'} than with {name}"
    else:
        comparison = f"that is as quick as {name}"
    comment = f"{(own.comment or '').removesuffix('.')}; {comparison}."
    return Tried(replace(own, comment=comment), extra)
