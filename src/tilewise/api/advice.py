"""Advice on a game in progress: scores, hints and splits."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from tilewise.api import schema, screenshots
from tilewise.core import words
from tilewise.core.boards import Boards, Row
from tilewise.core.errors import TilewiseError
from tilewise.core.folding import folding_for
from tilewise.core.notation import format_pattern
from tilewise.core.position import Position
from tilewise.game.hints import likeliest_letter
from tilewise.lexicons.choices import Choices, Setup
from tilewise.lexicons.offensive import offensive_words
from tilewise.lexicons.shipped import Shipped
from tilewise.solver.advice import Advice, Suggestion, Tried
from tilewise.solver.boards import advise_boards
from tilewise.solver.reasons import count_likely
from tilewise.solver.strategies import DEFAULT, Adviser, strategy
from tilewise.storage.files import FilePath

if TYPE_CHECKING:
    from tilewise.api.crowd import Survey


@dataclass(frozen=True)
class StrategyChoice:
    """A built-in strategy with its settings."""

    name: str = DEFAULT
    seed: int = 0
    model_path: FilePath | None = None
    any_word: bool = False
    safe: bool = False

    def build(self) -> Adviser:
        return strategy(
            self.name,
            seed=self.seed,
            model_path=self.model_path,
            any_word=self.any_word,
            safe=self.safe,
        )


BEST = StrategyChoice()


class Situation(NamedTuple):
    """A game to give advice on."""

    setup: Setup
    start: Boards
    boards: Boards
    """After the clues."""
    puzzle: int | None
    """None on several boards and in Absurdle, which are no real puzzle."""
    grids: int
    """How many of other people's grids weigh the answers."""
    absurdle: bool = False

    @property
    def last_uses(self) -> dict[words.Word, int]:
        """The words that were answers before this puzzle, each with its latest puzzle."""
        return {} if self.puzzle is None else self.setup.last_uses(self.puzzle)


class Hint(NamedTuple):
    situation: Situation
    strategy: StrategyChoice
    advice: Advice
    top: int


def score(
    guess: str, answer: str, notation: str = "digits", choices: Choices | None = None
) -> schema.Score:
    """The `choices` give only the folding: any two words are scored."""
    folding = folding_for([guess, answer], choices.named_fold if choices else None)
    guess, answer = words.parse_word(guess, folding), words.parse_word(answer, folding)
    pattern = words.score(guess, answer, folding.name)
    written = format_pattern(pattern, notation, guess, folding.name)
    return {"guess": guess, "answer": answer, "pattern": written}


def situation(
    choices: Choices,
    clues: Sequence[str] = (),
    boards: int = 1,
    survey: "Survey | None" = None,
    notation: str | None = None,
    picture: FilePath | bytes | None = None,
) -> Situation:
    """The game after the picture's rows and then these clues.

    A `survey` of the same choices weighs the answers by its verdict.
    """
    if boards > 1 and picture is not None:
        raise TilewiseError("A picture is read as one board. Type the clues of several.")
    if boards > 1 and survey:
        raise TilewiseError("Shares tell of one answer, so they need one board.")
    if survey is None:
        setup = choices.resolve(Shipped.NYT if boards == 1 else Shipped.CLASSIC)
        position, puzzle, grids = setup.start(), setup.day if boards == 1 else None, 0
    else:
        setup, verdict = survey.setup, survey.latest()
        position, puzzle, grids = (
            Position(verdict.lexicon, choices.rule),
            verdict.puzzle,
            verdict.grids,
        )
    start = now = Boards.of(position, boards)
    if picture is not None:
        now = start.after(*map(str, screenshots.clues_in(setup, picture)))
    return Situation(setup, start, now.after(*clues, notation=notation), puzzle, grids)


