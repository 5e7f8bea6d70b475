import gzip
import io
import json
import os
import random
import subprocess
import sys
import tarfile
import zipfile
from collections import Counter

import pytest
from share_files import (
    ARCHIVES,
    DISCORD,
    EXPECTED,
    KAGGLE,
    PEOPLE,
    SHARE,
    SLACK_DAY,
    SLACK_USERS,
    SOURCES,
    TEXT,
    WHATSAPP,
    Pipe,
    lines,
    read,
    table,
    telegram,
    zipped,
)

from tilewise.core.errors import FileError
from tilewise.core.share import Post, Share
from tilewise.shares.files import read_posts
from tilewise.shares.share_filter import ShareFilter
from tilewise.shares.text import share_text


@pytest.mark.parametrize("name", SOURCES)
def test_sources_however_saved(name):
    text = SOURCES[name].replace("\r\n", "\n")
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be"):
        assert read(text.replace("\n", "\r\n").encode(encoding)) == EXPECTED
    assert read(gzip.compress(text.encode()), Pipe) == EXPECTED


@pytest.mark.parametrize("stream", [io.BytesIO, Pipe])
@pytest.mark.parametrize("name", ARCHIVES)
def test_archives(name, stream):
    assert read(ARCHIVES[name], stream) == EXPECTED


@pytest.mark.parametrize(
    "prefix",
    [
        "[3/9/26, 8:15:02 AM] ",
        "\u200e[3/9/26, 8:15:02\u202fPM] ~\u202f",
        "09.03.26, 08.15 - ",
        "2026-03-09, 8:15 a.m. - ",
        "9/3/26 8:15 p.\xa0m. - ",
        "2026/3/9 下午8:15 - ",
        "[08:15, 09/03/2026] ",
        "[09/03, 08:15] ",
        "٩\u200f/٣\u200f/٢٠٢٦، ٨:١٥ م - ",
        "2026/3/9،\u200f 20:15 - ",
        "2026-03-09 20 h 15 - ",
        "20:15 9/3/26 - ",
        "2026. 3. 9. 오후 8:15 - ",
        "[9 Mar 2026, 08:15:02] ",
        "Monday, March 9, 2026 8:15 AM - ",
    ],
)
def test_whatsapp_prefixes(prefix):
    assert read("".join(f"{prefix}{name}: {TEXT}\n" for _, name in PEOPLE)) == EXPECTED


@pytest.mark.parametrize("between", ["\n\n", "\n", " ", ""])
def test_every_pasted_share_counts(between):
    assert read(between.join([TEXT] * 2000)) == ([None] * 2000, {})


@pytest.mark.parametrize(
    "title", ["Hello, text", "[8:15] look", "{ hm }", "text", 'a = [\n {"b": 1}']
)
def test_pasted_text_is_not_taken_for_another_format(title):
    assert read(f"{title}\n{TEXT}\n{TEXT}") == ([None, None], {})


def test_every_pasted_grid_above_its_header_counts():
    header, grid = TEXT.split("\n\n")
    other = "🟩🟩🟩🟩🟩\nWordle 9 1/6"
    assert read(f"{grid}\n{header}\nPhew\n{other}\nWow\n" * 500) == ([None] * 500, {})


def test_a_pasted_header_between_two_grids_gets_neither():
    header, grid = TEXT.split("\n\n")
    other = grid.replace("🟨", "⬛")
    text = f"{grid}\n{header}\n{other}\nand\n{other}\nand\n{TEXT}"
    assert read(text) == ([None], {"no_header": 3, "no_grid": 1})


def test_a_clones_link_spoils_one_pasted_share():
    assert read(f"{TEXT}\n{TEXT}\nwordlegame.org\n{TEXT}") == ([None, None], {"clone_link": 1})


def test_a_slack_day_finds_its_people(tmp_path):
    (tmp_path / "users.json").write_text(SLACK_USERS)
    (tmp_path / "games").mkdir()
    (day := tmp_path / "games/2026-03-09.json").write_text(SLACK_DAY)
    assert [post.name for post, _ in ShareFilter().read([day])] == ["Ann", "Bob"]


@pytest.mark.parametrize("step", [1, -1])
def test_a_forwarded_share_is_its_origins(step):
    messages = [telegram(1, "Ann"), telegram(2, "Bob", forwarded_from="Ann"), telegram(3, "Bob")]
    names, skipped = read(json.dumps({"messages": messages[::step]}))
    assert (sorted(names), skipped) == EXPECTED


