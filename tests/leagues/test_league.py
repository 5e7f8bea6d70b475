import datetime

import pytest
from chats import SAMPLES, chat, said, table, written

import tilewise as tw
from tilewise.core.calendar import date_of, puzzle_on, today
from tilewise.leagues import periods
from tilewise.leagues import table as league

WEEK = chat(Ann="3434X33", Bob="4.24X.5", Cy="......1")


@pytest.fixture
def week(file):
    return file(WEEK, "chat.txt")


def test_one_lucky_game_does_not_lead(cli, week):
    players = cli("stats --json", week).json["players"]
    assert [(p["rank"], p["name"], p["qualified"]) for p in players] == [
        (1, "Ann", True),
        (2, "Bob", True),
        (3, "Cy", False),
    ]
    shown = cli("stats", week).out
    assert shown.index("Bob") < shown.index("Too few games") < shown.index("Cy")
    assert table(cli("stats --json --min-games 1", week))[0] == ("Cy", 1, 1)


def test_a_newcomer_to_an_old_chat_qualifies_with_twenty_games():
    standings = tw.league(chat(1000, Ann="4" * 300, Bob="3" * 20, Cy="2" * 19).encode()).standings
    assert [(row.name, row.qualified) for row in standings] == [
        ("Bob", True),
        ("Ann", True),
        ("Cy", False),
    ]


def test_equals_share_a_rank():
    standings = tw.league(chat(c="4", b="3", a="3").encode()).standings
    assert [row[:2] for row in standings] == [(1, "a"), (1, "b"), (3, "c")]


@pytest.mark.parametrize(
    "period",
    ["--puzzles 1900-1902", "--puzzles ..1,902", "--period 2026-09-01..2026-09-03"],
)
def test_a_period(cli, week, period):
    assert table(cli(f"stats --json {period}", week)) == [("Bob", 3, 2), ("Ann", 10 / 3, 3)]


@pytest.mark.parametrize(
    ("period", "first", "last"),
    [
        ("this-week", "2024-03-04", "2024-03-10"),
        ("last week", "2024-02-26", "2024-03-03"),
        ("Month", "2024-03-01", "2024-03-31"),
        ("last-month", "2024-02-01", "2024-02-29"),
        ("2023-12", "2023-12-01", "2023-12-31"),
        ("2022..2023-02", "2022-01-01", "2023-02-28"),
        ("..2022-01-14", "2021-06-19", "2022-01-14"),
    ],
)
def test_named_periods(monkeypatch, period, first, last):
    monkeypatch.setattr(periods, "today", lambda: puzzle_on(datetime.date(2024, 3, 10)))
    puzzles = periods.puzzles_in(None, period)
    assert (str(date_of(puzzles[0])), str(date_of(puzzles[-1]))) == (first, last)


def test_missed_days(cli, week):
    run = cli("stats --json --missed 7 --puzzles 1900-1999", week)
    assert table(run) == [("Ann", 27 / 7, 7), ("Bob", 36 / 7, 5), ("Cy", 43 / 7, 1)]
    assert [player["missed"] for player in run.json["players"]] == [0, 2, 6]


def test_neither_today_nor_the_years_before_a_mistyped_number_are_missed(monkeypatch):
    monkeypatch.setattr(league, "today", lambda: 1903)
    content = chat(Ann="3.33", Bob="4...") + said("Ann", written(190, 3))
    missed = {row.name: row.missed for row in tw.league(content.encode(), missed=7).standings}
    assert missed == {"Ann": 1, "Bob": 2}


def test_winners_and_head_to_head(cli, week):
    result = cli("stats --json", week).json
    assert [(day["puzzle"], day["winners"]) for day in result["days"][2:5]] == [
        (1902, ["Bob"]),
        (1903, ["Ann", "Bob"]),
        (1904, []),
    ]
    assert [player["days_won"] for player in result["players"]] == [4, 2, 1]
    assert [tuple(pair.values()) for pair in result["head_to_head"]] == [
        ("Ann", "Bob", 2, 1, 2),
        ("Ann", "Cy", 0, 1, 0),
        ("Bob", "Cy", 0, 1, 0),
    ]
    shown = " ".join(cli("stats --winners --head-to-head", week).out.split())
    assert "1903 2026-09-04 2 4 Ann, Bob" in shown
    assert "Ann Bob 2 1 2" in shown


def test_the_text_fits_a_phone_and_adds_no_result_to_the_chat(cli, file):
    content = WEEK.replace("Bob", "Bartholomew Longname") + said("Cy", "Was Wordle 9 2/6 luck?")
    text = cli("stats --text --missed 7", file(content)).out
    assert text.splitlines() == [
        "Wordle league",
        "1 Sep to 7 Sep 2026",
        "Average guesses (games)",
        "",
        "1. 3.86 Ann (7)",
        "2. 5.14 Bartholomew L… (5)",
        "",
        "Under 3 games:",
        "6.14 Cy (1)",
        "",
        "A loss counts 7.",
        "A missed day counts 7.",
    ]
    assert cli("stats --text --missed 7", file(content + said("Di", text))).out == text


def test_merging(cli, file):
    path = file(chat(Ann="33..", Annie=".344", Bob="5555"))
    assert table(cli("stats --json --merge annie=Ann", path)) == [("Ann", 3.5, 4), ("Bob", 5, 4)]
    assert table(cli("stats --json --merge Bob=Dad", path))[-1] == ("Dad", 5, 4)
    doubtful = cli("stats --json --merge Bob=Ann", path)
    assert "may be two people: they differ on 2 puzzles (1900, 1901)" in doubtful.err
    assert ("Ann", 4, 4) in table(doubtful)


