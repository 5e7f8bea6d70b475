"""Learning each friend's habits, on simulated players. Real groups are in benchmarks/friends.py."""

from functools import cache
from itertools import islice

import pytest
from serving import client_of, served

import tilewise as tw
from tilewise.core.calendar import date_of, today
from tilewise.crowd.simulation import simulated_shares
from tilewise.shares.text import share_text

pytestmark = pytest.mark.usefixtures("short_searches")

CLASSIC = tw.start("classic").lexicon
FIRST, TODAY = 900, 930
HISTORY = dict(zip(range(FIRST - 1, FIRST + 61), CLASSIC.answers[5::37], strict=False))
OPENERS = {"Ann": "toner", "Bo": "adieu", "Cy": "clasp"}


@cache
def game(puzzle, opener, seed=0):
    return next(simulated_shares(HISTORY[puzzle], puzzle, 10 * puzzle + seed, opener))


def games(openers=OPENERS, days=range(FIRST, TODAY + 1)):
    """Each name with its share. An opener may be a function of the day."""
    return [
        (name, game(day, opener(day) if callable(opener) else opener, seed))
        for day in days
        for seed, (name, opener) in enumerate(openers.items())
    ]


def crowd_of(played, history=HISTORY, **options):
    crowd = tw.Crowd(CLASSIC, history=history, **options)
    for name, share in played:
        crowd.add([share], name)
    return crowd


def chance(crowd, day=TODAY):
    return crowd.verdict(day).lexicon.probability(HISTORY[day])


def text_of(played):
    lines = (f"{date_of(s.puzzle):%d/%m/%Y}, 08:15 - {who}: {share_text(s)}" for who, s in played)
    return "\n".join(lines)


@pytest.fixture
def history(file):
    return file("".join(f"{day},{word}\n" for day, word in HISTORY.items()), "history.csv")


@pytest.fixture
def chat(file):
    return file(text_of(games()), "chat.txt")


@pytest.mark.parametrize("history", [HISTORY, {}], ids=["history", "own verdicts"])
def test_habits_find_the_answer_more_often(history):
    days = range(TODAY - 9, TODAY + 1)
    crowds = crowd_of(games(), history), crowd_of(games(), habits=False)
    learnt, plain = (sum(chance(crowd, day) for day in days) for crowd in crowds)
    assert learnt > max(8, plain + 2)


@pytest.mark.parametrize("known", [HISTORY, {}])
def test_a_verdict_uses_neither_its_own_answer_nor_anything_later(known):
    day = TODAY - 10
    earlier = {puzzle: word for puzzle, word in known.items() if puzzle < day}
    honest = crowd_of(games(days=range(FIRST, day + 1)), earlier).verdict(day)
    misled = crowd_of(games(), earlier | dict.fromkeys(range(day, TODAY + 1), "fuzzy"))
    misled.verdict(TODAY)  # what that has learnt must be forgotten again
    assert (misled.verdict(day).lexicon.weights == honest.lexicon.weights).all()


def test_an_earlier_share_that_comes_late_is_learnt_from():
    late = crowd_of(games()[-6:])
    before = chance(late)
    for name, share in games()[:-6]:
        late.add([share], name)
    assert chance(late) == chance(crowd_of(games())) != before


def test_friends_names_the_openers_and_their_changes():
    openers = {
        "Ann": "toner",
        "Bo": lambda day: "adieu" if day < 915 else "clasp",
        "Cy": lambda day: CLASSIC.answers[day],
        "Di": lambda day: HISTORY[day - 1],
    }
    ann, bo, cy, di = crowd_of(games(openers)).friends()
    assert (ann.opener, ann.games, ann.spells) == ("toner", 31, [("toner", FIRST)])
    assert ann.probability > 0.95
    assert [word for word, _ in bo.spells] == ["adieu", "clasp"]
    assert abs(bo.spells[1].since - 915) <= 1
    assert (cy.opener, cy.repeats_answer, di.opener, di.repeats_answer) == (None, False, None, True)


def test_a_second_word_that_never_changes_is_a_clue_too():
    def played(second):
        rows = {d: [tw.score(w, HISTORY[d]) for w in ("toner", second(d))] for d in HISTORY}
        days = range(FIRST, TODAY + 1)
        return [("Ann", tw.Share(day, False, (*rows[day], "22222"))) for day in days]

    fixed = played(lambda _: "clasp")
    varied = played(lambda day: CLASSIC.answers[day] if day < TODAY else "clasp")
    assert chance(crowd_of(fixed, effort=1)) > 2 * chance(crowd_of(varied, effort=1))


def test_a_stated_opener_helps_on_the_first_day():
    def total(**options):
        days = range(FIRST, FIRST + 6)
        return sum(chance(crowd_of(games(days=[day]), **options), day) for day in days)

    assert total(openers={name.upper(): word for name, word in OPENERS.items()}) > total() + 1


@pytest.mark.parametrize("players", [8, 30, 100])
def test_one_opener_for_all_never_makes_it_sure_of_a_wrong_word(players):
    for answer, opener in [("crock", "adieu"), ("mound", "stare"), ("piper", "house")]:
        shares = list(islice(simulated_shares(answer, FIRST, 0, opener), players))
        for crowd in (
            tw.Crowd(CLASSIC, effort=1).add(shares),
            crowd_of(((str(n), s) for n, s in enumerate(shares)), effort=1),
        ):
            assert crowd.verdict().lexicon.probability(answer) > 0.01


