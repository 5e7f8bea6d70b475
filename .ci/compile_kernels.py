"""Fill the cache with every kernel's machine code, as its first use would.

Otherwise each of the tests' workers might compile them.
"""

from tilewise.compiler.loader import load
from tilewise.kernels.__main__ import variants

for variant in variants():
    load(variant)
