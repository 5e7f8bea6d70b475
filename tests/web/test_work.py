"""Abandoned work stops, slow work holds up no quick work, and the server ends cleanly."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import feed_servers
import httpx
import pytest
from serving import serve_command

import tilewise as tw
from tilewise.coach.judging import judge_of
from tilewise.core.stopping import Abandoned, Job, check_wanted, current_job
from tilewise.solver import best
from tilewise.solver.cores import cores
from tilewise.solver.exact.engine import Engine
from tilewise.solver.exact.search import Search

SLOW = {"guesses": ["qajaq", "xylyl", "fuzzy", "immix", "jujus", "susus"], "answer": "susus"}


class Gate:
    """Holds each real search of a position with no clues, as a review's first turn has."""

    def __init__(self, monkeypatch):
        self.reached, self.opened = threading.Semaphore(0), threading.Event()
        self.outcomes, self.left = [], threading.Semaphore(0)
        forecasts = best.Analysis.forecasts

        def held(search, top):
            if search.position.clues:
                return forecasts(search, top)
            self.reached.release()
            while not (self.opened.wait(0.01) or current_job.get().is_abandoned):
                pass
            try:
                check_wanted()  # the book has no search that would
                return forecasts(search, top)
            except Abandoned:
                self.outcomes.append("abandoned")
                raise
            finally:
                self.left.release()

        monkeypatch.setattr(best.Analysis, "forecasts", held)


@pytest.fixture
def gate(monkeypatch):
    judge_of.cache_clear()  # or it may remember the first turn from another test's review
    yield (gate := Gate(monkeypatch))
    gate.opened.set()


def post_review(url):
    """A connection with a review under way."""
    address, body = httpx.URL(url), json.dumps(SLOW)
    client = socket.create_connection((address.host, address.port))
    head = f"Host: {address.netloc.decode()}\r\nContent-Type: application/json\r\n"
    head += "Tilewise-Player: ann"
    request = f"POST /api/review HTTP/1.1\r\n{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    client.sendall(request.encode())
    return client


def test_reviews_hold_up_no_hint_and_stop_when_their_clients_go(url, api, gate):
    running = cores() + 1
    with ExitStack() as clients:
        for _ in range(running + 2):
            clients.enter_context(post_review(url))
        assert all(gate.reached.acquire(timeout=60) for _ in range(running))
        assert api.post("hint", json={"clues": ["crane=01101"]}).json()["remaining"] == 289
        assert api.post("games", json={}).json()["rows"] == []
    assert all(gate.left.acquire(timeout=60) for _ in range(running))
    assert set(gate.outcomes) == {"abandoned"}


def test_an_exact_search_ends_inside_its_kernel():
    """Without the stop this search takes hours."""
    job, position = Job(), tw.start("original", answers="all")
    search = Search(Engine(2**20), position)

    def searching():
        current_job.set(job)
        return search.price("qajaq")

    with ThreadPoolExecutor(1) as thread:
        price = thread.submit(searching)
        while not job.stops:
            assert not price.done()
        job.abandon()
        assert isinstance(price.exception(), Abandoned)


def test_the_server_ends_cleanly_with_a_feed_and_reviews_open(monkeypatch):
    with closing(feed_servers.Jetstream()) as bluesky, ExitStack() as clients:
        monkeypatch.setenv("TILEWISE_BLUESKY_URL", bluesky.url)
        with serve_command("--port", 0) as addresses:
            url = addresses["url"]
            reviews = [clients.enter_context(post_review(url)) for _ in range(8)]
            live = httpx.stream("GET", f"{url}api/crowd/live", trust_env=False, timeout=60)
            lines = clients.enter_context(live).iter_lines()
            assert next(lines) == "event: tick"
        assert "Tilewise was stopped" in [*filter(None, lines)][-1]
        assert reviews[-1].recv(12) == b"HTTP/1.1 503"
