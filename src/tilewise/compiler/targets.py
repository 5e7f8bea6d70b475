"""Three operations of `lanes`, as IR for each target. The neutral IR only calls them.

For WebAssembly, LLVM would take their portable form apart lane by lane, so there they are spelt
out on vectors of 128 bits. Both forms give the same bits.
"""

_MASK = "i64 @lanes_mask(<64 x i1> %flags)"
_ABOVE = "i64 @lanes_above(<64 x float> %one, <64 x float> %other)"
_ADD_WHERE = (
    "<64 x float> @lanes_add_where(<64 x i8> %flags, <64 x float> %sums, <64 x float> %terms)"
)


def _function(head: str, *lines: str) -> str:
    return "\n".join([f"define {head} alwaysinline {{", *lines, "}"])


def portable() -> str:
    mask = "%mask = bitcast <64 x i1> %flags to i64", "ret i64 %mask"
    # It multiplies, since without AVX-512 LLVM may take a mask apart lane by lane.
    add_where = (
        "%wide = zext <64 x i8> %flags to <64 x i32>",
        "%ones = sitofp <64 x i32> %wide to <64 x float>",
        "%new = call <64 x float> @llvm.fmuladd.v64f32"
        "(<64 x float> %ones, <64 x float> %terms, <64 x float> %sums)",
        "ret <64 x float> %new",
    )
    functions = (
        _function(_MASK, *mask),
        _function(_ABOVE, "%flags = fcmp ogt <64 x float> %one, %other", *mask),
        _function(_ADD_WHERE, *add_where),
        "declare <64 x float> @llvm.fmuladd.v64f32(<64 x float>, <64 x float>, <64 x float>)",
    )
    return "\n".join(functions)


def _lanes(numbers: range | list[int], cell: str = "i32") -> str:
    return f"<{len(numbers)} x {cell}> <{', '.join(f'{cell} {number}' for number in numbers)}>"


def _part(name: str, whole: str, cell: str, index: int, size: int) -> str:
    lanes = _lanes(range(index * size, (index + 1) * size))
    return f"%{name}{index} = shufflevector <64 x {cell}> %{whole}, <64 x {cell}> poison, {lanes}"


def _mask_of_bytes() -> list[str]:
    """From %bytes0 to %bytes3, in which each lane is all ones or zero."""
    lines = ["%mask0 = add i64 0, 0"]
    for i in range(4):
        lines += [
            f"%bits{i} = call i32 @llvm.wasm.bitmask.v16i8(<16 x i8> %bytes{i})",
            f"%wide{i} = zext i32 %bits{i} to i64",
            f"%moved{i} = shl i64 %wide{i}, {16 * i}",
            f"%mask{i + 1} = or i64 %mask{i}, %moved{i}",
        ]
    return [*lines, "ret i64 %mask4"]


def _wasm_mask() -> str:
    parts = [_part("flags", "flags", "i1", i, 16) for i in range(4)]
    widened = [f"%bytes{i} = sext <16 x i1> %flags{i} to <16 x i8>" for i in range(4)]
    return _function(_MASK, *parts, *widened, *_mask_of_bytes())


def _wasm_above() -> str:
    lines = []
    for i in range(16):
        lines += [
            _part("one", "one", "float", i, 4),
            _part("other", "other", "float", i, 4),
            f"%flags{i} = fcmp ogt <4 x float> %one{i}, %other{i}",
            f"%ints{i} = sext <4 x i1> %flags{i} to <4 x i32>",
        ]
    for name, source, count, bits in (("shorts", "ints", 8, 16), ("bytes", "shorts", 4, 8)):
        narrow = f"llvm.wasm.narrow.signed.v{128 // bits}i{bits}.v{64 // bits}i{2 * bits}"
        new, old = f"<{128 // bits} x i{bits}>", f"<{64 // bits} x i{2 * bits}>"
        lines += [
            f"%{name}{i} = call {new} @{narrow}({old} %{source}{2 * i}, {old} %{source}{2 * i + 1})"
            for i in range(count)
        ]
    return _function(_ABOVE, *lines, *_mask_of_bytes())


def _wasm_add_where() -> str:
    """Each flag becomes four bytes of ones or zeros, which let its term through or not."""
    lines = ["%ones = sub <64 x i8> zeroinitializer, %flags", "%all0 = freeze <64 x float> %sums"]
    lines += [_part("ones", "ones", "i8", i, 16) for i in range(4)]
    for i in range(16):
        picks = _lanes([4 * (i % 4) + byte // 4 for byte in range(16)], "i8")
        repeated = _lanes([0, 1, 2, 3] * 16)
        kept = _lanes([64 + lane % 4 if lane // 4 == i else lane for lane in range(64)])
        lines += [
            f"%bytes{i} = call <16 x i8> @llvm.wasm.swizzle(<16 x i8> %ones{i // 4}, {picks})",
            _part("terms", "terms", "float", i, 4),
            _part("sums", "sums", "float", i, 4),
            f"%raw{i} = bitcast <4 x float> %terms{i} to <16 x i8>",
            f"%passed{i} = and <16 x i8> %raw{i}, %bytes{i}",
            f"%term{i} = bitcast <16 x i8> %passed{i} to <4 x float>",
            f"%new{i} = fadd <4 x float> %sums{i}, %term{i}",
            f"%long{i} = shufflevector <4 x float> %new{i}, <4 x float> poison, {repeated}",
            f"%all{i + 1} = shufflevector <64 x float> %all{i}, <64 x float> %long{i}, {kept}",
        ]
    return _function(_ADD_WHERE, *lines, "ret <64 x float> %all16")


def wasm() -> str:
    intrinsics = (
        "declare i32 @llvm.wasm.bitmask.v16i8(<16 x i8>)",
        "declare <16 x i8> @llvm.wasm.swizzle(<16 x i8>, <16 x i8>)",
        "declare <8 x i16> @llvm.wasm.narrow.signed.v8i16.v4i32(<4 x i32>, <4 x i32>)",
        "declare <16 x i8> @llvm.wasm.narrow.signed.v16i8.v8i16(<8 x i16>, <8 x i16>)",
    )
    return "\n".join([_wasm_mask(), _wasm_above(), _wasm_add_where(), *intrinsics])
