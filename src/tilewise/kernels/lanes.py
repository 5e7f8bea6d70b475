"""Sixty-four small integers as one value, so that a kernel states its vector code outright.

These are LLVM's portable vectors. One operation is one instruction with AVX-512, two with AVX2
and four with NEON. Nothing here checks bounds: tables are padded to whole blocks of `WIDTH`.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import models, register_model

from tilewise.kernels.compiler import intrinsic

WIDTH = 64


class Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(Lanes)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, _vector(lanes.dtype.bitwidth))


def _vector(bits: int) -> Any:
    return ir.VectorType(ir.IntType(bits), WIDTH)


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """A pointer to the lanes from `table[row, column]` on, given as the first three arguments."""
    kind = signature.args[0]
    table = context.make_array(kind)(context, builder, args[0])
    row, column = (context.cast(builder, args[i], signature.args[i], types.intp) for i in (1, 2))
    offset = builder.add(builder.mul(row, builder.extract_value(table.shape, 1)), column)
    pointer = _vector(kind.dtype.bitwidth).as_pointer()
    return builder.bitcast(builder.gep(table.data, [offset]), pointer)


def _is_table(kind: Any) -> bool:
    return isinstance(kind, types.Array) and kind.ndim == 2 and kind.layout == "C"


@intrinsic
def load(_: Any, table: Any, row: Any, column: Any) -> Any:
    """`table[row, column : column + WIDTH]`"""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=1)

    return (Lanes(table.dtype)(table, row, column), build) if _is_table(table) else None


@intrinsic
def store(_: Any, table: Any, row: Any, column: Any, lanes: Any) -> Any:
    """`table[row, column : column + WIDTH] = lanes`"""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[3], _address(context, builder, signature, args), align=1)

    fits = _is_table(table) and table.dtype == lanes.dtype
    return (types.void(table, row, column, lanes), build) if fits else None


@intrinsic
def add(_: Any, one: Any, other: Any) -> Any:
    """The sums, lane by lane."""
    return one(one, one), lambda context, builder, signature, args: builder.add(*args)
