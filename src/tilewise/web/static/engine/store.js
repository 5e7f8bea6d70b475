// The store's file, kept in IndexedDB with a count of its changes.

/** @typedef {{changes: number, bytes: Uint8Array}} Saved */

/** Sites under different paths of one host keep apart. */
const NAME = `tilewise ${new URL(".", location.href).pathname}`;

/** In milliseconds: the pause before each try, and how long a step of one may take. */
const [PAUSES, PATIENCE] = [[0, 50, 500], 5000];

/** @type {IDBDatabase | undefined} */
let database;
/** @type {HTMLIFrameElement | undefined} */
let frame;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Safari sometimes never answers. @template T @param {Promise<T>} step @returns {Promise<T>} */
const inTime = (step) =>
  Promise.race([
    step,
    pause(PATIENCE).then(() => Promise.reject(new DOMException("No reply.", "TimeoutError"))),
  ]);

function connect() {
  const request = (frame?.contentWindow ?? window).indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => request.result.createObjectStore("store");
  return inTime(result(request));
}

/** In WebKit a page that has lost its connection never gets another, nor do its workers. A new frame does. */
function renewFrame() {
  frame?.remove();
  frame = document.head.appendChild(document.createElement("iframe"));
}

/**
 * iOS closes the connection of a page in the background, so any failure is tried on a new one.
 * @template T @param {(database: IDBDatabase) => Promise<T>} work
 */
async function connected(work) {
  let fault;
  for (const milliseconds of PAUSES) {
    if (milliseconds) await pause(milliseconds);
    try {
      database ??= await connect();
      return await inTime(work(database));
    } catch (error) {
      fault = error ?? new DOMException("The browser broke off.", "AbortError");
      database?.close();
      database = undefined;
      renewFrame();
    }
  }
  throw fault;
}

/** False only if the browser forbids storage. A fault that may pass must not hide the games. */
export async function mayKeep() {
  try {
    database = await connect();
    return true;
  } catch (error) {
    return error instanceof DOMException && error.name !== "SecurityError" && !/denied/.test(error.message);
  }
}

/** The file, unless it has had just so many changes. @param {number} known @returns {Promise<Saved | undefined>} */
export const newerThan = (known) =>
  connected(async (database) => {
    const table = database.transaction("store").objectStore("store");
    const changes = (await result(table.get("changes"))) ?? 0;
    return changes === known
      ? undefined
      : { changes, bytes: (await result(table.get("bytes"))) ?? new Uint8Array() };
  });

/** False if another tab has saved meanwhile. @param {Saved} saved With the count that was loaded. */
export function replace({ changes, bytes }) {
  const mark = Math.random(); // a try may be saved although its connection ends before it hears so
  return connected(async (database) => {
    const transaction = database.transaction("store", "readwrite", { durability: "strict" });
    const table = transaction.objectStore("store");
    const [held, latest] = await Promise.all(["changes", "mark"].map((key) => result(table.get(key))));
    if ((held ?? 0) !== changes) return latest === mark;
    try {
      for (const [key, value] of Object.entries({ bytes, mark, changes: changes + 1 })) table.put(value, key);
    } catch (error) {
      transaction.abort();
      throw error;
    }
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => reject(transaction.error);
    });
  });
}
