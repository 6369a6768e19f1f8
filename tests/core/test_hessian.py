import jax
import jax.numpy as jnp
import numpy as np
import oracles
import pytest
from hypothesis import given
from jax.experimental.ode import odeint
from numpy.testing import assert_allclose
from problems import network, regression, seeds

import gdlab
from gdlab import curvature, linear_loss
from gdlab.core import hessian

HOUSES = gdlab.datasets.three_houses()


@pytest.mark.parametrize(
    ("loss", "factor"),
    [(linear_loss, 1), (gdlab.linear_cost, 0.5), (lambda w, data: 3 * linear_loss(w, data), 3)],
)
def test_the_three_houses(loss, factor):
    low, high = factor * np.array(oracles.curvatures(HOUSES[0]))
    found = jax.jit(lambda w: curvature(loss, w, HOUSES))(jnp.zeros(2))
    assert_allclose(found, [high, low, high / low, 2 / high, 2 / (high + low)], rtol=1e-9)


def test_the_three_houses_in_float32():
    with jax.enable_x64(False):
        kappa = float(curvature(linear_loss, [0, 0], HOUSES).condition_number)
    assert kappa == pytest.approx(1_477_507, rel=1e-4)


@given(seeds)
def test_huge_condition_numbers_keep_their_digits(seed):
    weights, data = regression(seed, spread=6)
    low, *_, high = oracles.curvatures(data[0])
    assert_allclose(curvature(linear_loss, weights, data)[:2], [high, low], rtol=1e-9)


@pytest.mark.parametrize("loss", [linear_loss, lambda w, data: linear_loss(w, data)])
@pytest.mark.parametrize("rows", [2, 12])
def test_a_flat_direction(loss, rows):
    weights, (X, y) = regression(0, rows)
    X[:, 2] = X[:, 0] + X[:, 1]
    found = curvature(loss, weights, (X, y))
    assert (found.strong_convexity, found.condition_number) == (0, np.inf)
    assert found.best_learning_rate == 1 / found.smoothness


def test_a_saddle_and_a_hilltop():
    saddle = curvature(lambda w: w[0] ** 2 - 3 * w[1] ** 2, jnp.ones(2))
    assert tuple(saddle) == (2, -6, np.inf, 1, 0.5)
    assert curvature(lambda w: -(w**2), 1).max_learning_rate == np.inf


def test_a_large_quadratic_needs_no_hessian():
    bends = jnp.linspace(2, 3, 200_000).at[7].set(50).at[99].set(0.5)  # dense would be 320 GB
    found = curvature(lambda w: bends @ w**2 / 2, jnp.ones(200_000), iterations=60)
    assert_allclose(found[:2], [50, 0.5], rtol=1e-9)
    assert_allclose(curvature(lambda w: w @ w, jnp.ones(4096))[:2], [2, 2], rtol=1e-9)


def test_lanczos_agrees_with_the_whole_hessian_of_a_network():
    layers, data = network(0, [3, 30, 30, 1])
    point, unravel = jax.flatten_util.ravel_pytree(layers)
    assert point.size > hessian.MOST_WEIGHTS_FOR_DENSE
    whole = jax.jit(jax.hessian(lambda w: gdlab.mlp_loss(unravel(w), data)))(point)
    found = curvature(gdlab.mlp_loss, layers, data)
    assert_allclose(found[:2], np.linalg.eigvalsh(whole)[[-1, 0]], rtol=1e-9)


def test_lanczos_stops_once_both_extremes_settle_and_no_sooner():
    def products_and_extremes(bends):
        calls = []

        def hessian_times(direction):
            jax.debug.callback(lambda: calls.append(1))
            return bends * direction

        found = jax.block_until_ready(hessian.of_any_loss(hessian_times, bends, 300))
        jax.effects_barrier()
        return len(calls), found[:2]

    bends = jnp.linspace(2, 3, 2000).at[7].set(50)
    count, extremes = products_and_extremes(bends.at[99].set(0.5))
    assert count <= 30
    assert_allclose(extremes, [50, 0.5], rtol=1e-12)
    count, extremes = products_and_extremes(bends)  # the smallest has close neighbours
    assert count > 200
    assert_allclose(extremes, [50, 2], rtol=1e-9)


def test_a_loss_with_only_a_reverse_rule():
    def loss(rate):  # y' = rate × y, so this is exp(rate)
        return odeint(lambda y, _, rate: rate * y, 1.0, jnp.array([0.0, 1.0]), rate)[-1]

    assert float(curvature(loss, 0.5).smoothness) == pytest.approx(np.exp(0.5), rel=1e-5)


def test_a_gradient_that_jax_cannot_differentiate():
    def on_host(function, x):
        return jax.pure_callback(function, jax.ShapeDtypeStruct(x.shape, x.dtype), x)

    @jax.custom_vjp
    def cube(x):
        return on_host(lambda x: np.asarray(x) ** 3, x)

    cube.defvjp(
        lambda x: (cube(x), x),
        lambda x, slope: (slope * on_host(lambda x: 3 * np.asarray(x) ** 2, x),),
    )
    found = curvature(lambda w: jnp.sum(cube(w)), np.array([1.0, 5.0]))
    assert_allclose([found.strong_convexity, found.smoothness], [6, 30], rtol=1e-8)
