import csv
import gzip
import io
import json
import random
import subprocess
import sys
import zipfile
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilewise.core.errors import FileError
from tilewise.core.share import Post, Share
from tilewise.core.sharetext import share_text
from tilewise.crowd.reading.posts import read_posts
from tilewise.crowd.reading.sieve import Sieve

SHARE = Share(1724, False, ("01000", "20102", "22222"))
TEXT = share_text(SHARE)
CODES = {"⬛": ":black_large_square:", "🟨": ":large_yellow_square:", "🟩": ":large_green_square:"}
# Ann posts twice, so each source with authors gives two shares.
PEOPLE = list(enumerate(["Ann", "Bob", "Ann"], 1))


class Pipe(io.RawIOBase):
    """A stream that can't seek, and gives a few bytes at a time."""

    def __init__(self, content):
        self.source = io.BytesIO(content)

    def read(self, size=-1):
        return self.source.read(min(size, 999))


def read(content, stream=io.BytesIO, **limits):
    """The name with each share, and the counts of what was skipped."""
    sieve = Sieve()
    content = content.encode() if isinstance(content, str) else content
    found = sieve.sift_all(read_posts(stream(content), sieve.skipped, **limits))
    return [post.name for post, share in found if share == SHARE], sieve.skipped


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def telegram(number, name, **more):
    sender = {"from": name, "from_id": f"user{name}"}
    text = [{"type": "bold", "text": TEXT[:6]}, TEXT[6:]]
    return {"id": number, "type": "message", "date": "2026-03-09", **sender, "text": text, **more}


KAGGLE = [
    ["wordle_id", "tweet_id", "tweet_date", "tweet_username", "tweet_text"],
    *([1724, n, "2026-03-09", name, TEXT] for n, name in PEOPLE),
]
TELEGRAM = {
    "name": "Chat",
    "messages": [{"id": 9, "type": "service", "text": TEXT}, *(telegram(*p) for p in PEOPLE)],
}
DISCORD = [
    {"id": str(n), "type": "Default", "content": TEXT, "author": {"id": name[0], "name": name}}
    for n, name in PEOPLE
]
SLACK_USERS = json.dumps([{"id": n[0], "profile": {"real_name": n}} for n in ("Ann", "Bob")])
SLACK_DAY = json.dumps(
    [
        {"type": "message", "user": name[0], "ts": f"{n}.0", "text": text}
        for n, name in PEOPLE
        for text in [TEXT.translate(str.maketrans(CODES))]
    ],
    indent=4,
)
WHATSAPP = "09/03/2026, 08:14 - Ann added Bob\n" + "".join(
    f"09/03/2026, 08:15 - {name}: {TEXT}\n" for _, name in PEOPLE
)
SOURCES = {
    "lines": lines({"id": n, "author": name, "text": TEXT} for n, name in PEOPLE),
    "list": json.dumps([{"username": name, "text": TEXT} for _, name in PEOPLE]),
    "sequence": "\n".join(json.dumps({"user": p, "text": TEXT}, indent=2) for _, p in PEOPLE),
    "kaggle": table(KAGGLE),
    "semicolons": "sep=;\nMy tweets\n\n" + table(KAGGLE, delimiter=";"),
    "tabs": table(KAGGLE, delimiter="\t"),
    "whatsapp": WHATSAPP,
    "telegram": json.dumps(TELEGRAM, indent=1, ensure_ascii=False),
    "telegram account": json.dumps({"chats": {"list": [{"messages": []}, TELEGRAM]}}),
    "discord": json.dumps({"guild": {}, "messages": DISCORD, "messageCount": 3}, indent=2),
    "a message a line": '{"messages": [\n' + ",\n".join(map(json.dumps, DISCORD)) + "]}",
    "lines with lists": lines({"data": [], "author": name, "text": TEXT} for _, name in PEOPLE),
    "fenced": f"```json\n{json.dumps(TELEGRAM, indent=1)}\n```",
    "discord csv": table(
        [
            ["AuthorID", "Author", "Date", "Content", "Attachments", "Reactions"],
            *([name[0], name, "2026-03-09", TEXT, "", ""] for _, name in PEOPLE),
        ]
    ),
    "discord text": "=====\nGuild: Friends\n=====\n\n"
    + "".join(f"[3/9/2026 8:15 AM] {name}\n{TEXT}\n\n{{Reactions}}\n🟩\n\n" for _, name in PEOPLE),
}
ARCHIVES = {
    "slack": zipped({"users.json": SLACK_USERS, "a.json": "[{}]", "a/2026-03-09.json": SLACK_DAY}),
    "whatsapp": zipped({"_chat.txt": WHATSAPP, "a.jpg": "\0", "__MACOSX/._chat.txt": "\0"}),
    "gzip": gzip.compress(WHATSAPP[:99].encode()) + gzip.compress(WHATSAPP[99:].encode()),
}
EXPECTED = (["Ann", "Bob"], {"duplicate_author": 1})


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
    ],
)
def test_whatsapp_prefixes(prefix):
    assert read("".join(f"{prefix}{name}: {TEXT}\n" for _, name in PEOPLE)) == EXPECTED


@pytest.mark.parametrize("between", ["\n\n", "\n", " ", ""])
def test_every_pasted_share_counts(between):
    assert read(between.join([TEXT] * 2000)) == ([None] * 2000, {})


@pytest.mark.parametrize("title", ["Hello, text", "[8:15] look", "{ hm }", "text"])
def test_pasted_text_is_not_taken_for_another_format(title):
    assert read(f"{title}\n{TEXT}\n{TEXT}") == ([None, None], {})


