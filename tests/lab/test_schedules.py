"""Fixed openings, several boards and real puzzles, with a user's own strategy."""

import pytest

import tilewise as tw
from tilewise.core.calendar import today
from tilewise.core.openings import opening_words
from tilewise.history.stored import save_answers

WORDS = ["bat", "cat", "cot", "cut", "dig", "dog"]
SMALL = tw.Position(tw.Lexicon(WORDS))


def likeliest(position):
    return next(iter(position.candidates))


def guesses_by_answer(report):
    return {game.answer: " ".join(game.guesses) for game in report.played}


@pytest.mark.parametrize("opener", ["cat,dog", " CAT , Dog ", "cat dog", ["cat", "DOG"]])
def test_an_opening_is_read_in_any_form(opener):
    assert opening_words(SMALL, opener) == ("cat", "dog")


@pytest.mark.parametrize(
    ("opener", "cause"),
    [
        ("cat,,dog", "lacks a word"),
        ("cat,", "lacks a word"),
        ([], "lacks a word"),
        ("cat,CAT", "CAT more than once"),
        ("cat,xyz", "XYZ is not in the word list"),
    ],
)
def test_a_bad_opening_is_refused(opener, cause):
    with pytest.raises(tw.TilewiseError, match=cause):
        tw.bench(SMALL, opener=opener)


@pytest.mark.parametrize("deterministic", [True, False])
def test_an_opening_is_played_until_the_game_is_won(deterministic):
    report = tw.bench(SMALL, likeliest, opener=["cat", "dog"], deterministic=deterministic)
    games = guesses_by_answer(report)
    assert report.opener == "cat,dog"
    assert (games["cat"], games["dog"], games["bat"]) == ("cat", "cat dog", "cat dog bat")


@pytest.mark.parametrize("deterministic", [True, False])
def test_hard_mode_ends_an_opening_at_its_first_illegal_word(deterministic):
    hard = tw.Position(SMALL.lexicon, "hard")
    report = tw.bench(hard, likeliest, opener="cat,dog,bat", deterministic=deterministic)
    games = guesses_by_answer(report)
    assert (games["cut"], games["dig"]) == ("cat cot cut", "cat dog dig")


def test_a_tree_must_follow_the_whole_opening(cli, file, tmp_path):
    lists, tree = ("--answers", file(" ".join(WORDS))), tmp_path / "tree.json"
    cli("optimize --opener cat --tree", tree, *lists)
    assert "opens with CAT," in cli("bench --opener cat,dog --tree", tree, *lists).err


def test_several_boards_play_a_users_strategy():
    seen = []

    def own(position, boards):
        seen.append((position.remaining, [board.remaining for board in boards if not board.won]))
        return likeliest(position)

    report = tw.bench(SMALL, own, boards=3, games=5, opener="cat,dog")
    assert (report.boards, report.games, report.failed) == (3, 5, [])
    assert {game.guesses[:2] for game in report.played} == {("cat", "dog")}
    assert seen and all(given == min(counts) for given, counts in seen)


def test_a_parameter_with_a_default_is_left_alone():
    def own(position, seed="mine"):
        assert seed == "mine"
        return likeliest(position)

    assert tw.bench(SMALL, own).failed == []


def test_each_real_puzzle_knows_only_the_answers_before_it():
    past, chances = {1900: "tangy", 1901: "crane"}, []

    def own(position):
        if not position.clues:
            chances.append(position.candidates["tangy"])
        return likeliest(position)

    report = tw.bench(tw.start(), own, puzzles=(1900, 1901), history=past)
    assert [(game.puzzle, game.guesses[-1]) for game in report.played] == list(past.items())
    assert chances == [tw.start(puzzle=day, history=past).candidates["tangy"] for day in past]


def test_the_stores_puzzles_are_replayed_but_for_todays():
    save_answers([(today() - 1, "tangy"), (today(), "crane")])
    start = tw.start("classic")
    assert tw.bench(start, likeliest, puzzles=str(today() - 1)).played[0].answer == "tangy"
    with pytest.raises(tw.TilewiseError, match="no past answer"):
        tw.bench(start, likeliest, puzzles=str(today()))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"boards": 2, "answers": ["cat"]}, "given answers, real puzzles or several boards"),
        ({"boards": 0}, "1 to 32 boards"),
        ({"boards": 2, "games": 0}, "at least one"),
        ({"games": 5}, "only for several boards"),
        ({"history": {}}, "for real puzzles"),
    ],
)
def test_arguments_that_clash_are_refused(arguments, cause):
    with pytest.raises(tw.TilewiseError, match=cause):
        tw.bench(SMALL, **arguments)
