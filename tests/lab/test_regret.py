"""Regret against brute force, graded games, and the Gymnasium environment."""

import functools
import json
import random
import subprocess
import sys

import gymnasium
import pytest
import slow
from games import after
from gymnasium.utils.env_checker import check_env

import tilewise as tw

ATCH = tw.Lexicon(["batch", "hatch", "latch", "match", "patch", "watch"], ["blimp"])


def true_costs(position):
    """The guesses after each legal guess, in the best play, with a loss as one past the limit."""
    chances, rule = position.candidates, position.rule

    @functools.cache
    def best(words, guesses, left):
        if not left:
            return sum(map(chances.get, words))
        legal = words if rule == "strict" else guesses
        return min(cost(guess, words, guesses, left) for guess in slow.useful(legal, words, rule))

    def cost(guess, words, guesses, left):
        return sum(map(chances.get, words)) + sum(
            best(group, slow.allowed_after(guess, pattern, guesses, rule), left - 1)
            for pattern, group in slow.split(guess, words).items()
            if group != (guess,)
        )

    words, guesses = tuple(chances), position.lexicon.guesses
    legal = words if rule == "strict" else guesses
    return {guess: cost(guess, words, guesses, position.guesses_left) for guess in legal}


@pytest.mark.parametrize("rule", ["normal", "hard", "strict"])
def test_an_exact_regret_is_that_of_brute_force(rule):
    marks = []
    for seed in range(40):
        lexicon = slow.random_family(seed, 16) if seed % 2 else slow.random_lists(seed)
        lexicon = slow.with_random_weights(lexicon, seed) if seed % 3 == 0 else lexicon
        position = tw.Position(lexicon, rule).with_limit(1 + seed % 5)
        costs = true_costs(position)
        for guess, cost in costs.items():
            regret, exact = tw.regret(position, guess)
            assert not exact or regret == pytest.approx(cost - min(costs.values()), abs=1e-5)
            marks.append(exact)
    assert all(marks)


def test_a_proof_among_all_guesses_agrees_with_the_exact_search(original):
    dice, proven = random.Random(1), 0
    for answer in dice.sample(original.lexicon.answers, 25):
        position = after(original, dice.choice(["crane", "audio"]), answer)
        if 2 < position.remaining < 60:
            guess = dice.choice(list(position.candidates))
            regret, exact = tw.regret(position, guess)
            own, best = (tw.optimize(position, word, max_guesses=7).mean for word in (guess, None))
            assert regret == pytest.approx(own - best, abs=1e-5 if exact else 0.1)
            proven += exact
    assert proven > 5


def test_a_search_that_runs_out_is_marked(original):
    position = original.after("crane=01101")
    assert not tw.regret(position, "beast", effort=1e-4).exact
    assert tw.regret(original, "salet") == (0, False)
    assert tw.regret(original, "fuzzy").guesses > 0.5


@pytest.mark.parametrize("invalid", ["turn", "nothing", "game"])
def test_the_even_luck_mean_is_the_true_mean_over_all_answers(invalid):
    words = ["batch", "no word", "hatch", "latch", "zzzzz", "match", "patch"]
    games = [tw.grade(tw.Position(ATCH), words, answer, invalid=invalid) for answer in ATCH.answers]
    assert sum(game.even_luck for game in games) == pytest.approx(sum(g.guesses for g in games))
    assert games[1].guesses == {"turn": 3, "nothing": 2, "game": 7}[invalid]


def test_a_partial_game_has_the_first_regrets_of_the_whole():
    whole = tw.grade(tw.Position(ATCH), ["blimp", "blimp", "match", "extra"], "match")
    part = tw.grade(tw.Position(ATCH), ["blimp", "blimp"], "match")
    assert (whole.regret, part.regret, whole.over, part.over) == ([0, 1, 0], [0, 1], True, False)


