// Other people's grids that came without names. This browser holds them, and its export has them.

import { device } from "./memory.js";

const MOST_LOOSE = 1000;

export const looseGrids = () => device.get("grids", /** @type {Grid[]} */ ([]));

/** @param {Grid} grid */
const keyOf = ({ puzzle, hard, rows }) => `${puzzle} ${hard} ${rows}`;

/** The held grids without those that are among these. @param {Grid[]} grids */
function looseWithout(grids) {
  const keys = new Set(grids.map(keyOf));
  return looseGrids().filter((grid) => !keys.has(keyOf(grid)));
}

/** False if the oldest had to make room. @param {Grid[]} grids */
export function holdGrids(grids) {
  const all = [...looseWithout(grids), ...grids].sort((a, b) => (a.puzzle ?? 0) - (b.puzzle ?? 0));
  device.set("grids", all.slice(-MOST_LOOSE));
  return all.length <= MOST_LOOSE;
}

/** @param {Grid[]} grids */
export const dropGrids = (grids) => device.set("grids", looseWithout(grids));
