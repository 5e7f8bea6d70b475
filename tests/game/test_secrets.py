"""Today's answer reaches nobody who hasn't finished, by any route."""

import json

import pytest

import tilewise as tw
from tilewise.core.calendar import today
from tilewise.history.stored import remove_answers, save_answers
from tilewise.operations import games

SIX = "catch batch hatch latch match patch"
ALL_GREY = " ".join(
    f"{word}=00000" for word in ["fuzzy", "mucky", "godly", "whiff", "humph", "jiffy"]
)

pytestmark = pytest.mark.usefixtures("short_searches")


@pytest.fixture(autouse=True)
def stored():
    save_answers([(today(), "tease"), (today() + 1, "erase")])


def tells(run, answer="tease"):
    return (
        answer in (run.out + run.err).lower()
        or " ".join(f".{c}." for c in answer.upper()) in run.out
    )


@pytest.mark.parametrize(
    "line",
    [
        "autoplay",
        "autoplay --json",
        f"play {SIX}",
        f"play {SIX} --json",
        f"review {SIX} --date today",
        "review catch --lost --date today --json",
        f"review {ALL_GREY}",
    ],
)
def test_it_is_shown_only_on_request_or_after_the_game(cli, line):
    assert not tells(cli(line))
    assert tells(cli(f"{line} --reveal"))
    cli("play", typed="tease\n")
    assert tells(cli(line))


def test_a_person_is_asked_first(at_terminal):
    assert [tells(at_terminal("autoplay", typed)) for typed in ("\n", "y\n")] == [False, True]


def test_an_unsaved_game_keeps_it(cli):
    typed = SIX.replace(" ", "\n")
    assert not tells(cli("play --new", typed=typed))
    assert not tells(cli(f"play {today() + 1}", typed=typed), "erase")
    id = games.begin(games.BeginRequest())["id"]
    games.guess(games.GuessRequest(id=id, word="catch"))
    assert "tease" not in json.dumps(games.resign(games.GameRequest(id=id)))
    assert tells(cli("play", typed=typed))


def test_an_unfinished_game_keeps_it(cli):
    cli("play", typed="catch\n")
    for line in ("games", "games --json", "games show today", "review", "stats --json"):
        assert not tells(cli(line))
    assert "tease" not in json.dumps(tw.export_data()) and "erase" not in json.dumps(
        tw.export_data()
    )


def test_tomorrows_advice_is_the_same_without_it(cli, file):
    line = f"hint cease=02222 --json --puzzle {today() + 1}"
    with_it, weights = cli(line).json, tw.start(puzzle=today() + 2).lexicon.weights
    assert cli(line, "--history", file(f"#{today()} tease")).json == with_it
    remove_answers(today(), today() + 1)
    assert cli(line).json == with_it
    assert (tw.start(puzzle=today() + 2).lexicon.weights == weights).all()
    save_answers([(today(), "tease")])
    cli("play", typed="tease\n")
    assert today() in [word["last_used"] for word in cli(line).json["candidates"]]
