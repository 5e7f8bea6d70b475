"""Writing the kernels' IR in a form that serves any processor, and WebAssembly.

`python -m tilewise.kernels.neutral FOLDER` writes what words of up to five letters need. With `all`
after the folder, it writes what any length needs.
"""

import os
import sys
from pathlib import Path

import numpy as np

from tilewise import kernels
from tilewise.kernels.declaring import Kernel
from tilewise.kernels.loader import ir_path

_SETTINGS = {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
"""Numba then optimises nothing, so nothing in the IR depends on this machine."""


def main(folder: str, which: str = "") -> None:
    """Write what the folder lacks, and remove what is out of date."""
    os.environ.update(_SETTINGS)  # Numba reads them as it is imported
    from tilewise.kernels.lowering import lowered

    values = (each for name in kernels.__all__ for each in vars(getattr(kernels, name)).values())
    variants = {
        ir_path(kernel, codes, Path(folder)): (kernel, codes)
        for kernel in values
        if isinstance(kernel, Kernel)
        for codes in kernel.code_types
        # The crowd's tables have wider codes even for five letters.
        if which == "all" or codes == np.uint8 or kernel is kernels.patterns.fill_terms
    }
    Path(folder).mkdir(parents=True, exist_ok=True)
    for path in set(Path(folder).glob("*.bc")) - variants.keys():
        path.unlink()
    for path, variant in variants.items():
        if not path.exists():
            path.write_bytes(lowered(*variant))


if __name__ == "__main__":
    main(*sys.argv[1:])
