"""The record: nothing enters it on a guess, and the player can correct all that it holds."""

import json

import pytest

import tilewise as tw
from tilewise.core.calendar import date_of, today
from tilewise.core.share import Share
from tilewise.game.reading import Account, read
from tilewise.history.schedule import scheduled
from tilewise.history.stored import Trust, save_answers, stored_history
from tilewise.lexicons.choices import Choices
from tilewise.shares.text import share_text
from tilewise.storage.players import acting_as

WORDS = "catch batch hatch latch match patch watch crane pious fuzzy slate theme prawn mound"
SIX = "catch batch hatch latch match patch"
REPEAT = "crane pious fuzzy"
TODAY = today()


@pytest.fixture
def few(file):
    """The option for `nyt` cut down to a few words, which is quick to search."""
    save_answers([(447, "theme"), (1350, "fuzzy"), (1401, "patch")])
    return f"--guesses {file(WORDS)}"


@pytest.fixture
def keep(cli, few):
    return lambda line: cli(f"review {line} --keep {few}")


def days():
    return [(game.puzzle, game.outcome) for game in tw.games() if game.counts]


def on(day):
    return acting_as(None, str(date_of(day)))


def share(file, puzzle, words):
    rows = tuple(tw.score(word, words.split()[-1]) for word in words.split())
    return file(share_text(Share(puzzle, False, rows)), "share.txt")


# The outcome


@pytest.mark.parametrize("day", ["", "--date today"])
def test_six_words_need_their_answer(keep, day):
    doubted = keep(f"{SIX} {day} --json")
    assert (doubted.status, days()) == (2, [])
    assert [choice["asks"] for choice in doubted.json["choices"]] == [None, "answer"]
    assert "--answer patch" in doubted.err
    assert keep(f"{SIX} {day} --answer watch").status == 0
    assert days() == [(TODAY, "lost")]


def test_a_person_is_asked_for_the_outcome(at_terminal, few):
    asked = at_terminal(f"review {SIX} --keep {few}", "7\n2\nwatch\n")
    assert ("Was PATCH the answer?" in asked.out, days()) == (True, [(TODAY, "lost")])


@pytest.mark.parametrize("typed", ["", "q\n", "2\n"])
def test_no_reply_keeps_nothing(at_terminal, few, typed):
    assert (at_terminal(f"review {SIX} --keep {few}", typed).status, days()) == (2, [])


def test_a_win_in_six_that_the_day_confirms_is_not_doubted(keep):
    save_answers([(TODAY, "patch")])
    assert (keep(SIX).status, days()) == (0, [(TODAY, "won in 6")])


def test_an_old_answer_may_be_a_guess_in_todays_game(keep):
    save_answers([(TODAY - 1, "mound"), (TODAY, "prawn")])
    doubted = keep("slate theme")
    assert (doubted.status, days()) == (2, [])
    assert "--puzzle 447" in doubted.err and "--lost" in doubted.err
    assert "prawn" not in doubted.err.lower()
    assert keep("slate theme --date today --lost --reveal").status == 0
    assert days() == [(TODAY, "lost")]


def test_a_loss_that_was_kept_as_a_win_is_corrected(keep):
    keep(f"{SIX} --puzzle 1401")
    keep(f"{SIX} --answer watch")
    assert days() == [(TODAY, "lost")]


# The day


def test_todays_ordinary_win_is_not_doubted(keep):
    for day, answer in enumerate(("prawn", "mound", "watch"), TODAY):
        with on(day):
            assert keep(f"slate {answer}").status == 0
            assert tw.stats().record.current_streak == day - TODAY + 1


def test_a_repeated_answer_needs_its_day(keep, at_terminal, few):
    doubted = keep(f"{REPEAT} --json")
    assert (doubted.status, days()) == (2, [])
    assert [choice["given"].get("puzzle") for choice in doubted.json["choices"]] == [
        TODAY,
        1350,
        None,
    ]
    assert f"--puzzle {TODAY}" in doubted.err and "--puzzle 1350" in doubted.err
    assert at_terminal(f"review {REPEAT} --keep {few}", "1\n").status == 0
    assert days() == [(TODAY, "won in 3")]


def test_a_repeat_that_today_confirms_is_not_doubted(keep):
    save_answers([(TODAY, "fuzzy")])
    assert (keep(REPEAT).status, days()) == (0, [(TODAY, "won in 3")])


def test_the_library_keeps_nothing_on_a_guess(short_searches):
    review = tw.review_puzzle(["slate", "fuzzy"], history={1350: "fuzzy"})
    with pytest.raises(tw.DoubtError, match=f"puzzle={TODAY}(?s:.*)puzzle=1350"):
        tw.keep(review)
    assert tw.games() == []


