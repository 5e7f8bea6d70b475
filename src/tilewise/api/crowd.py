"""The answer from other people's grids: verdicts on files, and events as grids come in."""

from collections import Counter, deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from tilewise.api import schema, shares
from tilewise.api.advice import candidates_json
from tilewise.core.calendar import chosen_puzzle, date_of, today
from tilewise.core.errors import TilewiseError
from tilewise.core.share import Post, Share
from tilewise.core.text import quoted
from tilewise.core.words import Word
from tilewise.crowd.friends import Friend
from tilewise.crowd.inference import Crowd, Method, Verdict, crowd_for
from tilewise.crowd.simulation import simulate
from tilewise.crowd.watching import growing, in_focus
from tilewise.feeds.documents import bluesky_post, parse_json
from tilewise.feeds.options import FeedOptions, State
from tilewise.history.dates import DateOrder
from tilewise.leagues.authors import authored
from tilewise.leagues.groups import kept_roster
from tilewise.lexicons.choices import Choices
from tilewise.lexicons.shipped import Shipped
from tilewise.shares.fields import name_key
from tilewise.shares.reasons import OTHER_PUZZLE, skipped_line
from tilewise.shares.sieve import Sieve
from tilewise.shares.text import HOW_IT_LOOKS

_DEMO_GRIDS = 25
_NEW_GRIDS_SHOWN, _CANDIDATES_SHOWN, _DAYS_SHOWN = 12, 6, 30
_OTHERS_SHOWN = 4


class Event(NamedTuple):
    kind: str
    """`update`, `other`, `state`, `notice` or `tick`."""
    data: schema.Json


@dataclass(frozen=True)
class People:
    """Who the players are, and what to make of their habits."""

    group: str | None = None
    """A kept group, whose shares come before those that are read."""
    merges: Sequence[str] = ()
    openers: Sequence[str] = ()
    """Each is NAME=WORD."""
    habits: bool = True
    date_order: DateOrder | None = None

    def openers_by_name(self) -> dict[str, str]:
        pairs = [text.rpartition("=") for text in self.openers]
        for text, (name, _, word) in zip(self.openers, pairs, strict=True):
            if not (name.strip() and word.strip()):
                raise TilewiseError(f"{quoted(text)} is no player's opener. Write NAME=WORD.")
        kept = kept_roster(self.group if pairs else None).players
        names = {spelling: player.name for player in kept for spelling in player.spellings}
        return {names.get(name_key(name) or "", name.strip()): word for name, _, word in pairs}


ANYONE = People()


class Survey:
    """A crowd, and the sieve through which its shares come from files, feeds or a simulation."""

    def __init__(
        self, choices: Choices, method: str = Method.LIKELIHOOD, people: People = ANYONE
    ) -> None:
        self.setup, self._people = choices.resolve(replays=people.habits), people
        self.sieve = Sieve(choices.puzzle, people.date_order)
        self.crowd = crowd_for(self.setup, method, people.habits, people.openers_by_name())
        self.is_simulated = False

    @property
    def skipped(self) -> Counter[str]:
        return self.sieve.skipped + self.crowd.skipped

    def read(self, sources: Iterable[shares.Source]) -> "Survey":
        people = self._people
        for author, name, share in authored(sources, self.sieve, people.group, people.merges):
            self.crowd.add([share], author, name)
        return self

    def add_grids(self, grids: Sequence[Share]) -> "Survey":
        """Count in grids that have no author."""
        self.crowd.add(numbered(grids, self.crowd.puzzle))
        return self

    def latest(self) -> Verdict:
        """The verdict on the chosen puzzle, or else on the latest."""
        if not self.crowd.grids:
            puzzle = self.crowd.puzzle
            wanted = "with a puzzle number" if puzzle is None else f"of puzzle {puzzle}"
            raise TilewiseError(
                f"No share {wanted} was found.", tip="`tilewise shares FILE` shows what was read."
            )
        return self.crowd.verdict(self._wanted())

    def _wanted(self) -> int:
        """For a kept group, today's puzzle comes before that of a relative who is a day ahead."""
        has_today = self._people.group and self.crowd.puzzle is None and today() in self.crowd.grids
        return today() if has_today else self.crowd.latest()

    def simulate(self, seed: int) -> tuple[Word, Iterator[Share]]:
        """A made-up answer, and endless shares of it to add to the crowd."""
        self.is_simulated = True
        return simulate(self.setup.start(), self.setup.day, seed)

    def verdicts(self, most: int | None = None) -> Iterator[Verdict]:
        """On each puzzle that has a grid, oldest first; with `most`, on only the latest ones."""
        puzzles = sorted(self.crowd.grids)
        if puzzles and self._people.group:  # its earlier days are only its past
            puzzles = [self._wanted()]
        return map(self.crowd.verdict, puzzles[-most:] if most else puzzles)

    def json(self, verdicts: Iterable[Verdict], top: int) -> schema.Verdicts:
        puzzles = [verdict_json(verdict, top) for verdict in verdicts]
        return {
            "puzzles": puzzles,
            "skipped": self.skipped,
            "simulated": self.is_simulated,
            "omitted": len(self.crowd.grids) - len(puzzles),
            "days": dict(sorted(self.crowd.grids.items())[-_DAYS_SHOWN:]),
        }


def verdict_json(verdict: Verdict, top: int) -> schema.Verdict:
    candidates = candidates_json(verdict.top(top), top)
    if verdict.counts is not None:
        for candidate in candidates:
            place = verdict.lexicon.spellings.ids[candidate["word"]]
            candidate["count"] = int(verdict.counts[place])
    return {
        "puzzle": verdict.puzzle,
        "grids": verdict.grids,
        "confidence": verdict.confidence,
        "sure": verdict.sure,
        "candidates": candidates,
    }