def absurdle_situation(
    choices: Choices,
    clues: Sequence[str] = (),
    boards: int = 1,
    has_shares: bool = False,
    notation: str | None = None,
    picture: FilePath | bytes | None = None,
) -> Situation:
    """As `situation`, in the Absurdle that `play` deals. Words alone get the host's replies."""
    from tilewise.game import absurdle, dealing  # any other hint starts sooner without them

    if has_shares:
        raise TilewiseError(
            "Shares tell of a day's answer, and Absurdle has none.",
            tip="Leave out --shares and --group.",
        )
    setup = dealing.setup_for(choices, dealing.Variant(absurdle=True, boards=boards))
    start = now = setup.start()
    if picture is not None:
        now = start.after(*map(str, screenshots.clues_in(setup, picture)))
    now = absurdle.after(now, clues, notation)
    return Situation(setup, Boards.of(start), Boards.of(now), None, 0, absurdle=True)


def hint(
    now: Situation, chooser: StrategyChoice = BEST, top: int = 10, tried: Sequence[str] = ()
) -> Hint:
    """What to play, and how the player's own ideas in `tried` compare."""
    if now.absurdle:
        return Hint(now, chooser, _against_absurdle(now.boards.foremost, chooser, top, tried), top)
    if now.boards.rows or now.grids or tried:
        return Hint(now, chooser, advise_boards(now.boards, chooser.build(), top, tried), top)
    first, count = now.boards.foremost, len(now.boards.positions)
    key = (
        first.lexicon.spellings,
        first.lexicon.name,
        first.lexicon.weights.tobytes(),
        first.rule,
        count,
    )
    return Hint(now, chooser, _openers(_Start(key, now.boards), chooser, top), top)


def _against_absurdle(
    position: Position, chooser: StrategyChoice, top: int, tried: Sequence[str]
) -> Advice:
    from tilewise.game.absurdle_advice import advise_absurdle

    if chooser.safe:
        raise TilewiseError(
            "Absurdle can't be lost, so it has no safe play.", tip="Leave out --safe."
        )
    if chooser.name != DEFAULT:
        raise TilewiseError(
            f"Advice for Absurdle is its shortest win, which {chooser.name} doesn't look for.",
            tip="Leave out --strategy.",
        )
    return advise_absurdle(position, top, tried, any_word=chooser.any_word)


@dataclass(frozen=True)
class _Start:
    """Boards without clues, as a key for a cache."""

    key: tuple[object, ...]
    boards: Boards = field(compare=False)


@lru_cache(maxsize=32)
def _openers(start: _Start, chooser: StrategyChoice, top: int) -> Advice:
    """Cached, since the first hint is the slowest and every visit to a server begins with it."""
    return advise_boards(start.boards, chooser.build(), top)


def hint_json(given: Hint) -> schema.Hint:
    now, _, advice, top = given
    boards, saving, last_uses = now.boards, advice.best_of_all, now.last_uses
    left = _board_json(boards.foremost, top) if len(boards.positions) == 1 else _sum(boards, top)
    json: schema.Hint = {
        "lexicon": boards.lexicon.name,
        "rule": boards.foremost.rule,
        "clues": list(map(row_json, boards.rows)),
        "won": left["won"],
        "remaining": left["remaining"],
        "candidates": left["candidates"],
        "suggestions": list(map(suggestion_json, advice.suggestions)),
        "tried": [_tried_json(tried, boards.foremost) for tried in advice.tried],
        "best_of_all": {"word": saving.word, "saves": saving.guesses} if saving else None,
        "safe": advice.safe,
        "strategy": given.strategy.name,
    }
    for candidate in json["candidates"]:
        candidate["last_used"] = last_uses.get(candidate["word"])
    if now.absurdle:
        json["absurdle"] = absurdle_json(given)
    elif now.puzzle is None:
        json["boards"] = [_board_json(position, top) for position in boards.positions]
    else:
        json["puzzle"] = now.puzzle
    if now.grids:
        json["grids"] = now.grids
    return json


