// Review: a game beside the bot's, with skill and luck for each turn.

import { call, Failure } from "../../engine/engine.js";
import { bars, figures } from "../../parts/charts.js";
import { button, dayInput, field, form, textInput } from "../../parts/controls.js";
import { withAlphabet } from "../../parts/lists.js";
import { note, problem, progressOf, waiting } from "../../parts/messages.js";
import { doubts, reading } from "../../parts/screenshots.js";
import { copyButton, inPalette } from "../../parts/sharing.js";
import { isSeen, ownCode, playedIn } from "../../parts/spoilers.js";
import { number } from "../../parts/text.js";
import { grid, isWon } from "../../parts/tiles.js";
import { act, here } from "../../state/actions.js";
import { dayName, isoDate, puzzleIn, puzzleName, puzzleOn } from "../../state/day.js";
import { tab } from "../../state/memory.js";
import { ask, refresh } from "../../state/replies.js";
import { amend, go, isOn, link } from "../../state/route.js";
import { redraw } from "../../state/screen.js";
import { html, nothing } from "../../vendor/lit.js";
import { openForm, reviewForm } from "./form.js";
import { trends } from "./trends.js";
import { scoring, turnCard } from "./turns.js";

/** @import { Alphabet } from "../../parts/alphabet.js" */
/** @import { Played } from "../../parts/spoilers.js" */
/** @typedef {{alphabet: Alphabet, params: Params, played: Played, words: string[], question: Input}} Subject */

export { takePicture } from "./form.js";
export const title = "Review";

const TURNS = 6;

/** @param {Params} params */
export const view = (params) => withAlphabet("review", params, (alphabet) => page(alphabet, params));

/** @param {Alphabet} alphabet @param {Params} params */
function page(alphabet, params) {
  if (params.guesses) return scramble(alphabet, params);
  if (!params.game)
    return html`<div class="columns">${reviewForm(alphabet, params)}${trends(alphabet.name)}</div>`;
  const played = playedIn(params.game);
  if (!played)
    return apology(params, problem(new Failure("This link is broken or cut short. Ask for it again.")));
  if (!isSeen(params.game)) return spoilerWarning(params, played);
  const words = played.guesses.map((guess) => (alphabet.fits(guess) ? guess : guess.replace(/=[012]+$/, "")));
  const settings = {
    words: params.words,
    puzzle: puzzleIn(params.puzzle),
    hard: isOn(params.hard),
    remember: isOn(params.remember),
  };
  return reviewed({ alphabet, params, played, words, question: { ...played, ...settings } });
}

/** An address may give its words openly. They leave it, so that it is safe to pass on. @param {Alphabet} alphabet @param {Params} params */
function scramble(alphabet, { guesses = "", answer, ...rest }) {
  const words = alphabet.split(alphabet.name ? guesses.replaceAll(" ", "+") : guesses.replaceAll(" ", ","));
  amend("review", { game: words.length > 0 && ownCode({ guesses: words, answer }), ...rest });
  return nothing;
}

/** @param {Params} params @param {View} content */
const apology = (params, content) =>
  html`<section class="card narrow">${content}${button("Review another game", () => openForm(params))}</section>`;

/** @param {Params} params @param {Played} played */
function spoilerWarning(params, played) {
  const puzzle = puzzleIn(params.puzzle);
  const show = () => {
    amend("review", { ...params, game: ownCode(played) });
    redraw();
  };
  return apology(
    params,
    html`<h2>Spoiler ahead</h2>
    <p class="lead">This review shows the answer of ${puzzle === undefined ? "a puzzle, which may be today's" : html`<strong>${puzzleName(puzzle)}</strong>`}.</p>
    ${button("I've played it: show the review", show, "primary")}`,
  );
}

/** @param {Subject} subject */
function reviewed(subject) {
  const { alphabet, params, played, words, question } = subject;
  if (words.length > TURNS) return apology(params, problem(new Failure("A game has at most six guesses.")));
  const { value: review, error, retry } = ask("review", question);
  const correct = (/** @type {number} */ turn, /** @type {string} */ word) =>
    tell(subject, { guesses: played.guesses.with(turn, played.guesses[turn].replace(words[turn], word)) });
  const unsure = words.join() === played.guesses.join() ? nothing : doubts(alphabet, words, correct);
  if (error) {
    return apology(
      params,
      html`${problem(error, retry)}${unsure}${error.mayPass ? nothing : answerForm(subject)}${changeButton(subject)}`,
    );
  }
  if (!review)
    return html`<section class="card narrow">${waiting("Going through your game…", retry)}</section>`;
  const isBare = !played.answer && words.join() === played.guesses.join();
  if (isBare && !review.won) return apology(params, notThatDay(subject, review));
  if (isBare && words.length === TURNS) return apology(params, didItWin(subject, review));
  return html`<div class="columns">
    <div class="stack">${reading()}${unsure}${summary(subject, review)}</div>
    <div class="stack">${review.turns.map((turn, index) => turnCard(alphabet, turn, index))}
      <section class="card folds">${scoring()}</section>${trends(alphabet.name)}</div>
  </div>`;
}

/** @param {Subject} subject @param {Partial<Played>} change */
const tell = ({ params, played }, change) =>
  go("review", { ...params, game: ownCode({ ...played, ...change }) });

