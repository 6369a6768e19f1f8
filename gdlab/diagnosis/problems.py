"""The problem under examination: its weights and data by name, and the trace of its loss."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from gdlab.diagnosis.layers import Layer, layers_of, squashings
from gdlab.diagnosis.traces import Reading, Trace, on_host, reader, trace_of
from gdlab.engine.objectives import call_loss
from gdlab.engine.snapshots import fresh_trace
from gdlab.inputs.checks import count_rows
from gdlab.inputs.problem import Data, Loss, Params, floats
from gdlab.inputs.weights import Skeleton
from gdlab.wording import listed

Weights = list[np.ndarray]  # the leaves of the weights, on the host


@dataclass
class Problem:
    loss: Loss
    params: Params
    skeleton: Skeleton | None
    data: Data
    keywords: dict[str, Any]  # `key` and `state`, if the loss takes them

    @cached_property
    def weights(self) -> Weights:
        return [on_host(leaf) for leaf in jax.tree.leaves(self.params)]

    @cached_property
    def names(self) -> list[str]:
        """Of the arrays of weights, and then of the data, as the trace numbers them."""
        return leaf_names("params", self.params) + leaf_names("data", self.data)

    @cached_property
    def rows(self) -> int | None:
        return None if self.data is None else count_rows(self.data)

    @cached_property
    def traced(self) -> tuple[Any, Params, Data]:
        """The loss just as JAX would run it in the user's own loop, overflows and all."""
        data = jax.tree.map(lambda leaf: jnp.asarray(_wrapped(leaf)), self.data)
        try:
            return fresh_trace(self._value, self.params, data)[0], self.params, data
        except TypeError as error:  # `descend` too gives floats to what takes no integers
            try:
                data = jax.tree.map(floats, self.data)
                return fresh_trace(self._value, self.params, data)[0], self.params, data
            except Exception:
                raise error from None

    @cached_property
    def trace(self) -> Trace:
        return trace_of(*self.traced)

    def _value(self, params: Params, data: Data) -> Array:
        return call_loss(self.loss, self.skeleton, data, params, self.keywords)[0]

    @cached_property
    def layers(self) -> list[Layer]:
        return layers_of(self.trace)

    @cached_property
    def read(self) -> Callable[[Sequence[Any]], Reading]:
        """The loss and the gradient at any weights, with what goes in and out of each layer."""
        values = {layer.input for layer in self.layers if layer.feeder is not None}
        values |= {operation.outputs[0] for operation in squashings(self.trace)}
        return reader(self.trace, values, {layer.output for layer in self.layers})

    @cached_property
    def read_all(self) -> Callable[[Sequence[Any]], Reading]:
        """The same for every value. It takes more memory, so it is only for finding a culprit."""
        values = [value for value in self.trace.maker if self.trace.is_float(value)]
        return reader(self.trace, values, [x for x in values if self.trace.weights_in(x)])

    @cached_property
    def start(self) -> Reading:
        return self.read(self.weights)

    @cached_property
    def loss_of_zeros(self) -> float:
        """What a model that knows nothing scores: a yardstick for other losses. It may be NaN."""
        return self.read([np.zeros_like(each) for each in self.weights]).loss

    @cached_property
    def eps(self) -> float:
        return max(float(jnp.finfo(leaf.dtype).eps) for leaf in jax.tree.leaves(self.params))

    def as_params(self, weights: Weights) -> Params:
        leaves, structure = jax.tree.flatten(self.params)
        return jax.tree.unflatten(structure, map(_like, weights, leaves))

    def split(self, vector: np.ndarray) -> Weights:
        parts = np.split(vector, np.cumsum([each.size for each in self.weights])[:-1])
        return [part.reshape(each.shape) for part, each in zip(parts, self.weights, strict=True)]

    def name_of(self, place: int) -> str:
        """Of one weight, by its place among them all."""
        return weight_names(self.params, [place])[0]

    def leading(self, direction: np.ndarray) -> str:
        """The weights that a direction mostly moves."""
        sizes = abs(direction)
        places = np.flatnonzero(sizes > 0.3 * sizes.max())
        largest = places[np.argsort(-sizes[places], kind="stable")[:3]]
        return listed(map(self.name_of, largest), len(places))


def leaf_names(root: str, tree: Any) -> list[str]:
    return [root + jax.tree_util.keystr(path) for path, _ in jax.tree.leaves_with_path(tree)]


def weight_names(weights: Params, places: Any) -> list[str]:
    leaves, names = jax.tree.leaves(weights), leaf_names("params", weights)
    starts = np.cumsum([0, *(leaf.size for leaf in leaves)])
    arrays = np.searchsorted(starts, places, side="right") - 1
    return [
        cell_name(names[i], np.unravel_index(place - starts[i], leaves[i].shape))
        for place, i in zip(places, arrays, strict=True)
    ]


def cell_name(name: str, index: Any) -> str:
    return f"{name}{[int(i) for i in index] or ''}"


def flat(weights: Sequence[Any]) -> np.ndarray:
    return np.concatenate([np.ravel(each) for each in weights], dtype=float)


def norm(*arrays: Any) -> float:
    return np.sqrt(sum(np.square(each, dtype=float).sum() for each in arrays))


def _like(values: np.ndarray, leaf: Any) -> np.ndarray:
    return np.asarray(values, leaf.dtype)


def _wrapped(leaf: Any) -> Any:
    return leaf if isinstance(leaf, Array) else leaf.astype(jnp.result_type(leaf))
