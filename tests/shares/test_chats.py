"""Real chats: each program's export, whose a share is, and the day that it belongs to."""

import json
import time

import pytest
from chats import SAMPLES, game, said, table, written
from share_files import lines, telegram, zipped

import tilewise as tw
from tilewise.core.calendar import date_of, today
from tilewise.shares import share_filter as sieve_module
from tilewise.shares.share_filter import ShareFilter
from tilewise.shares.text import find_entries, find_shares

ANN, BOB = written(1900, 2), written(1900, 4)
SCOREDLE = written(None, 3).replace("Wordle", "Scoredle")
TWO_PLAYERS = [("Zoë Quill", 2, 1), ("Bram Oake", 3.5, 2)]


def credits(content, **settings):
    """Each share's name, puzzle and guesses, and what was skipped."""
    share_filter = ShareFilter(**settings)
    found = share_filter.read([content.encode() if isinstance(content, str) else content])
    return [(post.name, each.puzzle, len(each.rows)) for post, each in found], share_filter.skipped


def puzzles(content, **settings):
    return [puzzle for _, puzzle, _ in credits(content, **settings)[0]]


def meta(name, text, sent):
    garbled = {"sender_name": name, "content": text}
    return {k: v.encode().decode("latin-1") for k, v in garbled.items()} | {"timestamp_ms": sent}


@pytest.mark.parametrize(
    ("name", "players"),
    [
        ("imessage.txt", TWO_PLAYERS),
        ("google-chat.json", TWO_PLAYERS),
        ("whatsapp-colon.txt", TWO_PLAYERS),
        ("messenger.json", TWO_PLAYERS),
        ("discord-forward.txt", [("zoeq", 2, 1), ("bramo", 4, 1)]),
        ("form-no-header.tsv", [("Ann", 2.5, 2), ("Bo", 4, 2)]),
        ("scores.csv", [("Ann", 3.5, 2), ("Bo", 6, 2)]),
        ("replay-chat.txt", [("Ann", 3, 3)]),
        ("x-archive.zip", [("(no name)", 2.5, 2)]),
        ("discord-app.json", [("zoeq", 3, 1), ("bramo", 4, 1), ("idris", 4, 1), ("pell", 7, 1)]),
    ],
)
def test_samples(cli, name, players):
    assert table(cli("stats --json", SAMPLES / name)) == players


@pytest.mark.parametrize(
    ("path", "sample"),
    [
        ("your_facebook_activity/messages/inbox/tiles_1/message_1.json", "messenger.json"),
        ("your_instagram_activity/messages/inbox/tiles_1/message_2.json", "messenger.json"),
        ("Takeout/Google Chat/Groups/Space A/messages.json", "google-chat.json"),
    ],
)
def test_of_an_accounts_archive_only_the_messages_are_read(cli, file, path, sample):
    others = {"ads/seen.json": '[{"text": broken', "posts.json": json.dumps([ANN])}
    run = cli("stats --json", file(zipped({path: (SAMPLES / sample).read_bytes()} | others)))
    assert (table(run), run.json["skipped"]) == (TWO_PLAYERS, {})


def test_an_encrypted_messenger_chat():
    message = {"senderName": "Zoë", "text": SCOREDLE, "timestamp": 1788264000000, "type": "text"}
    assert credits(json.dumps({"messages": [message]}))[0] == [("Zoë", 1900, 3)]


def test_messengers_first_share_is_the_last_in_its_file():
    messages = [meta("Zoë", BOB, 1788264000002), meta("Zoë", ANN, 1788264000001)]
    assert credits(json.dumps({"messages": messages}))[0] == [("Zoë", 1900, 2)]


