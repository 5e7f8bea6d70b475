// Waiting, and what went wrong, in a player's words.

import { action } from "../state/actions.js";
import { dayName } from "../state/day.js";
import { html, nothing } from "../vendor/lit.js";
import { button } from "./controls.js";
import { inOrder } from "./text.js";
import { squares } from "./tiles.js";

/** @import { Failure } from "../engine/engine.js" */
/** @import { Reply } from "../state/replies.js" */

/** @type {Record<string, string>} */
const CAUSES = {
  request: "Tilewise can't use that: something in it is too long, or of the wrong kind.",
  store: "Your saved games can't be reached just now. Nothing is lost.",
  full: "That wasn't saved, since this device's storage is full. Free some space. Your earlier games are safe.",
};

const DAY = /(?:on )?(?:[\d-]{10}|today|yesterday) \(puzzle (\d+)\)/gi;

/** @param {string} written @param {string} puzzle @param {number} place */
function spokenDay(written, puzzle, place) {
  const name = dayName(Number(puzzle));
  if (/^\d/.test(name)) return written.startsWith("on ") ? `on ${name}` : name;
  return place ? name.replace(/, .*/, "").toLowerCase() : name;
}

/** The engine writes colours as digits, and days with their puzzles' numbers. @param {string} text */
export const spoken = (text) =>
  inOrder(text.replace(DAY, spokenDay))
    .split(/=?\b([012]{5})\b/)
    .map((part, i) => (i % 2 ? squares(part) : part));

/** @param {Failure} error */
export const messageOf = ({ message, details }) => CAUSES[details.cause ?? ""] ?? spoken(message);

/** @param {View} content */
export const warning = (content) => html`<div class="problem" role="alert">${content}</div>`;

/** @param {Failure} error @param {() => void} [retry] */
export const problem = (error, retry) =>
  warning(html`<p>${messageOf(error)}</p>
    ${error.details.cause === "store" ? html`<details><summary>Details</summary>${error.message}</details>` : nothing}
    ${retry && error.mayPass ? button("Try again", retry) : nothing}`);

/** The offer to try again appears after some seconds. @param {string} text @param {() => void} [retry] */
export const waiting = (text, retry) =>
  html`<div class="waiting"><p role="status">${text}</p>
    ${retry ? html`<p class="overdue">This is taking long. ${button("Try again", retry, "quiet")}</p>` : nothing}</div>`;

/** @template T @param {Reply<T>} reply @param {string} text For the wait. @param {(value: T) => View} view */
export function shown({ value, error, retry }, text, view) {
  if (error) return problem(error, retry);
  return value === undefined ? waiting(text, retry) : view(value);
}

/** How an action is going, or what came of it. @param {string} key @param {string} text For the wait. */
export function progressOf(key, text) {
  const { isBusy, error, outcome, retry } = action(key);
  if (isBusy) return waiting(text, retry);
  if (error) return problem(error, retry);
  return outcome ? html`<div class="outcome" role="status">${outcome}</div>` : nothing;
}

/** @param {View} text */
export const note = (text) => html`<p class="note">${text}</p>`;
