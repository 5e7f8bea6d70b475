"""The rows of `wordle.play`, `wordle.autoplay` and `wordle.bulkplay`."""

import re
from collections.abc import Iterator
from typing import Any

from tilewise.core.calendar import chosen_puzzle, date_of
from tilewise.core.errors import TilewiseError, quoted
from tilewise.core.position import Position
from tilewise.core.query import remaining_query
from tilewise.core.words import TURNS, Word, upper
from tilewise.game.autoplay import play_all
from tilewise.game.match import Match
from tilewise.lexicons.shipped import schedule
from tilewise.solver.strategies import DEFAULT, resolve
from tilewise.sql.calls import Record, switch, texts
from tilewise.sql.settings import Settings

_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def play(settings: Settings, *arguments: Any) -> Iterator[Record]:
    """The arguments are `[game,] word...` or `[game,] list [, autoplay]`, then `in_autoplay`."""
    *given, flag = arguments
    given = [argument for argument in given if argument is not None]
    if flag is None and len(given) > 1 and (isinstance(given[-2], list) or given[-1] in (0, 1)):
        flag = given.pop()
    return _game(settings, given, flag is not None and switch(flag, "autoplay"))


def autoplay(settings: Settings, *arguments: Any) -> Iterator[Record]:
    return _game(settings, [argument for argument in arguments if argument is not None], True)


def bulkplay(settings: Settings, first: Any, last: Any) -> Iterator[Record]:
    first = 0 if first is None else _number(first)
    last = len(schedule()) - 1 if last is None else _number(last)
    if first > last:
        raise TilewiseError(f"The first game, {first}, comes after the last, {last}.")
    answers = {game: _answer(settings, game) for game in range(first, last + 1)}
    ends = dict(play_all(settings.start(), dict.fromkeys(answers.values()), resolve(DEFAULT)))
    for game, answer in answers.items():
        words = [clue.word for clue in ends[answer].clues]
        yield {
            "game_id": game,
            "game_date": date_of(game),
            "answer": answer,
            "guesses": len(words),
            "won": ends[answer].won and len(words) <= TURNS,
            "words": words,
            "line": f"{game} {_tally(ends[answer])} {upper(' '.join(words))}",
        }


def _game(settings: Settings, given: list[Any], automatic: bool) -> Iterator[Record]:
    game = _number(given.pop(0)) if given and _names_a_game(given[0]) else chosen_puzzle()
    answer = _answer(settings, game)
    match = Match.of(settings.start(), answer)
    steps = list(_steps(match, texts(given, "word"), automatic)) or [match]
    for match in steps:
        position, is_last = match.boards.positions[0], match is steps[-1]
        records = list(_guess(settings, position, explained=automatic or is_last))
        if is_last:
            records += [_result(position, game, answer)] if match.over else _offers(settings, match)
        state = {"turn": len(position.clues), "remaining": position.remaining, "won": match.won}
        yield from ({"game_id": game, **state, **record} for record in records)


def _steps(match: Match, words: list[str], automatic: bool) -> Iterator[Match]:
    """The match after each guess."""
    for word in words:
        yield (match := match.after(word))
    while automatic and not match.over:
        yield (match := match.after(match.next_guess()))


def _guess(settings: Settings, position: Position, explained: bool) -> Iterator[Record]:
    """The latest guess, if there is one, and the query for what it leaves."""
    for clue in position.clues[-1:]:
        yield {"kind": "guess", **clue._asdict(), "line": settings.tiles(clue)}
    if explained and settings.show_query and not position.won:
        yield {"kind": "query", "line": remaining_query(position)}


def _offers(settings: Settings, match: Match) -> list[Record]:
    offers = enumerate(match.suggestions(top=settings.suggestions), 1)
    turn = len(match.rows) + 1
    return [
        {"kind": "suggestion", "turn": turn, "word": offer.word, "line": f"{rank}. {offer.word}"}
        for rank, offer in offers
    ]


def _result(end: Position, game: int, answer: Word) -> Record:
    line = f"Game {game}: {upper(answer)}, {_tally(end)}"
    return {"kind": "result", "word": answer, "line": line}


def _tally(end: Position) -> str:
    return f"{len(end.clues) if end.won and len(end.clues) <= TURNS else 'X'}/{TURNS}"


def _names_a_game(argument: Any) -> bool:
    if isinstance(argument, str):
        return bool(_DATE.fullmatch(argument))
    return not isinstance(argument, list)


def _number(game: Any) -> int:
    if isinstance(game, str) and _DATE.fullmatch(game):
        return chosen_puzzle(date=game)
    if type(game) is not int:
        raise TilewiseError(f"A game is a whole number or a date, not {quoted(game)}.")
    return chosen_puzzle(game)


def _answer(settings: Settings, game: int) -> Word:
    answer = schedule()[game % len(schedule())]
    if not settings.lexicon.probability(answer):
        raise TilewiseError(
            f"Games follow the classic schedule, and {settings.lexicon.name} lacks the answer "
            f"of game {game}. Use wordle.hint, or the classic words."
        )
    return answer