def test_namesakes_on_telegram_both_count():
    messages = [telegram(1, "Ann"), telegram(2, "Ann", from_id="user2")]
    assert read(json.dumps({"messages": messages})) == (["Ann", "Ann"], {})


def test_a_recording_replays():
    mark = {"format": "tilewise-recording", "version": 1, "text": TEXT}
    records = [mark | {"id": i, "author": a} for i, a in ["1a", "1a", "2a", "3b", ("4", None)]]
    assert read(lines(records)) == ([None] * 3, {"duplicate_post": 1, "duplicate_author": 1})


def test_an_author_has_one_share_a_puzzle():
    share_filter, unnumbered = ShareFilter(), SHARE._replace(puzzle=None)
    games = [SHARE, SHARE._replace(puzzle=1725), unnumbered, Share(None, False, ("22222",))]
    again = [Share(1724, False, ("22222",)), unnumbered]
    assert share_filter.sift(Post("\n".join(map(share_text, games + again)), "ann")) == games


def test_an_accent_is_the_same_however_composed():
    records = [{"author": name, "text": TEXT} for name in ("Zo\xe9", "Zoe\u0301")]
    assert read(lines(records)) == (["Zo\xe9"], {"duplicate_author": 1})


@pytest.mark.parametrize("name", ["whatsapp", "discord text", "kaggle", "lines"])
@pytest.mark.parametrize("spelling", ["ANN", "\uff21nn", "Ann\u200e"])
def test_a_name_is_one_author_however_spelled(name, spelling):
    assert read(spelling.join(SOURCES[name].rsplit("Ann", 1))) == EXPECTED


def test_ids_that_differ_in_case_are_two_authors():
    assert read(lines({"user_id": user, "text": TEXT} for user in "aA")) == ([None, None], {})


def test_two_files_may_number_their_posts_alike():
    other = share_text(SHARE._replace(puzzle=1725))
    files = {
        name: table([["id", "text"], [1, text]])
        for name, text in [("a.csv", other), ("b.csv", TEXT)]
    }
    assert read(zipped(files)) == ([None], {})


@pytest.mark.parametrize(
    "content",
    [
        lines([{"text": "look", "quoted": {"text": TEXT}}]),
        json.dumps({"data": [], "chat": DISCORD[:1]}, indent=1),
        lines([{"commit": {"record": {"text": TEXT}}}]),
        lines([{"type": "message", "subtype": "new_kind", "ts": "1.0", "text": TEXT}]),
        table([["author", "text"], ["Cy", "hi"], ["Lee", "Ann", TEXT]]),
        f"[3/9/2026 8:15 AM] Ann\nlook\n{{Embed}}\n{TEXT}",
    ],
)
def test_a_grid_outside_the_text_is_counted(content):
    assert read(content) == ([], {"outside_text": 1})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f'["a"]\n{TEXT}', "line 2: broken JSON"),
        ('My export\n\n[\n{"text": "a"},\n{"text": oops}]', "line 5: broken JSON"),
        ('[{"text": "a"}\n{"text": "b"}]', "line 2: broken JSON .Expecting ','"),
        ('{"messages": [\n{"text": "a"},\n{"text": "cu', "line 3: the JSON is cut short"),
        ('{"messages": [\n{"text": "a"}', "line 2: the JSON is cut short"),
        ('{"messages": [],\n"more": {', "line 2: the JSON is cut short"),
        ('[{"text": "' + "x" * 2**22 + '"}]', "line 1: a message is longer than the limit"),
        ('[{"id": 1' + "0" * 5000 + "}]", "line 1: a number has too many digits"),
        ('{"messages": ' + "[" * 9999, "line 1: the JSON is nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_document_is_refused_with_its_line(content, message):
    with pytest.raises(FileError, match=f"The upload, {message}"):
        read(content)


def test_a_broken_document_in_a_zip_is_named():
    with pytest.raises(FileError, match=r"The upload, 'b\.json', line 1"):
        read(zipped({"a.txt": TEXT, "b.json": '[{"text": oops}]'}))


def test_what_python_writes_for_odd_values_is_read():
    message = {"id": 10**30, "author": "Ann", "place": float("nan"), "text": f"{TEXT}\n\udc3d"}
    assert read(json.dumps([message])) == (["Ann"], {})


def test_a_share_without_a_sender_still_counts():
    chat = f"{TEXT}\n{WHATSAPP}09/03/2026, 08:16 - {TEXT}"
    assert read(chat) == ([None, "Ann", "Bob", None], {"duplicate_author": 1})


@pytest.mark.parametrize("indent", [None, 2])
def test_a_list_of_texts(indent):
    assert read(json.dumps([TEXT, TEXT], indent=indent)) == ([None, None], {})


def test_a_gap_between_messages_may_have_any_length():
    gap = " " * 3_000_000 + ","
    assert read("[" + gap.join(map(json.dumps, DISCORD)) + "]") == EXPECTED


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("cp1252", "replace"),
        TEXT.encode().decode("cp1252"),
        TEXT.encode().decode("mac_roman"),
        TEXT.encode("ascii", "xmlcharrefreplace"),
        table(KAGGLE[:2]).encode("cp1252", "replace"),
    ],
)
def test_squares_lost_to_an_encoding_are_named(cli, file, content):
    assert "1 wrong encoding. Export the file again as UTF-8" in cli("shares", file(content)).out


