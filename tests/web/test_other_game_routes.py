"""The league of another game is the same through the API as on the command line."""

import pytest
from chats import said

CHAT = said("Ana", "Sanuli #40 2/6\n⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩", 1912)


def test_a_text_and_a_file(api, cli, file):
    expected = cli("stats --json --game sanuli", file(CHAT)).json
    assert expected["days"][0]["date"] == "2026-09-13"
    assert api.post("league", json={"text": CHAT, "game": "sanuli"}).json() == expected
    headers = {"content-type": "application/octet-stream"}
    assert api.post("league/file?game=sanuli", content=CHAT, headers=headers).json() == expected


@pytest.mark.parametrize(
    ("terms", "message"),
    [({}, "'Sanuli'"), ({"game": "es"}, "'Sanuli'"), ({"game": "es", "group": "a"}, "kept group")],
)
def test_a_refusal_names_no_flag(api, terms, message):
    reply = api.post("league", json={"text": CHAT, **terms})
    assert reply.is_client_error
    assert message in reply.text
    assert "--" not in reply.text