def test_grade_names_a_bad_line_and_goes_on(cli, file):
    games = [
        {"answer": "MATCH", "guesses": ["blimp", "Match"], "model": "m"},
        {"answer": "watch", "guesses": ["\x1b[2Jwa", None, "watch"]},
        {"answer": "match", "guesses": [{"word": "match"}]},
    ]
    path = file("\n".join([*map(json.dumps, games), "", "{broken"]), "games.jsonl")
    lists = "--answers", file("\n".join(ATCH.answers))
    found = cli("grade --json", path, *lists).json
    assert (found["games"], found["solve_rate"], found["mean"], found["invalid"]) == (2, 1, 2.5, 2)
    assert [fault[:6] for fault in found["faults"]] == ["Line 3", "Line 5"]
    assert len(found["graded"][1]["regret"]) == 3 and min(found["graded"][1]["regret"]) > 0
    assert "\x1b" not in cli("grade", path, *lists).out
    assert "No game was found" in cli("grade", file("crane", "other.txt")).err


def make(**settings):
    return gymnasium.make("tilewise:Wordle-v0", **{"words": ATCH} | settings)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"text": True, "render_mode": "ansi", "invalid": "nothing"},
        {
            "hard": True,
            "reward": "regret",
            "words": tw.Lexicon({"école": 3, "élève": 1}, fold="fr"),
        },
        {"words": "original", "regret": False},
    ],
)
@pytest.mark.filterwarnings("error")
def test_gymnasiums_own_checker(settings):
    check_env(make(**settings).unwrapped)


@pytest.mark.parametrize("first", ["tilewise", "gymnasium"])
def test_it_is_registered_whichever_is_imported_first(first):
    code = f"import {first}, gymnasium; gymnasium.make('tilewise:Wordle-v0', regret=False).reset()"
    done = subprocess.run([sys.executable, "-W", "error", "-c", code], capture_output=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("invalid", ["turn", "nothing", "game"])
@pytest.mark.parametrize("hard", [False, True])
def test_the_environment_plays_as_grade_judges(invalid, hard):
    dice, start = random.Random(0), tw.Position(ATCH, "hard" if hard else "normal")
    settings = {"invalid": invalid, "hard": hard, "invalid_reward": -2}
    by_regret, quick = make(reward="regret", text=True, **settings), make(regret=False, **settings)
    for seed in range(20):
        by_regret.reset(seed=seed), quick.reset(seed=seed)
        words, regrets, outcome, over = [], [], 0, False
        while not over:
            words.append(dice.choice([*ATCH.guesses, "?"]))
            rows, reward, over, _, info = by_regret.step(words[-1].upper())
            index = ATCH.guesses.index(words[-1]) if words[-1] != "?" else 99
            board, own, is_over, _, _ = quick.step(index)
            assert is_over == over and (board[:, 0, 0] != -1).sum() == len(rows.split())
            regrets.append(-reward - 2 * (not info["valid"]))
            outcome += own + 2 * (not info["valid"])
        graded = tw.grade(start, words, info["answer"], invalid=invalid)
        assert graded.regret == pytest.approx(regrets)
        assert outcome == pytest.approx((7 - graded.guesses) / 6)


def test_answers_are_drawn_by_weight():
    env = make(words=tw.Lexicon({"cat": 9, "dog": 1}), regret=False, invalid="game")
    answers = [(env.reset(seed=seed), env.step("?"))[1][4]["answer"] for seed in range(300)]
    assert 250 < answers.count("cat") < 290


def test_never_to_play_earns_no_more_than_a_loss():
    env = make(reward="regret", invalid="nothing", text=True)
    env.reset(seed=0)
    steps = [env.step("?") for _ in range(100)]
    assert steps[-1][2] and sum(step[1] for step in steps) < -4


def test_a_vector_of_texts_is_right_or_refused():
    settings = {"vectorization_mode": "async", "text": True, "regret": False, "words": ATCH}
    with pytest.raises(tw.TilewiseError, match="shared_memory"):
        gymnasium.make_vec("tilewise:Wordle-v0", 1, **settings)
    envs = gymnasium.make_vec(
        "tilewise:Wordle-v0",
        1,
        vector_kwargs={"shared_memory": False, "context": "spawn"},
        **settings,
    )
    envs.reset(options={"answer": "watch"})
    assert envs.step(["blimp"])[0] == ("blimp=00000",)
    envs.close()


def test_guesses_may_be_one_text_or_missing():
    start = tw.Position(ATCH)
    assert tw.grade(start, "blimp, match", "match").guesses == 2
    assert tw.grade(start, [None, "match"], "match").invalid == 1