def friends(survey: Survey) -> list[Friend]:
    if not (found := survey.crowd.friends()):
        cause = "These shares have no authors." if survey.crowd.grids else "No shares were found."
        raise TilewiseError(f"{cause} Habits are learnt from a chat's export, with its names.")
    return found


def friends_json(found: Iterable[Friend], skipped: Counter[str]) -> schema.Json:
    players = [
        {
            **friend._asdict(),
            "spells": [
                {"opener": opener, "since": since, "date": str(date_of(since))}
                for opener, since in friend.spells
            ],
        }
        for friend in found
    ]
    return {"players": players, "skipped": skipped}


def numbered(found: Sequence[Share], puzzle: int | None) -> list[Share]:
    """The shares as they are or, if none has a number, as those of the puzzle or of today."""
    if any(share.puzzle is not None for share in found):
        return list(found)
    return [share._replace(puzzle=chosen_puzzle(puzzle)) for share in found]


def replay(choices: Choices, source: shares.Source) -> Iterator[Event]:
    """The verdict as it grows with a file's grids of the chosen puzzle, or else of its latest.

    A file without shares is refused at once.
    """
    sieve = Sieve(choices.puzzle)
    if not (read := list(shares.read([source], sieve))):
        why = skipped_line(sieve.skipped) if sieve.skipped else HOW_IT_LOOKS
        raise TilewiseError(f"No shares found. {why}")
    posts, found = [post for post, _ in read], numbered([s for _, s in read], choices.puzzle)
    everyone = Crowd(Shipped.CLASSIC).add(found)
    puzzle = everyone.latest() if choices.puzzle is None else choices.puzzle
    # A share without a number counts only for a puzzle that the user named.
    counted_in = {puzzle} if choices.puzzle is None else {puzzle, None}
    survey, own = Survey(replace(choices, puzzle=puzzle)), []
    survey.sieve.skipped.update(sieve.skipped)
    for post, share in zip(posts, found, strict=True):
        if share.puzzle in counted_in:
            own.append((post, share))
        elif share.puzzle is None:
            survey.sieve.skipped[OTHER_PUZZLE] += 1
        else:  # skipped, but for what it shows of its author's habits
            survey.crowd.add([share], post.author, post.name)
    return _unfolding(survey, own, puzzles=everyone.grids)


def demo(choices: Choices, seed: int) -> Iterator[Event]:
    """The verdict as it grows with the grids of simulated players."""
    survey = Survey(choices)
    _, endless = survey.simulate(seed)
    return _unfolding(survey, [(Post(""), s) for s in islice(endless, _DEMO_GRIDS)], simulated=True)


def live(
    choices: Choices, options: FeedOptions, detailed: bool = False
) -> Generator[Event, None, None]:
    """The verdict as it grows with a feed: an event for each tick. Closing it ends the feed.

    If `detailed`, it also tells each change of the feed's state, and the other puzzles' verdicts.
    """
    from tilewise.feeds.following import follow  # the network libraries are slow to import

    survey = Survey(choices)
    notices: list[str] = []
    states: deque[State] = deque([State.CONNECTING], maxlen=1)
    told = None
    with follow(options, survey.sieve, notices.append, watch=states.append) as batches:
        for batch in batches:
            while notices:
                yield Event("notice", {"text": notices.pop(0)})
            if detailed and told != states[0]:
                yield Event("state", {"state": (told := states[0])})
            yield from _taken_in(survey, batch, detailed)


def relayed(survey: Survey, frames: Iterable[str]) -> list[Event]:
    """The events for frames of Bluesky's Jetstream, which the caller has received itself."""
    events = [
        event for event in map(parse_json, map(str.encode, frames)) if isinstance(event, dict)
    ]
    posts = (bluesky_post(event.get("did"), event.get("commit")) for event in events)
    batch = [share for post in posts if post for share in survey.sieve.sift(post)]
    return list(_taken_in(survey, batch, detailed=True))


def _taken_in(survey: Survey, batch: list[Share], detailed: bool) -> Iterator[Event]:
    if not (batch and survey.crowd.add(batch).grids):
        yield Event("tick", {})
        return
    yield _update(survey, focus := in_focus(survey.crowd), batch)
    if detailed:
        yield from _others(survey, focus, batch)


def _others(survey: Survey, focus: int, batch: list[Share]) -> Iterator[Event]:
    """The verdicts on those of the most shared puzzles that the batch adds to."""
    leading = {puzzle for puzzle, _ in survey.crowd.grids.most_common(_OTHERS_SHOWN)}
    for puzzle in sorted(leading.intersection(share.puzzle for share in batch) - {focus}):
        yield _update(survey, puzzle, batch)._replace(kind="other")


def _unfolding(survey: Survey, found: list[tuple[Post, Share]], **more: object) -> Iterator[Event]:
    for batch in growing(found):
        for post, share in batch:
            survey.crowd.add([share], post.author, post.name)
        yield _update(survey, survey.setup.day, [share for _, share in batch], **more)


def _update(survey: Survey, puzzle: int, batch: list[Share], **more: object) -> Event:
    new = [share.rows for share in batch if share.puzzle in (puzzle, None)]
    data = {
        **verdict_json(survey.crowd.verdict(puzzle), _CANDIDATES_SHOWN),
        "new": new[-_NEW_GRIDS_SHOWN:],
        "skipped": survey.skipped,
        "shares": [{"hard": each.hard, "rows": each.rows} for each in survey.crowd.weighed(puzzle)],
    }
    return Event("update", data | more)