def test_a_morning_after_a_missing_day_is_asked_about(keep):
    keep(f"slate prawn --puzzle {TODAY - 2}")
    choices = keep("slate mound --json").json["choices"]
    assert [choice["given"].get("puzzle") for choice in choices] == [TODAY, TODAY - 1, None]


def test_a_kept_game_is_recognised_next_morning_and_moves(keep):
    keep("slate prawn")
    with on(TODAY + 1):
        assert (keep("slate prawn").status, days()) == (0, [(TODAY, "won in 2")])
        keep("slate prawn --date today")
        assert days() == [(TODAY + 1, "won in 2")]
        keep("slate prawn --puzzle 1500")
        assert (days(), tw.games(removed=True)) == ([(1500, "won in 2")], [])


def test_a_mended_typo_next_morning_is_not_a_second_game(keep):
    keep("slate prawn")
    with on(TODAY + 1):
        assert "--replace" in keep("crane prawn").err


@pytest.mark.parametrize(("option", "count"), [("", 1), ("--not-again", 1), ("--again", 2)])
def test_the_same_words_may_win_a_repeated_answer(keep, option, count):
    with on(1350):
        keep(REPEAT)
    assert keep(f"{REPEAT} --date today {option}").status == (0 if option else 2)
    assert (len(days()), days()[0][0]) == (count, TODAY if option else 1350)


def test_a_share_tells_the_day_and_gains_the_words(cli, file, keep):
    cli("stats import", share(file, TODAY - 1, REPEAT))
    assert keep(REPEAT).status == 0
    (game,) = tw.games()
    assert (game.puzzle, game.sources, game.words[-1]) == (TODAY - 1, ("share", "review"), "fuzzy")


def test_a_share_a_played_game_and_a_review_are_one_entry(cli, file, few, keep):
    cli("stats import", share(file, 1350, REPEAT))
    assert "won't count" in cli(f"play 1350 {few}", typed=REPEAT.replace(" ", "\n")).err
    keep("--puzzle 1350")
    (game,) = cli("games --json").json["games"]
    assert (game["sources"], game["words"]) == (["played", "share", "review"], REPEAT.split())


def test_a_reviewed_day_is_not_played_again(cli, few, keep):
    keep(f"{REPEAT} --puzzle 1350")
    assert "Solved: 3/6" in cli(f"play 1350 {few}", typed="fuzzy\n").out


def test_a_lost_day_is_not_replaced_unasked(cli, few, keep):
    save_answers([(TODAY, "watch")])
    cli(f"play {few}", typed=SIX.replace(" ", "\n"))
    refused = keep("slate watch")
    assert "lost (CATCH BATCH" in refused.err and days() == [(TODAY, "lost")]


# Kinds


def test_a_practice_game_is_never_a_daily_one(cli, keep):
    cli("play --answer prawn", typed="slate\nprawn\n")
    (game,) = tw.games()
    assert "practice game" in keep("slate prawn --date yesterday").err
    save_answers([(TODAY - 1, "mound")])
    assert keep("slate prawn --answer prawn --date yesterday").status == 2
    assert "never a daily one" in cli(f"games move {game.id} yesterday").err
    assert tw.stats().record.games == 0


def test_review_finds_a_random_game(cli, short_searches):
    played = cli("play --random --seed 5 --words original", typed="salet\n" * 6)
    named = played.err.split("`tilewise ")[1].split("`")[0]
    assert "A practice game (original, normal mode)" in cli("review").out
    assert cli(f"{named} --keep").status == 0
    assert (tw.games()[0].scores.lexicon, tw.stats().reviews) == ("original", [])


def test_the_stand_in_has_its_own_record(cli, keep):
    keep("slate prawn --date yesterday")
    cli("play", typed="fuzzy\n" * 6)
    cli("play yesterday", typed=f"{scheduled(TODAY - 1)}\n")
    cli("play 283", typed=f"{scheduled(283)}\n")
    stats = tw.stats()
    assert (stats.record.results, stats.record.current_streak) == ({283: 1, TODAY - 1: 2}, 1)
    assert stats.daily.results == {TODAY - 1: 1, TODAY: None}
    assert "Tilewise's own daily word" in cli("stats").out


