import sqlite3
from contextlib import closing

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tilewise
from tilewise.core.query import remaining_query
from tilewise.core.words import Clue, pattern_of

ALPHABETS = ["ab", "abcde", "a%_\\", "'\";-a", "éeßяσ", "_'\\猫🙂%", "ıi?*["]


@pytest.fixture(scope="module", params=[duckdb, sqlite3], ids=["duckdb", "sqlite"])
def database(request):
    with closing(request.param.connect(":memory:")) as connection:
        connection.execute("create table words (word text, weight double)")
        yield connection


@st.composite
def positions(draw):
    length = draw(st.integers(2, 6))
    word = st.text(draw(st.sampled_from(ALPHABETS)), min_size=length, max_size=length)
    answers = draw(st.lists(word, min_size=1, max_size=25))
    guesses = draw(st.lists(word, max_size=4))
    answer = draw(st.sampled_from(answers))
    position = tilewise.start(tilewise.Lexicon(answers, guesses))
    for guess in guesses:
        if not position.won:
            position = position.after(Clue(guess, pattern_of(guess, answer)))
    return position


@given(positions())
def test_the_query_selects_exactly_the_remaining_words(database, position):
    lexicon = position.lexicon
    rows = list(zip(lexicon.guesses, lexicon.weights.tolist(), strict=True))
    database.execute("delete from words")
    values = ", ".join(["(?, ?)"] * len(rows))
    database.execute(f"insert into words values {values}", [cell for row in rows for cell in row])
    selected = database.execute(remaining_query(position)).fetchall()
    assert [word for (word,) in selected] == sorted(position.candidates)


def test_the_query_reads_plainly():
    position = tilewise.start("classic").after("speed=00101", "dread=10100")
    assert remaining_query(position).splitlines()[2:-1] == [
        "where weight > 0",
        "  and word not like '__e__'",
        "  and word not like '___e_'",
        "  and word not like '____d'",
        "  and word not like 'd____'",
        "  and length(word) - length(replace(word, 'd', '')) = 1",
        "  and length(word) - length(replace(word, 'e', '')) = 1",
        *(f"  and word not like '%{letter}%'" for letter in "aprs"),
    ]
