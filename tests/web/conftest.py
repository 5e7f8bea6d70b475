"""Chromium and a running web app, for the tests of the pages."""

import os
import shutil
import threading

import httpx
import nyt_server
import pytest
from browsing import PHONE
from engines import Engine, quick_copy
from hosting import hosted
from playwright.sync_api import expect, sync_playwright
from serving import served

from tilewise.core.calendar import today

NAMES = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
QUIET = "background-networking", "component-update", "sync", "quic"
LATE_OPTIMISING = "--js-flags=--wasm-tiering-budget=1000000000"
"""Only the hottest WebAssembly is then optimised. The rest costs more than a short visit gains."""
PATIENCE = int(os.environ.get("TILEWISE_TEST_PATIENCE", 90_000))
"""How long a page may take, in milliseconds. The first request may compile."""


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no Chromium on PATH.")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        flags = [LATE_OPTIMISING, *(f"--disable-{name}" for name in QUIET)]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


@pytest.fixture(scope="module")
def url():
    with served() as address:
        yield address


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both"):
        metafunc.parametrize("origin", ["server", "site"], indirect=True)


@pytest.fixture(scope="package")
def engine(browser, site, tmp_path_factory):
    with hosted(quick_copy(site, tmp_path_factory.mktemp("engine") / "site"), "/") as host:
        engine = Engine(new_context(browser, host.url, service_workers="block"))
        engine.url = host.url
        yield engine


@pytest.fixture
def origin(request, url):
    """Where the pages are."""
    is_server = getattr(request, "param", "server") == "server"
    return url if is_server else request.getfixturevalue("engine").url


def new_context(browser, base_url, size=PHONE, **settings):
    context = browser.new_context(
        base_url=base_url,
        viewport=dict(zip(("width", "height"), size, strict=True)),
        permissions=["clipboard-read", "clipboard-write"],
        **{"reduced_motion": "reduce"} | settings,
    )
    context.set_default_timeout(PATIENCE)
    return context


@pytest.fixture
def api(url):
    with httpx.Client(base_url=url + "/api", timeout=120, trust_env=False) as client:
        yield client


@pytest.fixture
def new_page(request, browser, origin, url):
    """Opens another browser. Each must end with no script error, no request to another host, no
    refusal by the security policy, and no sideways scrolling."""
    pages, faults = [], []
    engine = None if origin == url else request.getfixturevalue("engine")

    def opened(size=PHONE, base_url=origin, **settings):
        if engine and not pages:
            context = engine.context
        else:
            context = new_context(browser, base_url, size, **settings)
        pages.append(page := context.new_page())
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on(
            "request",
            lambda sent: (
                base_url in sent.url or sent.url.startswith("blob:") or faults.append(sent.url)
            ),
        )
        return page

    yield opened
    for page in pages:
        if page.evaluate("() => document.documentElement.scrollWidth > innerWidth"):
            faults.append(f"{page.url} scrolls sideways")
        page.unroute_all(behavior="ignoreErrors")
        engine.forget() if engine and page is pages[0] else page.context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def nyt(monkeypatch):
    with nyt_server.Server(today()) as server:
        monkeypatch.setenv("TILEWISE_NYT_URL", server.url)
        monkeypatch.setenv("no_proxy", "*")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.ended.set()
        server.shutdown()
