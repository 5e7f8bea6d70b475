// What the site publishes anew each day: the past answers, and replies that are made ahead of time.
//
// They are no part of a version, so the page keeps them itself.

import { today } from "../state/day.js";
import { device } from "../state/memory.js";

const CACHE = `tilewise published ${new URL(".", location.href)}`;
const HISTORY = "history.json";
const DAYS_KEPT = 14;

/** On a network slower than so many milliseconds the kept file serves, and the download goes on. */
const PATIENCE = 500;

/** @param {number} puzzle */
const fileOf = (puzzle) => `ahead/${puzzle}.json`;

/** Undefined on plain HTTP, or if the browser forbids storage. */
const cache = globalThis.caches?.open(CACHE).catch(() => undefined);

/** @param {string} path */
async function fetchAndKeep(path) {
  const response = await fetch(path, { cache: "no-cache" });
  const text = await response.text();
  const value = response.ok ? JSON.parse(text) : undefined;
  if (value) cache?.then((open) => open?.put(path, new Response(text))).catch(() => {});
  return value;
}

/** The newest copy that is soon to be had, if there is any. @param {string} path */
async function newest(path, patience = PATIENCE) {
  const fresh = fetchAndKeep(path).catch(() => undefined);
  const late = new Promise((resolve) => setTimeout(resolve, patience));
  const kept = async () => (await (await cache)?.match(path))?.json();
  return (await Promise.race([fresh, late])) ?? (await kept().catch(() => undefined)) ?? fresh;
}

/** @param {number} patience @returns {Promise<[puzzle: number, answer: string][] | undefined>} */
export const pastAnswers = (patience) => newest(HISTORY, patience);

/** @type {Map<number, Promise<[name: string, input: Input, reply: unknown][] | undefined>>} */
const days = new Map();

/** @param {number} puzzle */
export function repliesOf(puzzle) {
  if (!days.has(puzzle)) days.set(puzzle, newest(fileOf(puzzle)));
  return days.get(puzzle);
}

/** Without the keys that are off or empty, and whatever their order. @param {Input} input */
const keyOf = (input) =>
  JSON.stringify(
    Object.entries(input)
      .filter(([, value]) => (Array.isArray(value) ? value.length : value || value === 0))
      .sort(),
  );

/** The build's reply, unless this device has other past answers to go by. @param {string} name @param {Input} input */
export async function madeAhead(name, input) {
  const { puzzle, clues } = input;
  const isOpening = puzzle === today() && Array.isArray(clues) && !clues.length;
  if (!isOpening || device.get("has other answers", false)) return undefined;
  const replies = (await repliesOf(puzzle)) ?? [];
  return replies.find((each) => each[0] === name && keyOf(each[1]) === keyOf(input))?.[2];
}

/** Keep the coming days' replies, for a morning without a network. */
export async function keepAhead() {
  const open = await cache;
  if (!open) return;
  const coming = Array.from({ length: DAYS_KEPT }, (_, day) => fileOf(today() + day));
  const isWanted = (/** @type {Request} */ { url }) =>
    [HISTORY, ...coming].some((path) => url.endsWith(path));
  for (const request of await open.keys()) if (!isWanted(request)) await open.delete(request);
  for (const path of coming) if (!(await open.match(path)) && !(await fetchAndKeep(path))) return;
}
