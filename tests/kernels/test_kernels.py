"""The kernels' own plumbing. What they compute is tested through `solver` and `crowd`."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilewise import kernels
from tilewise.kernels.arrays import aligned_zeros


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