def test_ones_own_answers_count_as_past_answers(cli, keep):
    keep("slate prawn --date yesterday")
    cli("play --answer brawn", typed="brawn\n")
    left = cli("hint drawn=02222 --json").json["candidates"]
    used = {word["word"]: word["last_used"] for word in left}
    assert (used["prawn"], used["brawn"]) == (TODAY - 1, None)
    assert (
        tw.start().lexicon.probability("prawn")
        < tw.start(history={}).lexicon.probability("prawn") / 10
    )
    assert TODAY - 1 not in stored_history()


# Corrections


def test_a_game_is_moved_removed_and_restored(cli, keep):
    keep("slate prawn")
    keep("slate mound --date yesterday")
    assert "--replace" in cli("games move today yesterday").err
    assert "PRAWN was not the answer" in cli("games move today 1350").err
    assert cli(f"games move today {TODAY + 5}").status == 2
    cli(f"games move today {TODAY - 2}")
    assert tw.stats().record.current_streak == 2
    gone = cli("games remove yesterday --json").json
    assert (days(), len(tw.games(removed=True))) == ([(TODAY - 2, "won in 2")], 1)
    assert cli("games restore --json").json == gone | {"status": "counted"}
    assert tw.stats().record.current_streak == 2


def test_a_share_stays_moved_or_removed_when_it_is_imported_again(cli, file):
    path = share(file, 1500, REPEAT)
    cli("stats import", path)
    tw.move_game(1500, 1501)
    assert (cli("stats import --json", path).json["added"], days()) == (0, [(1501, "won in 3")])
    tw.discard_game(1501)
    assert (cli("stats import --json", path).json["removed"], days()) == ([1500], [])


def test_what_stats_remove_takes_back_can_be_restored(cli, few, keep):
    cli(f"play 1350 {few}", typed="fuzzy\n")
    keep("--puzzle 1350")
    before = tw.stats()
    cli("stats remove 1350")
    assert (tw.stats().reviews, days()) == ([], [(1350, "won in 1")])
    cli("games restore 1350")
    assert (tw.stats(), len(tw.games())) == (before, 1)


@pytest.mark.parametrize(
    "line",
    ["show g0", "show 12", "show soon", "restore", "restore 12", "--json show 1", "--words nope"],
)
def test_bad_input(cli, line):
    assert cli(f"games {line}").status == 2


# Exports


def test_like_games_stay_apart_in_an_export(cli, file):
    tw.add_list("pets", file("cat dog hen"))
    for typed in ("cat\ndog\nhen\n", "cat\ndog\nhen\n", "cat\n"):
        cli("play --absurdle --words pets", typed=typed)
    cli("games export", path := file("", "export.json"))
    with acting_as("phone"):
        assert [cli("games import --json", path).json["added"] for _ in range(2)] == [3, 0]
        assert [game.won for game in tw.games()] == [None, True, True]


def test_a_game_that_went_on_differently_on_two_devices_is_two_games(cli, few):
    def exported():
        return json.dumps(tw.export_data()).encode()

    cli(f"play 1350 {few}", typed="crane\n")
    begun = exported()
    cli(f"play 1350 {few}", typed="fuzzy\n")
    here = exported()
    with acting_as("phone"):
        tw.import_data(begun)
        cli(f"play 1350 {few}", typed="pious\nfuzzy\n")
        there = exported()
        tw.import_data(here)
        theirs = tw.games()
    for export in (there, there, begun, here):
        tw.import_data(export)
        assert tw.games() == theirs
    assert [(game.guesses, game.status) for game in theirs] == [(2, "counted"), (3, "aside")]


def test_an_export_has_the_past_answers(cli, file, monkeypatch, tmp_path):
    cli("history import", file("2024-03-15 prawn"))
    export = json.dumps(tw.export_data()).encode()
    monkeypatch.setenv("TILEWISE_HOME", str(tmp_path / "other"))
    assert (tw.import_data(export).answers, stored_history()) == (1, {1000: "prawn"})


def test_an_imported_name_stays_text(cli):
    tw.add_to_group("family", b"Wordle 1,900 3/6", name="Ann")
    export = tw.export_data()
    export["tables"]["players"]["rows"][0][2:4] = "\x1b[2JAnn", "ann\n\x1b]0;x\x07"
    tw.remove_group("family")
    tw.import_data(json.dumps(export).encode())
    assert cli("groups show family").out.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("id", "<b>"),
        ("kind", "chess"),
        ("puzzle", None),
        ("words", "sl\x1bte prawn"),
        ("words", "slate"),
        ("scores", '{"skill": 100}'),
        ("sources", ""),
        ("added", "soon"),
        ("won", None),
    ],
)
def test_a_damaged_game_is_not_imported(keep, column, value):
    keep("slate prawn")
    export, before = tw.export_data(), tw.games()
    games = export["tables"]["games"]
    games["rows"][0][games["columns"].index(column)] = value
    with pytest.raises(tw.FileError, match="The file is damaged"):
        tw.import_data(json.dumps(export).encode())
    assert tw.games() == before


