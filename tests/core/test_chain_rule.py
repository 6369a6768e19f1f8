from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from problems import network, numpy_network_loss, seeds

import gdlab

ACTIVATIONS = [(jnp.tanh, np.tanh), (jax.nn.relu, lambda z: z * (z.real > 0))]
automatic_gradient = jax.jit(jax.grad(gdlab.mlp_loss), static_argnums=2)


@given(seeds, st.sampled_from([[2, 2, 1], [3, 4, 2, 2]]), st.sampled_from(ACTIVATIONS))
def test_backprop_matches_a_complex_step_and_jax_grad(seed, sizes, activations):
    layers, data = network(seed, sizes)
    by_hand = gdlab.backprop(layers, data, activations[0])
    automatic = automatic_gradient(layers, data, activations[0])
    jax.tree.map(partial(assert_allclose, rtol=1e-9, atol=1e-13), by_hand, automatic)

    direction, _ = network(seed + 1, sizes)
    nudged = jax.tree.map(lambda w, d: w + 1e-30j * d, layers, direction)
    slope = numpy_network_loss(nudged, data, activations[1]).imag / 1e-30
    along = sum(jax.tree.leaves(jax.tree.map(np.vdot, by_hand, direction)))
    assert_allclose(along, slope, rtol=1e-9, atol=1e-13)
