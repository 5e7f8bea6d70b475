"""What every page has: looks, tabs and accessibility. And Explore and Settings."""

import os
from itertools import pairwise
from pathlib import Path

import httpx
import pytest
from browsing import (
    DESKTOP,
    PHONE,
    button,
    expect_rows,
    figure,
    link,
    open_tab,
    see,
    settled,
    type_keys,
)
from chats import chat
from playwright.sync_api import expect
from serving import serve_command

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = "async (only) => (await axe.run({ ...only, resultTypes: ['violations'] })).violations"
"""axe is spared describing each element that passes."""
LOOKS = {"runOnly": ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]}
"""Every rule runs once. These depend on colours or sizes, so they run again for each."""
ARCHIVE = "/#/play?mode=archive&date=2022-01-14"


def tour(page, file):
    """Each page in the states that look different. It stops at each, for a look."""
    page.goto("/#/solve?words=original&clues=raise=00210")
    for name in ("Other good guesses", "Figures for experts", "Game settings"):
        page.get_by_text(name).click()
    yield
    page.goto("/#/solve?boards=2&clues=crane=22220/00000,slate=00000/00000")
    yield
    page.goto(ARCHIVE)
    type_keys(page, "crane\n")
    expect_rows(page, "crane")
    yield
    type_keys(page, "tangy\n")
    button(page, "Statistics").click()
    yield
    page.goto("/#/review?words=original&guesses=salet,tangy&puzzle=209")
    see(page, "Your record has another game")
    yield
    button(page, "Replace that day's game in my statistics").click()
    see(page, "In your statistics")
    button(page, "Review another game").click()
    yield
    link(page, "Your games").click()
    yield
    page.get_by_role("link", name="set aside").click()
    yield
    page.goto("/#/friends")
    page.get_by_label("Choose the chat's export").set_input_files(file(chat(Ann="34", Bob="4X")))
    button(page, "Show the answer").click()
    yield
    link(page, "The world").click()
    button(page, "Demo").click()
    see(page, "From 25 grids")
    yield
    for name in (
        "explore?words=original&show=best",
        "coach",
        "coach?view=practice",
        "coach?view=import",
        "coach?view=sheet&opener=adieu",
        "settings",
        "lists",
    ):
        page.goto(f"/#/{name}")
        yield


@pytest.mark.parametrize(("size", "contrast"), [(PHONE, False), (DESKTOP, True)])
def test_axe_finds_no_fault_on_any_page(new_page, file, size, contrast):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("`make lint` installs axe.")
    page, faults = new_page(size), []
    page.goto("/#/settings")
    page.get_by_label("High contrast").set_checked(contrast)
    page.evaluate(AXE.read_text("utf-8"))
    for _ in tour(page, file):
        settled(page)
        for scheme, rules in {"light": {} if size == PHONE else LOOKS, "dark": LOOKS}.items():
            page.emulate_media(color_scheme=scheme)
            expect(page.locator("html.dark")).to_have_count(int(scheme == "dark"))
            for fault in page.evaluate(VIOLATIONS, rules):
                faults.append((page.url, scheme, fault["id"], fault["nodes"][0]["html"][:200]))
        assert page.evaluate("() => document.documentElement.scrollWidth") <= size[0], page.url
    assert faults == []


def test_the_tabs_are_in_the_thumbs_reach_and_apart_with_large_text(page):
    page.goto("/#/solve?words=original")
    page.evaluate("() => document.documentElement.style.fontSize = '200%'")
    settled(page)
    labels = [label.bounding_box() for label in page.locator("nav span").all()]
    assert len(labels) == 5
    assert all(label["y"] > 0.9 * PHONE[1] for label in labels)
    assert all(a["x"] + a["width"] + 2 < b["x"] for a, b in pairwise(labels))


def test_a_saved_theme_is_there_before_the_app_is(page):
    page.goto("/#/settings")
    page.get_by_label("Dark").check()
    page.route("**/app.js", lambda route: route.abort())
    page.reload()
    expect(page.locator("html")).to_have_css("background-color", "rgb(19, 21, 24)")


def test_the_bare_address_leads_to_where_the_player_was(page):
    page.goto(ARCHIVE)
    settled(page)
    page.goto("/")
    expect(page.get_by_label("Day")).to_have_value("2022-01-14")


