import json

import pytest

import tilewise as tw
from tilewise import FileError
from tilewise.core.calendar import date_of, today
from tilewise.history.importing import Imported, import_history
from tilewise.history.reading import read_history
from tilewise.history.schedule import schedule
from tilewise.history.stored import known_answers, save_answers, stored_history
from tilewise.storage.store import store_path


@pytest.mark.parametrize(
    "line",
    [
        "2022-01-14 CRANE",
        "crane,2022/1/14",
        "20220114\tcrane",
        "Jan 14, 2022 #209 crane",
        "Friday, January 14th, 2022: Crane (hard, took 5)",
        "14 Jan 2022 - CRANE 4/6",
        "14-Jan-22;crane",
        "14.01.2022 crane",
        "1/14/22 crane",
        "2022-01-14T00:00:00Z,209,crane",
        "- **CRANE** (#209)",
        "#209 crane",
        "209. crane",
        "Wordle 209 - crane",
        "Wordle209 crane",
        "#Wordle 209 crane",
        "puzzle,date,answer\nn/a,2022-01-14,crane",
        "The answer for 2022-01-14 was CRANE",
        "My Wordle answers 2022\n\nMarch 2022\n# kept by hand\n2022-01-14 crane\n2022-01-15 ?",
        "puzzle,date,answer\n209,2022-01-14,crane",
        "Answer;Date\nCRANE;14/01/2022\n;15/01/2022",
        "#,Word,Guess\n209,crane,slate",
        "Exported 2024-01-01\n\nWordle #,Solution\n209.0,crane\nTotal,",
        "id,solution,print_date\n77,crane,2022-01-14",
        "Day,Date,Word\nFri,44575,crane",
        "date,answer\nJan 14, 2022,crane",
        "| No. | Word |\n|---|---|\n| 209 | crane |",
        "209 crane\nTotal: 1",
        "209 crane (took five)",
        "# 209 crane",
        "²2022-01-14 crane",
        "# 2022-01-13 slate\n# 300 words so far\n209 crane",
        "Wordle words 2022\n209 crane",
        "puzzle,answer\n2.090E+02,crane",
        'date,answer,note\n2022-01-14,crane,"lucky, and\n3 left"',
        "```\n209\xa0crane\n```",
    ],
)
def test_forms(file, line):
    assert read_history(file(line)) == {209: "crane"}


REPLIES = [
    {"id": 77, "solution": "cigar", "print_date": "2021-06-19"},
    {"id": 5, "solution": "rebut", "print_date": "2021-06-20", "days_since_launch": 1},
]


@pytest.mark.parametrize(
    "document",
    [
        REPLIES,
        {"updated": "2024-01-01", "answers": REPLIES},
        {str(reply["id"]): reply for reply in REPLIES},
        {"0": "cigar", "1": "REBUT", "2": None},
        {"#0": "cigar", "#1": "rebut"},
        {"2021-06-19": "cigar", "2021-06-20": "rebut"},
        {"June 19, 2021": {"solution": "cigar"}, "June 20, 2021": {"solution": "rebut"}},
        {"0": {"word": "cigar"}, "1": {"word": "rebut"}},
        {"count": 2, "answers": {"0": "cigar", "1": "rebut"}},
        {"cigar": 0, "rebut": 1},
        [[0, "cigar"], ["2021-06-20", "rebut"]],
        [{"Puzzle": 0.0, "Answer": "cigar"}, {"Puzzle": 1.0, "Answer": "rebut"}],
        {"puzzle": {"7": 0, "8": 1}, "answer": {"7": "cigar", "8": "rebut"}},
    ],
)
def test_json(file, document):
    assert read_history(file(json.dumps(document, indent=1))) == {0: "cigar", 1: "rebut"}


def test_the_replies_of_single_days(file):
    assert read_history(file(json.dumps(REPLIES[1] | {"editors": ["Ann"]}))) == {1: "rebut"}
    assert read_history(file("\n".join(map(json.dumps, REPLIES)))) == {0: "cigar", 1: "rebut"}


