import json

import pytest
from chats import chat, said, table, written

import tilewise as tw
from tilewise.core.calendar import date_of, today

ES = "Wordle (ES)"
DAY = 1912
"""13 September 2026, on which the invented chats play puzzle 100."""


def share(puzzle, guesses, name=ES, first="01000"):
    return written(puzzle, guesses, first).replace(f"Wordle {puzzle:,}", f"{name} #{puzzle}")


def played(day=DAY, **scores):
    return "".join(
        said(name, share(100 + n, 0 if mark == "X" else int(mark)), day + n)
        for name, marks in scores.items()
        for n, mark in enumerate(marks)
        if mark != "."
    )


def league(text, game="es", **terms):
    return tw.league(text.encode(), game=game, **terms)


def results(text, **terms):
    return {row.name: dict(row.record.results) for row in league(text, **terms).standings}


WEEK = played(Ana="34X33", Bo="4.244")
MIXED = WEEK + chat(DAY, Ana="66", Cy="22") + said("Cy", share(100, 1, "Sanuli"), DAY)
UNDATED = "name,text\n" + "".join(f'Ana,"{share(n, 3)}"\n' for n in (5000, 5001, 5003))


def test_only_that_game_counts(cli, file):
    run = cli("stats --json --game", "wordle es", file(MIXED))
    assert table(run) == [("Bo", 3.5, 4), ("Ana", 4, 5)]
    assert (run.json["game"], run.json["skipped"]) == (ES, {"other_game": 5})
    assert [(p["current_streak"], p["missed"]) for p in run.json["players"]] == [(3, 1), (2, 0)]
    assert (run.json["days"][0]["puzzle"], run.json["days"][0]["date"]) == (100, "2026-09-13")
    assert run.json["text"].startswith("Wordle (ES) league\n13 Sep to 17 Sep 2026\n")
    shown = cli("stats --winners --game es", file(MIXED)).out
    assert shown.startswith("Wordle (ES): Puzzles 100 to 104, 2026-09-13 to 2026-09-17")


def test_without_a_name_the_other_games_are_named(cli, file):
    run = cli("stats --json", file(MIXED))
    assert table(run) == [("Cy", 2, 2), ("Ana", 6, 2)]
    assert run.json["other_games"] == {ES: 9, "Sanuli": 1}
    assert "'Wordle (ES)', 'Sanuli'" in run.err
    assert '--game "Wordle (ES)"' in run.err
    assert cli("stats --json --game wordle", file(MIXED)).json == run.json
    assert cli("stats", file(chat(Ann="3"))).err == ""


def test_a_chat_of_another_game_alone_is_refused_with_its_name():
    with pytest.raises(tw.TilewiseError, match=r"shares of 'Wordle \(ES\)'") as error:
        league(WEEK, game=None)
    assert "--" not in str(error.value)
    assert '--game "Wordle (ES)"' in error.value.tip


@pytest.mark.parametrize(
    ("text", "game", "message"),
    [
        (MIXED, "pt", r"are of 'Wordle \(ES\)', 'Wordle', 'Sanuli'"),
        (WEEK + said("Cy", share(9, 2, "Palabra ES")), "es", "may be any of"),
        (WEEK, " ", "not the name of a game"),
        ("hello", "es", "A share is a line"),
        (said("Ana", "Sanuli #4 9/6"), "sanuli", "1 malformed"),
        ("name,puzzle,score\nAnn,1900,3\n", "es", "are of 'Wordle'"),
        (said("Ana", "Di got Sanuli #4 2/6"), "sanuli", "No share of 'sanuli'"),
    ],
)
def test_a_name_that_gives_no_league(text, game, message):
    with pytest.raises(tw.TilewiseError, match=message):
        league(text, game)


def test_it_reaches_no_record_and_no_group(cli, file, monkeypatch, tmp_path):
    monkeypatch.setenv("TILEWISE_HOME", str(tmp_path / "home"))
    path = file(WEEK)
    for line, message in [
        ("stats --game es import", "--game is for a league"),
        ("stats --game es --group family", "kept group holds only"),
        ("stats import", "No share"),
        ("groups add family", "No share"),
    ]:
        run = cli(line, path)
        assert (run.status, message in run.err) == (2, True), run.err
    assert cli("shares --json", path).json["shares"] == []


def test_a_period_is_by_the_games_own_calendar():
    assert results(WEEK, period="2026-09-14..2026-09-15") == {
        "Bo": {102: 2},
        "Ana": {101: 4, 102: None},
    }
    assert results(WEEK, puzzles="104-") == {"Ana": {104: 3}, "Bo": {104: 4}}
    with pytest.raises(tw.TilewiseError, match="2026-09-13 to 2026-09-17, puzzles 100 to 104"):
        league(WEEK, period="2025")


