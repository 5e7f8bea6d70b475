// Runs the library in Pyodide, and answers the calls of engine/browser.js.

import { openStore } from "./store.js";

/** @typedef {{name: string, input: Record<string, any>, file?: Blob, lease?: string, date: string}} Call */

const HOME = "/home/pyodide/tilewise";
const STORE = `${HOME}/data/store.sqlite`;
const MAX_PIXELS = 40_000_000;
/** The operations that guess a file's encoding. What they need for it is fetched only then. */
const DECODING = ["lists.file_text", "history.import_history"];

/** The build fills in the bytes that the engine's files have, and a hash of the library. */
const DOWNLOAD = Number("{{download}}");
const VERSION = "{{version}}";

const plainFetch = fetch;
let downloaded = 0;
let hasLostNetwork = false;

/** Pyodide fetches its own files, so the progress is counted here. @type {typeof fetch} */
globalThis.fetch = async (...request) => {
  try {
    const response = await plainFetch(...request);
    if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
    count(response.clone()).catch(loseNetwork);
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

async function startPython() {
  const packages = fetch("python/packages.zip").then((response) => response.arrayBuffer());
  packages.catch(() => {}); // it is awaited below
  const { loadPyodide } = await import(new URL("python/pyodide.mjs", location.href).href);
  const python = await loadPyodide({ env: { HOME: "/home/pyodide", TILEWISE_HOME: HOME }, stderr() {} });
  python.runPython("import gc; gc.disable()"); // what imports make is no garbage
  python.unpackArchive(await packages, "zip", { extractDir: python.site_packages });
  python.FS.mkdirTree(`${HOME}/data`);
  const calls = python.pyimport("tilewise.browser.calls");
  python.runPython("gc.freeze(); gc.enable()");
  return { python, calls };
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

async function start() {
  const history = plainFetch("history.json")
    .then((response) => response.json())
    .catch(() => []);
  const [{ python, calls }, store] = await Promise.all([startPython(), openStore()]);
  const { FS } = python;
  let changes = 0;

  /** SQLite counts a file's changes in its header. */
  const stamp = () => (FS.analyzePath(STORE).exists ? FS.readFile(STORE).slice(24, 28).join() : "");

  async function load() {
    const saved = await store?.newerThan(changes);
    if (saved) FS.writeFile(STORE, saved.bytes);
    changes = saved?.changes ?? changes;
  }

  let canDecode = false;

  async function loadDecoding() {
    const archive = await (await plainFetch("python/decoding.zip")).arrayBuffer();
    python.unpackArchive(archive, "zip", { extractDir: python.site_packages });
    python.runPython("import importlib; importlib.invalidate_caches()");
    canDecode = true;
  }

  function forgetUnsaved() {
    changes = -1;
    calls.forget_games();
  }

  /** @param {Call} call @returns {Promise<[number, unknown]>} */
  async function answer(call) {
    const { name, input, file, lease, date } = call;
    const upload =
      name === "advice.scan" && file
        ? await pixelsOf(file)
        : file && { bytes: new Uint8Array(await file.arrayBuffer()) };
    if (typeof upload === "string") return [422, { error: upload, cause: "file" }];
    const { bytes, ...more } = upload ?? { bytes: undefined };
    if (DECODING.includes(name) && !canDecode) await loadDecoding();
    await load();
    const before = stamp();
    const outcome = JSON.parse(
      calls.call(name, JSON.stringify({ ...input, ...more }), bytes, date, () => isWanted(lease)),
    );
    if (!store || stamp() === before) return outcome;
    const isSaved = await store.replace({ changes, bytes: FS.readFile(STORE) }).catch((error) => {
      forgetUnsaved();
      throw error;
    });
    if (isSaved) changes += 1;
    else forgetUnsaved();
    return isSaved ? outcome : answer(call);
  }

  /** The first word is the slowest advice, and is the same all day unless past answers come. @param {Call} call */
  async function answerOrRecall(call) {
    const { clues, words, shares, group, try: tried } = call.input;
    if (call.name !== "advice.hint" || words !== "nyt" || clues?.length || shares || group || tried)
      return answer(call);
    const question = JSON.stringify([
      VERSION,
      call.input,
      await answer({ ...call, name: "history.history", input: {} }),
    ]);
    const outcome = (await store?.recall(question)) ?? (await answer(call));
    if (outcome[0] === 200) store?.note(question, outcome);
    return outcome;
  }

  /** @param {Call} call */
  const answerSafely = (call) =>
    answerOrRecall(call).catch((error) => {
      if (error instanceof DOMException)
        return [422, { error: `${error.name}: ${error.message}`, cause: "store" }];
      if (error?.pyodide_fatal_error) postMessage({ failed: "crash" });
      console.error(error);
      return [500, { error: "Something went wrong in Tilewise." }];
    });

  await answerSafely({ name: "history.add_answers", input: { answers: await history }, date: "today" });
  self.onmessage = async ({ data }) => postMessage({ outcome: await answerSafely(data) });
  postMessage({ ready: { keeps: Boolean(store) } });
}

start().catch((error) => {
  console.error(error);
  if (!hasLostNetwork)
    postMessage({
      failed: /fetch|import/i.test(`${error}`) && error instanceof TypeError ? "network" : "browser",
    });
});
