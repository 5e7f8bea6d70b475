"""The way of a kernel from Python to machine code and WebAssembly.

1. `lowering` turns it into LLVM's IR, with Numba. `building` does so for all as the wheel is built.
2. `codegen` turns that IR into code for one processor, with llvmlite, at the kernel's first use.
3. `loader` keeps that code in the cache folder, and loads it.

Only `lowering` and `lanes` import Numba, which an installed wheel doesn't have. Nothing here
imports the kernels: each is handed in as a `functions.Entry`.
"""
