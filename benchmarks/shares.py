"""The time and memory that `shares` takes to read simulated posts in each format."""

import argparse
import csv
import gzip
import json
import random
import tempfile
from pathlib import Path

import timing

from tilewise.core.share import Share
from tilewise.core.sharetext import share_text

REMARKS = ["{}"] * 7 + ["Phew! {}", "{}\n\n#Wordle https://t.co/abc123", "@friend {}\nSo close."]


def simulated_posts(count):
    """Random grids, each with its own id and author: the most that the sieve must remember."""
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


def telegram(file, posts):
    file.write('{"name": "Chat", "messages": [{"type": "service"}')
    for post_id, author, text in posts:
        message = {"id": post_id, "type": "message", "from": author, "from_id": author}
        file.write(",\n" + json.dumps(message | {"text": text}, ensure_ascii=False))
    file.write("]}")


def pasted(file, posts):
    file.writelines(f"{text}\n\n" for _, _, text in posts)


WRITERS = {
    "posts.jsonl": json_lines,
    "posts.jsonl.gz": json_lines,
    "kaggle.csv": kaggle,
    "whatsapp.txt": whatsapp,
    "telegram.json": telegram,
    "pasted.txt": pasted,
}


def measure(path, count):
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "wt", encoding="utf-8", newline="") as file:
        WRITERS[path.name](file, simulated_posts(count))
    run = timing.tilewise("shares --top 0", path)
    assert run.output.startswith(f"{count:,} shares"), run.output
    seconds = (f"{run.seconds:.1f} s", f"{run.processor_seconds:.1f} s")
    timing.row(path.name, *seconds, f"{run.megabytes:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, default=10**6)
    parser.add_argument("--only", choices=WRITERS, nargs="+", default=WRITERS)
    options = parser.parse_args()
    timing.heading(f"{options.posts:,} simulated posts", "Wall clock", "Processor", "Peak memory")
    for name in options.only:
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder) / name, options.posts)


if __name__ == "__main__":
    main()
