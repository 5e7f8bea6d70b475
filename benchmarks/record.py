"""The time that a long record adds to commands. Its games are simulated, and all reviewed."""

import os
import random
import tempfile

import timing

from tilewise.core.played import Kind, Played, Scores, Source, id_from
from tilewise.core.rules import Rule
from tilewise.core.words import pattern_of
from tilewise.game.record import enter_all
from tilewise.history.schedule import schedule
from tilewise.storage import store

SIZES = 0, 2_000, 20_000
LINES = "stats", "stats --json", "games", "hint catch=02222"


def simulated_game(puzzle):
    dice = random.Random(puzzle)
    words = tuple(dice.sample(schedule(), dice.randint(3, 5)))
    rows = tuple(pattern_of(word, words[-1]) for word in words)
    facts = Rule.NORMAL, rows, words, words[-1:], True, (Source.REVIEW,)
    scores = Scores(dice.randrange(100), dice.randrange(100), ("weak_split",), Rule.NORMAL)
    return Played(id_from(puzzle), Kind.NYT, puzzle, *facts, scores=scores)


def main():
    timing.heading("Games", *LINES)
    for size in SIZES:
        with tempfile.TemporaryDirectory() as home:
            os.environ["TILEWISE_HOME"] = home
            with store.writing() as connection:
                enter_all(connection, list(map(simulated_game, range(size))))
            times = (timing.median_run(line, 7).seconds for line in LINES)
            timing.row(f"{size:,}", *(f"{seconds:.2f} s" for seconds in times))


if __name__ == "__main__":
    main()
