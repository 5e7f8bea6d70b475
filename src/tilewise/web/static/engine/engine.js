// The pages' one way to the engine. api.d.ts lists the operations and the streams.
//
//   call(name, input, signal)    gives the reply
//   follow(name, input, signal)  gives the events, and ends with the last of them
//
// Both throw a Failure. An input is plain data, with any upload under `file`.

export { Failure } from "./failure.js";

/** The static site's page has this mark. Its engine runs in the browser, and any other's on the server. */
const isSite = document.documentElement.hasAttribute("data-site");

/** @type {typeof import("./server.js")} */
const engine = await (isSite ? import("./browser.js") : import("./server.js"));

export const { call, follow, abilities, status, isStarting, rehearse, takeNews, sharedFiles } = engine;