def test_a_newer_recording_is_refused():
    with pytest.raises(FileError, match="newer Tilewise"):
        read(lines([{"format": "tilewise-recording", "version": 2, "text": TEXT}]))


def test_ids_that_a_spreadsheet_rounded_are_ignored():
    assert read(table([["id", "text"], *[["1.48255E+18", TEXT]] * 2])) == ([None, None], {})


def test_bad_lines_are_counted():
    good = lines([{"text": TEXT}]).encode()
    bad = [b"junk", b'{"text": "cut', b"[" * 9999, b"\xff" + bytes(999), b"7", b'{"text": 7}']
    long = [b"x" * 2**21, json.dumps({"text": TEXT + "é" * 40_000}).encode()]
    names, skipped = read(b"".join(line + b"\n" + good for line in bad + long))
    assert (len(names), skipped) == (8, {"unreadable": 5, "no_text": 1, "too_long": 2})


@pytest.mark.parametrize("bad", ["short", f'1,2,3,Cy,"{"x" * 200_000}"'])
def test_a_bad_row_spoils_no_other(bad):
    names, skipped = read(f"{table(KAGGLE[:2])}{bad}\n{table(KAGGLE[2:3])}")
    assert (names, skipped) == (["Ann", "Bob"], {"unreadable": 1})


def test_a_quote_left_open_is_counted_and_named(caplog):
    rows = f'{table(KAGGLE[:1])}1,2,3,Cy,"never closed\n{table(KAGGLE[1:3])}'
    assert read(rows) == (["Bob"], {"unreadable": 1})  # Ann's row is inside the quote
    assert "line 2: a row is skipped, since a quote is not closed" in caplog.text


def test_a_comma_without_quotes_credits_nobody(caplog):
    share = " ".join(TEXT.split())
    assert read(f"author,text\nLee, Ann,{share}\nBob,{share}") == (["Bob"], {"unreadable": 1})
    assert "line 2: a row is skipped, since it has more cells than the header" in caplog.text


@pytest.mark.parametrize("indent", [None, 1])
def test_a_long_document_is_read_as_it_comes(indent):
    messages = [telegram(n, str(n), padding="x" * 999) for n in range(6000)]
    text = json.dumps({"messages": messages}, indent=indent)
    stream = io.BytesIO(text.encode())
    posts = read_posts(stream, Counter())
    assert next(posts).name == "0"
    assert stream.tell() < len(text) / 2
    assert len(list(posts)) == 5999

    line = text.count("\n", 0, text.index('"user5000"')) + 1
    with pytest.raises(FileError, match=f"line {line}: broken JSON"):
        read(text.replace('"user5000"', "oops"))


@pytest.mark.parametrize("place", [30, 70_000, 150_000])
@pytest.mark.parametrize("stray", [b"\xe9", b"\0"])
@pytest.mark.parametrize("talk", ["hello", "h\xe9llo"])
def test_a_stray_byte_does_not_cost_a_large_export(talk, stray, place):
    content = (f"09/03/2026, 08:15 - Cy: {talk}\n" * 6000 + WHATSAPP).encode()
    assert read(content[:place] + stray + content[place:]) == EXPECTED


def test_a_long_chat_message_is_skipped():
    long = "09/03/2026, 08:15 - Cy: " + "la la\n" * 20_000
    assert read(long + WHATSAPP) == (["Ann", "Bob"], {"duplicate_author": 1, "too_long": 1})


