import shlex
import sqlite3
import sys
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from serving import client_of, served

import tilewise as tw
from tilewise.core.calendar import today
from tilewise.lexicons.frequencies import install_command
from tilewise.storage.store import store_path

WORDS = "école\nélève\ntable\nfleur\n"


@pytest.fixture
def french(cli, file):
    source = file(WORDS)
    cli("lists add Fr --fold fr --answers", source, "--guesses", file("reçus", "more.txt"))
    source.unlink()


@pytest.fixture(scope="module")
def api():
    with served() as url, client_of(f"{url}/api") as c:
        yield c


def test_a_list_is_kept_shown_and_removed(cli, french):
    (shown,) = cli("lists show --json").json["lists"]
    assert [shown[key] for key in ("name", "answers", "guesses", "fold")] == ["fr", 4, 5, "fr"]
    assert cli("hint recus=01100 --words FR --json").json["candidates"][0]["word"] == "école"
    assert cli("score eleve école --words fr").out == "21002\n"
    assert cli("lists remove fr --json").json == {"lists": []}
    assert "Use one of: nyt, classic, original." in cli("hint --words fr").err


def test_weights_are_kept(file):
    tw.add_list("pets", file("cat,3\ndog,1\nhen,0"))
    assert tw.start("pets").candidates == {"cat": 0.75, "dog": 0.25}
    assert tw.start("pets", answers="all").remaining == 3


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("lists add fr --language fr", "--replace"),
        ("lists add classic --language fr", "shipped"),
        ("lists add a/b --language fr", "can't name a list"),
        ("lists add new", "--answers FILE"),
        ("lists add new --answers all --language fr", "or else from a language"),
        ("lists add new --answers all --length 6", "A length is for"),
        ("lists add new --answers missing.txt", "missing.txt"),
        ("lists add new --language german", "da, de, el"),
        ("lists add new --language de --length 12", "2 to 11"),
        ("lists add new --language de --fold german", "no folding"),
        ("lists remove nyt", "Use one of: fr."),
        ("lists show es", "Use one of: fr."),
        ("hint --words french.txt", "--answers"),
        ("hint --words fr --fold none", "has the folding fr"),
        ("stats --words es", "no lexicon 'es'"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(cli, french, command, cause):
    before = store_path().read_bytes()
    status, _, err = cli(command)
    assert (status, cause in err, store_path().read_bytes() == before) == (2, True, True)


def test_a_replaced_list_is_used_at_once(french, file):
    assert tw.start("fr").remaining == 4
    tw.add_list("fr", file("chat\nloup"), replace=True)
    assert list(tw.start("fr").candidates) == ["chat", "loup"]


def test_a_damaged_list_is_named_and_can_be_removed(cli, french):
    with closing(sqlite3.connect(store_path(), isolation_level=None)) as store:
        store.execute("UPDATE lists SET answers = '[1'")
    assert "The kept list fr is damaged" in cli("hint --words fr").err
    assert cli("lists remove fr --yes").status == 0


def test_a_kept_list_has_daily_games_reviews_and_a_record_of_its_own(cli, french):
    (answer,) = cli("autoplay --words fr --json").json["answers"]
    cli("play --words fr", typed="RECUS\n")
    played = cli("play --words fr", typed=f"{answer}\n")
    assert f"Tilewise fr daily #{today()} 2/6" in played.out
    assert "`tilewise review --words fr`" in played.err
    review = cli("review --words fr --keep --json").json
    assert [turn["word"] for turn in review["turns"]] == ["reçus", answer]
    (earlier,) = cli("autoplay yesterday --words fr --json").json["answers"]
    cli(f"review {earlier} --words fr --keep --date yesterday")
    cli("review salet tangy --words original --keep --puzzle", today())
    own, nyt = (cli(f"stats --json {words}").json for words in ("--words fr", ""))
    assert (own["games"], own["current_streak"], len(own["reviews"])) == (2, 2, 2)
    assert (nyt["games"], [other["kind"] for other in nyt["others"]]) == (1, ["list fr"])
    assert cli("stats remove today --words fr").status == 0
    assert (len(tw.stats("fr").reviews), len(tw.stats().reviews)) == (1, 1)


def test_games_with_other_foldings_are_saved_apart(cli, file):
    game = "play 5 --answers", file(WORDS), "--guesses", file("reçus", "more.txt"), "--fold"
    cli(*game, "fr", typed="recus\n")
    assert [len(cli(*game, fold, "--json").json["rows"]) for fold in ("fr", "none")] == [1, 0]


@pytest.mark.parametrize(
    ("language", "length", "common", "rarer", "letter"),
    [
        ("de", 5, "nicht", "größe", "ß"),
        ("el", 5, "είναι", "λόγος", "σ"),
        ("en", 7, "because", "giraffe", "q"),
    ],
)
def test_a_language_gives_a_weighted_list(cli, language, length, common, rarer, letter):
    out = cli(f"lists add mine --language {language} --length {length}").out
    (kept,) = tw.lists()
    assert "not any game's own list" in out
    assert kept.probability(common) > kept.probability(rarer) > 0
    assert rarer in kept.answers
    assert letter in kept.spellings.alphabet
    assert len(kept.spellings.alphabet) <= 30


def test_a_languages_list_has_its_words_only_and_no_names_as_answers():
    spanish = tw.add_list("es", language="es")
    assert {"bañar", "lápiz", "playa"} <= set(spanish.answers)
    assert not any(
        word in spanish.spellings for word in ["serta", "pgjdf", "crazy", "hdtpm", "pedro"]
    )
    assert not any(map(spanish.probability, ["maría", "jesús", "james", "japón", "pablo"]))
    first = tw.rank(tw.start("es").after("sobre=00110"), top=1)[0]
    assert (first.familiar, first.word in spanish.answers) == (True, True)


@pytest.mark.parametrize("package", ["wordfreq", "simplemma"])
def test_without_a_package_the_command_that_installs_it_is_given(cli, monkeypatch, package):
    monkeypatch.setitem(sys.modules, package, None)
    assert f"{sys.executable} -m pip install 'simplemma" in cli("lists add de --language de").err
    extra = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"][
        "optional-dependencies"
    ]
    assert shlex.split(install_command())[4:] == extra["languages"]