@pytest.mark.parametrize("named", [False, True])
def test_copies_of_one_grid_hardly_move_a_small_crowd(named):
    for day in range(FIRST, FIRST + 4):
        honest = [(f"honest {seed}", game(day, None, seed)) for seed in range(6)]
        copies = [
            (f"copy {n}" if named else None, game(day + 9, None)._replace(puzzle=day))
            for n in range(5)
        ]
        assert chance(crowd_of(honest + copies), day) > 0.6 * chance(crowd_of(honest), day)


def test_a_list_in_another_language_learns_openers_too():
    lexicon = tw.Lexicon(word[::-1] for word in CLASSIC.answers[::9])
    answers = dict(enumerate(lexicon.answers[1:16], FIRST))
    crowd = tw.Crowd(lexicon, history=answers)
    for day, answer in answers.items():
        crowd.add([tw.Share(day, False, (tw.score(lexicon.answers[99], answer), "22222"))], "Ann")
    assert crowd.friends()[0].opener == lexicon.answers[99]
    assert tw.score(lexicon.answers[99], *crowd.verdict().top(1)) == tw.score(
        lexicon.answers[99], answer
    )


def test_many_authors_are_strangers():
    crowd = crowd_of((str(author), game(FIRST + author % 30, None)) for author in range(400))
    assert crowd.verdict().grids == 13
    with pytest.raises(tw.TilewiseError, match="up to 300"):
        crowd.friends()


def test_the_commands(cli, chat, history):
    options = f"--words classic --history {history} --json"
    (learnt,) = cli(f"crowd {chat} --puzzle {TODAY} {options}").json["puzzles"]
    assert learnt["confidence"] == pytest.approx(crowd_of(games()).verdict().confidence)
    (plain,) = cli(f"crowd {chat} --puzzle {TODAY} --no-habits {options}").json["puzzles"]
    assert plain["confidence"] == pytest.approx(
        crowd_of(games(), habits=False).verdict().confidence
    )
    hint = cli(f"hint --shares {chat} {options}")
    assert hint.json["candidates"][0]["probability"] == pytest.approx(learnt["confidence"])
    assert "no effect" not in hint.err
    players = cli(f"friends {chat} {options}").json["players"]
    assert {player["name"]: player["opener"] for player in players} == OPENERS
    assert "TONER" in cli(f"friends {chat} --words classic --history {history}").out
    assert (
        tw.Crowd(CLASSIC, history=history).read(chat).verdict().confidence == learnt["confidence"]
    )


def test_a_kept_group_needs_only_todays_messages(cli, file, history):
    cli("groups add family", file(text_of(games()[:-3])))
    options = f"--group family --words classic --history {history} --json"
    (verdict,) = cli(f"crowd - {options}", typed=text_of(games()[-3:])).json["puzzles"]
    assert verdict["confidence"] == pytest.approx(crowd_of(games()).verdict().confidence)
    assert cli(f"hint {options}").json["puzzle"] == TODAY - 1
    assert len(cli(f"friends {options}").json["players"]) == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--player Ann", "Write NAME=WORD"),
        ("--player Eve=crane", "No player is called 'Eve'"),
        ("--player Ann=xxxxx", "XXXXX is not in the word list"),
        ("--player Ann=crane --no-habits", "habits are off"),
        ("--group nobody", "no group"),
    ],
)
def test_refusals(cli, chat, options, message):
    status, _, err = cli(f"crowd {chat} --words classic --puzzle {TODAY} {options}")
    assert (status, message in err) == (2, True), err


def test_friends_needs_authors(cli, file):
    status, _, err = cli("friends", file(share_text(game(FIRST, None))))
    assert (status, "no authors" in err) == (2, True)


def test_the_api(cli, chat, history):
    cli("history import", history)
    text = chat.read_text("utf-8")
    with served() as url, client_of(url) as client:
        assert (
            client.post("/api/friends", json={"text": text}).json()
            == cli("friends --json", chat).json
        )
        for asked, options in [
            ({}, ""),
            ({"habits": False}, "--no-habits"),
            ({"players": ["Bo=crane"]}, "--player Bo=crane"),
        ]:
            reply = client.post("/api/crowd", json={"text": text, "puzzle": TODAY, **asked}).json()
            assert reply == cli(f"crowd {chat} --puzzle {TODAY} --top 10 --json {options}").json
        client.post("/api/groups/family", json={"text": text})
        assert client.post("/api/hint", json={"group": "family"}).json()["grids"] == 3
        assert client.post("/api/crowd", json={}).status_code == 422


def test_a_kept_group_is_asked_about_today_and_by_any_spelling(cli, file):
    played = [(name, game(FIRST, None)._replace(puzzle=today() + n)) for n, name in enumerate("AB")]
    cli("groups add family", file(text_of(played)))
    cli("groups merge family A=Ann")
    options = "--group family --words classic --json"
    assert cli(f"hint {options}").json["puzzle"] == today()
    assert cli(f"crowd {options} --player a=crane").json["puzzles"][0]["puzzle"] == today()
    cli(f"groups remove family --puzzle {today()}")
    assert "not today's puzzle" in cli(f"hint {options}").err
