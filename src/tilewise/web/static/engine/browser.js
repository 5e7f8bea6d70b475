// The engine in this browser: the same Python library, in a worker that takes one call at a time.

import { isoDate, today } from "../state/day.js";
import { redraw } from "../state/screen.js";
import { Failure } from "./failure.js";
import { jetstream } from "./jetstream.js";
import { heldFiles, install, update } from "./offline.js";
import { OPERATIONS } from "./operations.js";

export const sharedFiles = () => heldFiles(() => call("player"));

/** @typedef {{name: string, input: Input, signal?: AbortSignal, settle: (outcome: [number, any]) => void}} Call */

/** @type {Abilities} */
export const abilities = { syncs: false, isShared: false, feeds: ["bluesky"] };

/** Such a call may take seconds, so any other goes before it. A file doesn't wait. @param {Call} call */
const isSlow = ({ name, input }) => OPERATIONS[name]?.pace !== "quick" && !input.file;

// The least module with a vector instruction, which the kernels need.
const SIMD = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==";

const CANT_RUN = "This browser can't run Tilewise. Update it, or try Chrome, Firefox or Safari.";
const CANT_LOAD = "Tilewise didn't finish loading. Check your connection.";
const CANT_KEEP = "This browser keeps nothing for Tilewise, so your games end with this tab.";

/** @type {Call[]} */
const waiting = [];
/** @type {Call | undefined} */
let running;
/** @type {EngineStatus | undefined} */
let current = { text: "Loading the solver…", progress: 0 };
let isReady = false;
const worker = start();

export const status = () => current ?? update();

function start() {
  const simd = Uint8Array.from(atob(SIMD), (character) => character.charCodeAt(0));
  if (!globalThis.WebAssembly?.validate(simd) || !globalThis.Worker) return fail(CANT_RUN);
  const started = new Worker("worker.js", { type: "module" });
  started.onerror = () => fail(navigator.onLine ? CANT_RUN : CANT_LOAD);
  started.onmessage = ({ data }) => receive(data);
  return started;
}

/** @param {string} text @returns {undefined} */
function fail(text) {
  current = {
    text,
    isFault: true,
    remedy: text === CANT_RUN ? undefined : ["Try again", () => location.reload()],
  };
  isReady = false;
  redraw();
}

/** @param {{progress?: number, ready?: {keeps: boolean}, failed?: string, outcome?: [number, any]}} message */
function receive({ progress, ready, failed, outcome }) {
  if (progress !== undefined && !current?.isFault) {
    current = {
      text: progress < 1 ? "Loading the solver…" : "Starting the solver…",
      progress: 0.8 * progress,
    };
  }
  if (failed)
    return fail(
      { network: CANT_LOAD, browser: CANT_RUN }[failed] ?? "Tilewise has stopped. Your games are safe.",
    );
  if (ready) {
    current = ready.keeps ? undefined : { text: CANT_KEEP };
    isReady = true;
    install();
  }
  if (outcome) {
    running?.settle(outcome);
    running = undefined;
  }
  redraw();
  setTimeout(sendNext); // by then the page has drawn, and called off what it no longer asks
}

function sendNext() {
  if (running || !isReady || !waiting.length) return;
  [running] = waiting.splice(
    Math.max(
      0,
      waiting.findIndex((each) => !isSlow(each)),
    ),
    1,
  );
  const {
    name,
    input: { file, ...input },
    signal,
    settle,
  } = running;
  // A busy worker can't get a message, but it can find that this address has been revoked.
  const lease = URL.createObjectURL(new Blob(["wanted"]));
  signal?.addEventListener("abort", () => URL.revokeObjectURL(lease));
  running.settle = (outcome) => {
    URL.revokeObjectURL(lease);
    settle(outcome);
  };
  const qualified = name in OPERATIONS ? `${OPERATIONS[name].module}.${name}` : name;
  worker?.postMessage({ name: qualified, input, file, lease, date: isoDate(today()) });
}

/** @param {string} name @param {Input} input @param {AbortSignal} [signal] @returns {Promise<any>} */
export function call(name, input = {}, signal = undefined) {
  return new Promise((resolve, reject) => {
    /** @type {Call["settle"]} */
    const settle = ([code, reply]) =>
      code === 200 ? resolve(reply) : reject(new Failure(reply.error, code, reply));
    const own = { name, input, signal, settle };
    const callOff = () => {
      if (waiting.includes(own)) waiting.splice(waiting.indexOf(own), 1);
      reject(new Failure("Tilewise is taking too long.", 0));
    };
    waiting.push(own);
    if (signal?.aborted) callOff();
    signal?.addEventListener("abort", callOff);
    setTimeout(sendNext);
  });
}

/** @param {string} name @param {Input} [input] @param {AbortSignal} [signal] @returns {AsyncGenerator<any>} */
async function* events(name, input, signal) {
  for (let event = await call(name, input, signal); event; event = await call("next", {}, signal))
    yield event;
}

/** The worker has no network, so the page carries a feed to it. @type {typeof events} */
export const follow = (name, input = {}, signal = undefined) =>
  name === "live"
    ? jetstream((news) => events("relay", news, signal), Number(input.since), signal)
    : events(name, input, signal);
