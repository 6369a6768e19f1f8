from functools import partial

import jax
import numpy as np
import pytest
from problems import regression

import gdlab
from gdlab.engine.blocks import BLOCK_ROWS

RUN = {"learning_rate": 0.01, "steps": 2, "batch_size": 8}


def largest_error(weights, data):
    return abs(data[0] @ weights - data[1]).max()


@pytest.mark.parametrize("rows", [2 * BLOCK_ROWS, 2 * BLOCK_ROWS + 5])
def test_the_loss_at_each_end_is_that_of_all_the_rows(rows):
    start, (X, y) = regression(0, rows)
    X = (3 * X).astype(int)
    for loss, oracle in [(gdlab.linear_loss, lambda e: np.mean(e**2)), (largest_error, np.max)]:
        run = gdlab.descend(loss, start, (X, y), **RUN)
        expected = [oracle(abs(X @ np.asarray(w) - y)) for w in (start, run.params)]
        assert [run.history.loss[0], run.loss] == pytest.approx(expected, rel=1e-12)


def test_a_network_in_batches_never_holds_every_rows_neurons():
    layers, rows = gdlab.init_mlp(jax.random.key(0), [2, 64, 64, 1]), 100 * BLOCK_ROWS
    data = jax.ShapeDtypeStruct((rows, 2), float), jax.ShapeDtypeStruct((rows,), float)
    descend = partial(gdlab.descend, partial(gdlab.mlp_loss, activation=jax.nn.relu), **RUN)
    memory = jax.jit(descend).lower(layers, data).compile().memory_analysis()
    assert memory.temp_size_in_bytes < rows * 64 * 8 / 10
