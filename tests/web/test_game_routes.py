"""Games by the API: repeated requests, giving up, and days that don't count."""

from concurrent.futures import ThreadPoolExecutor

import tilewise as tw
from tilewise.core.calendar import today
from tilewise.history.stored import save_answers


def begin(api, **game):
    return api.post("games", json={"save": True, **game}).json()


def guess(api, game, word, turn=None):
    return api.post(f"games/{game['id']}/guesses", json={"word": word, "turn": turn}).json()


def words(game):
    return [row["word"] for row in game["rows"]]


def test_a_guess_that_names_its_turn_is_played_once(api):
    games = [begin(api, puzzle=209) for _ in range(2)]
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda game: guess(api, game, "CRANE", 1), games * 3))
    assert {(*words(reply), reply["notice"]) for reply in replies} == {("crane", None)}
    assert "not played" in guess(api, games[0], "moist", 3)["notice"]
    assert words(guess(api, games[1], "crane")) == ["crane", "crane"]


def test_a_game_that_was_given_up_stays_lost(api, cli):
    save_answers([(300, "mound")])
    game, other = begin(api, puzzle=300), begin(api, puzzle=300)
    assert "Play a word" in api.post(f"games/{game['id']}/resign").json()["error"]
    guess(api, game, "crane")
    ends = [api.post(f"games/{game['id']}/resign").json() for _ in range(2)]
    assert ends[0] == ends[1]
    assert (ends[0]["over"], ends[0]["resigned"], ends[0]["answers"]) == (True, True, ["mound"])
    assert not list(tw.read_shares(ends[0]["share"].encode()))
    assert "given up" in guess(api, other, "mound")["notice"]
    assert (cli("play 300 --json").json["over"], tw.stats().record.results) == (True, {300: None})


def test_a_day_still_to_come_is_practice(api, cli):
    game = begin(api, puzzle=today() + 1)
    answer = cli(f"autoplay {today() + 1} --strategy naive --json").json["answers"][0]
    assert (guess(api, game, answer)["won"], game["saved"]) == (True, False)
    assert "practice" in cli(f"play {today() + 5}", typed="quit\n").err
    assert tw.stats().record.games == 0


def test_the_nyts_game_takes_the_place_of_a_finished_stand_in(api):
    guess(api, begin(api, puzzle=1003), "otter")
    assert not begin(api, puzzle=1003, new=True)["saved"]
    save_answers([(1003, "mound")])
    stand_in = begin(api, puzzle=1003)
    assert (stand_in["kind"], stand_in["nyt_known"]) == ("schedule", True)
    begin(api, puzzle=1003, new=True)
    real = begin(api, puzzle=1003, hard=True)
    assert (real["kind"], real["rule"], real["rows"]) == ("nyt", "hard", [])
    guess(api, real, "crane")
    assert not begin(api, puzzle=1003, new=True)["saved"]
    guess(api, real, "mound")
    assert tw.stats().record.results == {1003: 2}
    assert tw.stats().daily.results == {1003: 1}


def test_the_words_left_need_no_search(api):
    asked = {"clues": ["crane=01101"], "top": 1000}
    left = api.post("candidates", json=asked).json()
    (board,) = left["boards"]
    position = tw.start().after("crane=01101")
    assert [each["word"] for each in board["candidates"]] == list(position.candidates)
    assert f"the {left['likely'][0]} likely words" in tw.rank(position)[0].comment
    assert left["letter"] not in "crane"
