from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from numpy.testing import assert_allclose
from problems import regression

from gdlab import Status, descend, linear_loss
from gdlab.engine.batches import minibatch, shuffled


def shuffles(rows, count):
    shuffle = partial(shuffled, jnp.arange(rows, dtype=jnp.uint32), rows)
    return np.asarray(jax.jit(jax.vmap(shuffle))(jnp.arange(count, dtype=jnp.uint32)))


@pytest.mark.parametrize("rows", [1, 2, 3, 64, 127, 1000, 65_537])
def test_a_shuffle_holds_every_row_once(rows):
    assert (np.sort(shuffles(rows, 5)) == np.arange(rows)).all()


@pytest.mark.optimised
@pytest.mark.parametrize("rows", [5, 16, 31, 100])
def test_any_two_rows_are_about_equally_likely_to_be_neighbours(rows):
    orders = shuffles(rows, 40 * rows * rows)
    counts = np.zeros((rows, rows))
    np.add.at(counts, (orders[:, 0], orders[:, 1]), 1)
    counts = counts[~np.eye(rows, dtype=bool)]
    assert counts.var() / counts.mean() < 2  # 1 for a perfect shuffle


def test_batches_of_sorted_data_vary_as_random_samples_do():
    rows, batch = 20_000, 250
    means = shuffles(rows, 20).reshape(-1, batch).mean(axis=1)
    assert means.std() == pytest.approx(rows / (12 * batch) ** 0.5, rel=0.1)


def visits(key, steps):
    """Each step lowers the weight of every row in its batch by one."""
    run = descend(
        lambda w, rows: w[rows].sum(),
        jnp.zeros(12),
        np.arange(12),
        learning_rate=1,
        steps=steps,
        batch_size=4,
        key=key,
        record_params=True,
    )
    return -run.history.params


def test_each_epoch_sees_every_row_once_in_a_new_order():
    seen = np.asarray(visits(jax.random.key(0), 6))
    assert (seen[3] == 1).all() and (seen[6] == 2).all()
    assert (seen[1] != seen[4] - seen[3]).any()


def test_the_key_decides_the_order_even_when_traced():
    keys = jax.random.split(jax.random.key(1), 2)
    first, second = jax.jit(jax.vmap(partial(visits, steps=6)))(keys)
    assert (first == visits(keys[0], 6)).all()
    assert (first != second).any()


def test_the_final_loss_and_the_tolerance_are_on_all_the_data():
    weights, (X, y) = regression(0)
    go = partial(descend, linear_loss, weights, learning_rate=0.05, steps=2000, batch_size=1)
    y[0] = X[0] @ weights  # a batch whose gradient starts at zero
    noisy = go((X, y), tolerance=1e-6)
    assert noisy.status == Status.UNFINISHED
    assert_allclose(noisy.loss, np.mean((X @ np.asarray(noisy.params) - y) ** 2))
    consistent = go((X, X @ np.ones(3)), tolerance=1e-6)
    assert consistent.status == Status.CONVERGED
    assert_allclose(consistent.params, 1, atol=1e-5)


@pytest.mark.parametrize("record", [1, [7, 16, 33], 50])
def test_where_a_run_pauses_does_not_change_its_batches(record):
    weights, (X, y) = regression(0)
    key = jax.random.key(3)
    run = descend(
        linear_loss,
        weights,
        (X, y),
        learning_rate=0.01,
        steps=50,
        batch_size=4,
        key=key,
        record=record,
    )
    seed = jax.random.bits(key, dtype=jnp.uint32)
    rows_at = jax.jit(jax.vmap(lambda step: minibatch(jnp.arange(len(y)), step, 4, seed)))
    for rows in np.asarray(rows_at(jnp.arange(50))):
        weights = weights - 0.01 * 2 / 4 * (X[rows] @ weights - y[rows]) @ X[rows]
    assert_allclose(run.params, weights, rtol=1e-12)