def test_an_archive_of_x():
    clone = {"urls": [{"expanded_url": "https://wordlegame.org"}]}
    tweets = [{"full_text": f"RT @ann: {ANN}"}, {"full_text": ANN, "entities": clone}]
    tweets.append({"full_text": SCOREDLE, "created_at": "Tue Sep 01 12:00:00 +0000 2026"})
    files = {
        "data/tweets.js": f"window.YTD.tweets.part0 = {json.dumps([{'tweet': t} for t in tweets])}",
        "data/account.js": 'window.YTD.account.part0 = [{"account": {"username": "bob"}}]',
        "data/like.js": f"window.YTD.like.part0 = {json.dumps([{'text': ANN}])}",
    }
    assert credits(zipped(files)) == ([("bob", 1900, 3)], {"quoted": 1, "clone_link": 1})


def test_signals_two_files_of_one_chat_count_once():
    markdown = f"[2026-09-01 09:00:00] Ann: {ANN}  \n(- Bob: 👍 -)\n"
    record = {"date": "2026-09-01T09:00:00", "sender": "Ann", "body": ANN, "quote": ""}
    for more in ({}, {"Tiles/data.json": lines([record]), "Tiles/index.html": "<html>"}):
        assert credits(zipped({"Tiles/chat.md": markdown} | more)) == ([("Ann", 1900, 2)], {})


@pytest.mark.parametrize(
    "content",
    [
        "<!DOCTYPE html><html lang=en><body><div class=chatlog>" + ANN,
        '<!DOCTYPE html>\n<html><div class="page_wrap"><div class="from_name">Ann</div>' + ANN,
        zipped({"messages/inbox/a/message_1.html": "<html>", "ads/no-data.txt": "None"}),
        zipped({"Tiles.html": "<html>"}),
    ],
    ids=["discord", "telegram", "meta", "zipped"],
)
def test_a_chat_as_html_is_refused(cli, file, content):
    run = cli("stats", file(content))
    assert (run.status, "Export it as JSON" in run.err) == (2, True)


def test_another_page_is_read_with_a_note(caplog):
    assert credits(f"<html><p>{ANN}</p>")[0] == [(None, 1900, 2)]
    assert "export it as JSON" in caplog.text


def test_a_bare_table_with_two_columns_of_names_credits_nobody(caplog):
    assert credits(f'Ann\tLeeds\t"{ANN}"\nBob\tYork\t"{BOB}"')[0] == [
        (None, 1900, 2),
        (None, 1900, 4),
    ]
    assert "Add one with a column `name`" in caplog.text


# Whose a share is

QUOTED = "> " + ANN.replace("\n", "\n> ")


@pytest.mark.parametrize(
    "repeated",
    [
        f"Loved “{ANN}”",
        f'Laughed at "{ANN}"',
        f"Loved “So “easy”! {ANN}”",
        f"Reacted 🎉 to “{ANN}”",
        f"\u200a\u200b👍\u200b to “\u200a{ANN}\u200a”",
        f"Removed a heart from “{ANN}”",
        f"„{ANN}“ gefällt mir",
        f"A aimé « {ANN} »",
        "Liked “Wordle 1,900 2/6…”",
        f"\n\n{QUOTED}\n\nWow",
        f"&gt; {ANN}",
        f">>> {ANN}",
        f"RT @ann: {ANN}",
        f"[Forwarded]\n{ANN}",
        f"---------- Forwarded message ---------\n{ANN}",
        f"Forwarded from Ann\n{ANN}",
        f"[09:00, 01/09/2026] Ann: {ANN}",
    ],
    ids=lambda text: text[:14],
)
def test_a_repeated_share_is_never_the_senders(repeated):
    messages = [("Bob", repeated), ("Bob", BOB), ("Cy", repeated)]
    for content in (
        "".join(said(*message) for message in messages),
        "".join(f"Sep 01, 2026  9:00:42 AM\n{name}\n{text}\n\n" for name, text in messages),
        lines({"author": name, "text": text} for name, text in messages),
        json.dumps([meta(*message, 1788264000000) for message in messages]),
    ):
        league = tw.league(content.encode())
        assert [(row.name, row.score) for row in league.standings] == [("Bob", 4)]
        assert league.skipped["quoted"] == 2