@pytest.mark.parametrize(
    "text",
    [
        "word,occurrence,day\nabbot,0.5,\ncigar,0.3,0.0\nrebut,0.1,1.0",
        "date,answer\n2021-06-19,cigar\n2021-06-20,rebut\nn/a,abbot",
        "0 cigar\nabbot\n1 rebut",
        json.dumps([*REPLIES, {"solution": "abbot", "print_date": None}]),
    ],
)
def test_a_word_with_no_day_is_skipped_and_counted(file, text, caplog):
    assert import_history(file(text)) == Imported(2, 0, 0, [], skipped=1)
    assert read_history(file(text)) == stored_history() == {0: "cigar", 1: "rebut"}
    assert "skipped 1 word with no date or puzzle number" in caplog.text


@pytest.mark.parametrize("number", ["1,724", "1.724", "1\u202f724", "1'724", "1724"])
def test_thousands(file, number):
    assert read_history(file(f"Wordle {number} - crane".encode("utf-16"))) == {1724: "crane"}


def test_words_that_look_like_something_else(file):
    text = "March 3, 2022 march\n2022-03-02 APRIL\n255 today\nWordle 2022 total\n#2023 march"
    assert list(read_history(file(text)).items()) == [
        (255, "today"),
        (256, "april"),
        (257, "march"),
        (2022, "total"),
        (2023, "march"),
    ]


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("01/02/2022 crane\n13/02/2022 slate", "2022-02-01"),
        ("01/02/2022 crane\n02/13/2022 slate", "2022-01-02"),
        ("01/02/2022 #227 crane", "2022-02-01"),
        ("01/02/2022 crane\n03/02/2022 #256 slate", "2022-01-02"),
    ],
)
def test_the_whole_file_settles_day_and_month(file, text, date):
    assert str(date_of(min(read_history(file(text))))) == date


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no dated answers"),
        ("crane\nslate", "no dated answers"),
        ('[{"id": 209, "solution": "crane"}]', "item 1: .* An id is not the puzzle number"),
        ('{"id": 209, "solution": "crane"}', "item 1: .* An id is not the puzzle number"),
        ('["crane", "slate"]', "no dated answers"),
        ('{"crane": 209, "crane": 210}', "stands twice"),
        ('{"2022-01-14": "cranes"}', "item 1: .* five letters"),
        ('[{"date": "crane", "answer": "slate"}]', "item 1: .* not a date"),
        ('[{"puzzle": 209, "answer": ["crane"]}]', "item 1: .* five letters"),
        ('{"crane": [209], "slate": [210]}', "holds 2 lists"),
        ('{"solution": "crane", "print_date": "2022-01-14", "days_since_launch": 9}', "disagree"),
        ('{"209": "crane"', "line 1: broken JSON"),
        ("word,day\ncrane,", "no dated answers"),
        ("209 crane\nTotal: 210", "line 2: is this a count, or an answer"),
        ("01/02/2022 crane", "line 1: .* ambiguous: it may be 2022-01-02 or 2022-02-01"),
        ("13/01/2022 crane\n01/14/2022 slate", "line 2: .* order d/m/y"),
        ("puzzle,date,answer\n208,2022-01-14,crane", "line 2: .* is puzzle 209, not 208"),
        ("puzzle,date,answer\n209,2022-01-14,cran", "line 2: .* five letters"),
        ("date,answer\ncrane 1,slate", "line 2: .* not a date"),
        ("puzzle,answer\n#REF!,crane", "line 2: .* not a puzzle number"),
        ("cranes 2022-01-14", "line 1: .* five letters"),
        ("March 14 crane", "line 1: .* year"),
        ("2022-02-30 crane", "line 1: .* not a date"),
        ("2020-01-01 crane", "line 1: .* before the first"),
        ("999999 crane", "line 1: .* no puzzle"),
        ("2022-01-14 cranes\n2022-01-15 slate", "line 1: .* five letters"),
        ("2022-01-14 slate crane", "line 1: two words"),
        ("209 crâne\n210 slate", "line 1: .* five letters"),
        ("209 cranberry\n210 slate", "line 1: .* five letters"),
        ("14 janv 2022 crane\n210 slate", "line 1: expected a date"),
        ("Saved 2022-01-20\n2022-01-14 crane", "line 1: is this a title"),
        ("2022-01-14 crane\nSaved 2022-01-20", "line 2: is this a title"),
        ("puzzle,answer\n1.72E+03,crane", "line 2: .* not a puzzle number"),
        ("date,guess,answer\nJan 14, 2022,SLATE,crane", "line 2: more cells than the header"),
        ("Jan 14 crane", "line 1: .* year"),
        ("14/01 crane", "line 1: .* YYYY-MM-DD"),
        ("1 crane\n\n1 slate", "line 3: puzzle 1 has another answer on line 1"),
    ],
)
def test_faults_are_named_without_the_answer(file, text, cause):
    with pytest.raises(FileError, match=cause) as caught:
        read_history(file(text))
    assert "cran" not in str(caught.value).rpartition("words.txt")[2]


