"""Bytes into text, and text into rows."""

import gzip
import io
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilewise import FileError
from tilewise.storage.files import SAMPLE, decode, text_stream
from tilewise.storage.tables import MAX_ROW_LINES, find_separator, read_rows

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
RUSSIAN = "весна город книга кошка мышка океан песня рыбак школа"


def streamed(data, label=None):
    return text_stream(io.BytesIO(data)).read()


@pytest.mark.parametrize("read", [decode, streamed])
@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("text", ["", "José 🟩\n", "Wordle\nкошка\n"])
def test_unicode_is_read_without_a_note(read, encoding, text, caplog):
    assert read(text.encode(encoding), "list.txt") == text
    assert not caplog.text


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("offset", range(4))
def test_the_sample_may_end_within_a_character(encoding, offset):
    text = "Wordle" + " " * offset + "🟩" * SAMPLE
    assert streamed(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1251", RUSSIAN),
        ("cp1251", RUSSIAN.upper()),
        ("cp1251", "вітер гроші їжаки книга місто пісня річка сонце школа"),
        ("cp1254", "çiçek doğru güneş kaşık kazak kitap şeker soğuk yağış"),
        ("cp1253", "αγάπη γλυκό δώρα ήλιος καλός λόγος μέρος νύχτα πόρτα φίλος"),
        ("cp1255", "אנשים ילדים מדינה מחברת משפחה ספרים שולחן תלמיד"),
        ("cp1250", "część dzień łóżko mięso ręka środa żółty"),
        ("cp1252", "école élève fêtée forêt frère hôtel"),
        ("cp1252", "bäume größe hände küche mühle vögel"),
        ("cp1252", "árbol cañón según señor sueño"),
    ],
)
def test_a_code_page_is_read_with_a_note_that_names_it(encoding, words, caplog):
    text = words.replace(" ", "\r\n")
    assert decode(text.encode(encoding), "list.txt") == text
    assert f"list.txt is not UTF-8, and seems to be {encoding}." in caplog.text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_end_a_long_file(encoding):
    text = "crane\nslate\n" * 50_000 + "cafés\n"
    assert decode(text.encode(encoding), "list.txt") == text


@pytest.mark.parametrize(
    "text", ["# coding: koi8-r\nélève", '<meta charset="cp1251">é', "+AGEAYg-", "~{abcd~}", "BMXER"]
)
def test_utf_8_is_not_taken_for_what_it_mentions_or_resembles(text):
    assert decode(text.encode(), "list.txt") == text


@given(
    st.lists(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1), min_size=1),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_any_words_in_unicode_are_read_back(words, encoding):
    text = "\n".join(["words", *words])
    assert decode(text.encode(encoding), "list.txt") == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_no_byte_order_mark(encoding):
    text = RUSSIAN.replace(" ", "\n")
    assert decode(text.encode(encoding), "list.txt") == text


@pytest.mark.parametrize("encoding", ["ascii", "utf-16", "utf-16-be"])
def test_the_end_of_file_mark_of_dos_is_dropped(encoding):
    assert decode("crane\r\n\x1a".encode(encoding), "list.txt") == "crane\r\n"


def test_colour_codes_do_not_make_a_file_binary():
    assert decode(b"\x1b[32mcrane\x1b[0m", "list.txt") == "\x1b[32mcrane\x1b[0m"


def test_shipped_data_and_a_clean_history_are_read_without_chardet(file):
    history = file("puzzle,date,answer\r\n209,2022-01-14,tangy\r\n")
    command = [sys.executable, "-X", "importtime", "-m", "tilewise", "hint", "crane=22220"]
    run = subprocess.run([*command, "--history", history], capture_output=True, check=True)
    assert b"tilewise.lexicons.editor.habits" in run.stderr
    assert b"chardet" not in run.stderr
    run = subprocess.run([*command, "--words", "classic"], capture_output=True, check=True)
    assert b"chardet" not in run.stderr


def test_a_file_that_is_cut_within_a_character_is_refused():
    with pytest.raises(FileError, match="not text in a known encoding"):
        decode(RUSSIAN.encode("utf-16")[:-1], "list.txt")


def test_a_stray_byte_costs_a_stream_only_its_character():
    assert streamed("crane\ncafés\n".encode() + b"slat\xe9\n") == "crane\ncafés\nslat\ufffd\n"


@pytest.mark.parametrize(
    "data",
    [b"\x89PNG\r\n\x1a\n\0", gzip.compress(b"crane"), bytes(range(256)), b"crane\n" * 99 + b"\0"],
    ids=len,
)
def test_a_binary_file_is_refused(data):
    with pytest.raises(FileError, match=r"list\.txt is not text in a known encoding"):
        decode(data, "list.txt")


@pytest.mark.parametrize("zeros", ["\0", "\0" * 999])
def test_zero_bytes_do_not_make_a_stream_utf_16(zeros):
    text = f"Wordle 300 1/6, said ann\n{zeros}\nWordle 300 1/6, said bob\n"
    assert streamed(text.encode()) == text


def test_a_stream_is_read_as_needed_and_left_open():
    packed = gzip.GzipFile(fileobj=io.BytesIO(gzip.compress(b"one\r\n" * SAMPLE)))
    with text_stream(packed) as text:
        assert next(text) == "one\n"
    assert packed.tell() == SAMPLE


@pytest.mark.parametrize("separator", ",;\t|")
def test_a_table_whose_cells_span_lines(separator):
    post = "Wordle 1,724 2/6; a|b\n\n🟨🟨🟨🟨🟨\n🟩🟩🟩🟩🟩"
    text = f"My posts\nauthor{separator}text\n" + f'ann{separator}"{post}" \n' * 2
    assert find_separator(text) == separator
    rows = list(read_rows(io.StringIO(text), separator))
    assert rows[1:] == [(1, ["author", "text"]), (2, ["ann", post]), (6, ["ann", post])]


@pytest.mark.parametrize(
    "broken",
    ['a,"open\nb,"shut"\n', "a," + "x" * 200_000 + "\n", '"\n' + '","\n' * MAX_ROW_LINES],
    ids=len,
)
def test_reading_goes_on_below_a_broken_row(broken):
    rows = read_rows(io.StringIO(broken + "c,d\n"), ",")
    assert [cells for _, cells in rows] == [None, ["c", "d"]]
