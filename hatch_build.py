"""Puts the kernels' IR into a wheel, so that a first run needs no Numba."""

import os
import subprocess
import sys
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

IR = "src/tilewise/kernels/ir"


class KernelHook(BuildHookInterface):
    def initialize(self, version, build_data):
        source = Path(self.root, "src")
        # pip lends the build's own packages through this variable, so its paths must stay.
        paths = os.pathsep.join(filter(None, [str(source), os.environ.get("PYTHONPATH")]))
        command = [sys.executable, "-B", "-m", "tilewise.kernels.neutral", Path(self.root, IR)]
        if subprocess.run(command, env=os.environ | {"PYTHONPATH": paths}).returncode:
            self.app.display_warning(
                "The kernels' IR is left out, so a first run will take longer."
            )
        build_data["artifacts"].append(f"/{IR}/*.bc")