def test_a_word_of_another_length_says_how_to_get_such_a_list(cli):
    tip = "tilewise lists add en6 --language en --length 6"
    assert tip in " ".join(cli("hint planet=010020").err.split())


def test_accents_are_asked_about_before_a_list_is_saved(cli, at_terminal, file):
    words = file("lápiz\ncañón\nperro\n")
    status, _, err = cli("lists add es --answers", words)
    assert (status, "Only Ñ: --fold es" in err, tw.lists()) == (2, True, [])
    assert at_terminal(f"lists add es --answers {words}", "1\n").status == 0
    assert list(tw.start("es").after("lapiz=22222").candidates) == ["lápiz"]


def test_the_api_keeps_a_list_from_text_and_plays_on_it(api):
    text = "word\r\ncañón\r\nárbol\r\nperro\r\nx\r\ngatos\r\nniños\r\nmesas\r\n"
    added = api.post("/lists", json={"name": "es", "answers": text, "fold": "es"}).json()
    assert "line 5" in added["notes"][0]
    assert api.get("/lists").json()["lists"] == added["lists"]
    assert added["lists"][0]["answers"] == 6
    hint = api.post("/hint", json={"words": "es", "clues": ["CAÑON=22222"]}).json()
    assert (hint["won"], hint["clues"][0]["word"]) == (True, "cañón")
    assert api.get("/score?guess=arbol&answer=árbol&words=es").json()["pattern"] == "22222"
    assert api.get("/bench?strategy=best&words=es").json()["games"] == 6
    review = {"words": "es", "guesses": ["perro", "arbol"], "keep": True}
    assert api.post("/review", json=review).json()["answer"] == "árbol"
    assert [api.get(f"/stats{query}").json()["games"] for query in ("?words=es", "")] == [1, 0]
    game = api.post("/games", json={"words": "es", "random": True}).json()
    assert (
        "ñ" in api.post(f"/games/{game['id']}/guesses", json={"word": "niños"}).json()["keyboard"]
    )
    assert api.delete("/lists/es?yes=true").json() == {"lists": []}
    assert api.post("/hint", json={"words": "es"}).status_code == 422


def test_the_api_takes_no_path(api, file):
    reply = api.post("/lists", json={"name": "x", "answers": str(file("crane\nslate"))})
    assert (reply.status_code, tw.lists()) == (422, [])


def test_other_lists_meet_a_kept_one_by_their_letters(file):
    tw.add_list("four", file(WORDS), fold="fr")
    assert tw.start("four", guesses=file("ECOLE\nELEVE\nTABLE\nFLEUR\nCHIEN")).remaining == 4
    assert tw.start("four", answers=file("ecole\neleve")).check("fleur") == "fleur"


@pytest.mark.parametrize("name", ["İstanbul", "हिंदी", "λόγος", "עברית\u200e"])
def test_a_name_may_be_in_any_script(cli, api, file, name):
    kept = tw.add_list(name, file("cat\ndog")).name
    assert cli("hint --json --words", name).json["lexicon"] == kept
    assert api.post("/hint", json={"words": name}).json()["lexicon"] == kept


@pytest.mark.parametrize("change", ["add fr --replace --answers {}", "remove fr"])
def test_ones_own_games_are_protected_before_a_list_changes(cli, file, french, change):
    cli("play --words fr", typed="recus\n")
    line = "lists " + change.format(file("chat\nloup"))
    refused = cli(line)
    assert (refused.status, "1 game on fr" in refused.err, "--yes" in refused.err) == (
        2,
        True,
        True,
    )
    assert len(cli("play --words fr --json").json["rows"]) == 1
    assert cli(line, "--yes").status == 0
    assert [game.words for game in tw.games("fr")] == [("reçus",)]


def test_a_record_outlasts_its_list(cli, french):
    (answer,) = cli("autoplay --words fr --json").json["answers"]
    cli("play --words fr", typed=f"{answer}\n")
    assert cli("lists remove fr --yes").status == 0
    assert cli("stats --words fr --json").json["wins"] == 1
    assert "🟩🟩🟩🟩🟩" in cli("games show today --words fr").out


def test_a_review_is_checked_against_the_lists_word_of_the_day(cli, french):
    days = [
        cli(f"autoplay {day} --words fr --json").json["answers"] for day in ("today", "yesterday")
    ]
    other = next(word for word in tw.lists("fr")[0].answers if [word] not in days)
    for day in ("", f"--date today --answer {other}"):
        assert cli(f"review {other} --words fr --keep {day}").status == 2
    assert tw.games() == []