/** @param {Subject} subject */
function changeButton({ params, played, words }, answer = played.answer) {
  return button(
    "Change the game",
    () => openForm(params, { guesses: words, answer, puzzle: puzzleIn(params.puzzle) }),
    "quiet",
  );
}

/** The day may be a slip, and its answer still to be played. @param {Subject} subject @param {Review} review */
function notThatDay(subject, { answer, puzzle, turns }) {
  const { word } = turns[turns.length - 1];
  return html`<p class="lead">${subject.alphabet.word(word)} was not the answer of ${dayName(puzzle ?? 0)}.</p>
    ${button("I won with it, on another day", () => tell(subject, { answer: word }), "primary")}
    ${button("Show that day's answer", () => tell(subject, { answer }))}`;
}

/** Six words alone don't tell a win from a loss. @param {Subject} subject @param {Review} review */
const didItWin = (subject, { answer }) =>
  html`<p class="lead">Was ${subject.alphabet.word(answer)} the answer?</p>
    ${button("Yes, I won", () => tell(subject, { answer }), "primary")}${answerForm(subject, "No, it was")}`;

/** @param {Subject} subject */
function answerForm(subject, label = "The answer was") {
  const name = `answer of ${subject.params.game}`;
  const answer = tab.get(name, "").trim();
  const input = textInput(tab.get(name, ""), (word) => tab.set(name, word), { alphabet: subject.alphabet });
  return form(() => answer && tell(subject, { answer }), html`${field(label, input)}<button>Review</button>`);
}

/** @param {Subject} subject @param {Review} review */
function summary(subject, review) {
  const { alphabet, params, played } = subject;
  const { turns, bot, won, over, skill, luck, puzzle, typical_guesses: typical } = review;
  const [botWon, length] = [isWon(bot.at(-1)?.pattern ?? ""), turns.length];
  const headline = won
    ? `Solved in ${length}`
    : html`${over ? "Lost" : `Stopped after ${length}`}: it was ${alphabet.word(review.answer)}`;
  /** @type {[View, number, View][]} */
  const race = [["The bot", botWon ? bot.length / 7 : 1, botWon ? bot.length : "X"]];
  if (over) race.unshift(["You", won ? length / 7 : 1, won ? length : "X"]);
  if (typical) race.push(["Typical player", typical / 7, number(typical, 1)]);
  const shared = link("review", { ...params, game: ownCode({ ...played, answer: review.answer }), puzzle });
  return html`<section class="card summary" tabindex="-1" data-focus>
    <p class="success">${headline}</p>
    ${figures([
      [skill, "skill"],
      [luck, "luck"],
    ])}
    <div class="versus"><div><h2>You</h2>${grid(alphabet, turns, "half")}</div><div><h2>The bot</h2>${grid(alphabet, bot, "half")}</div></div>
    ${bars(race)}
    ${dayLine(subject, review)}
    ${keeping(subject, review)}
    <div class="controls centred">
      ${copyButton("Share scores", inPalette(review.summary))}${copyButton("Copy link", new URL(shared, location.href).href)}
    </div>
    <div class="controls centred">${changeButton(subject, won ? undefined : review.answer)}${button("Review another game", () => openForm(params), "quiet")}</div>
  </section>`;
}

/** The day, with all else that the review went by. @param {Subject} subject @param {Review} review */
function dayLine({ params, played, question }, { puzzle, puzzle_from: from, answer, over }) {
  const asked = puzzleIn(params.puzzle);
  // The answer goes along. Without it, the wrong day's answer would be shown as this game's.
  const change = (/** @type {string} */ date) =>
    go("review", { ...params, game: ownCode({ ...played, answer }), puzzle: puzzleOn(date) });
  const facts = [
    from === "today" && "Taken for today's puzzle.",
    from === "answer" && "The day is found from the answer.",
    puzzle === null &&
      over &&
      (asked === undefined
        ? "Give the day to add this game to your statistics."
        : `${dayName(asked)} had another answer.`),
    question.hard && "Hard mode.",
    question.remember && "Judged as if you knew the past answers.",
    params.words && params.words !== "nyt" && `Words: ${params.words}.`,
  ];
  const day = puzzle ?? asked;
  return html`<div class="day">${dayInput(day === undefined ? "" : isoDate(day), change)}${note(facts.filter(Boolean).join(" "))}</div>`;
}

/** @param {Subject} subject @param {Review} review */
function keeping({ alphabet, question }, { puzzle, over, turns, answer }) {
  const stats = ask("stats", { words: alphabet.name }).value;
  if (puzzle === null || !over || !stats) return nothing;
  const kept = stats.reviews.find((each) => each.puzzle === puzzle);
  if (kept?.words.join() === turns.map(({ word }) => word).join()) {
    const remove = () =>
      act(here("keep"), async (signal) => {
        await call("unkeep", { puzzle, words: alphabet.name, share: false }, signal);
        refresh("stats");
      });
    return html`<div class="notice"><p role="status">✓ In your statistics</p>${button("Remove", remove, "quiet")}</div>
      ${progressOf(here("keep"), "Removing…")}`;
  }
  const keep = () =>
    act(here("keep"), async (signal) => {
      await call("review", { ...question, puzzle, answer, keep: true, replace: Boolean(kept) }, signal);
      refresh("stats");
    });
  return [
    button(kept ? "Replace that day's game in my statistics" : "Add to my statistics", keep, "primary"),
    progressOf(here("keep"), "Adding…"),
  ];
}
