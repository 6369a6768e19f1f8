"""Real Equinox and Flax models, against the loops that their users would write."""

from functools import partial

import equinox as eqx
import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
import optax
import pytest
from flax import nnx
from numpy.testing import assert_allclose
from problems import regression

import gdlab
from gdlab import descend

_, DATA = regression(0)
KEY = jax.random.key(0)


class Net(eqx.Module):
    mlp: eqx.nn.MLP
    dropout: eqx.nn.Dropout
    order: jax.Array

    def __init__(self, key):
        self.mlp = eqx.nn.MLP(3, "scalar", 4, 1, activation=jnp.tanh, key=key)
        self.dropout = eqx.nn.Dropout(0.5, inference=True)
        self.order = jnp.array([2, 0, 1])

    def __call__(self, x):
        return self.mlp(self.dropout(x[self.order]))


def equinox_loss(model, data):
    return gdlab.mse(jax.vmap(model)(data[0]), data[1])


equinox_gradient = eqx.filter_jit(eqx.filter_grad(equinox_loss))


def test_an_equinox_model_goes_in_and_comes_out_whole():
    model = Net(KEY)
    run = descend(equinox_loss, model, DATA, learning_rate=0.1, steps=3, record_params=True)
    assert gdlab.check_gradient(equinox_gradient, equinox_loss, model, DATA)
    for _ in range(3):
        model = eqx.apply_updates(model, optax.tree.scale(-0.1, equinox_gradient(model, DATA)))
    assert eqx.tree_equal(run.params, model, rtol=1e-12, atol=1e-12)
    assert run.history.params.mlp.layers[0].weight.shape == (4, 4, 3)
    assert gdlab.curvature(equinox_loss, model, DATA).smoothness > 0


def test_equinox_models_are_swept_by_seed_and_differentiated():
    keys = jax.random.split(KEY, 2)
    runs = gdlab.sweep(equinox_loss, Net, DATA, learning_rates=[0.1], keys=keys, steps=3)
    go = partial(descend, equinox_loss, data=DATA, learning_rate=0.1)
    assert_allclose(runs.loss[0, 1], go(Net(keys[1]), steps=3).loss)
    through = eqx.filter_grad(lambda model: go(model, steps=0).loss)(Net(KEY))
    assert eqx.tree_equal(through, equinox_gradient(Net(KEY), DATA), atol=1e-12)


@pytest.fixture
def flax_broadcasts():
    with jax.numpy_rank_promotion("allow"):
        yield


def test_flax_linen_with_batch_norm(flax_broadcasts):
    norm = nn.BatchNorm(use_running_average=False, momentum=0.5, param_dtype=float)
    model = nn.Sequential([nn.Dense(4, param_dtype=float), norm, nn.Dense(1, param_dtype=float)])
    variables = jax.jit(model.init)(KEY, DATA[0])

    def loss(params, data, state):
        outputs, state = model.apply({"params": params, **state}, data[0], mutable="batch_stats")
        return gdlab.mse(outputs, data[1]), state

    params, state = variables["params"], {"batch_stats": variables["batch_stats"]}
    run = descend(loss, params, DATA, learning_rate=0.1, steps=3, state=state)
    gradient = jax.jit(jax.grad(loss, has_aux=True))
    for _ in range(3):
        slopes, state = gradient(params, DATA, state)
        params = optax.tree.add_scale(params, -0.1, slopes)
    jax.tree.map(partial(assert_allclose, atol=1e-6), (run.params, run.state), (params, state))


def test_flax_nnx_with_its_own_dropout_keys_in_the_state(flax_broadcasts):
    rngs = nnx.Rngs(0)
    model = nnx.Sequential(
        nnx.Linear(3, 4, rngs=rngs), nnx.Dropout(0.2, rngs=rngs), nnx.Linear(4, 1, rngs=rngs)
    )
    graph, params, rest = nnx.split(model, nnx.Param, ...)

    def loss(params, data, state):
        model = nnx.merge(graph, params, state, copy=True)
        return gdlab.mse(model(data[0]), data[1]), nnx.split(model, nnx.Param, ...)[2]

    watch = {"size": optax.tree.norm}
    options = {"state": rest, "watch": watch, "stop": gdlab.patience("size", 9)}
    runs = gdlab.sweep(loss, params, DATA, learning_rates=[0.1], steps=3, **options)
    gradient, losses = jax.jit(jax.value_and_grad(loss, has_aux=True)), []
    for _ in range(4):
        (value, rest), slopes = gradient(params, DATA, rest)
        params, losses = optax.tree.add_scale(params, -0.1, slopes), [*losses, value]
    assert_allclose(runs.history.loss[0], np.array(losses), rtol=1e-5)


def test_a_whole_nnx_model_with_batch_statistics_is_refused():
    with pytest.raises(ValueError, match=r"BatchStat at params\.mean.*nnx\.split"):
        descend(lambda model: 0, nnx.BatchNorm(2, rngs=nnx.Rngs(0)), learning_rate=1, steps=1)
