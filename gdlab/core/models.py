"""The two models of the book: a weighted sum, and layers of weighted sums."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import jax
import jax.numpy as jnp
from jax import Array, nn
from jaxtyping import Float

from gdlab.core.checks import require_one_weight_per_column
from gdlab.core.problem import Numbers, floats, full_precision

Activation: TypeAlias = Callable[[Array], Array]

# These bend each sum on its own, so they work whichever way round the sums are laid out.
NUMBER_BY_NUMBER = (jnp.tanh, nn.tanh, nn.relu, nn.leaky_relu, nn.sigmoid, nn.gelu, nn.silu, nn.elu)


class Layer(NamedTuple):
    """A layer of neurons. Each row of `weights` belongs to one neuron."""

    weights: Numbers
    """Shape (neurons, inputs)."""
    bias: Numbers
    """Shape (neurons,)."""


Layers: TypeAlias = Sequence[Sequence[Numbers]]  # Layers, or plain (weights, bias) pairs


@full_precision
def linear(weights: Numbers, X: Numbers) -> Float[Array, "..."]:
    """Predict each row of X as a weighted sum: ŷ = x₁w₁ + x₂w₂ + …

    For an intercept, give X a column of ones.

    Examples:
        >>> float(linear([5000, 100], [3, 120]))
        27000.0
    """
    weights, X = floats(weights), floats(X)
    require_one_weight_per_column(weights, X)
    return X @ weights


def init_mlp(key: Array, sizes: Sequence[int]) -> list[Layer]:
    """Random starting layers for a network, such as `sizes=[2, 8, 1]` for 2 → 8 → 1.

    Weights are normal with variance 1/inputs, so that a neuron's sum is about as large as one
    of its inputs. Biases start at zero.
    """
    if len(sizes) < 2 or min(sizes) < 1:
        raise ValueError(f"expected two or more positive sizes, such as [2, 8, 1], got {sizes}")
    return _random_layers(key, tuple(sizes))


@jax.jit(static_argnames="sizes")
def _random_layers(key: Array, sizes: tuple[int, ...]) -> list[Layer]:
    # One draw for all layers: each separate draw would take long to compile.
    draws = jax.random.normal(key, (sum(m * n for m, n in pairwise(sizes)),))
    layers = []
    for inputs, neurons in pairwise(sizes):
        weights, draws = jnp.split(draws, [neurons * inputs])
        weights = weights.reshape(neurons, inputs) / inputs**0.5
        layers.append(Layer(weights, jnp.zeros(neurons, weights.dtype)))
    return layers


def mlp(layers: Layers, X: Numbers, activation: Activation = jnp.tanh) -> Float[Array, "..."]:
    """Predict with a network (a multilayer perceptron).

    Every layer but the last bends its sums with the activation. A network with one output
    returns one number per row, as `linear` does.
    """
    *hidden_layers, output_layer = layers
    X = floats(X)
    by_column = activation in NUMBER_BY_NUMBER and _is_quicker_by_column(layers, X)
    signal = X.T if by_column else X
    for layer in hidden_layers:
        signal = activation(weighted_sums(layer, signal, by_column))
    signal = weighted_sums(output_layer, signal, by_column)
    outputs = signal.T if by_column else signal
    return outputs[..., 0] if outputs.shape[-1] == 1 else outputs


@full_precision
def weighted_sums(layer: Sequence[Numbers], inputs: Numbers, by_column: bool = False) -> Array:
    """Each neuron's weighted sum of the inputs, plus its bias, for each row or each column."""
    weights, bias, inputs = floats(layer[0]), floats(layer[1]), floats(inputs)
    shape = inputs.shape[::-1] if by_column else inputs.shape
    if weights.shape != bias.shape + shape[-1:]:
        raise ValueError(
            f"expected a layer's weights to have shape {bias.shape + shape[-1:]} for inputs "
            f"of shape {shape} and a bias of shape {bias.shape}, got {weights.shape}"
        )
    if by_column:
        return weights @ inputs + bias[..., None]
    sums = inputs @ weights.T
    return sums + jnp.broadcast_to(bias, sums.shape)


def _is_quicker_by_column(layers: Layers, X: Array) -> bool:
    """A processor works on 16 or so neighbours at once: more than a small layer's row holds.

    With a column for each house, the neighbours are houses. If there are enough of them, that
    is up to three times as fast while the layers are narrow or fit in the cache, and slower beyond.
    """
    widest = max(floats(layer[1]).size for layer in layers)
    return X.ndim == 2 and len(X) > widest and (widest <= 16 or widest * len(X) <= 2**16)
