"""The site's folder `python`: Pyodide, its standard library, the packages and the kernels."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from tilewise.compiler import codegen
from tilewise.compiler.functions import source_digest
from tilewise.compiler.loader import WASM_LIBRARY

ROOT = Path(__file__).parents[1]
HERE, PYODIDE, SOURCE = ROOT / "website", ROOT / "node_modules/pyodide", ROOT / "src/tilewise"
BUILD = ROOT / "build"
"""Keeps what is slow to make, from one build to the next."""

RUNTIME = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"
PLATFORM = "--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"

_NOT_FOR_A_BROWSER = {
    "tilewise": "cli sql web ir __pycache__ building.py codegen.py lanes.py lowering.py targets.py",
    "packages": "tests testing f2py _pyinstaller include _examples *.pyi *.pxd *.a *_tests.*.so",
    "stdlib": "pydoc_data _pyrepl xmlrpc wsgiref unittest doctest.py pdb.py pydoc.py",
}
"""Tilewise keeps its `.pyi` files, from which `lazy_loader` reads what a package exports."""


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
    with tempfile.TemporaryDirectory() as scratch:
        packages = Path(shutil.copytree(_compiled_libraries() / "packages", f"{scratch}/packages"))
        _copy(SOURCE, packages / "tilewise", "tilewise")
        shutil.copyfile(_kernels(), packages / "tilewise/kernels" / WASM_LIBRARY)
        run("node", HERE / "compile.mjs", packages)
        later = Path(scratch, "later")
        later.mkdir()
        (packages / "chardet").rename(later / "chardet")  # only a user's file needs its models
        _zip(later, folder / "decoding.zip")
        _zip(packages, folder / "packages.zip")
    _zip(_compiled_libraries() / "stdlib", folder / "python_stdlib.zip")


def _compiled_libraries() -> Path:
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
            _copy(Path(scratch, "whole"), stdlib := Path(scratch, "done/stdlib"), "stdlib")
            _copy(
                wheels(),
                packages := Path(scratch, "done/packages"),
                "packages",
                "*.dist-info",
                "bin",
            )
            run("node", HERE / "compile.mjs", stdlib, packages)
            shutil.copytree(Path(scratch, "done"), folder)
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


def _copy(source: Path, target: Path, kind: str, *more: str) -> None:
    unwanted = shutil.ignore_patterns(*_NOT_FOR_A_BROWSER[kind].split(), *more)
    shutil.copytree(source, target, ignore=unwanted)


def _zip(folder: Path, path: Path) -> None:
    """Without dates, so that the same content gives the same file, which a browser then keeps."""
    with zipfile.ZipFile(path, "w") as archive:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            member = zipfile.ZipInfo(file.relative_to(folder).as_posix())
            archive.writestr(member, file.read_bytes(), zipfile.ZIP_DEFLATED, 9)


def _digest(paths: list[Path]) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]
