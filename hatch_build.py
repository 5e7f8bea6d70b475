"""Puts the kernels' IR into a wheel, so that a first run needs no Numba."""

import os
import subprocess
import sys
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

IR = "src/tilewise/kernels/ir"


class KernelHook(BuildHookInterface):
    def initialize(self, version, build_data):
        # `-m` finds the source in the working folder. PYTHONPATH won't do: pip's isolation takes
        # from it any folder that an editable install names, as in a reinstall.
        source, environment = Path(self.root, "src"), os.environ | {"PYTHONSAFEPATH": ""}
        command = [sys.executable, "-B", "-m", "tilewise.kernels.neutral", Path(self.root, IR)]
        if subprocess.run(command, cwd=source, env=environment).returncode:
            self.app.display_warning(
                "The kernels' IR is left out, so a first run will take longer."
            )
        build_data["artifacts"].append(f"/{IR}/*.bc")
