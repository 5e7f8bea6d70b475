// Fetching the NYT's answers, which every page that lacks them offers.

import { abilities, call, Failure, follow } from "../engine/engine.js";
import { act, action } from "../state/actions.js";
import { dateName, puzzleOn } from "../state/day.js";
import { tab } from "../state/memory.js";
import { ask, refresh } from "../state/replies.js";
import { redraw } from "../state/screen.js";
import { html, nothing } from "../vendor/lit.js";
import { button, dayInput, field, fileButton, fold, form } from "./controls.js";
import { question } from "./doubts.js";
import { note, problem, progressOf } from "./messages.js";
import { counted, number } from "./text.js";

/** Fewer missing answers hardly change the advice. */
const WORTH_FETCHING = 7;

let steps = { done: 0, total: 0 };

export function fetchAnswers() {
  act("sync", async (signal) => {
    steps = { done: 0, total: 0 };
    try {
      for await (const [, latest] of follow("sync", {}, signal)) {
        if (!steps.done && latest.done) refresh("begin"); // today's answer comes first
        steps = latest;
        redraw();
      }
    } catch (error) {
      throw explained(Failure.of(error));
    } finally {
      refresh();
    }
  });
}

/** @param {Failure} error */
function explained(error) {
  const { cause, added } = error.details;
  if (cause !== "sync") return error;
  const message = added
    ? `Only ${counted(added, "answer")} came from the NYT.`
    : "The NYT's answers can't be reached.";
  return new Failure(message, error.status);
}

/** The progress of the download. Nothing if none is running. */
export function fetching() {
  if (!action("sync").isBusy) return undefined;
  const { done, total } = steps;
  return html`<label class="fetching"><span>Fetching answers${total ? `: ${number(done)} of ${number(total)}` : "…"}</span>
    <progress max=${total || 1} value=${total ? done : nothing}></progress></label>`;
}

function importing() {
  const take = (/** @type {File} */ file, /** @type {Input} */ settled = {}) =>
    act("history", async (signal) => {
      const reply = await call("import_history", { file, ...settled }, signal).catch(Failure.of);
      if (reply instanceof Failure && !reply.details.choices) throw reply;
      if (reply instanceof Failure) return question(reply.details, (given) => take(file, given));
      const { added, replaced, conflicts } = reply;
      refresh();
      const kept = conflicts.length
        ? ` ${counted(conflicts.length, "day")} had another answer, which stays.`
        : "";
      return `Added ${counted(added, "answer")}${replaced ? `, and corrected ${number(replaced)}` : ""}.${kept}`;
    });
  return [
    fileButton("Import a file of past answers", ([file]) => take(file)),
    progressOf("history", "Reading the answers…"),
  ];
}

/** The offer to fetch the past answers, while enough are missing to matter. */
export function pastAnswers(least = WORTH_FETCHING) {
  const { missing = 0, latest = null } = ask("history").value ?? {};
  const { error, isBusy } = action("sync");
  if (missing < least && !isBusy && !action("history").outcome) return undefined;
  return html`<section class="card">
    <p>The NYT seldom repeats a word, so the advice is sharper with its past answers. Tilewise lacks
      ${number(missing)} of them${latest === null ? "" : `, and its newest is that of ${dateName(latest)}`}.</p>
    ${error ? problem(error) : nothing}
    ${abilities.syncs ? (fetching() ?? button("Fetch the past answers", fetchAnswers)) : importing()}
  </section>`;
}

/** For answers that an import has put on the wrong days. They are every player's, so this is the owner's. */
export function mendingAnswers() {
  const [{ stored = 0, unconfirmed = 0 } = {}, player] = [ask("history").value, ask("player").value];
  if (!player?.owner || !(stored || action("answers").outcome)) return nothing;
  const [first, last] = ["From", "To"].map((label) => puzzleOn(tab.get(`answers ${label}`, "")));
  const day = (/** @type {string} */ label) =>
    field(
      label,
      dayInput(tab.get(`answers ${label}`, ""), (date) => tab.set(`answers ${label}`, date)),
    );
  const remove = () =>
    act("answers", async (signal) => {
      const { removed } = await call("remove_answers", { puzzles: `${first}-${last}` }, signal);
      refresh();
      return `Removed ${counted(removed, "answer")}.`;
    });
  const content = () => [
    unconfirmed ? note(`Nothing confirms the days of ${counted(unconfirmed, "imported answer")}.`) : nothing,
    form(
      remove,
      html`${day("From")}${day("To")}<button ?disabled=${first === undefined || last === undefined}>Remove them</button>`,
    ),
    progressOf("answers", "Removing…"),
  ];
  return html`<section class="card folds">${fold("mending answers", "Remove past answers", content)}</section>`;
}
