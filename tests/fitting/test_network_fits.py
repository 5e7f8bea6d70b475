"""The fits of the two networks, on a few tiles in the font that Pillow carries."""

import importlib
import random
import runpy
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageFont

from tilewise.screenshots import network

FITTING = Path(__file__).parents[2] / "fitting"


@pytest.fixture
def torch():
    return pytest.importorskip("torch", reason="the extra `dev` leaves PyTorch out for its size")


@pytest.fixture
def networks(monkeypatch, torch):
    monkeypatch.syspath_prepend(FITTING)
    return importlib.import_module("networks")


@pytest.fixture
def font(file):
    return str(file(ImageFont.load_default(10).font_bytes, "font.otf"))


@pytest.mark.parametrize("name", ["letters", "places"])
def test_the_command_writes_weights_that_load(networks, name, font, tmp_path, monkeypatch):
    out, shipped = tmp_path / "weights.npz", networks.SHIPPED / f"{name}.npz"
    monkeypatch.setattr("sys.argv", ["", font, "--tiles", "40", "--epochs", "2", "--out", str(out)])
    runpy.run_path(str(FITTING / f"{name}.py"), run_name="__main__")
    with np.load(out) as ours, np.load(shipped) as theirs:
        assert {k: v.shape for k, v in ours.items()} == {k: v.shape for k, v in theirs.items()}
    assert shipped.stat().st_size < 300_000


def test_numpy_computes_what_pytorch_does(networks, font, torch):
    random.seed(0)
    torch.manual_seed(0)
    inputs, _ = importlib.import_module("letters").simulated(8, [font])
    model = networks.untrained((2, 4, 6, 8, 10, 3))
    for weights in model.parameters():  # large enough that a swapped axis shows
        weights.data = (2.5 * weights.data).half().float()
    theirs = model(torch.from_numpy(inputs).permute(0, 3, 1, 2)).detach().numpy()
    assert network.outputs(inputs, networks.arrays_of(model)) == pytest.approx(theirs, abs=1e-3)