def test_the_pages_work_where_storage_is_forbidden(page):
    forbid = "Object.defineProperty(window, name, { get() { throw new Error('forbidden'); } })"
    page.add_init_script(f"for (const name of ['localStorage', 'sessionStorage']) {forbid}")
    page.goto(ARCHIVE)
    type_keys(page, "crane\n")
    expect_rows(page, "crane")


def test_explore_steps_back_and_keeps_its_settings(page):
    page.goto("/#/explore?words=original&hard=0")
    see(page, "Mean 3.421, worst 5")
    expect(page.get_by_label("Hard mode")).not_to_be_checked()
    page.get_by_label("Most groups").check()
    page.locator("button.offer").first.click()
    expect(figure(page, 221, "words left")).to_be_visible()
    page.get_by_role("link", name="Settings").click()
    page.get_by_role("link", name="Explore").click()
    page.reload()
    expect(figure(page, 221, "words left")).to_be_visible()
    for _ in range(3):
        page.go_back()
    expect(figure(page, "2,315", "words left")).to_be_visible()
    expect(page.get_by_label("Most groups")).to_be_checked()


def test_explores_histograms_share_a_scale(page):
    page.goto("/#/explore?words=original")
    settled(page)
    bars = page.locator(".charts li").evaluate_all(
        """(lines) => lines.map((line) => [
            Number(line.querySelector(".value").textContent.replace(",", "")),
            parseFloat(getComputedStyle(line.querySelector(".bar"), "::after").width),
        ])"""
    )
    most, widest = max(bars)
    assert len(bars) > 12
    assert [width for _, width in bars] == pytest.approx(
        [widest * n / most for n, _ in bars], abs=1
    )


@pytest.mark.both
def test_explore_shows_the_winning_branch(page):
    page.goto("/#/explore?words=original&show=none&path=00001")
    counts = page.locator(".offer > span:not(.row)")
    expect(counts.first).to_be_visible()
    see(page, "Solved")
    total = sum(int(text.split()[0]) for text in counts.all_inner_texts())
    expect(figure(page, total, "words left")).to_be_visible()
    page.goto("/#/explore?show=none&path=99999")
    link(page, "Back to the first guess").click()
    expect(figure(page, "2,309", "words left")).to_be_visible()


@pytest.mark.both
def test_a_player_takes_their_data_to_another_device(new_page, file, tmp_path):
    old, new = new_page(), new_page()
    old.goto(ARCHIVE)
    type_keys(old, "crane\ntangy\n")
    see(old, "Solved in 2.")
    old.get_by_label("Settings").click()
    with old.expect_download() as download:
        button(old, "Export").click()
    download.value.save_as(export := tmp_path / "export.json")
    new.goto("/#/settings")
    outcomes = {file("hello"): "not a file that Tilewise exported", export: "Imported 1 record."}
    for path, outcome in outcomes.items():
        new.get_by_label("Import", exact=True).set_input_files(path)
        see(new, outcome)
    new.goto(ARCHIVE)
    expect_rows(new, "crane", "tangy")


def test_the_owner_finds_the_games_of_the_command_line(page, cli):
    cli("play 209", typed="crane\ntangy\n")
    page.goto(ARCHIVE)
    button(page, "Statistics").click()
    link(page, "Use them here").click()
    page.get_by_label("Use the games of this computer's owner").click()
    expect(page.get_by_label("Use the games of this computer's owner")).to_be_checked()
    open_tab(page, "Play")
    expect_rows(page, "crane", "tangy")


def test_a_phone_plays_on_through_a_restart_until_the_owner_signs_it_out(new_page):
    with serve_command("--host", "0.0.0.0", "--port", 0) as first:
        port, token = httpx.URL(first["url"]).port, httpx.URL(first["invitation"]).params["token"]
        page = new_page(base_url=f"http://127.0.0.1:{port}")
        page.goto(f"/?token={token}{ARCHIVE[1:]}")
        type_keys(page, "crane\n")
        expect_rows(page, "crane")
    with serve_command("--host", "0.0.0.0", "--port", port) as second:
        assert second == first
        button(page, "Hint").click()
        see(page, "words left")
        type_keys(page, "moist\n")
        expect_rows(page, "crane", "moist")
    with serve_command("--host", "0.0.0.0", "--port", port, "--new-token") as third:
        type_keys(page, "tangy\n")
        see(page, "This device is signed out.")
        page.reload()
        see(page, "Scan the code to sign in")
        page.goto(f"/?token={httpx.URL(third['invitation']).params['token']}")
        expect_rows(page, "crane", "moist")
