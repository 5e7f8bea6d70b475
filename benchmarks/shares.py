"""The time and memory that `shares` takes to read simulated posts in each format.

Each is read at one size and at ten times it.
"""

import argparse
import csv
import gzip
import io
import json
import random
import tempfile
import zipfile
from contextlib import contextmanager
from pathlib import Path

import timing

from tilewise.core.share import Share
from tilewise.shares.jsonfile import RECORDING, RECORDING_VERSION
from tilewise.shares.text import share_text

REMARKS = ["{}"] * 7 + ["Phew! {}", "{}\n\n#Wordle https://t.co/abc123", "@friend {}\nSo close."]
SLACK_CODES = str.maketrans(
    {"⬛": ":black_large_square:", "🟨": ":large_yellow_square:", "🟩": ":large_green_square:"}
)


def simulated_posts(count):
    """Random grids, each with its own id and author: the most that the filter must remember."""
    chance = random.Random(0)
    misses = ["".join(chance.choices("0012", k=4)) + chance.choice("01") for _ in range(999)]
    for number in range(count):
        rows = (*chance.choices(misses, k=chance.randint(2, 5)), "22222")
        text = share_text(Share(1700 + number % 30, number % 10 == 0, rows))
        yield str(10**18 + number), f"player{number}", chance.choice(REMARKS).format(text)


def json_lines(file, posts):
    for post_id, author, text in posts:
        print(json.dumps({"id": post_id, "author": author, "text": text}), file=file)


def kaggle(file, posts):
    writer = csv.writer(file)
    writer.writerow(["wordle_id", "tweet_id", "tweet_date", "tweet_username", "tweet_text"])
    writer.writerows((0, post_id, "2026-03-09", author, text) for post_id, author, text in posts)


def whatsapp(file, posts):
    file.writelines(f"09/03/2026, 08:15 - {author}: {text}\n" for _, author, text in posts)


def recording(file, posts):
    for post_id, author, text in posts:
        line = {"format": RECORDING, "version": RECORDING_VERSION, "text": text}
        print(json.dumps(line | {"id": post_id, "author": author}, ensure_ascii=False), file=file)


def write_list(file, messages, before="", after=""):
    file.write(before + "[")
    for number, message in enumerate(messages):
        separator = ",\n" if number else ""
        file.write(separator + json.dumps(message, ensure_ascii=False))
    file.write("]" + after)


def telegram(file, posts):
    messages = (
        {"id": post_id, "type": "message", "from": author, "from_id": author, "text": text}
        for post_id, author, text in posts
    )
    write_list(file, messages, '{"name": "Chat", "messages": ', "}")


def discord(file, posts):
    messages = (
        {"id": post_id, "content": text, "author": {"id": author, "name": author}}
        for post_id, author, text in posts
    )
    write_list(file, messages, '{"guild": {}, "messages": ', "}")


def slack(file, posts):
    messages = (
        {"type": "message", "user": author, "ts": post_id, "text": text.translate(SLACK_CODES)}
        for post_id, author, text in posts
    )
    write_list(file, messages)


def pasted(file, posts):
    file.writelines(f"{text}\n\n" for _, _, text in posts)


WRITERS = {
    "posts.jsonl": json_lines,
    "posts.jsonl.gz": json_lines,
    "kaggle.csv": kaggle,
    "whatsapp.txt": whatsapp,
    "telegram.json": telegram,
    "discord.json": discord,
    "slack.zip": slack,
    "recording.jsonl": recording,
    "pasted.txt": pasted,
}


@contextmanager
def created(path):
    """The file as a text stream, packed quickly if its name asks for it."""
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            member = archive.open("games/2026-03-09.json", "w", force_zip64=True)
            with io.TextIOWrapper(member, "utf-8", newline="") as file:
                yield file
    else:
        stream = gzip.GzipFile(path, "wb", 1) if path.suffix == ".gz" else path.open("wb")
        with io.TextIOWrapper(stream, "utf-8", newline="") as file:
            yield file


def measure(name, count):
    with tempfile.TemporaryDirectory() as folder:
        with created(path := Path(folder) / name) as file:
            WRITERS[name](file, simulated_posts(count))
        run = timing.tilewise("shares --top 0", path)
    assert run.output.startswith(f"{count:,} share"), run.output
    return run


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, default=10_000, help="the smaller size")
    parser.add_argument("--only", choices=WRITERS, nargs="+", default=WRITERS)
    options = parser.parse_args()
    counts = options.posts, 10 * options.posts
    sizes = (f"{count:,} simulated posts" for count in counts)
    timing.heading("Format", *sizes)
    for name in options.only:
        runs = [measure(name, count) for count in counts]
        timing.row(name, *(f"{run.seconds:.1f} s, {run.megabytes:.0f} MB" for run in runs))


if __name__ == "__main__":
    main()
