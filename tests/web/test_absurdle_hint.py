"""The server and the command line give the same advice for Absurdle."""


def test_a_hint(api, cli):
    asked = {"clues": ["abler=00000", "piony=00000"], "absurdle": True, "top": 2, "try": ["chest"]}
    given = api.post("hint", json=asked).json()
    assert given == cli("hint --absurdle --top 2 --try chest --json", *asked["clues"]).json
    assert given["absurdle"]["departures"] == [{"row": 2, "pattern": "01000"}]
    assert given["suggestions"][0]["line"][-1]["pattern"] == "22222"


def test_several_boards_are_refused(api):
    reply = api.post("hint", json={"absurdle": True, "boards": 2})
    assert (reply.status_code, reply.json()["error"]) == (422, "Absurdle has one board.")
