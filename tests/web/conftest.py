"""Chromium and a running web app, for the tests of the pages."""

import os
import shutil
import threading

import nyt_server
import pytest
from browsing import PHONE
from engines import Engine, quick_copy
from hosting import hosted
from playwright.sync_api import expect, sync_playwright
from serving import client_of, served

from tilewise.core.calendar import today

NAMES = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
QUIET = "background-networking", "component-update", "sync", "quic"
LATE_OPTIMISING = "--js-flags=--wasm-tiering-budget=1000000000"
"""Only the hottest WebAssembly is then optimised. The rest costs more than a short visit gains."""
ONE_PROCESS = "--single-process"
"""To start a process for each page takes a third of a short test. It allows only one context."""
PATIENCE = int(os.environ.get("TILEWISE_TEST_PATIENCE", 90_000))
"""How long a page may take, in milliseconds. The first request may compile."""


@pytest.fixture(scope="package")
def launch():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no Chromium on PATH.")
    expect.set_options(timeout=PATIENCE)
    flags = [LATE_OPTIMISING, *(f"--disable-{name}" for name in QUIET)]
    with sync_playwright() as playwright:
        yield lambda *more: playwright.chromium.launch(
            executable_path=CHROMIUM, args=[*flags, *more]
        )


@pytest.fixture(scope="package")
def browser(launch):
    return launch()


@pytest.fixture(scope="package")
def url():
    with served(caching=True) as address:
        yield address


@pytest.fixture(scope="package")
def warm(launch, url):
    """A browser that has the server's scripts in its cache. To fetch them takes about a second."""
    return new_context(launch(ONE_PROCESS), url)


@pytest.fixture(scope="package")
def quick_site(site, tmp_path_factory):
    return quick_copy(site, tmp_path_factory.mktemp("quick") / "site")


@pytest.fixture
def host(quick_site):
    with hosted(quick_site) as host:
        yield host


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both"):
        metafunc.parametrize("origin", ["server", "site"], indirect=True)


@pytest.fixture(scope="package")
def engine(browser, quick_site):
    with hosted(quick_site, "/") as host:
        engine = Engine(new_context(browser, host.url, service_workers="block"))
        engine.url = host.url
        yield engine


@pytest.fixture
def origin(request, url):
    """Where the pages are."""
    is_server = getattr(request, "param", "server") == "server"
    return url if is_server else request.getfixturevalue("engine").url


def new_context(browser, base_url, **settings):
    context = browser.new_context(
        base_url=base_url,
        viewport=dict(zip(("width", "height"), PHONE, strict=True)),
        permissions=["clipboard-read", "clipboard-write"],
        **{"reduced_motion": "reduce"} | settings,
    )
    context.set_default_timeout(PATIENCE)
    return context


@pytest.fixture
def api(url):
    with client_of(url + "/api") as client:
        yield client


@pytest.fixture
def new_page(request, browser, origin, url, warm, short_searches):
    """Opens another player's browser. Each must end with no script error, no sideways scrolling,
    and no refusal by the security policy, which forbids any other host.

    The first is one that other tests have used, and so starts sooner. A `fresh` one is not, and
    may have its clock set.
    """
    pages, faults = [], []
    engine = None if origin == url else request.getfixturevalue("engine")
    used = engine.context if engine else warm

    def opened(size=PHONE, base_url=origin, fresh=False, **settings):
        is_usual = base_url == origin and not (pages or fresh or settings)
        context = used if is_usual else new_context(browser, base_url, **settings)
        pages.append(page := context.new_page())
        page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        return page

    yield opened
    for page in pages:
        if page.evaluate("() => document.documentElement.scrollWidth > innerWidth"):
            faults.append(f"{page.url} scrolls sideways")
        page.unroute_all(behavior="ignoreErrors")
        if page.context is not used:
            page.context.close()
        elif engine:
            engine.forget()
        else:
            forget(page, url)
    assert faults == []


def forget(page, origin):
    page.goto("about:blank")
    wanted = {"origin": origin, "storageTypes": "cookies,local_storage"}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", wanted)
    for tab in page.context.pages:
        tab.close()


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
