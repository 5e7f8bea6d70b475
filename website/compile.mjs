// `node compile.mjs FOLDER...` replaces each .py file with its bytecode, by the browser's own Python.
// A phone would otherwise compile them all at every visit.

import { loadPyodide } from "pyodide";

const python = await loadPyodide();
for (const [number, root] of process.argv.slice(2).entries()) {
  python.FS.mkdirTree(`/folders/${number}`);
  python.FS.mount(python.FS.filesystems.NODEFS, { root }, `/folders/${number}`);
}
python.runPython(`
import pathlib, py_compile, warnings
warnings.simplefilter("ignore")
for source in sorted(pathlib.Path("/folders").rglob("*.py")):
    name = "/".join(source.parts[3:])
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(source, f"{source}c", name, doraise=True, optimize=2, invalidation_mode=mode)
    source.unlink()
`);
