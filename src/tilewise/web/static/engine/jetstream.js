// Bluesky's Jetstream, straight from the page. It only carries frames: the engine reads them.

import { Failure } from "./failure.js";

/** Every post comes along, a few megabytes a minute, so a phone looks back only this many seconds. */
const LOOK_BACK = 600;
const [TICK, LONGEST, FIRST_ATTEMPTS] = [300, 3_600_000, 5];

/** Nearly every frame fails this test, and is dropped unparsed. */
const MAY_HOLD_SHARE = /wordle/i;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {number} cursor Microseconds. @param {(frame: string) => void} take */
function connect(cursor, take) {
  const address = new URL(document.documentElement.dataset.bluesky ?? "");
  address.search = `wantedCollections=app.bsky.feed.post&cursor=${cursor}`;
  return Object.assign(new WebSocket(address), {
    onmessage: (/** @type {MessageEvent} */ { data }) => take(data),
  });
}

/**
 * Each change of the connection's state, and the frames of each tick, for an hour.
 * @param {number} since Unix seconds. @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<{state?: string, frames?: string[]}>}
 */
export async function* jetstream(since, signal) {
  /** @type {string[]} */
  const frames = [];
  const end = Date.now() + LONGEST;
  let cursor = Math.round(1e6 * Math.max(since, Date.now() / 1000 - LOOK_BACK));
  let [failures, hasAnswered, state, retryAt] = [0, false, "connecting", 0];
  const take = (/** @type {string} */ frame) => {
    cursor = Number(frame.match(/"time_us": ?(\d+)/)?.[1] ?? cursor);
    hasAnswered = true;
    if (MAY_HOLD_SHARE.test(frame)) frames.push(frame);
  };
  let socket = connect(cursor, take);
  try {
    for (; Date.now() < end; await pause(TICK)) {
      if (signal?.aborted) throw new Failure("Stopped.", 0);
      if (frames.length) yield { frames: frames.splice(0) };
      if (socket.readyState === WebSocket.OPEN && state !== "live") {
        [state, hasAnswered, failures] = ["live", true, 0];
        yield { state };
      }
      if (socket.readyState !== WebSocket.CLOSED) continue;
      if (!retryAt) {
        if (!hasAnswered && failures + 1 >= FIRST_ATTEMPTS)
          throw new Failure("Bluesky can't be reached.", 502);
        [state, retryAt] = ["retrying", Date.now() + Math.min(30_000, 500 * 2 ** failures++)];
        yield { state };
      } else if (Date.now() >= retryAt) [socket, retryAt] = [connect(cursor, take), 0];
    }
  } finally {
    socket.close();
  }
}
