"""The hot loops, as Python functions over arrays, each with the layout of its scratch memory.

`declaring` marks them, and the package `compiler` turns them into machine code.

A module is loaded on first use: write `from tilewise import kernels`, and then
`kernels.splits.measure(...)`. `__init__.pyi` lists the modules.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
