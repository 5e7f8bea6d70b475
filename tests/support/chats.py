"""Invented chats of several days."""

from pathlib import Path

import tilewise as tw
from tilewise.core.calendar import date_of
from tilewise.core.share import Share
from tilewise.shares.text import share_text

SAMPLES = Path(__file__).parents[1] / "fixtures" / "chats"


def game(puzzle, guesses, first="01000"):
    """A share with that many guesses, or a loss for None."""
    rows = (first, *["01000"] * 5)
    return Share(puzzle, False, (*rows[: guesses - 1], "22222") if guesses else rows)


def written(puzzle, guesses, first="01000"):
    return share_text(game(puzzle, guesses, first))


def said(name, text, puzzle=1900):
    """A WhatsApp message on the day of the puzzle."""
    return f"{date_of(puzzle):%d/%m/%Y}, 09:00 - {name}: {text}\n"


def chat(start=1900, **scores):
    """Each name with a mark for each day: the guesses, X for a loss, or a dot for no game."""
    return "".join(
        said(name.replace("_", " "), written(day, 0 if mark == "X" else int(mark)), day)
        for name, marks in scores.items()
        for day, mark in enumerate(marks, start)
        if mark != "."
    )


def habitual(answers, **openers):
    """For each puzzle with its answer, a game by each name: their opener, then words that fit."""
    start, messages = tw.start("classic"), []
    for puzzle, answer in answers.items():
        for seed, (name, opener) in enumerate(openers.items()):
            position = start.after(tw.Clue(opener, tw.score(opener, answer)))
            end = tw.play(position, answer, tw.strategy("naive", seed=seed))
            share = Share(puzzle, False, tuple(clue.pattern for clue in end.clues[:6]))
            messages.append(said(name, share_text(share), puzzle))
    return "".join(messages)


def table(run):
    """Each player's name, score and games, from a run of `stats --json`."""
    return [(row["name"], row["score"], row["games"]) for row in run.json["players"]]