def test_importing_twice_changes_nothing(cli, file):
    path = file("902 crane\n901 slate\n901 slate")
    assert cli("history import --json", path).json["added"] == 2
    before = store_path().read_bytes()
    again = cli("history import --json", path).json
    assert (again["added"], again["unchanged"], again["conflicts"]) == (0, 3, [])
    assert store_path().read_bytes() == before


def test_a_broken_file_stores_nothing(cli, file):
    assert cli("history import", file("1 slate\n2 cran")).status == 2
    assert stored_history() == {}


def test_the_date_order_can_be_given(cli, file):
    cli("history import --date-order dmy", file("01/02/2022 crane"))
    assert stored_history() == {227: "crane"}


def test_conflicts_are_reported_and_not_overwritten(cli, file):
    save_answers([(901, "slate")])
    path = file("901 crane\n902 pious\n902 audio")
    report = cli("history import", path).out
    assert "line 1, puzzle 901 (2023-12-07) is stored as SLATE, not CRANE" in report
    assert "line 3, puzzle 902 (2023-12-08) is stored as PIOUS, not AUDIO" in report
    assert stored_history() == {901: "slate", 902: "pious"}
    assert cli("history import --replace --json", path).json["replaced"] == 1
    assert stored_history() == {901: "crane", 902: "pious"}


@pytest.mark.parametrize("form", ["", "--json"])
def test_conflicts_do_not_spoil(cli, file, form):
    save_answers([(today(), "slate"), (today() + 1, "slate")])
    report = cli(f"history import {form}", file(f"#{today()} crane\n#{today() + 1} crane"))
    assert "line 2" in report.out
    assert "slate" not in str(report).lower()
    assert "crane" not in str(report).lower()


def test_show_lists_and_searches(cli):
    assert "No past answers" in cli("history show").out
    save_answers([(puzzle, "slate" if puzzle % 15 else "crane") for puzzle in range(20)])
    assert [row["puzzle"] for row in cli("history show --top 2 --json").json["answers"]] == [19, 18]
    assert cli("history show").out.count("2021-") == 10
    assert cli("history show --all").out.count("2021-") == 20
    found = cli("history show CRANE").out
    assert "puzzle 15 (2021-07-04) and puzzle 0 (2021-06-19)" in found
    assert f"missing: 20-{today() - 1}" in found
    assert cli("history show audio --json").json["used"] is False
    assert cli("history show cranes").status == 2


@pytest.mark.parametrize("line", ["", "--all", "--json", "crane", "crane --json", "slate"])
def test_show_is_the_same_whatever_is_stored_from_today_on(cli, line):
    save_answers([(today() - 1, "slate")])
    before = cli(f"history show {line}")
    save_answers([(today(), "crane"), (today() + 1, "slate")])
    assert cli(f"history show {line}") == before


def numbered(words, first):
    return "".join(f"{number}. {word}\n" for number, word in enumerate(words, first))


@pytest.mark.parametrize(("start", "count"), [(0, 1), (0, 300), (209, 20)])
def test_a_list_numbered_from_one_needs_a_shift(cli, file, start, count):
    words = schedule()[start : start + count]
    path = file(numbered(words, 1))
    refused = cli("history import", path)
    assert (refused.status, stored_history()) == (2, {})
    assert f"a shift of {-1 + start}." in refused.err
    assert cli("hint --history", path).status == 2
    assert cli(f"history import --shift={-1 + start}", path).status == 0
    assert stored_history() == dict(enumerate(words, start))


def test_line_numbers_are_not_taken_for_puzzles(file):
    with pytest.raises(FileError, match="seem to count lines"):
        read_history(file(numbered(schedule()[900:930], 1)))
    assert read_history(file(numbered(schedule()[:30], 0))) == dict(enumerate(schedule()[:30]))


LATE = schedule()[900:930]


