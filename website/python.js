// Starts Pyodide on the archives that website/runtime.py packs.

export const HOME = "/home/pyodide/tilewise";

const LIBRARY = "/library";
const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...Array(18).fill(0));
const BLOCK = 512;

/** The browser inflates an archive far sooner than Python would. @param {string} name */
async function fetchArchive(name) {
  const { ok, body } = await fetch(`python/${name}.bin`);
  if (!ok) throw new TypeError(`Failed to fetch ${name}.`);
  return new Uint8Array(await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/** Add a tar's files to Python's library. @param {any} files Emscripten's. @param {Uint8Array} tar */
function unpack(files, tar) {
  const [decoder, made] = [new TextDecoder(), new Set()];
  const text = (/** @type {number} */ start) => decoder.decode(tar.subarray(start, tar.indexOf(0, start)));
  for (let start = 0; tar[start]; ) {
    const [path, size] = [`${LIBRARY}/${text(start)}`, parseInt(text(start + 124), 8)];
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(folder)) files.mkdirTree(folder);
    made.add(folder);
    files.writeFile(path, tar.subarray(start + BLOCK, start + BLOCK + size), { canOwn: true });
    start += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
}

export async function startPython() {
  const library = fetchArchive("library");
  library.catch(() => {}); // it is awaited below
  const load = (/** @type {string} */ name) => import(new URL(`python/${name}.mjs`, location.href).href);
  load("pyodide.asm").catch(() => {}); // Pyodide would fetch it only after its own script
  const { loadPyodide } = await load("pyodide");
  const python = await loadPyodide({
    env: { HOME: "/home/pyodide", PYTHONPATH: LIBRARY, TILEWISE_HOME: HOME },
    stdLibURL: URL.createObjectURL(new Blob([EMPTY_ZIP])), // the library has it
    fsInit: async (/** @type {any} */ files) => unpack(files, await library),
    stderr() {},
  });
  python.FS.mkdirTree(`${HOME}/data`);
  // What imports make is no garbage, and to search it would slow the start.
  python.runPython("import gc; gc.set_threshold(200_000)");
  return python;
}

/** @param {any} python @param {string} name Of a module that has an archive of its own. */
export async function addModule(python, name) {
  unpack(python.FS, await fetchArchive(name));
  python.runPython("import sys; sys.path_importer_cache.clear()");
}
