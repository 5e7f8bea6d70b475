// Work that the player starts, such as adding a chat. Each runs once at a time, under its key.

import { Failure } from "../engine/engine.js";
import { redraw } from "./screen.js";

/** @typedef {{isBusy?: boolean, error?: Failure, outcome?: View, retry?: () => void}} Action */

/** @type {Map<string, Action & {pending?: AbortController}>} */
const actions = new Map();

/** @param {string} key @returns {Action} */
export const action = (key) => actions.get(key) ?? {};

/**
 * Start the work, unless it is running. It may give a view of its outcome.
 * @param {string} key @param {(signal: AbortSignal) => Promise<View>} work
 */
export async function act(key, work) {
  if (action(key).isBusy) return;
  const pending = new AbortController();
  const retry = () => {
    forget(key);
    act(key, work);
  };
  actions.set(key, { isBusy: true, pending, retry });
  redraw();
  try {
    const outcome = await work(pending.signal);
    if (!pending.signal.aborted) actions.set(key, { outcome });
  } catch (error) {
    if (!pending.signal.aborted) actions.set(key, { error: Failure.of(error), retry });
  }
  redraw();
}

/** Call the work off, and drop its outcome. @param {string} key */
export function forget(key) {
  actions.get(key)?.pending?.abort();
  if (actions.delete(key)) redraw();
}

/** The key of work that belongs to what is on the screen now. @param {string} name */
export const here = (name) => `${name} @${location.hash}`;

/** Call off the work of other addresses, so that it can't land on this one. */
export function leaveOthers() {
  for (const key of actions.keys()) if (key.includes(" @") && !key.endsWith(here(""))) forget(key);
}
