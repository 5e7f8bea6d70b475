"""A simulated player's days in a browser, with all that goes wrong in a real month.

Eight days have every event once. `TILEWISE_TEST_DAYS=31` lives through a month.
"""

import datetime
import json
import os

import pytest
from browsing import button, figure, link, open_tab, see, type_keys
from engines import Engine, quick_copy
from hosting import hosted
from playwright.sync_api import expect

from tilewise.core.calendar import date_of
from tilewise.history.schedule import schedule
from tilewise.history.stored import save_answers

FIRST_DAY, DAYS = 1500, int(os.environ.get("TILEWISE_TEST_DAYS", 8))
EVENTS = "win", "repeat", "loss", "late", "win", "missed", "after a gap", "played"
OLD_ANSWERS = dict(enumerate(schedule()[900:940], 900))
MISSES = "slate", "round", "chimp", "bulky", "gawky", "fjord"


def event_on(day):
    return EVENTS[(day - FIRST_DAY) % len(EVENTS)]


def answer_of(day):
    return OLD_ANSWERS[day - 600] if event_on(day) == "repeat" else schedule()[day + 300]


class Player:
    def __init__(self, page, publish):
        self.page, self.publish, self.results = page, publish, {}

    def wake(self, day):
        """As on the site, the past answers end two days ago."""
        self.publish(OLD_ANSWERS | {past: answer_of(past) for past in range(FIRST_DAY, day - 1)})
        self.page.clock.set_fixed_time(datetime.datetime.combine(date_of(day), datetime.time(8)))
        self.page.goto("about:blank")
        self.page.goto("#/solve?words=original")

    def review(self, *words):
        open_tab(self.page, "Review")
        expect(self.page.locator(".summary, form").first).to_be_visible()
        if self.page.locator(".summary").count():
            button(self.page, "Review another game").click()
        self.page.get_by_label("Your guesses").fill(" ".join(words))
        button(self.page, "Review").click()

    def keep(self, day, tap, result=2):
        self.page.get_by_role("button", name=tap).click()
        see(self.page, "✓ In your statistics")
        expect(self.page.get_by_label("Day")).to_have_value(str(date_of(day)))
        self.results[day] = result

    def live(self, day):
        self.wake(day)
        if event_on(day - 1) == "late" and day > FIRST_DAY:
            self.review("slate", answer_of(day - 1))
            self.keep(day - 1, "Yesterday, ")
        match event_on(day):
            case "win":
                self.review("slate", answer_of(day))
                self.keep(day, "Add to my statistics")
            case "repeat" | "after a gap":
                self.review("slate", answer_of(day))
                expect(self.page.locator(".question button").first).to_contain_text("Today, ")
                self.keep(day, "Today, ")
            case "loss":
                self.review(*MISSES)
                self.page.get_by_label("I lost, and the answer was").fill(answer_of(day))
                self.page.keyboard.press("Enter")
                is_again = None in self.results.values()
                self.keep(day, "I played the same words" if is_again else "Add to my", None)
            case "played":
                self.play(day)

    def play(self, day):
        """The stand-in is given up, which is no loss in the NYT's game."""
        open_tab(self.page, "Play")
        type_keys(self.page, "xylyl\n")
        button(self.page, "Game options").click()
        button(self.page, "Give up and see the word").click()
        link(self.page, "Review").click()
        see(self.page, "Tilewise's own word of the day")
        self.review("slate", answer_of(day))
        self.keep(day, "Add to my statistics")

    def check(self, day):
        self.page.goto("#/games")
        streak, last = 0, day if day in self.results else day - 1
        while self.results.get(last - streak):
            streak += 1
        expect(figure(self.page, streak, "streak")).to_be_visible()
        rows = self.page.locator(".entries li", has_text="NYT")
        expect(rows).to_have_count(len(self.results))
        for text, (puzzle, won) in zip(
            rows.all_inner_texts(), sorted(self.results.items())[::-1], strict=True
        ):
            assert f"NYT {puzzle:,}" in text and ("Won in 2" if won else "Lost") in text


@pytest.fixture(params=["server", "site"])
def player(request, new_page, tmp_path):
    if request.param == "server":
        yield Player(new_page(fresh=True), lambda answers: save_answers(answers.items()))
        return
    folder = quick_copy(request.getfixturevalue("site"), tmp_path / "site")

    def publish(answers):
        (folder / "history.json").write_text(json.dumps(sorted(answers.items())))

    with hosted(folder) as host:
        page = new_page(base_url=host.url, service_workers="block")
        Engine(page.context)
        yield Player(page, publish)


def test_the_record_is_right_on_every_day(player):
    for day in range(FIRST_DAY, FIRST_DAY + DAYS):
        player.live(day)
        player.check(day)