def absurdle_json(given: Hint) -> schema.Absurdle:
    from tilewise.game.absurdle import departures

    now, advice = given.situation, given.advice
    shortest = len(advice.suggestions[0].line) if advice.suggestions else None
    rows = departures(now.start.foremost, now.boards.foremost)
    return {
        "shortest": shortest,
        "proven": shortest is not None and shortest == advice.lower_bound,
        "lower_bound": advice.lower_bound,
        "departures": [{"row": row, "pattern": pattern} for row, pattern in rows.items()],
    }


def left_json(now: Situation, top: int) -> schema.Left:
    """What is left, with no search."""
    boards = [_board_json(position, top) for position in now.boards.positions]
    last_uses, offensive = now.last_uses, offensive_words(now.boards.lexicon)
    for board in boards:
        for candidate in marked(board["candidates"], offensive):
            candidate["last_used"] = last_uses.get(candidate["word"])
    return {
        "boards": boards,
        "likely": [count_likely(each.candidates.values()) for each in now.boards.positions],
        "letter": likeliest_letter(now.boards),
        "puzzle": now.puzzle,
        "grids": now.grids,
    }


def marked(candidates: list[schema.Candidate], offensive: Container[str]) -> list[schema.Candidate]:
    """The candidates, with a mark on those that a page should not show unasked."""
    for candidate in candidates:
        if candidate["word"] in offensive:
            candidate["offensive"] = True
    return candidates


def _board_json(position: Position, top: int) -> schema.Board:
    candidates = candidates_json(position.candidates, top)
    return {"won": position.won, "remaining": position.remaining, "candidates": candidates}


def _sum(boards: Boards, top: int) -> schema.Board:
    """The figures of several boards together."""
    return {
        "won": boards.won,
        "remaining": sum(position.remaining for position in boards.unsolved),
        "candidates": [
            {**candidate, "board": number}
            for number, position in enumerate(boards.positions, 1)
            if not position.won
            for candidate in candidates_json(position.candidates, top)
        ],
    }


def candidates_json(chances: Mapping[words.Word, float], top: int) -> list[schema.Candidate]:
    return [{"word": word, "probability": chance} for word, chance in islice(chances.items(), top)]


def row_json(row: Row | words.Clue) -> schema.Row:
    return {"word": row.word, "pattern": row.pattern}


def suggestion_json(suggestion: Suggestion) -> schema.Suggestion:
    json: schema.Suggestion = {
        "word": suggestion.word,
        "bits": suggestion.bits,
        "expected_remaining": suggestion.expected_remaining,
        "worst_case": suggestion.worst_case,
        "groups": suggestion.groups,
        "probability": suggestion.probability,
        "expected_guesses": suggestion.expected_guesses,
        "proven": suggestion.proven,
        "risk": suggestion.risk,
        "familiar": suggestion.familiar,
        "comment": suggestion.comment,
    }
    if suggestion.line:
        json["line"] = [
            {"word": word, "pattern": pattern, "remaining": remaining}
            for word, pattern, remaining in suggestion.line
        ]
    return json


def _tried_json(tried: Tried, position: Position) -> schema.Tried:
    return {
        **suggestion_json(tried.suggestion),
        "extra_guesses": tried.extra_guesses,
        "split": groups_json(position, tried.suggestion.word),
    }


def split_json(now: Situation, guess: str) -> schema.Json:
    """The groups that a guess makes on the first unsolved board."""
    position = now.boards.foremost
    return {"guess": position.check(guess), "groups": groups_json(position, guess)}


def groups_json(position: Position, guess: str) -> list[schema.Group]:
    """The likeliest first."""
    outcomes = sorted(position.outcomes(guess).items(), key=lambda group: -group[1].weight)
    return [
        {
            "pattern": pattern,
            "probability": outcome.weight / position.weight,
            "remaining": outcome.remaining,
            "words": list(islice(outcome.candidates, 3)),
        }
        for pattern, outcome in outcomes
    ]
