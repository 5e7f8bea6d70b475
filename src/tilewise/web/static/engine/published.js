// What the site publishes anew each day: the past answers, and replies that are made ahead of time.
//
// They are no part of a version, so the page keeps them itself.

import { today } from "../state/day.js";
import { device } from "../state/memory.js";

const CACHE = `tilewise published ${new URL(".", location.href)}`;
const HISTORY = "history.json";
const DAYS_KEPT = 7;

/** In milliseconds: when a kept file serves in place of the download, and when none will do. */
const PATIENCE = { history: [1500, 30_000], replies: [500, 4000] };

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

/** The newest copy that is soon to be had, if there is any. @param {string} path @param {number[]} patience */
async function newest(path, patience) {
  const fresh = fetchAndKeep(path).catch(() => undefined);
  const [soon, late] = patience.map((milliseconds) =>
    Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, milliseconds))]),
  );
  const kept = async () => (await (await cache)?.match(path))?.json();
  return (await soon) ?? (await kept().catch(() => undefined)) ?? late;
}

/** @returns {Promise<[puzzle: number, answer: string][] | undefined>} */
export const pastAnswers = () => newest(HISTORY, PATIENCE.history);

/** @type {Map<number, Promise<[name: string, input: Input, reply: unknown][] | undefined>>} */
const days = new Map();

/** @param {number} puzzle */
export function repliesOf(puzzle) {
  if (!days.has(puzzle)) days.set(puzzle, newest(fileOf(puzzle), PATIENCE.replies));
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

/** Keep the coming days' replies, for a morning without a network. Each day's history changes them all. */
export async function keepAhead() {
  days.clear();
  const open = await cache;
  if (!open) return;
  const coming = Array.from({ length: DAYS_KEPT }, (_, day) => fileOf(today() + day));
  const isWanted = (/** @type {Request} */ { url }) =>
    [HISTORY, ...coming].some((path) => url.endsWith(path));
  for (const request of await open.keys()) if (!isWanted(request)) await open.delete(request);
  for (const path of coming) if (!(await fetchAndKeep(path))) return;
}
