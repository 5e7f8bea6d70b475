// Reading a screenshot, for Solve and Review.

import { call, Failure } from "../engine/engine.js";
import { act, forget, here } from "../state/actions.js";
import { tab } from "../state/memory.js";
import { html, nothing } from "../vendor/lit.js";
import { button, fileButton } from "./controls.js";
import { icon } from "./icons.js";
import { progressOf } from "./messages.js";

/** @import { Alphabet } from "./alphabet.js" */

/** The newest picture counts. @param {File} file @param {string | undefined} words @param {(rows: Api.Row[]) => void} use */
export function readPicture(file, words, use) {
  forget(here("scan"));
  act(here("scan"), async (signal) => {
    const scan = await call("scan", { file, words }, signal);
    if (!scan.rows.length) throw new Failure("The board in that picture is empty.");
    tab.set("scan", scan);
    if (!signal.aborted) use(scan.rows);
  });
}

/** @param {(file: File) => void} take */
export const pictureButton = (take, kind = "") =>
  fileButton(html`${icon("picture")}Screenshot`, ([file]) => take(file), { accept: "image/*", kind });

export const reading = () => progressOf(here("scan"), "Reading the picture…");

/**
 * What the reader wasn't sure of, for as long as the rows are those that it gave.
 * @param {Alphabet} alphabet @param {string[]} words @param {(turn: number, word: string) => void} correct
 */
export function doubts(alphabet, words, correct) {
  const scan = tab.get("scan", { rows: /** @type {Api.ScannedRow[]} */ ([]), may_hide_rows: false });
  const isRead = scan.rows.every(({ word, alternatives }, turn) =>
    [word, ...alternatives].includes(words[turn]),
  );
  if (!isRead || words.length !== scan.rows.length) return nothing;
  const lines = scan.rows.map(({ word, sure, alternatives }, turn) => {
    if (sure || word !== words[turn]) return nothing;
    const offers = alternatives.map((other) =>
      button(html`It is ${alphabet.word(other)}`, () => correct(turn, other)),
    );
    return html`<div class="notice"><p>Row ${turn + 1} was hard to read. Check ${alphabet.word(word)} and its colours.</p>${offers}</div>`;
  });
  return [
    lines,
    scan.may_hide_rows ? html`<p class="notice">Part of the board may be out of the picture.</p>` : nothing,
  ];
}
