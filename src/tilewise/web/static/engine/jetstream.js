// A socket to Bluesky's Jetstream. It only carries frames: the engine reads them, and says when to connect.

import { Failure } from "./failure.js";

const [TICK, LONGEST] = [300, 3_600_000];

/** Nearly every frame fails this test, and is dropped unparsed. */
const MAY_HOLD_SHARE = /wordle/i;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * The events of `live`, for an hour.
 * @param {(news: Api.RelayRequest) => AsyncGenerator<Api.Events["relay"]>} relay
 * @param {number} since Unix seconds. @param {AbortSignal} [signal]
 */
export async function* jetstream(relay, since, signal) {
  /** @type {WebSocket | undefined} */
  let socket;
  /** What the engine has still to hear, in order. @type {Api.RelayRequest[]} */
  const news = [{ since }];
  const take = (/** @type {string} */ frame) =>
    news.at(-1)?.frames?.push(frame) ?? news.push({ frames: [frame] });
  try {
    for (const end = Date.now() + LONGEST; Date.now() < end; await pause(TICK)) {
      if (signal?.aborted) throw new Failure("Stopped.", 0);
      for (const each of news.splice(0)) {
        for await (const event of relay(each)) {
          if (event[0] !== "connect") yield event;
          else {
            await pause(1000 * event[1].seconds);
            if (signal?.aborted) break;
            socket = new WebSocket(`${document.documentElement.dataset.bluesky}?${event[1].query}`);
            for (const type of ["open", "close"])
              socket.addEventListener(type, () => news.push({ socket: type }));
            socket.onmessage = ({ data }) => MAY_HOLD_SHARE.test(data) && take(data);
          }
        }
      }
    }
  } finally {
    socket?.close();
  }
}
