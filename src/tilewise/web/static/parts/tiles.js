// Tiles, and rows of them.

import { html, nothing } from "../vendor/lit.js";
import { ENGLISH } from "./alphabet.js";
import { times } from "./text.js";

/** @import { Alphabet } from "./alphabet.js" */
/** @typedef {{size?: string, tap?: (place: number) => void, wrong?: number, flips?: boolean}} RowOptions */

const COLOURS = ["absent", "present", "correct"];
const MEANINGS = ["not in the word", "in another place", "in the right place"];

/** @param {string} pattern */
export const isWon = (pattern) => /^2+$/.test(pattern);

/** A tile's class, and its name for a screen reader. @param {string | undefined} letter @param {string} [digit] */
export function looksOf(letter, digit) {
  const colour = Number(digit ?? Number.NaN);
  const label = [letter, MEANINGS[colour]].filter(Boolean).join(", ") || "empty";
  return { kind: COLOURS[colour] ?? (letter ? "typed" : "blank"), label };
}

/**
 * With `tap`, the tiles are buttons. `wrong` is the place of one to mark.
 * @param {Alphabet} alphabet @param {string} word @param {string} pattern @param {RowOptions} options
 */
export function row(alphabet, word, pattern = "", { size = "", tap, wrong, flips } = {}) {
  const letters = alphabet.tiles(word);
  const tiles = times(alphabet.length, (i) => {
    const { kind, label } = looksOf(letters[i], pattern[i]);
    if (!tap)
      return html`<span class="tile ${kind}" role="img" aria-label=${label} .style="--place: ${i}">${letters[i]}</span>`;
    return html`<button type="button" class="tile ${kind} ${i === wrong ? "wrong" : ""}" @click=${() => tap(i)}
      aria-label=${i === wrong ? `${label}; may be wrong` : label}>${letters[i]}</button>`;
  });
  return html`<span class="row ${size} ${flips ? "flips" : ""}" role="group" dir=${alphabet.dir}
    aria-label=${alphabet.upper(word) || "Row"} aria-hidden=${word || pattern ? nothing : "true"}
    .style="--length: ${alphabet.length}">${tiles}</span>`;
}

/** @param {Alphabet} alphabet @param {Api.Row[]} rows @param {string} size */
export const grid = (alphabet, rows, size) =>
  html`<div class="grid">${rows.map(({ word, pattern }) => row(alphabet, word, pattern, { size }))}</div>`;

/** Colours without letters, as in a share. @param {string} pattern */
export const squares = (pattern) => row(ENGLISH, "", pattern, { size: "tiny" });