def test_today_is_not_missed_and_a_later_puzzle_is_skipped():
    text = played(today() - 2, Ana="333", Bo="44") + said("Bo", share(105, 1), today())
    found = league(text, date_order="dmy")
    assert [row.missed for row in found.standings] == [0, 0]
    assert found.skipped == {"future_puzzle": 1}
    assert found.date_of(102) == date_of(today())


def test_without_dates_there_are_only_numbers(cli, file):
    path = file(UNDATED)
    found = cli("stats --json --game es", path).json
    assert [day["date"] for day in found["days"]] == [None] * 3
    assert (found["players"][0]["longest_streak"], found["skipped"]) == (2, {})
    assert "\nPuzzles 5000 to 5003\n" in found["text"]
    assert "None" not in cli("stats --winners --game es", path).out
    assert "--puzzles" in cli("stats --game es --period 2026", path).err
    assert "are of puzzles 5000 to 5003" in cli("stats --game es --puzzles 1-2", path).err


def test_day_and_month_in_doubt():
    third_of_april = 1749
    one_day = played(third_of_april, Ana="3", Bo="4")
    assert league(one_day).date_of(100) is None
    assert str(league(one_day, date_order="mdy").date_of(100)) == "2026-03-04"
    for text in (one_day + chat(third_of_april, Cy="3"), played(third_of_april, Ana="33")):
        assert str(league(text).date_of(100)) == "2026-04-03"


def test_a_late_share_keeps_its_puzzles_day():
    text = WEEK + said("Cy", f"{share(100, 2)}\n{share(101, 2)}", DAY + 4)
    assert results(text)["Cy"] == {100: 2, 101: 2}
    assert league(text).date_of(100) == date_of(DAY)


@pytest.mark.parametrize(
    "message",
    [
        f"Loved “{share(104, 2)}”",
        "> " + share(104, 2).replace("\n", "\n> ") + "\nwow",
        f"Forwarded\n{share(104, 2)}",
        f"look\n     [17/09/2026, 08:15:02] Di: {share(104, 2)}",
        f"good night\n{share(105, 2)}",
        "Di got Wordle (ES) #104 2/6",
        "Di got Wordle (ES) #103 2/6\nWordle (ES) #104 2/6",
        "Di got Wordle 1,916 2/6\nWordle (ES) #104 2/6",
        "es 104 2/6",
    ],
)
def test_someone_elses_share_is_not_the_senders(message):
    assert "Cy" not in results(WEEK + said("Cy", message, DAY + 4))


def test_shares_pasted_below_a_message_are_not_its_senders():
    pasted = f"{share(104, 5)}\n{share(104, 2)}\n{share(104, 6)}"
    text = WEEK + said("Cy", pasted, DAY + 4)
    assert results(text)["Cy"] == {104: 5}
    assert league(text).skipped == {"no_author": 2}
    in_doubt = played(1749, Ana="3") + share(101, 2)
    assert results(in_doubt)["Ana"] == {100: 3}


def test_pasted_shares_of_which_one_has_its_sender():
    below = share(3, 3, "Sanuli") + "\n" + share(2, 4, "Sanuli")
    assert list(results(share(1, 2, "Sanuli") + "\n" + said("Bo", below), game="sanuli")) == [
        "(no name)"
    ]


def test_a_forwarded_grid_gives_way_to_ones_own():
    text = played(Ana="3") + said("Bo", share(100, 3), DAY) + said("Bo", share(100, 5), DAY)
    assert results(text) == {"Ana": {100: 3}, "Bo": {100: 5}}


def test_long_pasted_text_loses_no_share():
    found = league("\n\n".join(share(n, 1 + n % 6) for n in range(900)))
    assert (found.standings[0].record.games, found.skipped) == (900, {})


def test_overlapping_exports_of_two_programs():
    message = {"from": "Ana", "from_id": "user1", "date": "2026-09-18T09:00:00"}
    telegram = json.dumps({"messages": [message | {"text": share(105, 2)}]}).encode()
    found = tw.league(WEEK.encode(), WEEK.encode(), telegram, game=ES)
    assert [(row.name, row.record.games) for row in found.standings] == [("Bo", 4), ("Ana", 6)]
    assert found.skipped == {"duplicate_author": 9}


def test_a_themed_copy_is_told_by_its_date():
    text = said("Ann", "Disney " + written(12, 3), DAY) + said("Bo", "Argh " + written(DAY, 4), DAY)
    assert league(text, game=None).other_games == {"Disney Wordle": 1}
    assert results(text, game="disney") == {"Ann": {12: 3}}
    with pytest.raises(tw.TilewiseError, match="No share of 'argh'"):
        league(text, game="argh")


def test_a_games_name_stays_text(cli, file):
    path = file(said("Ana", share(100, 3, "Fun [bold]\x1b $(x)"), DAY))
    assert "--game 'Fun [bold] $(x)'" in cli("stats", path).err
    assert cli("stats --game fun", path).out.startswith("Fun [bold] $(x): Puzzle 100")
