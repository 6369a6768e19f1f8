from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import optax
import pytest
from numpy.testing import assert_allclose
from problems import regression

import gdlab
from gdlab import descend, linear_loss
from gdlab.engine import derivative

WEIGHTS, DATA = regression(0)


def square(w):
    return w**2


def nudged(function, value):
    """The slope along a fixed direction, by central differences."""
    direction = jax.tree.map(lambda x: np.cos(np.arange(np.size(x))).reshape(np.shape(x)), value)
    moved = [jax.tree.map(lambda x, d, h=h: x + h * d, value, direction) for h in (1e-6, -1e-6)]
    return direction, (function(moved[0]) - function(moved[1])) / 2e-6


@pytest.mark.parametrize(("steps", "record"), [(0, None), (3, None), (1000, None), (12_345, 1)])
def test_the_closed_form(steps, record):
    def final(rate, start):
        return descend(square, start, learning_rate=rate, steps=steps, record=record).params

    by_rate, by_start = jax.grad(final, (0, 1))(1e-4, 3.0)
    assert by_rate == pytest.approx(-6 * steps * 0.9998 ** (steps - 1), rel=1e-10)
    assert by_start == pytest.approx(0.9998**steps, rel=1e-10)


@pytest.mark.parametrize(
    "options",
    [
        {"optimizer": optax.adam, "batch_size": 4},
        {"tolerance": 0.1},
        {"stop": gdlab.patience("away", 2)},
    ],
)
def test_the_rate_the_start_and_the_data_against_finite_differences(options):
    # The slope of this length is NaN at the start, and must not leak into the others.
    watch = {"away": lambda w: jnp.sum((w - WEIGHTS / 2) ** 2), "nan": lambda w: jnp.sqrt(0 * w[0])}

    def score(inputs):
        rate, start, data = inputs
        run = descend(
            linear_loss, start, data, learning_rate=rate, steps=150, watch=watch, **options
        )
        return run.loss + run.params[0] + run.history.loss.mean() + run.history.watched["away"][7]

    inputs = (0.05, WEIGHTS, DATA)
    direction, expected = nudged(score, inputs)
    assert optax.tree.vdot(jax.grad(score)(inputs), direction) == pytest.approx(
        float(expected), rel=1e-5
    )


def test_a_run_too_large_to_keep_has_the_same_derivative():
    def score(rate):
        run = descend(lambda w: w @ w, jnp.ones(10_000), learning_rate=rate, steps=500, record=7)
        return run.params[0] + run.history.loss[-1] / 10_000

    assert derivative.FEW_NUMBERS < 10_000 * 500
    assert jax.grad(score)(1e-3) == pytest.approx(-1000 * 0.998**499 - 2000 * 0.998**999, rel=1e-10)


def test_a_value_that_the_loss_reads_and_a_run_that_is_carried_on():
    def final(centre):
        go = partial(descend, lambda w: (w - centre) ** 2, learning_rate=0.25, steps=2)
        first = go(0.0)
        return go(first.params, optimizer_state=first.optimizer_state).params

    assert jax.grad(jax.jit(final))(3.0) == 1 - 0.5**4


def test_a_sweep_with_a_run_that_overflows_and_the_second_derivative():
    def total(rates):
        return gdlab.sweep(square, 1, learning_rates=rates, steps=400, record=1).params[0]

    assert_allclose(jax.grad(total)(jnp.array([0.01, 99])), [-800 * 0.98**399, 0], rtol=1e-10)
    bend = jax.hessian(lambda rate: descend(square, 1, learning_rate=rate, steps=3).params)(0.25)
    assert bend == 24 * 0.5  # of (1 − 2α)³


@pytest.mark.parametrize("record", [1, 1000])
def test_memory_does_not_grow_in_proportion_to_the_steps(record):
    def final(rate, start):
        loss = partial(jnp.linalg.norm, ord=4)
        return descend(loss, start, learning_rate=rate, steps=100_000, record=record).loss

    start = jnp.ones(1000)
    memory = jax.jit(jax.grad(final)).lower(0.1, start).compile().memory_analysis()
    assert memory.temp_size_in_bytes < 500 * start.nbytes  # keeping each step would need 100,000
