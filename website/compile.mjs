// `node compile.mjs FOLDER` replaces each .py file with its bytecode, by the browser's own Python.
// A phone would otherwise compile them all at every visit.

import { loadPyodide } from "pyodide";

const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // columns are a sixth of the size
python.FS.mkdirTree("/folder");
python.FS.mount(python.FS.filesystems.NODEFS, { root: process.argv[2] }, "/folder");
python.runPython(`
import pathlib, py_compile, warnings
warnings.simplefilter("ignore")
for source in sorted(pathlib.Path("/folder").rglob("*.py")):
    name = "/".join(source.parts[2:])
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(source, f"{source}c", name, doraise=True, optimize=2, invalidation_mode=mode)
    source.unlink()
`);