@pytest.mark.parametrize(
    "own",
    [
        f"\n\n{QUOTED}\n\n{BOB}",
        f'So "easy" they said\n{BOB}\n"easy"',
        f"Loved this one {BOB}",
        f"Forwarded it to Mum too\n{BOB}",
        f">.< {BOB}",
        f'"{BOB}"',
        BOB.replace("⬛\n", "⬛ >!CRANE!<\n"),
    ],
)
def test_ones_own_share_beside_a_quote_counts(own):
    assert credits(f"[2026-09-01 09:00:00] Bob: {own}\n")[0] == [("Bob", 1900, 4)]


@pytest.mark.parametrize(
    "message",
    [
        telegram(1, "Bob", text=[{"type": "blockquote", "text": ANN}, "wow"]),
        telegram(1, "Bob", forwarded_from=None),
        {"type": "message", "user": "B", "ts": "1", "text": "", "attachments": [{"text": ANN}]},
        {"author": {"name": "Bob"}, "content": "", "forwardedMessage": {"content": ANN}},
        {"creator": {"name": "Bob"}, "text": "wow", "quoted_message_metadata": {"text": ANN}},
        {"sender": "Bob", "body": "wow", "quote": QUOTED},
        meta("Bob", "wow", 1) | {"share": {"share_text": ANN}},
    ],
)
def test_what_an_export_marks_as_anothers_is_not_the_senders(message):
    found, _ = credits(json.dumps({"messages": [message]}))
    assert [name for name, _, _ in found if name] == []


def test_an_imessage_thread():
    reply = f"Sep 01, 2026  9:05:00 AM\nBob\n{BOB}\n"
    indented = "".join(f"    {part}\n" for part in reply.split("\n", 2))
    content = (
        f"Sep 01, 2026  9:00:00 AM (Read by you after 2 minutes)\nAnn\nAnyone?\n{indented}\n"
        f"{reply}This message responded to an earlier message.\n\n"
        f"Sep 01, 2026 10:00:00 AM\nMe\nSep 01, 2026 10:00:00 AM {ANN}\n"
        f"Edited 5 seconds later: {written(1900, 1)}\nTapbacks:\nLoved by Bob\n\n"
    )
    assert credits(content)[0] == [("Bob", 1900, 4), ("Me", 1900, 2)]


def test_an_unmarked_forward_gives_way_to_ones_own_share():
    content = said("Ann", ANN) + said("Bob", ANN) + said("Cy", ANN) + said("Bob", BOB)
    content += said("Cy", written(1900, 1))
    assert credits(content)[0] == [("Ann", 1900, 2), ("Cy", 1900, 2), ("Bob", 1900, 4)]


@pytest.mark.parametrize("bare", [[BOB] * 10, [written(1900, 3 + n % 4) for n in range(10)]])
def test_bare_shares_below_two_messages_all_count(bare):
    found, skipped = credits(said("Ann", ANN) + said("Bob", BOB) + "\n\n".join(bare))
    assert ([name for name, _, _ in found], skipped) == (["Ann", "Bob", *[None] * 10], {})


def test_bare_shares_below_talk_are_not_the_talkers():
    assert credits(said("Cy", "Morning") + f"{ANN}\n{BOB}")[0] == [(None, 1900, 2), (None, 1900, 4)]


def test_a_message_may_have_two_days_or_the_same_share_twice():
    content = said("Ann", f"{written(1899, 3)}\n{ANN}") + said("Bob", f"{BOB}\n{BOB}")
    assert credits(content)[0] == [("Ann", 1899, 3), ("Ann", 1900, 2), ("Bob", 1900, 4)]


# The day of a share


