"""How a review finds its day, its answer and its words, and what the player is taken to know."""

import pytest

import tilewise as tw
from tilewise.core.calendar import today
from tilewise.history.stored import save_answers

WORDS = "slate round prank prawn brain brawn drain train grain frail crane mound trace tangy"
HISTORY = {900: "brain", 901: "brawn", 902: "grain", 950: "mound", 990: "mound", 1000: "prawn"}
LOST = "crane brain drain train grain frail"


@pytest.fixture
def few(file):
    """The options for `nyt` cut down to a few words, which is quick to search."""
    save_answers(HISTORY.items())
    return "--guesses", file(WORDS)


@pytest.fixture
def review(cli, few):
    return lambda line="", *more: cli(f"review {line}", *more, *few)


@pytest.mark.parametrize(
    ("line", "puzzle", "source", "said"),
    [
        ("slate prawn --puzzle 1000", 1000, "given", "Puzzle 1000 of 2024-03-15 ("),
        ("slate prawn --date 2024-03-15", 1000, "given", "Puzzle 1000 of 2024-03-15 ("),
        ("slate prawn", 1000, "answer", "Puzzle 1000 of 2024-03-15, found from its answer"),
        ("slate --answer PRAWN", 1000, "answer", "found from its answer"),
        ("slate mound", 990, "answer", "Puzzle 990 of"),
        ("slate trace --puzzle 1001", 1001, "given", "Puzzle 1001 of"),
        ("slate trace", None, "today", "Taken for today's puzzle"),
    ],
)
def test_the_day_is_found_and_said(review, line, puzzle, source, said):
    found = review(line, "--json").json
    assert (found["puzzle"], found["puzzle_from"]) == (puzzle or today(), source)
    assert said in review(line).out


def test_a_game_with_another_answer_than_the_days_has_no_day(review):
    save_answers([(today(), "tangy")])
    assert review("slate trace --json").json["puzzle"] is None
    assert "A game of no particular day" in review("slate trace").out
    run = review("slate trace --answer trace --puzzle 1000 --json")
    assert (run.json["puzzle"], run.json["won"]) == (None, True)
    assert "Puzzle 1000 had another answer" in run.err
    assert "prawn" not in run.err.lower()


def test_a_history_may_come_from_a_file(review, file):
    history = file("puzzle,answer\n1200,trace\n", "history.csv")
    assert review("slate trace --json --history", history).json["puzzle"] == 1200


def test_no_win_is_invented(review):
    lost = review(LOST, "--puzzle", 1000, "--json").json
    assert (lost["answer"], lost["won"], lost["over"]) == ("prawn", False, True)
    assert "22222" not in [turn["pattern"] for turn in lost["turns"]]
    assert "PRAWN: lost" in review(LOST, "--puzzle", 1000).out
    assert review("slate round --puzzle 209 --json").json["answer"] == "tangy"  # needs no history


def test_six_words_without_an_answer_are_doubted(review):
    assert "Was FRAIL the answer?" in review(LOST).err
    assert not review(LOST, "--answer", "prawn").err


def test_an_unfinished_game_is_no_loss(review):
    game = review("slate round --answer mound --json").json
    assert (game["won"], game["over"]) == (False, False)
    assert game["summary"].startswith("Tilewise review (unfinished)")
    assert "MOUND: an unfinished game, after 2 guesses" in review("slate round --answer mound").out


def test_todays_answer_is_not_given_away(cli, review, few):
    save_answers([(today(), "tangy")])
    cli("play", *few, typed="slate\n")
    for run in (review(), review("--json"), review("slate round --puzzle", today())):
        assert (run.status, "Finish it first" in run.err) == (2, True)
        assert "tangy" not in (run.out + run.err).lower()


def test_without_words_it_takes_the_saved_game_with_its_rule(cli, review, few):
    save_answers([(today(), "prawn")])
    assert "No game of puzzle" in review().err
    played = cli("play --hard", *few, typed="slate\nbrain\nprawn\n")
    assert "`tilewise review` goes through it" in played.err
    typed = review("slate brain prawn --hard --json --puzzle", today())
    assert review("--json").json == typed.json
    assert "hard mode" in review().out


def test_a_saved_game_on_the_classic_schedule_says_so(cli):
    played = cli("play 1003 --words original", typed="salet\notter\n")
    assert f"`tilewise review --game {tw.games()[0].id}` goes through it" in played.err
    said = "Game 1003 of 2024-03-18, on Tilewise's own daily word and not the NYT's (original"
    assert said in cli("review --puzzle 1003").out


def test_a_kept_game_can_be_reviewed_again(review):
    first = review("slate round prawn --puzzle 1000 --keep --json").json
    assert review("--puzzle 1000 --json").json == first


def test_past_answers_count_only_for_a_player_who_remembers_them(review):
    def third_turn(*more):
        return review("slate round brain prawn --puzzle 1000 --json", *more).json["turns"][2]

    plain, strict = third_turn(), third_turn("--remember")
    chances = {each["word"]: each["probability"] for each in plain["candidates"]}
    assert chances == pytest.approx(dict.fromkeys(["brain", "brawn", "grain", "prawn"], 0.25))
    assert (plain["skill"], "900" in plain["comment"]) == (99, False)
    assert (strict["best"], strict["mistake"]) == ("prawn", "long_shot")
    assert strict["candidates"][0]["probability"] > 0.9
    assert "was already the answer of puzzle 900" in strict["comment"]


def test_a_low_score_comes_with_the_words_left_and_a_reason(cli):
    out = cli("review slate round prank prawn").out
    assert "From  brain 25.0%  brawn 25.0%  grain 25.0%  prawn 25.0%" in out
    assert "PRANK puts N in 4th place, where it was yellow, so it can't be the answer." in out
    assert "People typically need " in out
    assert "The bot takes " in out


def test_the_library_finds_the_day_too():
    review = tw.review_puzzle(["slate", "prawn"], history=HISTORY, rule="hard")
    assert (review.puzzle, review.puzzle_from, review.start.rule) == (1000, "answer", "hard")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--answer prawn", "Give the words of the game"),
        ("--puzzle 1000", "No game of puzzle 1000 is saved"),
        ("slate --puzzle -1", "There is no puzzle -1"),
        ("slate --date 2024-13-01", "2024-13-01"),
        ("slate prawn round --puzzle 1000", "already won"),
        ("slate --answer xyzzy", "XYZZY is not in the word list"),
    ],
)
def test_bad_input(review, line, cause):
    status, _, err = review(line)
    assert (status, cause in err) == (2, True)