def test_a_clones_link_spoils_one_pasted_share():
    assert read(f"{TEXT}\n{TEXT}\nwordlegame.org\n{TEXT}") == ([None, None], {"clone_link": 1})


def test_a_slack_day_finds_its_people(tmp_path):
    (tmp_path / "users.json").write_text(SLACK_USERS)
    (tmp_path / "games").mkdir()
    (day := tmp_path / "games/2026-03-09.json").write_text(SLACK_DAY)
    assert [post.name for post, _ in Sieve().read([day])] == ["Ann", "Bob"]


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
    sieve, unnumbered = Sieve(), SHARE._replace(puzzle=None)
    games = [SHARE, SHARE._replace(puzzle=1725), unnumbered, Share(None, False, ("22222",))]
    again = [Share(1724, False, ("22222",)), unnumbered]
    assert sieve.sift(Post("\n".join(map(share_text, games + again)), "ann")) == games


def test_an_accent_is_the_same_however_composed():
    records = [{"author": name, "text": TEXT} for name in ("Zo\xe9", "Zoe\u0301")]
    assert read(lines(records)) == (["Zo\xe9"], {"duplicate_author": 1})


def test_ids_that_a_spreadsheet_rounded_are_ignored():
    assert read(table([["id", "text"], *[["1.48255E+18", TEXT]] * 2])) == ([None, None], {})


def test_bad_lines_are_counted():
    good = lines([{"text": TEXT}]).encode()
    bad = [b"junk", b'{"text": "cut', b"[" * 9999, b"\xff" + bytes(999), b"7", b'{"text": 7}']
    long = [b"x" * 2**21, json.dumps({"text": TEXT + "é" * 40_000}).encode()]
    names, skipped = read(b"".join(line + b"\n" + good for line in bad + long))
    assert (len(names), skipped) == (8, {"unreadable": 5, "no_text": 1, "too_long": 2})


@pytest.mark.parametrize("bad", ['1,2,3,Cy,"never closed', "short", f'1,2,3,Cy,"{"x" * 200_000}"'])
def test_a_bad_row_spoils_no_other(bad):
    names, skipped = read(f"{table(KAGGLE[:2])}{bad}\n{table(KAGGLE[2:3])}")
    assert (names, skipped) == (["Ann", "Bob"], {"unreadable": 1})


@pytest.mark.parametrize("indent", [None, 1])
def test_a_long_document_streams_past_a_bad_message(indent):
    messages = [telegram(n, str(n), padding="x" * 999) for n in range(3000)]
    text = json.dumps({"messages": messages}, indent=indent).replace('"user7"', "oops")
    names, skipped = read(text[:-99])
    assert (len(names), skipped) == (2998, {"unreadable": 2})


def test_a_long_chat_message_is_skipped():
    long = "09/03/2026, 08:15 - Cy: " + "la la\n" * 20_000
    assert read(long + WHATSAPP) == (["Ann", "Bob"], {"duplicate_author": 1, "too_long": 1})


def test_a_cut_gzip_gives_what_it_has():
    packed = gzip.compress(lines({"id": n, "text": TEXT} for n in range(2000)).encode())
    names, skipped = read(packed[: len(packed) // 2])
    assert len(names) > 500
    assert skipped["damaged_archive"] == 1


def test_archives_are_bounded():
    bomb = b"x" * 17 * 2**20
    for content in (gzip.compress(bomb), zipped({"a.txt": bomb})):
        with pytest.raises(FileError, match="500 times its size"):
            read(content)
        with pytest.raises(FileError, match="limit of 1 MiB"):
            read(content, max_unpacked=2**20)


@given(st.sampled_from([*SOURCES, *ARCHIVES]), st.integers(), st.booleans())
def test_damage_never_crashes(name, seed, packed):
    chance = random.Random(seed)
    whole = ARCHIVES[name] if name not in SOURCES or (packed and name in ARCHIVES) else None
    content = bytearray(whole or SOURCES[name].encode())
    for _ in range(3):
        content[chance.randrange(len(content))] = chance.randrange(256)
    try:
        list(read_posts(io.BytesIO(content), Counter()))
    except FileError as error:
        assert str(error).startswith("The upload")


def test_json_output(cli, file):
    run = cli("shares --json -", file(WHATSAPP), typed=f"{TEXT}\nWoordle 1 1/6 🟩🟩🟩🟩🟩")
    assert run.json == {
        "shares": [{"puzzle": 1724, "hard": False, "rows": list(SHARE.rows)}] * 3,
        "skipped": {"duplicate_author": 1, "other_game": 1},
    }
    assert cli("shares --json", file("")).json == {"shares": [], "skipped": {}}
    assert len(cli("shares --json", file(f"{TEXT}\n" * 10_001)).json["shares"]) == 10_001


def test_listing(cli, file):
    records = [{"author": name, "text": TEXT} for name in ("A\x1b[2J\x9b\n\ud800nn", "Bob", "Bob")]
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


def test_a_missing_file(cli, tmp_path):
    run = cli("shares --json", tmp_path / "none.txt")
    assert run.status == 2
    assert "Can't read" in run.json["error"]


def test_a_process_reads_a_pipe_without_numba():
    command = [sys.executable, "-X", "importtime", "-m", "tilewise", "shares", "--json", "-"]
    run = subprocess.run(command, input=ARCHIVES["slack"], capture_output=True, check=True)
    assert len(json.loads(run.stdout)["shares"]) == 2
    assert b"numba" not in run.stderr
