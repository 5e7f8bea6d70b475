// A question of the engine, with a button for each answer and the likeliest first.

import { puzzleOn } from "../state/day.js";
import { tab } from "../state/memory.js";
import { html } from "../vendor/lit.js";
import { button, dayInput, field, form, textInput } from "./controls.js";
import { spoken } from "./messages.js";

/** @import { Alphabet } from "./alphabet.js" */

/**
 * @param {Partial<Api.Error>} doubt @param {(given: Input) => void} choose It is given the keys that settle it.
 * @param {Alphabet} [alphabet] For a typed answer.
 */
export function question({ question: text = "", choices = [] }, choose, alphabet) {
  const offers = choices.map(({ label, given, asks }, place) => {
    if (asks === "answer") return wordForm(label, (answer) => choose({ ...given, answer }), alphabet);
    const chooseDay = (/** @type {string} */ date) => date && choose({ ...given, puzzle: puzzleOn(date) });
    if (asks === "puzzle") return field(label, dayInput("", chooseDay));
    return button(spoken(label), () => choose(given), place ? "" : "primary");
  });
  return html`<div class="stack tight question" role="group" aria-label="Question"><p class="lead">${spoken(text)}</p>${offers}</div>`;
}

/** @param {string} label @param {(word: string) => void} take @param {Alphabet} [alphabet] */
export function wordForm(label, take, alphabet) {
  const name = `typed at ${location.hash}`;
  const word = tab.get(name, "").trim();
  const input = textInput(tab.get(name, ""), (text) => tab.set(name, text), { alphabet });
  return form(() => word && take(word), html`${field(label, input)}<button>Review</button>`);
}
