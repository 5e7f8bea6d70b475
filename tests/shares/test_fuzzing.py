"""Seeded damage to everything that holds shares. It may be refused, but never with a traceback."""

import io
import json
import random
from contextlib import closing, suppress

import pytest
from feed_servers import event, status
from share_files import ARCHIVES, SHARE, SOURCES, TEXT, lines, read, table

from tilewise.core.errors import FileError
from tilewise.core.share import Post
from tilewise.feeds import bluesky, mastodon, x
from tilewise.feeds.options import FeedOptions
from tilewise.feeds.recording import Recording
from tilewise.shares.files import read_posts
from tilewise.shares.share_filter import ShareFilter
from tilewise.shares.text import find_shares, share_text

FILES = {name: text.encode() for name, text in SOURCES.items()}
FILES |= {f"{name} archive": content for name, content in ARCHIVES.items()}
TOKENS = [*'"\\,;:[]{}\n\r\0\x1b\u202e *🟩⬛', "\n\n", "Wordle ", "1,724", " 3/6", ":green_square:"]
VALUES = [None, True, -1, 1e999, 10**30, "", "\ud800", "\x1b", TEXT, [], [[]], [{}], {}, {"id": []}]


def damaged(content, chance):
    content = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        start, other = (chance.randrange(len(content) + 1) for _ in range(2))
        pieces = [b"", chance.randbytes(1), chance.choice(TOKENS).encode(), content[other:][:40]]
        content[start : start + chance.choice([0, 1, 1, 9])] = chance.choice(pieces)
    return bytes(content)


def twisted(value, chance):
    """The JSON document with some values of another type."""
    if chance.random() < 0.08:
        return chance.choice(VALUES)
    if isinstance(value, dict):
        return {key: twisted(inner, chance) for key, inner in value.items()}
    return [twisted(inner, chance) for inner in value] if isinstance(value, list) else value


def check(content):
    share_filter = ShareFilter()
    try:
        found = list(share_filter.sift_all(read_posts(io.BytesIO(content), share_filter.skipped)))
    except FileError as error:
        assert str(error).startswith("The upload")
    else:
        for post, share in found:
            assert (post.name or "").isprintable()
            assert find_shares(share_text(share)) == ([share], [])


@pytest.mark.parametrize("name", FILES)
def test_damaged_files(name):
    chance = random.Random(name)
    for _ in range(60):
        check(damaged(FILES[name], chance))


@pytest.mark.parametrize("name", ["list", "telegram", "discord"])
def test_values_of_the_wrong_type(name):
    chance = random.Random(name)
    for _ in range(150):
        check(json.dumps(twisted(json.loads(SOURCES[name]), chance)).encode())


@pytest.mark.parametrize("seed", range(3))
def test_any_message_is_read_alike_in_every_format(seed):
    chance = random.Random(seed)
    words = [*TOKENS, TEXT, TEXT, TEXT[:16], TEXT[16:], "hello"]
    for _ in range(60):
        texts = ["".join(chance.choices(words, k=4)).replace("\r", "") for _ in range(3)]
        posts = [{"author": f"p{n}", "text": text} for n, text in enumerate([TEXT, *texts])]
        expected = [post["author"] for post in posts if SHARE in find_shares(post["text"])[0]]
        chat = "".join("9/3/26, 08:15 - {author}: {text}\n".format_map(post) for post in posts)
        rows = table([["author", "text"], *(post.values() for post in posts)])
        for content in (lines(posts), json.dumps(posts, indent=1), rows, chat):
            assert read(content)[0] == expected


def test_a_servers_documents():
    url, chance = "http://127.0.0.1", random.Random(0)  # nothing connects to it
    settings = FeedOptions(bluesky_url=url, mastodon_url=url)
    stream, timeline = bluesky.Bluesky(settings, print), mastodon.Mastodon(settings, print)
    tweet = {"id": "1", "text": TEXT, "entities": {"urls": [{"url": "a", "expanded_url": "b"}]}}
    for _ in range(500):
        frame = json.loads(event(1, chance.choice(["v1", "v2", "new"])))
        toot = {"reblog": twisted(status(1), chance), "id": "2"}
        posts = stream._read(twisted(frame, chance)), timeline._post(toot)
        for post in filter(None, [*posts, x._post(twisted(tweet, chance))]):
            assert isinstance(post.text, str) and isinstance(post.id, str)


def test_a_damaged_recording_is_refused_or_appended_to(tmp_path):
    path, chance = tmp_path / "day.jsonl", random.Random(0)

    def record(author):
        with closing(Recording(path)) as recording:
            recording.add(Post("", author), SHARE)

    for author in "abc":
        record(author)
    whole = path.read_bytes()
    for _ in range(150):
        path.write_bytes(before := damaged(whole, chance))
        with suppress(FileError):
            record("d")
        after = path.read_bytes()
        assert after.startswith(before[: before.rfind(b"\n") + 1])
        assert after == before or json.loads(after.split(b"\n")[-2])["text"] == TEXT
        check(after)


@pytest.mark.parametrize(
    "unit",
    ["🟩", "🟩 ", "🟩\nx\n", " ", "\n", "a.", "1", "[", ":a", "Wordle ", TEXT[:16], "http://"],
)
def test_a_share_is_found_after_a_long_run(unit):
    """A search that took quadratic time would not end."""
    filler = unit * (100_000 // len(unit))
    assert SHARE in find_shares(f"{filler}\n\nso\n{TEXT}\n\nso {filler}")[0]
