// The store's file, kept in IndexedDB with a count of its changes. Beside it is the latest opener.
//
// A tab works on its own copy, and saves it only if the count is still the one that it loaded.
// Otherwise it loads again and repeats its call. So two tabs lose nothing, without a lock.

/** @typedef {{changes: number, bytes: Uint8Array}} Saved */

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Sites under different paths of one host keep apart. Undefined if the browser forbids storage. */
export async function openStore() {
  try {
    const request = indexedDB.open(`tilewise ${new URL(".", location.href).pathname}`, 1);
    request.onupgradeneeded = () => request.result.createObjectStore("store");
    return new Store(await result(request));
  } catch {
    return undefined;
  }
}

class Store {
  /** @param {IDBDatabase} database */
  constructor(database) {
    this.database = database;
  }

  /** The file, unless it has had just so many changes. @param {number} known @returns {Promise<Saved | undefined>} */
  async newerThan(known) {
    const table = this.database.transaction("store").objectStore("store");
    const changes = (await result(table.get("changes"))) ?? 0;
    return changes === known
      ? undefined
      : { changes, bytes: (await result(table.get("bytes"))) ?? new Uint8Array() };
  }

  /** @param {string} question */
  async recall(question) {
    const held = await result(this.database.transaction("store").objectStore("store").get("opener"));
    return held?.question === question ? held.outcome : undefined;
  }

  /** Only the latest is kept. @param {string} question @param {unknown} outcome */
  note(question, outcome) {
    this.database.transaction("store", "readwrite").objectStore("store").put({ question, outcome }, "opener");
  }

  /** False if another tab has saved meanwhile. @param {Saved} saved With the count that was loaded. */
  async replace({ changes, bytes }) {
    const transaction = this.database.transaction("store", "readwrite", { durability: "strict" });
    const table = transaction.objectStore("store");
    if (((await result(table.get("changes"))) ?? 0) !== changes) return false;
    table.put(changes + 1, "changes");
    table.put(bytes, "bytes");
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return true;
  }
}
