"""Fill the cache with every kernel's machine code, as its first use would.

Otherwise each of the tests' workers might compile them.
"""

from tilewise import kernels
from tilewise.kernels.declaring import Kernel
from tilewise.kernels.loader import load

for name in kernels.__all__:
    for kernel in vars(getattr(kernels, name)).values():
        if isinstance(kernel, Kernel):
            for codes in kernel.code_types:
                load(kernel, codes)
