"""The site's folder `python`: Pyodide, and archives of the libraries and the kernels."""

import gzip
import hashlib
import io
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from tilewise.compiler import codegen
from tilewise.compiler.functions import source_digest
from tilewise.compiler.loader import WASM_LIBRARY

ROOT = Path(__file__).parents[1]
HERE, PYODIDE, SOURCE = ROOT / "website", ROOT / "node_modules/pyodide", ROOT / "src/tilewise"
STATIC = SOURCE / "web/static"
BUILD = ROOT / "build"
"""Keeps what is slow to make, from one build to the next."""

RUNTIME = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"
LOCK = "pyodide-lock.json"
PLATFORM = "--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"

LATER = "chardet", "numpy.random", "tilewise.crowd", "tilewise.screenshots"
"""Advice and reviews need none of these, so each is an archive that is fetched when imported."""

_NOT_FOR_A_BROWSER = {
    "tilewise": "cli sql web ir __pycache__ building.py codegen.py lanes.py lowering.py targets.py",
    "packages": """tests testing f2py fft linalg polynomial _pyinstaller include _examples
        ma recfunctions.py conftest.py *.pyi *.pxd *.a *_tests.*.so *.dist-info bin
        mtrand.*.so _mt19937.*.so _philox.*.so _sfc64.*.so""",
    "stdlib": """pydoc_data _pyrepl unittest doctest.py pdb.py pydoc.py bdb.py console.py trace.py
        tracemalloc.py pickletools.py modulefinder.py compileall.py pyclbr.py symtable.py
        tabnanny.py zipapp.py argparse.py optparse.py configparser.py tomllib gettext.py metadata
        asyncio multiprocessing xml xmlrpc wsgiref http email request.py ssl.py ipaddress.py
        mailbox.py imaplib.py smtplib.py ftplib.py poplib.py socketserver.py mimetypes.py
        handlers.py config.py zoneinfo _pyio.py _pydatetime.py plistlib.py wave.py difflib.py
        tarfile.py socket.py stringprep.py idna.py cmd.py""",
}
"""Tilewise keeps its `.pyi` files, from which `lazy_loader` reads what a package exports."""

_STAND_INS = {
    "numpy/linalg.py": "eigvals = inv = lstsq = matrix_power = None",
    "numpy/_core/_add_newdocs.py": "",
    "numpy/_core/_add_newdocs_scalars.py": "",
    "numpy/random/__init__.py": "from ._generator import *\nclass RandomState: pass",
    "numpy/ma.py": "is_masked = isMaskedArray = lambda array: False",
    "asyncio.py": "get_event_loop = InvalidStateError = None",
    "pyodide/webloop.py": "def _initialize_event_loop(): pass",
}
"""Each stands in for a part that the libraries import, and that Tilewise doesn't use."""


def run(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True, cwd=ROOT)


def wheels() -> Path:
    """A folder with the pinned packages installed for the browser."""
    pins = HERE / "requirements.txt"
    folder = BUILD / f"packages-{_digest([pins])}"
    if not folder.exists():
        options = (
            "--quiet",
            "--ignore-requires-python",
            "--no-deps",
            "--no-compile",
            "--only-binary",
            ":all:",
            *PLATFORM,
        )
        run(sys.executable, "-m", "pip", "install", *options, "--target", folder, "-r", pins)
    return folder


def write_runtime(folder: Path) -> None:
    folder.mkdir()
    for name in RUNTIME:
        shutil.copyfile(PYODIDE / name, folder / name)
    lock = json.loads((PYODIDE / LOCK).read_bytes())
    (folder / LOCK).write_text(json.dumps(lock | {"packages": {}}))  # the site has none of them
    with tempfile.TemporaryDirectory() as scratch:
        library = Path(shutil.copytree(_compiled_libraries(), f"{scratch}/library"))
        _copy(SOURCE, own := library / "tilewise", "tilewise")
        shutil.copyfile(_kernels(), own / "kernels" / WASM_LIBRARY)
        run("node", HERE / "compile.mjs", library)
        for module in LATER:
            package = library.joinpath(*module.split("."))
            _pack(library, package, folder / f"{module}.bin")
            shutil.rmtree(package)
        _pack(library, library, folder / "library.bin")


def _compiled_libraries() -> Path:
    """The standard library and the packages, in one folder."""
    inputs = [
        HERE / "requirements.txt",
        HERE / "compile.mjs",
        PYODIDE / "package.json",
        Path(__file__),
    ]
    folder = BUILD / f"compiled-{_digest(inputs)}"
    if not folder.exists():
        with tempfile.TemporaryDirectory() as scratch:
            shutil.unpack_archive(PYODIDE / "python_stdlib.zip", f"{scratch}/whole")
            _copy(Path(scratch, "whole"), library := Path(scratch, "library"), "stdlib")
            _copy(wheels(), library, "packages")
            for name, text in _STAND_INS.items():
                (library / name).write_text(text)
            run("node", HERE / "compile.mjs", library)
            shutil.copytree(library, folder)
    return folder


def _kernels() -> Path:
    """Every variant of every kernel, linked as one library that Pyodide can load."""
    library = BUILD / f"kernels-{source_digest(SOURCE / 'kernels')}.wasm"
    if not library.exists():
        run(sys.executable, "-m", "tilewise.kernels")  # in case one was edited
        with tempfile.TemporaryDirectory() as scratch:
            for path in SOURCE.glob("kernels/ir/*.bc"):
                code = codegen.object_code(path.read_bytes(), codegen.wasm_machine())
                Path(scratch, f"{path.stem}.o").write_bytes(code)
            options = "-shared", "--experimental-pic", "--export-dynamic", "--strip-all"
            imports = "--unresolved-symbols=import-dynamic"  # a few functions of C's library
            objects = sorted(Path(scratch).iterdir())
            run(
                sys.executable,
                "-m",
                "ziglang",
                "wasm-ld",
                *options,
                imports,
                *objects,
                "-o",
                library,
            )
    return library


def _copy(source: Path, target: Path, kind: str) -> None:
    unwanted = shutil.ignore_patterns(*_NOT_FOR_A_BROWSER[kind].split())
    shutil.copytree(source, target, ignore=unwanted, dirs_exist_ok=True)


def _pack(root: Path, folder: Path, path: Path) -> None:
    """A tar in gzip, under a name that keeps a host from unpacking it.

    It has no dates, so that the same content gives the same file, which a browser then keeps.
    """
    with tarfile.open(None, "w", held := io.BytesIO(), format=tarfile.USTAR_FORMAT) as archive:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            member = tarfile.TarInfo(file.relative_to(root).as_posix())
            assert len(member.name) <= 100, "python.js reads only the short form of a name"
            member.size = file.stat().st_size
            archive.addfile(member, io.BytesIO(file.read_bytes()))
    path.write_bytes(gzip.compress(held.getvalue(), 9, mtime=0))


def _digest(paths: list[Path]) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]
