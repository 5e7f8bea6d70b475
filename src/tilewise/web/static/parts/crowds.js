// What Friends hands to Solve: other people's grids, and whether their answer may be shown.

import { tab } from "../state/memory.js";

/** Grids in few characters: two for a row, a star for hard mode, and dots between. @param {Api.GivenGrid[]} shares */
export function packGrids(shares) {
  const packed = (/** @type {string} */ pattern) => parseInt(pattern, 3).toString(16).padStart(2, "0");
  return shares.map(({ hard, rows }) => rows.map(packed).join("") + (hard ? "*" : "")).join(".");
}

/** @returns {Api.GivenGrid[]} */
export function unpackGrids(text = "") {
  const pattern = (/** @type {string} */ row) => parseInt(row, 16).toString(3).padStart(5, "0");
  const grids = text.split(".").filter(Boolean);
  return grids.map((grid) => ({ hard: grid.endsWith("*"), rows: (grid.match(/\w\w/g) ?? []).map(pattern) }));
}

/** The name of an answer that is hidden until asked for. @param {number | undefined} puzzle */
export const secretOf = (puzzle, isSimulated = false) => `revealed ${isSimulated ? "demo" : puzzle}`;

/** @param {string} secret */
export const isRevealed = (secret) => tab.get(secret, false);

/** @param {string} secret */
export const reveal = (secret, isShown = true) => tab.set(secret, isShown);
