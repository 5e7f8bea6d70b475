"""The kernels' own plumbing. What they compute is tested through `solver` and `crowd`."""

import math
import os
import re
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilewise import kernels
from tilewise.kernels import codegen
from tilewise.kernels.arrays import aligned_zeros
from tilewise.kernels.loader import ir_path


@given(st.floats(1e-15, 2))
def test_the_vector_logarithm(x):
    assert kernels.splits.log2(x) == pytest.approx(math.log2(x), abs=1e-13)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.float32, np.int64])
def test_tables_start_on_a_cache_line(dtype):
    for rows in range(1, 20):
        table = aligned_zeros(rows, 64, dtype)
        assert (table.shape, table.dtype, table.ctypes.data % 64) == ((rows, 64), dtype, 0)
        assert not table.any()


TABLE, COLUMNS = np.arange(6, dtype=np.uint8).reshape(2, 3), np.array([2, 0], np.uint32)


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        ((TABLE, COLUMNS.astype(np.int64), TABLE), "columns must be a contiguous array of uint32"),
        ((TABLE.astype(np.int8), COLUMNS, TABLE), "table must be"),
        ((TABLE, COLUMNS, TABLE.astype(np.uint16)), "picked must be a contiguous array of uint8"),
        ((TABLE.ravel(), COLUMNS, TABLE), "in 2 dimensions"),
        ((TABLE.T, COLUMNS, TABLE), "contiguous"),
        ((TABLE, COLUMNS.astype(">u4"), TABLE), "columns must be"),
        ((TABLE, [2, 0], TABLE), "columns must be"),
        ((TABLE, COLUMNS), "takes table, columns, picked"),
    ],
)
def test_a_wrong_array_is_refused_at_the_call(arguments, fault):
    with pytest.raises(TypeError, match=fault):
        kernels.patterns.pick_columns(*arguments)


def test_a_wrong_field_is_named():
    known = kernels.columns.HashTable.allocate(1)._replace(owners=np.zeros(8, np.int64))
    with pytest.raises(TypeError, match=r"known\.owners"):
        kernels.columns.drop_dominated(np.zeros((1, 5, 2), np.int64), known, np.zeros(1, bool))


def loads_numba(cache, before=""):
    code = f"""import sys, tilewise as tw
from tilewise.kernels import loader
{before}
assert tw.rank(tw.start(tw.Lexicon(["cat", "cot", "dog"])), "entropy", top=1)[0].groups == 3
print("numba" in sys.modules)"""
    settings = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    return subprocess.check_output([sys.executable, "-c", code], env=settings).strip() == b"True"


def test_numba_is_needed_only_where_the_package_lacks_the_ir(tmp_path):
    lacking = "loader.ir_path = lambda *_: loader.PACKAGE / 'missing'"
    assert [loads_numba(tmp_path, lacking) for _ in range(2)] == [True, False]


@pytest.fixture
def built_ir():
    if not ir_path(kernels.search.search, np.dtype(np.uint8)).exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "The kernels were edited: `make ir`."
        )


def test_a_first_run_needs_no_numba(tmp_path, built_ir):
    assert not loads_numba(tmp_path)


@pytest.mark.parametrize(
    ("triple", "processor"),
    [("arm64-apple-macosx", "apple-m1"), ("x86_64-pc-windows-msvc-elf", "haswell")],
)
def test_the_ir_compiles_for_other_systems(built_ir, triple, processor):
    codegen.wasm_machine()  # which loads every target
    bitcode = ir_path(kernels.lookahead.look, np.dtype(np.uint8)).read_bytes()
    code = codegen.object_code(bitcode, codegen.machine_for(triple, processor, ""))
    assert b"lookahead_look_uint8" in code
    assert re.findall(rb"NRT_|numba_|Py[A-Z]\w+_|lanes_", code) == []