# What later evidence, and other devices, make of an entry


@pytest.mark.parametrize("player", [None, "guest"])
def test_a_game_that_a_sync_disproves_neither_counts_nor_unlocks_its_day(cli, keep, player):
    with acting_as(player):
        keep("slate mound")
        save_answers([(TODAY - 2, "mound"), (TODAY, "prawn")])
        (listed,) = cli("games --json").json["games"]
        assert (listed["status"], listed["likely_puzzle"]) == ("misdated", TODAY - 2)
        assert f"games move {listed['id']} {TODAY - 2}" in " ".join(cli("games").out.split())
        assert (days(), tw.stats().record.games, tw.stats().misdated) == ([], 0, 1)
        for line in ("autoplay", "review slate --date today", "review", "games export /dev/stdout"):
            assert "prawn" not in str(cli(line)).lower()
        assert "won't count" not in cli("play", typed="crane\nprawn\n").err
        assert days() == [(TODAY, "won in 2")]
        assert keep(f"slate mound --puzzle {TODAY - 2}").status == 0
        assert days() == [(TODAY, "won in 2"), (TODAY - 2, "won in 2")]
        assert (len(tw.games()), tw.stats().misdated) == (2, 0)


def test_a_game_counts_again_once_the_wrong_answer_is_removed(cli, keep):
    keep("slate mound --date yesterday")
    save_answers([(TODAY - 1, "prawn")], Trust.FILE)
    assert days() == []
    cli(f"history remove {TODAY - 1}-{TODAY - 1}")
    assert days() == [(TODAY - 1, "won in 2")]


def test_six_words_with_another_answer_may_be_another_game(keep):
    with on(TODAY - 60):
        keep(f"{SIX} --answer watch")
    assert keep(f"{SIX} --json").json["question"] == "Was PATCH the answer?"
    assert keep(f"{SIX} --answer patch --date today --json").json["cause"] == "doubt"
    keep(f"{SIX} --answer patch --date today --again")
    assert days() == [(TODAY, "won in 6"), (TODAY - 60, "lost")]


@pytest.mark.parametrize(
    ("change", "left"),
    [("move today yesterday", [(TODAY - 1, "won in 2")]), ("remove today", [])],
)
def test_a_game_kept_on_two_devices_follows_its_correction(cli, keep, tmp_path, change, left):
    for device in ("phone", "laptop"):
        with acting_as(device):
            keep("slate mound")
            if device == "phone":
                cli(f"games {change}")
            cli("games export", tmp_path / device)
    for device, other in (("phone", "laptop"), ("laptop", "phone")):
        with acting_as(device):
            cli("games import", tmp_path / other)
            assert days() == left


def test_an_old_answer_confirms_no_win_while_its_day_is_in_doubt(few):
    found = read(Choices().resolve(), Account(["slate", "theme"]))
    assert found.assumes_win and "may have come again" in str(found.obstacle)


def test_corrected_words_take_the_place_of_the_wrong_ones(keep):
    keep("slate mound")
    assert keep(f"slate crane mound --game {tw.games()[0].id}").status == 0
    assert [game.words for game in tw.games()] == [("slate", "crane", "mound")]


def test_a_game_begun_here_and_finished_elsewhere_is_listed_once(cli, keep):
    save_answers([(TODAY, "prawn")])
    cli("play", typed="slate\n")
    assert [game.outcome for game in tw.games()] == ["unfinished"]
    keep("slate prawn")
    assert [game.outcome for game in tw.games()] == ["won in 2"]


@pytest.mark.parametrize(("typed", "outcome"), [("2\nwacth\nwatch\n", "lost"), ("y\n", "won in 6")])
def test_a_prompt_takes_a_yes_and_outlasts_a_typo(at_terminal, few, typed, outcome):
    at_terminal(f"review {SIX} --date today --keep {few}", typed)
    assert days() == [(TODAY, outcome)]


def test_finished_games_are_not_stranded_unasked(cli, file):
    cli("lists add mine --answers", file("crane"))
    cli("play --words mine", typed="crane\n")
    assert "1 game on mine" in cli("lists remove mine").err
    assert cli("lists remove mine --yes").status == 0


def test_replace_means_the_day_that_has_a_game(keep):
    keep("slate mound")
    assert keep("crane prawn --replace").status == 0
    assert [game.words for game in tw.games() if game.counts] == [("crane", "prawn")]
