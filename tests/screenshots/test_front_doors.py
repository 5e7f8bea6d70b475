"""Screenshots in the commands, the API and the library."""

import subprocess
import sys

import pytest
from pictures import Screen, rows_of, saved
from PIL import ImageDraw
from serving import client_of, served

import tilewise as tw

WON, OPEN = rows_of("audio crane tangy", "tangy"), rows_of("audio crane", "tangy")
LOST = rows_of("catch batch hatch latch match fuzzy", "watch")
WORDS = "--words original"


@pytest.fixture
def picture(file):
    return lambda rows: file(saved(Screen(rows).image()), "game.png")


@pytest.fixture
def doubtful(file):
    image = Screen(rows_of("while sheet", "cheer"), layout="crop").image()
    ImageDraw.Draw(image).rectangle((138, 0, 208, 58), "white")
    return file(saved(image), "covered.png")


def test_scan(cli, picture):
    rows = cli("scan --json", picture(OPEN)).json["rows"]
    assert [(row["word"], row["pattern"], row["sure"]) for row in rows] == [
        (*row, True) for row in OPEN
    ]
    assert "crane=00110" in cli("scan", picture(OPEN)).out
    assert cli("scan", picture([])).out == "The board is empty.\n"


def test_scan_from_standard_input(picture):
    command = [sys.executable, "-m", "tilewise", "scan", "-"]
    done = subprocess.run(command, input=picture(OPEN).read_bytes(), capture_output=True)
    assert b"audio=10000" in done.stdout


def test_doubt_is_told(cli, doubtful):
    assert "Row 1 is in doubt" in cli("scan", doubtful).out
    status, _, err = cli(f"hint {WORDS} --json --image", doubtful)
    assert (status, "Row 1 is in doubt" in err, "Row 2" in err) == (0, True, False)


def test_hint_takes_the_rows_and_then_typed_clues(cli, picture):
    typed = cli(f"hint {WORDS} --json audio=10000 crane=00110").json
    assert cli(f"hint {WORDS} --json --image", picture(OPEN)).json == typed
    both = cli(f"hint {WORDS} --json --notation colors crane=..yy. --image", picture(OPEN[:1]))
    assert both.json == typed


def test_solve_goes_on_from_the_picture(cli, picture):
    assert "Solved in 3" in cli(f"solve {WORDS} --image", picture(OPEN), typed="tangy=22222\n").out


def test_review_of_a_won_game(cli, picture):
    typed = cli(f"review {WORDS} --json audio crane tangy").json
    assert cli(f"review {WORDS} --json --image", picture(WON)).json == typed


def test_review_never_takes_a_lost_game_for_a_win(cli, picture, file):
    status, _, err = cli(f"review {WORDS} --image", picture(LOST))
    assert (status, "2 words fit it. What was the answer?" in err) == (2, True)
    given = cli(f"review {WORDS} --json --answer watch --image", picture(LOST)).json
    assert (given["answer"], given["won"], given["over"]) == ("watch", False, True)
    only_one_fits = rows_of("catch batch hatch latch match patch", "watch")
    assert cli(f"review {WORDS} --json --image", picture(only_one_fits)).json["answer"] == "watch"


def test_review_of_an_unfinished_game_takes_the_days_answer(picture):
    clues = [str(row.clue) for row in tw.scan(picture(OPEN))]
    review = tw.review_puzzle(clues, puzzle=209)
    assert (review.answer, review.over) == ("tangy", False)


@pytest.mark.parametrize(
    ("command", "rows", "message"),
    [
        ("review --image", [], "is empty"),
        ("review --image", OPEN, "would give its answer away"),
        ("review audio --image", WON, "not both"),
        ("review --answer mound --image", WON, "AUDIO gets 01101, not 10000"),
        ("hint --boards 2 --image", OPEN, "one board"),
    ],
)
def test_refusals(cli, picture, command, rows, message):
    status, _, err = cli(command, picture(rows))
    assert (status, message in " ".join(err.split())) == (2, True), err


@pytest.mark.parametrize("command", ["scan", "hint --image", "review --image"])
def test_a_missing_file(cli, tmp_path, command):
    status, _, err = cli(command, tmp_path / "none.png")
    assert (status, "Can't read" in err) == (2, True)


def test_the_api(cli, picture):
    with served() as url, client_of(url) as client:
        scanned = client.post("/api/scan", content=picture(WON).read_bytes()).json()
        assert scanned == cli("scan --json", picture(WON)).json
        clues = [f"{row['word']}={row['pattern']}" for row in scanned["rows"]]
        assert client.post("/api/review", json={"words": "original", "guesses": clues}).json()[
            "won"
        ]
        refused = client.post("/api/scan", json={"image": "game.png"})
        assert (refused.status_code, "not a PNG" in refused.json()["error"]) == (422, True)


@pytest.fixture
def scrolled(file):
    return file(saved(Screen(WON).image().crop((0, 215, 390, 844))), "scrolled.png")


@pytest.fixture
def two_ways(file):
    image = Screen(rows_of("slate", "prune"), paints="#555 #d22b4b #b03ac8").image()
    return file(saved(image), "purple.png")


def test_a_board_without_six_rows_is_no_whole_game_unasked(cli, at_terminal, scrolled):
    found = cli("scan --json", scrolled).json
    assert (found["sure"], found["may_hide_rows"]) == (False, True)
    assert [(row["sure"], row["legible"]) for row in found["rows"]] == [(False, True)] * 2
    status, _, err = cli(f"review {WORDS} --image", scrolled)
    assert (status, "crane=00110 tangy=22222" in " ".join(err.split())) == (2, True)
    assert at_terminal(f"review {WORDS} --image {scrolled}", "n\n").status == 2
    assert "solved in 2" in at_terminal(f"review {WORDS} --image {scrolled}", "y\n").out
    assert "Not all six rows" in cli(f"hint {WORDS} --image", scrolled).err


def test_two_readings_are_asked_about(cli, at_terminal, two_ways):
    status, _, err = cli(f"hint {WORDS} --image", two_ways)
    assert (status, "slate=00001" in err, "slate=00002" in err) == (2, True, True)
    asked = at_terminal(f"hint {WORDS} --image {two_ways}", "slate=00002\n")
    assert asked.out.endswith(cli(f"hint {WORDS} slate=00002").out)
    assert "It may also be: slate=" in cli("scan", two_ways).out


def test_a_row_in_doubt_is_not_kept_unasked(cli, file):
    image = Screen(rows_of("while cheer", "cheer"), layout="crop").image()
    ImageDraw.Draw(image).rectangle((138, 0, 208, 58), "white")
    status, _, err = cli("review --keep --puzzle 1000 --image", file(saved(image), "covered.png"))
    assert (status, "Row 1 is in doubt" in err, tw.games()) == (2, True, [])
