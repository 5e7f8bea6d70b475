// Files that are dropped or pasted anywhere on the page.

/** @param {FileSystemDirectoryReader} reader @returns {Promise<FileSystemEntry[]>} */
async function entriesOf(reader) {
  const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  return some.length ? [...some, ...(await entriesOf(reader))] : []; // they come in batches
}

/** @typedef {{name: string, files: Map<string, File>}} Folder Its files by their paths. */

/** @param {FileSystemEntry} entry @returns {Promise<[string, File][]>} */
async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [[entry.fullPath.slice(1), file]];
  }
  const entries = await entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry).createReader());
  return (await Promise.all(entries.map(filesUnder))).flat();
}

/** @param {DataTransferItem} item @returns {Promise<File | Folder | null>} */
async function droppedAs(item) {
  const entry = item.webkitGetAsEntry();
  return entry?.isDirectory
    ? { name: entry.name, files: new Map(await filesUnder(entry)) }
    : item.getAsFile();
}

/** @param {(dropped: (File | Folder)[]) => void} take */
export function listenForFiles(take) {
  /** @param {Event} event @param {DataTransfer | null} data */
  const receive = async (event, data) => {
    const items = [...(data?.items ?? [])].filter(({ kind }) => kind === "file");
    if (!items.length) return;
    event.preventDefault();
    take((await Promise.all(items.map(droppedAs))).filter((each) => each !== null));
  };
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("paste", (event) => {
    // Cells copied from a spreadsheet come with a picture of themselves.
    const isText =
      event.target instanceof HTMLTextAreaElement && event.clipboardData?.types.includes("text/plain");
    if (!isText) receive(event, event.clipboardData);
  });
}
