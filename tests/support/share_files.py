"""The same three posts in every format that holds shares, and a way to read them."""

import csv
import gzip
import io
import json
import zipfile

from tilewise.core.share import Share
from tilewise.shares.files import read_posts
from tilewise.shares.share_filter import ShareFilter
from tilewise.shares.text import share_text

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
    share_filter = ShareFilter()
    content = content.encode() if isinstance(content, str) else content
    found = share_filter.sift_all(read_posts(stream(content), share_filter.skipped, **limits))
    return [post.name for post, share in found if share == SHARE], share_filter.skipped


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
    "messages": [{"id": 9, "type": "service", "text": ""}, *(telegram(*p) for p in PEOPLE)],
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
    "titled": f"My export\n\n{json.dumps(TELEGRAM, indent=1)}",
    "wrapped": json.dumps({"Results": [{"Player": name, "Share": TEXT} for _, name in PEOPLE]}),
    "lists joined": "\n".join(json.dumps([message], indent=1) for message in DISCORD),
    "commented lines": "```json\n// mine\n" + lines(DISCORD) + "```",
    "fenced table": f"```csv\n{table(KAGGLE)}```",
    "unknown text column": table([["Name", "Nachricht"], *([name, TEXT] for _, name in PEOPLE)]),
    "two text columns": table(
        [["name", "result", "message"], *([name, TEXT, "phew"] for _, name in PEOPLE)]
    ),
    "unquoted": "text,author\n" + "".join(f"{' '.join(TEXT.split())},{p}\n" for _, p in PEOPLE),
    "rounded ids": table(
        [["AuthorID", "Author", "Content"], *(["1.2E+17", name, TEXT] for _, name in PEOPLE)]
    ),
    "with a type and a time": lines(
        {"type": "message", "ts": 1, "author": name, "text": TEXT} for _, name in PEOPLE
    ),
    "table that quotes a chat": table(
        [KAGGLE[0], [0, 0, "", "Cy", "look\n[08:15, 09/03/2026] Di: hi"], *KAGGLE[1:]]
    ),
    "chat that quotes others": '9/3/26, 08:15 - Cy: see\n{"text": "hi"}\nid,text\n1,2\n' + WHATSAPP,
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
