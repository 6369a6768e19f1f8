"""Apply a network's formula for one example to many, laid out in whichever way is quicker."""

from collections.abc import Callable
from typing import Any, NamedTuple

import jax.numpy as jnp
from jax import Array, nn

from gdlab.inputs.checks import require_layer_shapes
from gdlab.inputs.problem import Numbers, floats

# These bend each sum on its own, so they work whichever way round the sums are laid out.
NUMBER_BY_NUMBER = (jnp.tanh, nn.tanh, nn.relu, nn.leaky_relu, nn.sigmoid, nn.gelu, nn.silu, nn.elu)
WIDE = 100  # neurons
MOST_NUMBERS_IN_CACHE = 2**18


class _ForRows(NamedTuple):
    """Weights W for which `W @ X` multiplies each row of X."""

    weights: Array

    def __matmul__(self, X: Array) -> Array:
        return X @ self.weights.T


class _ForColumns(NamedTuple):
    """Weights W for which `W @ X` multiplies each column of X."""

    weights: Array

    def __matmul__(self, X: Array) -> Array:
        if len(self.weights) == 1 and len(X) >= WIDE and X.size <= MOST_NUMBERS_IN_CACHE:
            # XLA takes up to twice as long for one neuron as for two.
            return (jnp.pad(self.weights, [(0, 1), (0, 0)]) @ X)[:1]
        return self.weights @ X


def for_each_row(network: Callable[..., Array], layers: Any, X: Numbers, activation: Any) -> Array:
    """`network(layers, x, activation)` for each row x of X."""
    layers, X = [(floats(weights), floats(bias)) for weights, bias in layers], floats(X)
    if X.ndim == 0:
        raise ValueError("expected X of shape (rows, columns), got one number")
    widths = [X.shape[-1], *(bias.size for _, bias in layers)]
    for (weights, bias), inputs in zip(layers, widths, strict=False):
        require_layer_shapes(weights, bias, inputs)

    if activation in NUMBER_BY_NUMBER and _is_quicker_by_column(X, max(widths[1:])):
        by_column = [(_ForColumns(weights), bias[:, None]) for weights, bias in layers]
        return network(by_column, X.T, activation).T
    by_row = [
        (_ForRows(weights), jnp.expand_dims(b, tuple(range(X.ndim - 1)))) for weights, b in layers
    ]
    return network(by_row, X, activation)


def _is_quicker_by_column(X: Array, widest: int) -> bool:
    """A processor works on 16 or so neighbours at once: more than a small layer's row holds.

    With a column for each house, the neighbours are houses. If there are enough of them, that
    is up to three times as fast.
    """
    return X.ndim == 2 and len(X) > min(widest, WIDE)
