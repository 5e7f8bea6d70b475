"""Puts the IR of every kernel into the wheel, so that an install needs no Numba."""

import os
import subprocess
import sys
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class KernelHook(BuildHookInterface):
    def initialize(self, version, build_data):
        # `-m` finds the source in the working folder. PYTHONPATH won't do: pip's isolation takes
        # from it any folder that an editable install names, as in a reinstall.
        source, environment = Path(self.root, "src"), os.environ | {"PYTHONSAFEPATH": ""}
        command = [sys.executable, "-B", "-m", "tilewise.kernels"]
        if subprocess.run(command, cwd=source, env=environment).returncode:
            raise RuntimeError("Numba could not lower the kernels, for the reason above.")
        build_data["artifacts"].append("/src/tilewise/kernels/ir/*.bc")
