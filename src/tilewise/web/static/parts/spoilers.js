// Links to a review. Their words are scrambled, and a browser that hasn't seen one is warned first.

import { device } from "../state/memory.js";

/** @typedef {{guesses: string[], answer?: string}} Played */

const MOST_SEEN = 200;

/** Its own inverse. It only keeps words from being read at a glance. @param {Uint8Array} bytes */
const scrambled = (bytes) => bytes.map((byte, i) => byte ^ ((73 * i + 41) % 256));

/** The first character is the version of this format. @param {Played} played */
export function codeOf({ guesses, answer }) {
  const bytes = scrambled(new TextEncoder().encode([answer ?? "", ...guesses].join("\n")));
  return `1${btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "")}`;
}

/** Undefined if the code is broken. @param {string} code @returns {Played | undefined} */
export function playedIn(code) {
  try {
    const text = atob(code.slice(1).replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = scrambled(Uint8Array.from(text, (character) => character.charCodeAt(0)));
    const [answer, ...guesses] = new TextDecoder("utf-8", { fatal: true }).decode(bytes).split("\n");
    return code[0] === "1" && guesses.length ? { guesses, answer: answer || undefined } : undefined;
  } catch {
    return undefined;
  }
}

const seen = () => device.get("seen reviews", /** @type {string[]} */ ([]));

/** @param {string} code */
export const isSeen = (code) => seen().includes(code);

/** The code of a game that this player knows, so that it opens without a warning. @param {Played} played */
export function ownCode(played) {
  const code = codeOf(played);
  if (!isSeen(code)) device.note("seen reviews", [...seen(), code].slice(-MOST_SEEN));
  return code;
}
