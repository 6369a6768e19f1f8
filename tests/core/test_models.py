import jax
import numpy as np
import pytest
from numpy.testing import assert_allclose
from problems import network, numpy_network_loss

import gdlab


def test_the_first_guess_in_whole_numbers_that_would_overflow():
    X, y = (part.astype("int32") for part in gdlab.datasets.three_houses())
    weights = np.array([5000, 100], "int32")
    assert gdlab.linear(weights, X).tolist() == [37_000, 28_000, 48_000]
    assert gdlab.linear_loss(weights, (X, y)) == pytest.approx(1_555_859_000_000, rel=1e-15)
    assert gdlab.linear_cost(weights, (X, y)) == pytest.approx(777_929_500_000, rel=1e-15)


def test_mse_never_broadcasts():
    assert gdlab.mse(np.array([1, 2]), np.array([[1], [4]])) == 2
    assert gdlab.mse(np.array([[1], [2]]), np.array([1, 4])) == 2
    with pytest.raises(ValueError, match=r"shape \(2,\).*got shape \(1,\)"):
        gdlab.mse([1, 2], [1])
    with pytest.raises(ValueError, match="at least 1 row"):
        gdlab.mse([], [])


@pytest.mark.parametrize("sizes", [[2, 1], [2, 3, 1], [3, 4, 4, 2]])
def test_a_network_matches_numpy(sizes):
    layers, data = network(0, sizes)
    assert_allclose(gdlab.mlp_loss(layers, data), numpy_network_loss(layers, data), rtol=1e-13)


@pytest.mark.parametrize("rows", [(), (5,), (110,), (3000,), (2, 5)])
@pytest.mark.parametrize(("width", "outputs"), [(40, 1), (40, 3), (120, 1)])
def test_predictions_do_not_depend_on_how_many_rows_come_at_once(rows, width, outputs):
    random = np.random.default_rng(0)
    W, b, V, c = (random.normal(size=n) for n in [(width, 2), width, (outputs, width), outputs])
    X = random.normal(size=(*rows, 2))
    expected = (np.tanh(X @ W.T + b) @ V.T + c).reshape(rows + (outputs,) * (outputs > 1))
    assert_allclose(gdlab.mlp([(W, b), (V, c)], X), expected, atol=1e-12, strict=True)


def test_an_activation_that_mixes_neurons_sees_a_row_at_a_time():
    layers, (X, _) = network(0, [2, 3, 1])
    (W, b), (V, c) = jax.device_get(layers)
    powers = np.exp(X @ W.T + b)
    expected = powers / powers.sum(axis=1, keepdims=True) @ V[0] + c
    assert_allclose(gdlab.mlp(layers, X, jax.nn.softmax), expected)


def test_starting_layers():
    first, last = gdlab.init_mlp(jax.random.key(0), [400, 100, 1])
    assert [part.shape for part in (*first, *last)] == [(100, 400), (100,), (1, 100), (1,)]
    assert first.weights.std() == pytest.approx(1 / 20, rel=0.02)
    assert not first.bias.any()
    with pytest.raises(ValueError, match=r"got \[3\]"):
        gdlab.init_mlp(jax.random.key(0), [3])


def test_a_layer_that_does_not_fit_its_inputs():
    with pytest.raises(ValueError, match=r"shape \(3, 5\).*got \(3, 2\)"):
        gdlab.mlp(network(0, [2, 3, 1])[0], np.ones((4, 5)))