def test_a_cut_gzip_is_refused():
    packed = gzip.compress(lines({"id": n, "text": TEXT} for n in range(2000)).encode())
    with pytest.raises(FileError, match="damaged gzip file, or was cut short"):
        read(packed[: len(packed) // 2])


def test_a_member_that_fails_its_checksum_is_refused():
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("a.txt", TEXT)
    with pytest.raises(FileError, match="damaged ZIP"):
        read(content.getvalue().replace(b"1,724", b"1,725"))


def test_archives_are_bounded():
    bomb = b"x" * 17 * 2**20
    for content in (gzip.compress(bomb), zipped({"a.txt": bomb})):
        with pytest.raises(FileError, match="500 times its size"):
            read(content)
        with pytest.raises(FileError, match="limit of 1 MiB"):
            read(content, max_unpacked=2**20)


def test_a_pipe_that_claims_to_seek_is_not_believed():
    class WindowsPipe(Pipe):
        def seekable(self):
            return True

    assert read(ARCHIVES["slack"], WindowsPipe) == EXPECTED


def test_an_archive_is_never_unpacked_twice():
    inner, tar = gzip.compress(WHATSAPP.encode()), io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("chat.txt"))
    nested = [gzip.compress(inner), gzip.compress(ARCHIVES["slack"]), zipped({"a.gz": inner})]
    for content in [*nested, tar.getvalue()]:
        with pytest.raises(FileError, match=r"archive.*Unpack it first"):
            read(content)
    mixed = zipped({"a.txt": TEXT, "b.txt.gz": inner, "c.txt": bytes(99)})
    assert read(mixed) == ([None], {"nested_archive": 1, "unreadable": 1})


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_members_of_one_name_are_all_read():
    with zipfile.ZipFile(content := io.BytesIO(zipped({"a.txt": TEXT})), "a") as archive:
        archive.writestr("a.txt", TEXT)
    assert read(content.getvalue()) == ([None, None], {})


def test_members_that_overlap_are_refused():
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("a.txt", TEXT * 9)
        archive.filelist *= 3
    with pytest.raises(FileError, match="damaged ZIP"):
        read(content.getvalue())


def test_json_output(cli, file):
    run = cli("shares --json -", file(WHATSAPP), typed=f"{TEXT}\nWoordle 1 1/6 🟩🟩🟩🟩🟩")
    assert run.json == {
        "shares": [{"puzzle": 1724, "hard": False, "rows": list(SHARE.rows)}] * 3,
        "skipped": {"duplicate_author": 1, "other_game": 1},
    }
    assert cli("shares --json", file("")).json == {"shares": [], "skipped": {}}
    assert len(cli("shares --json", file(f"{TEXT}\n" * 10_001)).json["shares"]) == 10_001


def test_listing(cli, file):
    records = [
        {"author": name, "text": TEXT} for name in ("A\x1b[2J\x9b\u202e\n\ud800nn", "Bob", "Bob")
    ]
    assert cli("shares --top 1", file(lines(records))).out.splitlines() == [
        " 1724  3/6   ⬛🟨⬛⬛⬛ 🟩⬛🟨⬛🟩 🟩🟩🟩🟩🟩  A[2J nn",
        "And 1 more, which --top or --json lists.",
        "2 shares of puzzle 1724.",
        "Skipped 1: 1 duplicate author.",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (random.Random(0).randbytes(5000), "is not text"),
        (b"\x1f\x8bjunk", "damaged gzip"),
        (ARCHIVES["slack"][:-30], "damaged ZIP"),
        (zipped({"sheet.xml": "<a/>"}), "holds no text"),
    ],
    ids=["junk", "gzip", "zip", "spreadsheet"],
)
def test_unusable_files(cli, file, content, cause):
    run = cli("shares", file(content))
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_a_console_without_squares_gets_letters(file):
    command = [sys.executable, "-m", "tilewise", "shares", file(TEXT)]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert output.split()[:5] == b"1724 3/6 .y... g.y.g ggggg".split()


def test_a_files_name_is_escaped(cli):
    assert "a\\x1b[2J\\x9b\\u202eb" in cli("shares", "a\x1b[2J\x9b\u202eb").err


def test_a_missing_file(cli, tmp_path):
    run = cli("shares --json", tmp_path / "none.txt")
    assert run.status == 2
    assert "Can't read" in run.json["error"]


def test_a_process_reads_a_pipe_without_numba():
    command = [sys.executable, "-X", "importtime", "-m", "tilewise", "shares", "--json", "-"]
    run = subprocess.run(command, input=ARCHIVES["slack"], capture_output=True, check=True)
    assert len(json.loads(run.stdout)["shares"]) == 2
    assert b"numba" not in run.stderr


def test_the_end_mark_of_dos_is_no_row(cli, file):
    table = 'author,text\nann,"Wordle 209 1/6\n\n🟩🟩🟩🟩🟩"\n\x1a'
    found = cli("shares --json", file(table)).json
    assert (len(found["shares"]), found["skipped"]) == (1, {})
