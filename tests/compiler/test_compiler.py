"""Building and loading, on a copy of the package whose only kernel is a small one."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

from tilewise import kernels
from tilewise.compiler import codegen
from tilewise.compiler.functions import Variant

ROOT = Path(__file__).parents[2]

KERNEL = """
from tilewise.kernels.arrays import Codes
from tilewise.kernels.declaring import kernel

@kernel
def first(codes: Codes) -> int:
    return {}
"""


class Project:
    def __init__(self, root):
        self.root, self.package = root, root / "src/tilewise"
        for name in ("compiler", "core", "storage"):
            shutil.copytree(ROOT / "src/tilewise" / name, self.package / name)
        (self.package / "kernels").mkdir()
        for name in ("__init__", "__main__", "arrays", "declaring"):
            shutil.copy(ROOT / f"src/tilewise/kernels/{name}.py", self.package / "kernels")
        for name in ("hatch_build.py", "pyproject.toml", "README.md", "LICENSE", "NOTICE"):
            shutil.copy(ROOT / name, root)
        shutil.copy(ROOT / ".gitignore", root)  # which names the IR
        (self.package / "__init__.py").touch()
        (self.package / "kernels/__init__.pyi").write_text("from . import small as small\n")

    def edit(self, result):
        (self.package / "kernels/small.py").write_text(KERNEL.format(result))

    def build(self):
        return self._python(self.root, "-m", "hatchling", "build", "--target", "wheel")

    def call(self, dtype, has_numba):
        code = "" if has_numba else "import sys; sys.modules['numba'] = None\n"
        code += "import numpy as np; from tilewise import kernels\n"
        code += f"print(kernels.small.first(np.array([7], np.{dtype})))"
        return self._python(self.root / "src", "-c", code)

    def _python(self, folder, *arguments):
        settings = os.environ | {"NUMBA_CACHE_DIR": str(self.root / "cache")}
        command = [sys.executable, "-B", *arguments]
        return subprocess.run(command, cwd=folder, env=settings, capture_output=True, text=True)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_a_wheel_has_every_variant_and_no_stale_one(project):
    project.edit("codes[0]")
    (project.package / "kernels/ir").mkdir()
    (project.package / "kernels/ir/small_first_uint8-000000000000.bc").touch()
    assert project.build().returncode == 0
    (wheel,) = project.root.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        variants = re.findall(r"ir/small_first_(\w+)-", " ".join(archive.namelist()))
    assert sorted(variants) == ["uint16", "uint32", "uint8"]
    assert project.call("uint32", has_numba=False).stdout == "7\n"
    project.edit("codes[0] + 1")
    assert "Install Tilewise again" in project.call("uint32", has_numba=False).stderr


def test_the_build_fails_if_lowering_does(project):
    project.edit("codes.no_such_attribute")
    build = project.build()
    assert build.returncode != 0
    assert "no_such_attribute" in build.stderr
    assert "could not lower the kernels" in build.stderr
    assert not list(project.root.glob("dist/*.whl"))


def test_an_edited_kernel_just_runs_and_its_code_is_kept(project):
    project.edit("codes[0] + 1")
    assert [project.call("uint8", has_numba).stdout for has_numba in (True, False)] == ["8\n"] * 2


@pytest.mark.parametrize(
    ("triple", "processor"),
    [("arm64-apple-macosx", "apple-m1"), ("x86_64-pc-windows-msvc-elf", "haswell")],
)
def test_the_ir_compiles_for_other_systems(triple, processor):
    path = Variant(kernels.lookahead.look, np.dtype(np.uint8)).ir_path
    if not path.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("`make ir` is needed first.")
    codegen.wasm_machine()  # which loads every target
    code = codegen.object_code(path.read_bytes(), codegen.machine_for(triple, processor, ""))
    assert b"lookahead_look_uint8" in code
    assert re.findall(rb"NRT_|numba_|Py[A-Z]\w+_|lanes_", code) == []
