// Runs the library in Pyodide, and answers the calls of engine/browser.js.

import { addModule, HOME, startPython } from "./python.js";
import { mayKeep, newerThan, replace } from "./store.js";

/** @typedef {{name: string, input: Record<string, any>, file?: Blob, lease?: string, date: string}} Call */
/** @typedef {[status: number, reply: any]} Outcome */

const STORE = `${HOME}/data/store.sqlite`;
const MAX_PIXELS = 40_000_000;

/** The build fills in the bytes that a start fetches, and the modules that it leaves for later. */
const DOWNLOAD = Number("{{download}}");
const later = new Set("{{later}}".split(" "));

const plainFetch = fetch;
let downloaded = 0;
let hasLostNetwork = false;

/** Pyodide fetches its own files, so the progress is counted here. @type {typeof fetch} */
globalThis.fetch = async (...request) => {
  try {
    const response = await plainFetch(...request);
    if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
    if (self.name === "download") count(response.clone()).catch(loseNetwork);
    return response;
  } catch (error) {
    loseNetwork();
    throw error;
  }
};

function loseNetwork() {
  hasLostNetwork = true;
  postMessage({ failed: "network" });
}

/** @param {Response} response */
async function count(response) {
  const reader = response.body?.getReader();
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    const percent = Math.floor((100 * downloaded) / DOWNLOAD);
    downloaded += part.value.length;
    if (Math.floor((100 * downloaded) / DOWNLOAD) > percent) postMessage({ progress: downloaded / DOWNLOAD });
  }
}

/** @param {string | undefined} lease */
function isWanted(lease) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", lease ?? "", false);
    request.send();
    return true;
  } catch {
    return !lease;
  }
}

/** The browser decodes a picture, as Pillow does on a server. @param {Blob} file */
async function pixelsOf(file) {
  const picture = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => undefined);
  if (!picture) return "The picture is not a PNG, JPEG or WebP, or it is damaged.";
  const { width, height } = picture;
  if (width * height > MAX_PIXELS) return "The picture has too many pixels. Crop it, or scale it down.";
  const canvas = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!canvas) return "This browser can't open pictures here.";
  canvas.fillStyle = "white";
  canvas.fillRect(0, 0, width, height);
  canvas.drawImage(picture, 0, 0);
  return { width, bytes: new Uint8Array(canvas.getImageData(0, 0, width, height).data.buffer) };
}

/** These go on with the copy at hand if the saved store can't be reached. @param {Call} call */
const needsNoStore = ({ name, input }) =>
  /^(advice\.|trees\.|history\.(history|add_answers)$)/.test(name) && !input.group;

/** @param {any} error @returns {Outcome} */
function outcomeOf(error) {
  if (error instanceof DOMException) {
    const cause = error.name === "QuotaExceededError" ? "full" : "store";
    return [422, { error: `${error.name}: ${error.message}`, cause }];
  }
  if (error?.pyodide_fatal_error) postMessage({ failed: "crash" });
  console.error(error);
  return [500, { error: "Something went wrong in Tilewise." }];
}

async function start() {
  const [python, keeps] = await Promise.all([startPython(), mayKeep()]);
  globalThis.fetch = plainFetch;
  const [calls, { FS }] = [python.pyimport("tilewise.browser.calls"), python];
  let changes = 0;

  /** SQLite counts a file's changes in its header. */
  function stamp() {
    if (!FS.analyzePath(STORE).exists) return "";
    const [file, counter] = [FS.open(STORE, "r"), new Uint8Array(4)];
    FS.read(file, counter, 0, counter.length, 24);
    FS.close(file);
    return counter.join();
  }

  async function load() {
    const saved = keeps && (await newerThan(changes));
    if (!saved) return;
    FS.writeFile(STORE, saved.bytes);
    changes = saved.changes;
  }

  /** False if the call must be repeated on another tab's newer store. */
  async function save() {
    let isSaved = false;
    try {
      isSaved = await replace({ changes, bytes: FS.readFile(STORE) });
      return isSaved;
    } finally {
      changes = isSaved ? changes + 1 : -1;
      if (!isSaved) calls.forget_games();
    }
  }

  /** @param {Call} call @returns {Promise<Outcome>} */
  async function run(call) {
    const { name, input, file, lease, date } = call;
    const upload =
      name === "advice.scan" && file
        ? await pixelsOf(file)
        : file && { bytes: new Uint8Array(await file.arrayBuffer()) };
    if (typeof upload === "string") return [422, { error: upload, cause: "file" }];
    const { bytes, ...more } = upload ?? { bytes: undefined };
    const text = JSON.stringify({ ...input, ...more });
    const [status, reply] = JSON.parse(calls.call(name, text, bytes, date, () => isWanted(lease)));
    if (!reply?.module || status === 200) return [status, reply];
    if (!later.has(reply.module)) throw new Error(`The site lacks ${reply.module}.`);
    try {
      await addModule(python, reply.module);
    } catch {
      return [503, { error: "This needs a part of Tilewise that hasn't loaded. Check your connection." }];
    }
    later.delete(reply.module);
    return run(call);
  }

  /** @param {Call} call @returns {Promise<Outcome>} */
  async function answer(call) {
    const goOn = (/** @type {unknown} */ error) => needsNoStore(call) || Promise.reject(error);
    await load().catch(goOn);
    const [before, loaded] = [stamp(), changes];
    const outcome = await run(call);
    if (!keeps || stamp() === before) return outcome;
    try {
      return (await save()) ? outcome : answer(call);
    } catch (error) {
      await goOn(error);
      changes = loaded; // the published answers serve from memory, until another change saves them
      return outcome;
    }
  }

  self.onmessage = async ({ data }) => postMessage({ outcome: await answer(data).catch(outcomeOf) });
  postMessage({ ready: { keeps } });
}

start().catch((error) => {
  console.error(error);
  if (!hasLostNetwork)
    postMessage({
      failed: /fetch|import/i.test(`${error}`) && error instanceof TypeError ? "network" : "browser",
    });
});