def test_an_unnumbered_share_belongs_to_the_day_of_its_message(cli, file):
    days = range(1910, 1915)
    path = file("".join(said("Ann", SCOREDLE, n) + said("Bob", written(n, 4), n) for n in days))
    assert [share.puzzle for share in tw.read_shares(path)] == sorted([*days, *days])
    verdict = cli("crowd --words classic --json --puzzle 1912", path).json["puzzles"][0]
    assert verdict["grids"] == 2
    assert table(cli("stats --json", path)) == [("Ann", 3, 5), ("Bob", 4, 5)]


@pytest.mark.parametrize(
    "stamp",
    [
        "25/08/2026, 09:00 - ",
        "[8/25/26, 9:00:00\u202fAM] ",
        "[09:00, 25.8.2026] ",
        "2026. 8. 25. 오후 8:15 - ",
        "25. 8. 2026 8:15 - ",
        "٢٥\u200f/٨\u200f/٢٠٢٦، ٨:١٥ م - ",
        "[25 Aug 2026, 08:15:02] ",
    ],
)
def test_dates_of_messages(stamp):
    assert puzzles(f"{stamp}Ann: {SCOREDLE}") == [1893]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="The zone can't be set on Windows.")
@pytest.mark.parametrize(
    ("date", "puzzle"),
    [
        ("2026-09-02T01:30:00Z", 1900),
        ("Wednesday, September 2, 2026 at 1:30:00\u202fAM UTC", 1900),
        ("Wednesday, September 2, 2026 at 1:30:00 PM UTC", 1901),
        (1788312600, 1900),
        ("1788312600.000100", 1900),
        ("2026-09-02T01:30:00+09:00", 1901),
        ("2026-09-02 01:30", 1901),
        ("morning", None),
        (0, None),
    ],
)
def test_a_moment_in_utc_is_on_the_local_day(monkeypatch, date, puzzle):
    try:
        with monkeypatch.context() as patch:
            patch.setenv("TZ", "EST5")
            time.tzset()
            assert puzzles(lines([{"date": date, "text": SCOREDLE}])) == [puzzle]
    finally:
        time.tzset()


def test_a_copied_message_without_a_year_is_of_the_last_such_day():
    day = next(n for n in range(today(), 0, -1) if date_of(n).day == 20)
    assert puzzles(f"[{date_of(day):%m/%d}, 08:15] Ann: {SCOREDLE}") == [day]


IN_DOUBT = f"03/04/2023, 09:00 - Ann: {SCOREDLE}\n"  # 3 April is puzzle 653, and 4 March 623


@pytest.mark.parametrize(
    ("later", "puzzle"),
    [
        ("13/04/2023, 09:00 - Bob: hello", 653),
        ("03/13/2023, 09:00 - Bob: hello", 623),
        (f"04/04/2023, 09:00 - Bob: hi\n05/04/2023, 09:00 - Bob: {written(655, 2)}", 653),
        (f"03/05/2023, 09:00 - Bob: {written(624, 2)}", 623),
    ],
)
def test_a_later_message_settles_day_and_month(monkeypatch, later, puzzle):
    monkeypatch.setattr(sieve_module, "_BATCH", 1)
    assert puzzles(IN_DOUBT + later)[0] == puzzle


def test_day_and_month_are_not_guessed(cli, file, caplog):
    assert credits(IN_DOUBT) == ([], {"unclear_date": 1})
    assert "'03/04/2023' may be 2023-03-04 or 2023-04-03" in caplog.text
    assert puzzles(IN_DOUBT, puzzle=623) == [623]
    assert cli("stats --json --date-order dmy", file(IN_DOUBT)).json["days"][0]["puzzle"] == 653


def test_a_date_that_cant_be_read_is_not_the_chosen_day(caplog):
    assert credits(f"[9 maaliskuuta 2026, 08:15] Ann: {SCOREDLE}") == ([], {"unclear_date": 1})
    assert "can't be read" in caplog.text


