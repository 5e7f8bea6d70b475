// Solve's boards, and what is said when their colours fit no word.

import { button } from "../../parts/controls.js";
import { problem, warning } from "../../parts/messages.js";
import { counted, joined, times } from "../../parts/text.js";
import { row } from "../../parts/tiles.js";
import { html, nothing } from "../../vendor/lit.js";

/** @import { Failure } from "../../engine/engine.js" */
/** @import { Entered } from "./game.js" */

/** @param {Entered} game @param {Partial<Api.Error>} fault */
export function boards(game, fault = {}) {
  if (!game.rows.length) return nothing;
  return html`<div class="boards ${game.boards > 1 ? "several" : ""}">${times(game.boards, (each) => board(game, each, fault))}</div>`;
}

/** @param {Entered} game @param {number} board @param {Partial<Api.Error>} fault */
function board(game, board, fault) {
  const fix = fault.board === board + 1 ? fault.corrections?.[0] : undefined;
  const rows = game.rowsOf(board).map(({ word, patterns }, turn) => {
    const digits = [...patterns[board]];
    const tap = (/** @type {number} */ i) =>
      game.recolour(board, turn, digits.with(i, `${(Number(digits[i]) + 1) % 3}`).join(""));
    const wrong =
      fix?.row === turn + 1 ? digits.findIndex((digit, i) => digit !== fix.pattern[i]) : undefined;
    const isNew = game.isColouring && turn === game.rows.length - 1;
    return row(game.alphabet, word, patterns[board], { tap, wrong, size: isNew ? "new" : "" });
  });
  const name =
    game.boards > 1 ? html`<h2>Board ${board + 1}${game.isSolved(board) ? " · solved" : ""}</h2>` : nothing;
  // The focus goes to the board, not to a tile: one key too many would change that tile.
  const takesFocus = game.isColouring && game.rowsOf(board).length === game.rows.length;
  return html`<div class="grid" role="group" aria-label="Board ${board + 1}" tabindex="-1" ?data-focus=${takesFocus}>${name}${rows}</div>`;
}

/** @param {Entered} game */
export function colouring(game) {
  const last = game.rows.length - 1;
  const win = () => game.recolour(0, last, "2".repeat(game.alphabet.length), { colouring: undefined });
  return html`<p class="lead">Tap the tiles to match your game.</p>
    <div class="controls centred">
      ${button("Done", () => game.finishColouring(), "primary")}
      ${game.boards === 1 ? button("That's the word", win) : nothing}
      ${button("Undo", () => game.undo(), "quiet")}
    </div>`;
}

/** @param {Entered} game @param {Failure} error @param {() => void} retry */
export function fault(game, error, retry) {
  const { board = 1, rows, corrections = [], accepted = [] } = error.details;
  if (!rows) return problem(error, retry);
  const where = game.boards > 1 ? ` on board ${board}` : "";
  if (accepted.length) {
    const words = joined(accepted.slice(0, 5).map((word) => game.alphabet.upper(word)));
    const widen = game.alphabet.name ? nothing : button("Allow every word", () => game.setWords("nyt"));
    return warning(
      html`<p>No answer in this word list fits${where}, only other words such as ${words}.</p>${widen}`,
    );
  }
  const offers = corrections.slice(0, 3).map(({ row: number, word, pattern, remaining }) => {
    const text = html`<span>Row ${number}</span>${row(game.alphabet, word, pattern, { size: "small" })}<span>${counted(remaining, "word")}</span>`;
    return button(text, () => game.recolour(board - 1, number - 1, pattern), "offer");
  });
  const which = rows.length > 1 ? `rows ${joined(rows.map(String))} together` : `row ${rows[0]}`;
  return html`${warning(html`<p>No word fits ${which}${where}. Check the words and their colours.</p>`)}
    ${offers.length ? html`<h2>Did you mean</h2>${offers}` : nothing}`;
}