def test_two_spellings_in_one_file_are_pointed_out(cli, file):
    path = file(chat(Zoë="3.", Zoe=".4"))
    assert "'Zoë' and 'Zoe' count apart" in cli("stats", path).err
    assert cli("stats --merge Zoe=Zoë", path).err == ""


def test_one_person_in_two_programs(cli):
    run = cli("stats --json", SAMPLES / "imessage.txt", SAMPLES / "google-chat.json")
    assert table(run) == [("Zoë Quill", 2, 1), ("Bram Oake", 3.5, 2)]
    assert run.json["skipped"] == {"duplicate_author": 3}


def test_a_grid_outranks_a_typed_score(cli, file):
    content = said("Ann", "Wordle 1,900 2/6") + said("Ann", written(1900, 3))
    content += said("Ann", "Wordle 5/6", 1901)
    assert table(cli("stats --json", file(content))) == [("Ann", 4, 2)]


def test_the_bare_shares_of_several_people_are_nobodys(cli, file):
    run = cli("stats --json", file(WEEK), file(f"{written(9, 2)}\n{written(9, 3)}", "bare.txt"))
    assert ([name for name, _, _ in table(run)], run.json["skipped"]) == (
        ["Ann", "Bob", "Cy"],
        {"no_author": 2},
    )


def test_an_archive_game_counts_but_mends_no_streak(cli, file):
    sample = SAMPLES / "archive-share.txt"
    pasted = file(
        f"{written(1898, 2)}\nArchive August 31, 2026\n{written(1899, 4)}\n{written(1900, 3)}"
    )
    records = [cli("stats --json", path).json["players"][0] for path in (sample, pasted)]
    records.append(cli("stats import --json", sample).json)
    assert [(each["games"], each["longest_streak"]) for each in records] == [(3, 1)] * 3
    cli("stats remove 1899")
    assert cli("stats import --json", file(written(1899, 4))).json["longest_streak"] == 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--puzzles 5-9", "The results run from 2026-09-01 to 2026-09-07"),
        ("--puzzles 1906-1900", "ends before it begins"),
        ("--puzzles 2026-09-01", "use --period"),
        ("--period fortnight", "this-week"),
        ("--period 2026-02-30", "There is no day"),
        ("--period 2026 --puzzles 5", "not both"),
        ("--missed nan", "from 0 to 100"),
        ("--merge Ann", "A=B"),
        ("--merge Di=Ann", "'Ann', 'Bob', 'Cy'"),
        ("--group family", "There is no group"),
    ],
)
def test_mistakes(cli, week, options, cause):
    run = cli(f"stats {options}", week)
    assert (run.status, cause in run.err) == (2, True)


def test_a_leagues_options_need_a_league(cli):
    assert "for a league" in cli("stats --period this-week").err


def test_a_puzzle_that_had_not_begun_is_skipped(cli, file):
    typed = said("Ann", "Wordle 1,902 3/6") + said("Bob", "Wordle 1,901 2/6")
    path = file(chat(Ann="4", Bob="4") + typed)
    run, kept = cli("stats --json", path), cli("groups add family --json", path).json
    assert table(run) == [("Bob", 3, 2), ("Ann", 4, 1)]
    assert run.json["skipped"] == kept["skipped"] == {"future_puzzle": 1}
    assert kept["added"] == 3


@pytest.mark.parametrize(
    "form", ["Wordle {} 3/6\nWordle {} 3/6", "name,puzzle,score\nA,{},3\nA,{},3"]
)
def test_an_undated_result_may_be_tomorrows_at_most(form):
    found = tw.league(form.format(today() + 1, today() + 3).encode())
    assert (found.standings[0].record.games, found.skipped) == (1, {"future_puzzle": 1})


@pytest.mark.parametrize(
    "extra",
    [
        ["Wordle 190 3/6"],
        ["Wordle 190 3/6", "Wordle 191 3/6"],
        [f"Archive March 9, 2026\n{written(1724, 3)}"],
        [f"Archive August 30, 2026\n{written(1898, 3)}"],
    ],
)
def test_strays_and_archive_games_are_games_but_no_days(extra):
    content = chat(Ann="34", Bob="43") + "".join(said("Ann", text) for text in extra)
    found = tw.league(content.encode(), missed=7)
    rows = {row.name: (row.record.games, row.missed, row.days_won) for row in found.standings}
    assert rows == {"Ann": (2 + len(extra), 0, 1), "Bob": (2, 0, 1)}
    assert "1 Sep to 2 Sep 2026" in found.text()


def test_a_grid_may_be_a_week_after_its_date_but_not_in_the_future():
    content = said("Ann", written(1907, 3)) + said("Ann", written(1908, 3))
    content += said("Ann", written(today() + 2, 3), today())
    found = tw.league(content.encode(), date_order="dmy")
    assert ([day.puzzle for day in found.days], found.skipped) == ([1907], {"future_puzzle": 2})


def test_an_archive_game_takes_no_day_from_its_winner():
    late = said("Bob", f"Archive September 1, 2026\n{written(1900, 2)}", 1905)
    assert tw.league((chat(Ann="4") + late).encode()).days == [(1900, ["Ann"], 4, 1)]


def test_a_league_of_archive_games_alone(cli, file):
    path = file(said("Ann", f"Archive March 9, 2026\n{written(1724, 3)}"))
    assert "1724 2026-03-09 0 - -" in " ".join(cli("stats --winners", path).out.split())


def test_a_day_that_several_played_before_a_pause_is_no_stray():
    content = chat(1800, Ann="3", Bob="4") + chat(Ann="3333", Bob="4444")
    assert tw.league(content.encode()).days[0] == (1800, ["Ann"], 3, 2)
