"""An accelerator's form of the loop, and its larger pieces, give the CPU's answers on a CPU."""

from functools import partial

import jax
import numpy as np
import optax
import pytest
from numpy.testing import assert_allclose
from problems import regression

import gdlab
from gdlab.engine import devices, programs

LINE = (gdlab.linear_loss, *regression(0))
# Two whole blocks of steps and some over, between records that fall inside a block.
descend = partial(gdlab.descend, *LINE, learning_rate=0.05, steps=150, record=[7, 80])
WORK = {
    "descend": descend,
    "in batches": partial(descend, optimizer=optax.adam, batch_size=4),
    "to a tolerance": partial(descend, tolerance=0.01),
    "a sweep that overflows": partial(
        gdlab.sweep, *LINE, learning_rates=[0.05, 1e4], steps=150, record=1
    ),
    "compress": lambda: gdlab.compress(regression(0, rows=20_000)[1]),
}


@pytest.mark.parametrize("work", WORK.values(), ids=WORK)
def test_the_sizes_do_not_change_the_answer(work, monkeypatch):
    def with_sizes(sizes):
        monkeypatch.setitem(devices.SIZES, devices.platform_of(None), sizes)
        programs.forget_programs()
        return [np.asarray(leaf, float) for leaf in jax.tree.leaves(work())]

    for found, expected in zip(*map(with_sizes, (devices.ACCELERATOR, devices.CPU)), strict=True):
        assert_allclose(found, expected, rtol=1e-11, equal_nan=False)