def test_a_numbered_share_outranks_an_unnumbered_one():
    assert credits(said("Ann", SCOREDLE) + said("Ann", ANN))[0] == [("Ann", 1900, 2)]


# Results without a grid, and other games


@pytest.mark.parametrize(
    ("text", "guesses"),
    [
        ("Wordle 1,884 4/6", [4]),
        ("*Wordle 1884 X/6* 😭\nForgot to share!", [None]),
        ("Wordle 1,884 4/6 :tada:\nWordle 1,885 2/6", [4, 2]),
        ("was Wordle 1,500 2/6 even possible?", []),
        ("Wordle 1,500 2/6?", []),
        ("Ann got Wordle 1,500 2/6", []),
        ("Wordle 1,500 2/6 is cheating", []),
        ("Wordle 1,500 0/6", []),
        ("Not Wordle 15 2/6", []),
        ("Wordle 15 2/6\nwordlegame.org", []),
    ],
)
def test_a_typed_result_counts_but_talk_does_not(text, guesses):
    assert [entry.guesses for entry in find_entries(text)[0]] == guesses
    assert tw.parse_shares(text) == []


@pytest.mark.parametrize("name", ["scores.csv", "discord-app.json"])
def test_the_crowd_gets_no_result_without_a_grid(name):
    assert list(tw.read_shares(SAMPLES / name)) == []


def test_a_table_of_scores_as_people_keep_it(cli, file):
    rows = (
        "Date;Player;Guesses\n2026-09-01;Ann;3/6\n2026-09-01;Bo;\n2026-09-02;Bo;7\n2026-09-02;Ann;9"
    )
    run = cli("stats --json", file(rows))
    assert table(run) == [("Ann", 3, 1), ("Bo", 7, 1)]
    assert "line 5: a row is skipped, since '9' is no result" in run.err
    assert "needs a column `puzzle` or `date`" in cli("stats", file("name,score\nAnn,3")).err
    records = json.dumps([{"name": "Ann", "puzzle": 400, "score": 3}])
    assert table(cli("stats --json", file(records))) == [("Ann", 3, 1)]


def test_the_apps_summary_joins_the_players_own_shares(cli, file):
    summary = "Here are yesterday's results:\n👑 2/6: @Zoë Q\n4/6: <@7> @Idris Pell"
    messages = [
        {"author": {"id": "6", "nickname": "Zoë Q"}, "content": ANN},
        {"author": {"id": "7", "nickname": "Bram"}, "content": written(1899, 6)},
        {"author": {"id": "8", "name": "Wordle"}, "content": summary, "timestamp": "2026-09-02"},
        {"author": {"id": "9", "name": "Cy"}, "content": summary, "timestamp": "2026-09-09"},
    ]
    players = table(cli("stats --json", file(json.dumps(messages))))
    assert players == [("Zoë Q", 2, 1), ("Idris Pell", 4, 1), ("Bram", 5, 2)]


def test_themed_and_custom_puzzles_are_other_games():
    assert credits((SAMPLES / "custom-puzzle.txt").read_bytes()) == ([], {"other_game": 2})
    assert find_shares(f"Harry Potter {written(300, 2)}") == ([], ["other_game"])
    assert credits(said("Ann", f"Disney {written(12, 2)}")) == ([], {"other_game": 1})
    assert puzzles(said("Ann", f"Argh {written(300, 2)}", 300)) == [300]


@pytest.mark.parametrize(("remark", "puzzle"), [("Good Morning", 300), ("Holy Moly", 1900)])
def test_a_remark_is_no_theme(remark, puzzle):
    assert tw.parse_shares(f"{remark} {written(puzzle, 2)}") == [game(puzzle, 2)]


NEXT_DAY = written(1901, 3)