@pytest.mark.parametrize("off", [1, -1, 400])
def test_the_store_betrays_shifted_numbers(cli, file, off):
    save_answers(enumerate(LATE[:8], 900))
    save_answers([(1800, LATE[4])])  # a repeat
    path = file(numbered(LATE, 900 + off))
    assert f"a shift of {-off}." in cli("history import", path).err
    assert cli(f"history import --shift={-off}", path).status == 0
    assert stored_history() == dict(enumerate(LATE, 900)) | {1800: LATE[4]}


def test_the_store_betrays_shifted_numbers_in_a_history_for_advice(cli, file):
    save_answers(enumerate(LATE, 900))
    assert "a shift of -1." in cli("hint --history", file(numbered(LATE, 901))).err


def test_the_reader_checks_only_against_the_answers_that_it_is_given(file):
    save_answers(enumerate(LATE, 900))
    path = file(numbered(LATE, 901))
    assert read_history(path) == dict(enumerate(LATE, 901))
    with pytest.raises(FileError, match="1 too high"):
        read_history(path, known=known_answers())


def test_a_damaged_store_knows_no_answers():
    store_path().parent.mkdir(parents=True)
    store_path().write_text("damaged")
    assert known_answers() == {}


def test_a_dated_line_betrays_shifted_numbers(file):
    with pytest.raises(FileError, match="line 1: the numbers are 1 too high"):
        read_history(file(numbered(LATE, 901) + f"{date_of(900)} {LATE[0]}"))


def test_a_skipped_day_is_found_where_the_numbers_slip(file):
    words = schedule()[:10] + schedule()[11:30]
    with pytest.raises(FileError, match=r"line 11: the numbers are 1 too low .*\nLook for a day"):
        read_history(file(numbered(words, 0)))


def test_a_repeated_answer_is_no_shift(file):
    known = dict(enumerate(LATE, 900))
    assert read_history(file(numbered(LATE[:2], 1700)), known) == dict(enumerate(LATE[:2], 1700))


def test_todays_answer_is_not_used_to_check_numbers(file):
    save_answers([(today(), "crane")])
    assert read_history(file(f"#{today() - 1} crane"), known_answers()) == {today() - 1: "crane"}


def test_a_file_can_mend_a_shifted_store(cli, file):
    save_answers(enumerate(LATE, 901))
    assert cli("history import --replace", file(numbered(LATE, 900))).status == 0
    assert dict(enumerate(LATE, 900)).items() <= stored_history().items()


def test_an_answer_that_contradicts_the_first_puzzles_is_not_stored(cli, file, caplog):
    path = file("0 cigar\n1 rebut\n5. erupt")
    (conflict,) = cli("history import --json", path).json["conflicts"]
    assert (conflict["puzzle"], conflict["stored"]) == (5, "blush")
    assert stored_history() == {0: "cigar", 1: "rebut"}
    assert read_history(path)[5] == "erupt"
    assert "line 3: the NYT's puzzle 5 had another answer" in caplog.text


def test_a_short_list_of_recent_answers_is_not_taken_for_the_first_puzzles(cli, file):
    refused = cli("history import", file(numbered(LATE[:6], 1)))
    assert (refused.status, "seem to count lines" in refused.err) == (2, True)
    assert stored_history() == {}


def test_numbers_that_nothing_confirms_give_way_to_dates(cli, file):
    first = cli("history import --json", file(numbered(LATE, 901))).json
    assert first["unconfirmed"] == len(LATE)
    assert "Nothing confirms the numbers" in cli("history show").out
    dated = "".join(f"{date_of(puzzle)} {word}\n" for puzzle, word in enumerate(LATE, 900))
    second = cli("history import --json", file(dated)).json
    assert (second["conflicts"], second["unconfirmed"]) == ([], 0)
    assert stored_history() == dict(enumerate(LATE, 900))


def test_two_lists_that_nothing_confirms_must_agree(cli, file):
    cli("history import", file(numbered(LATE, 901)))
    assert cli("history import", file(numbered(LATE, 900))).status == 2
    assert stored_history() == dict(enumerate(LATE, 901))


def test_answers_can_be_removed(cli):
    save_answers(enumerate(LATE[:5], 900))
    assert cli("history remove 901-903 --json").json["removed"] == 3
    assert "Removed 1 answer." in cli("history remove 904").out
    assert list(stored_history()) == [900]
    assert cli("history remove 903-901").status == cli("history remove soon").status == 2
    assert (tw.remove_answers(0, 2000), stored_history()) == (1, {})
