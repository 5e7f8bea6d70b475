"""The names that `import tilewise` gives. Each test needs a process in which none is loaded yet."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    "code",
    [
        "assert 'lazy_loader' not in sys.modules",
        "assert tilewise.score('crane', 'react') == '11201'",
        "assert {'Position', 'score'} < set(dir(tilewise))",
        "assert not hasattr(tilewise, 'scores')",
        "from tilewise import *; assert all(callable(globals()[n]) for n in tilewise.__all__)",
    ],
)
def test_each_way_to_a_name_works_on_first_use(code):
    run = subprocess.run([sys.executable, "-c", f"import sys, tilewise; {code}"], check=False)
    assert run.returncode == 0
