// Keeping the worker's copy of the store, and the saved one, alike.
//
// A call runs on the copy, which is saved only if no other tab has saved since it was loaded.
// Otherwise it is loaded again, and the call repeated. So two tabs lose nothing, without a lock.

import { mayKeep, newerThan, replace } from "./store.js";

/** @typedef {[status: number, reply: any]} Outcome */
/** @typedef {{bytes?: Uint8Array, isUndone: boolean}} Loading A newer file, and whether the last change was lost. */

export const keeps = mayKeep();

/** The saved store's count of changes when the copy was loaded. -1 calls for loading it. */
let changes = -1;
let isUndone = false;

/**
 * @param {(loading: Loading) => Promise<{outcome: Outcome, changed?: Uint8Array}>} send
 * @param {boolean} needsStore If not, the copy serves when the saved store can't be reached.
 * @returns {Promise<Outcome>}
 */
export async function withStore(send, needsStore) {
  if (!(await keeps)) return (await send({ isUndone })).outcome;
  const saved = await newerThan(changes).catch((error) => (needsStore ? Promise.reject(error) : undefined));
  changes = saved?.changes ?? changes;
  const { outcome, changed } = await send({ bytes: saved?.bytes, isUndone });
  isUndone = false;
  if (!changed) return outcome;
  let isSaved = false;
  try {
    isSaved = await replace({ changes, bytes: changed });
  } catch (error) {
    if (!needsStore) return outcome; // the published answers are then saved with the next change
    [changes, isUndone] = [-1, true];
    throw error;
  }
  [changes, isUndone] = isSaved ? [changes + 1, false] : [-1, true];
  return isSaved ? outcome : withStore(send, needsStore);
}

/** @param {Error} error @returns {Outcome} */
export function outcomeOf(error) {
  const cause = error.name === "QuotaExceededError" ? "full" : "store";
  return [422, { error: `${error}`, cause }];
}