@pytest.mark.parametrize(
    ("text", "owners"),
    [
        (f"{ANN}\n{NEXT_DAY}", ["Mum", None]),
        (f"Good night\n{NEXT_DAY}", [None]),
        (f"{ANN}\n{written(1905, 3)}\n{written(1899, 3)}", ["Mum", None, None]),
        (f"{written(1899, 3)}\n{ANN}\n{NEXT_DAY}", ["Mum", "Mum", None]),
        (f"Catching up\n{written(1897, 3)}\n{written(1898, 3)}\n{ANN}", ["Mum"] * 3),
        (f"From Auckland: {NEXT_DAY}", ["Mum"]),
    ],
)
@pytest.mark.parametrize("date", ["01/09/2026", "9/1/26"])
def test_a_later_puzzle_below_a_message_is_not_the_senders(text, owners, date):
    content = f"{date}, 08:00 - Bo: {BOB}\n{date}, 09:00 - Mum: {text}"
    assert [name for name, _, _ in credits(content)[0]] == ["Bo", *owners]


def test_a_sender_in_a_zone_ahead_may_write_above_tomorrows_puzzle():
    content = said("Mum", ANN, 1899) + said("Mum", f"Phew\n{NEXT_DAY}")
    assert credits(content)[0] == [("Mum", 1900, 2), ("Mum", 1901, 3)]


@pytest.mark.parametrize(
    "header",
    [
        "Bo Lee, [01.09.2026 08:16]",
        "Bo Lee, [Sep 1, 2026 at 8:16:02 AM]",
        "Bo Lee — Today at 8:15 AM",
        "Bo Lee — 01/09/2026 08:15",
        "Bo Lee  8:15 AM",
        "Sep 01, 2026  8:15:02 AM\nBo Lee",
    ],
)
def test_a_share_below_another_programs_header_is_not_the_senders(header):
    content = said("Ann", ANN) + said("Mum", f"{written(1899, 3)}\n{header}\n{BOB}")
    assert credits(content) == ([("Ann", 1900, 2), ("Mum", 1899, 3)], {"quoted": 1})


def test_discords_export_below_an_imessage_is_not_the_senders():
    content = f"Sep 01, 2026  8:15:02 AM\nMum\n{written(1899, 3)}\n" * 2
    assert puzzles(f"{content}[9/1/2026 8:15 AM] Bo Lee\n{BOB}") == [1899]


@pytest.mark.parametrize("remark", ["Late one — 23:55", "Phew\nDone at 8:15 AM"])
def test_a_remark_with_a_time_is_no_header(remark):
    assert credits(said("Mum", f"{remark}\n{ANN}")) == ([("Mum", 1900, 2)], {})


@pytest.mark.parametrize(
    ("text", "guesses"),
    [
        ("Look what Bo got\nWordle 1,900 2/6", []),
        ("I wish it had been\nWordle 1,900 1/6\nbut no", []),
        ("Tomorrow I'll get\nWordle 1,901 1/6", []),
        (f"{BOB}\nand Bo got\nWordle 1,899 2/6", [4]),
        ("😅\nWordle 1,899 5/6\nWordle 1,900 3/6\nat last", [5, 3]),
        (f"{BOB}\nArchive August 31, 2026\nWordle 1,899 2/6", [4, 2]),
    ],
)
def test_a_score_after_other_words_is_talk(text, guesses):
    assert [
        entry.guesses for _, entry in ShareFilter().entries(said("Ann", text).encode())
    ] == guesses


@pytest.mark.parametrize(
    "notice",
    [
        "01/09/2026, 09:00 - Ann Lee changed the group description to: {}",
        '01/09/2026, 09:00 - Ann hat den Betreff zu "Rekord: {}" geändert',
        "[01/09/2026, 09:00:00] Family: \u200eAnn changed the group description to: {}",
    ],
)
def test_a_notice_is_nobodys_share(notice):
    content = said('Bo "Bobo" Lee', BOB) + notice.format(ANN)
    assert credits(content) == ([('Bo "Bobo" Lee', 1900, 4)], {"quoted": 1})
