"""Slopes with no calculus, for a loss written in JAX, NumPy or plain Python."""

from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jax.flatten_util import ravel_pytree

from gdlab.engine.objectives import Objective, checked_objective
from gdlab.engine.programs import compiled, tool
from gdlab.inputs.checks import checked_problem, is_traced
from gdlab.inputs.problem import Data, Loss, Params
from gdlab.inputs.weights import join_weights

NOT_JAX = (TypeError, jax.errors.JAXIndexError)  # what NumPy code raises when it is traced
NUDGES = 10.0 ** -np.arange(1, 9)

OfVector = Callable[[np.ndarray], float]  # a loss, of all the weights in one flat array


class Slope(NamedTuple):
    value: float
    error: float  # how far off the value could be
    left: float
    right: float
    is_corner: bool


@tool
def finite_differences(loss: Loss, params: Params, data: Data = None) -> Params:
    """The gradient with no calculus: nudge each weight both ways and watch the loss.

    It takes two evaluations per weight, and gets about two thirds of the digits right. The loss
    may be written in JAX, NumPy or plain Python.

    Examples:
        >>> import math
        >>> round(float(finite_differences(math.sin, 0.0)), 6)
        1.0
    """
    try:
        problem = checked_objective(loss, params, data)
    except NOT_JAX:
        if is_traced((params, data)):
            raise
        point, unravel = flattened(in_float64(params, data)[0])
        return unravel(slopes_by_nudging(in_numpy(loss, params, data), point))
    return compiled(_finite_differences)(*problem)


def _finite_differences(loss: Objective, params: Params, data: Data) -> Params:
    point, unravel = ravel_pytree(params)
    nudges = jnp.finfo(point.dtype).eps ** (1 / 3) * jnp.maximum(abs(point), 1)

    def slope(i: Array) -> Array:
        above = loss(unravel(point.at[i].add(nudges[i])), data)
        below = loss(unravel(point.at[i].subtract(nudges[i])), data)
        return (above - below) / (2 * nudges[i])

    return unravel(lax.map(slope, jnp.arange(point.size)).astype(point.dtype))


def slopes_by_nudging(loss: OfVector, point: np.ndarray) -> np.ndarray:
    nudges = eps_of(np.asarray(loss(point))) ** (1 / 3) * np.maximum(abs(point), 1)
    rises = [_at(loss, point, i, h) - _at(loss, point, i, -h) for i, h in enumerate(nudges)]
    return np.array(rises) / (2 * nudges)


def confirmed_slope(
    loss: OfVector, point: np.ndarray, place: int, here: np.ndarray, expected: float, share: float
) -> Slope | None:
    """The slope from one nudge each way, if that shows it to be within a share of the expected."""
    eps, scale = eps_of(here), max(abs(point[place]), 1)
    nudge, height = eps ** (1 / 3) * scale, float(here)
    left, right = ((_at(loss, point, place, h) - height) / h for h in (-nudge, nudge))
    middle, error = (left + right) / 2, 4 * eps ** (2 / 3) * (abs(height) / scale + abs(expected))
    is_clear = max(abs(right - left), error) < 1e-3 * abs(middle)
    is_confirmed = is_clear and abs(middle - expected) <= error + share * abs(middle)
    return Slope(middle, error, left, right, False) if is_confirmed else None


def careful_slope(loss: OfVector, point: np.ndarray, place: int, eps: float) -> Slope:
    """Try nudges of many sizes, and keep the one that agrees best with the next smaller."""
    size, here = abs(point[place]), float(loss(point))
    nudges = NUDGES * max(size, 1)
    nudges = np.append(nudges, NUDGES[4:] * size) if 0 < size < 1e-4 else nudges
    with np.errstate(all="ignore"):
        right = np.array([_at(loss, point, place, h) - here for h in nudges]) / nudges
        left = np.array([here - _at(loss, point, place, -h) for h in nudges]) / nudges
        middle, gap = (left + right) / 2, abs(right - left)
        noise = 4 * eps * abs(here) / nudges + eps * size / nudges * abs(middle)
        errors = np.nan_to_num(abs(np.diff(middle)) + noise[1:], nan=np.inf, posinf=np.inf)
    # A slope that drops to exactly 0 as the nudge shrinks may only have been rounded away.
    is_silent = (left == 0) & (right == 0)
    if not is_silent[2]:
        errors[is_silent[1:]] = np.inf
    k = int(errors.argmin()) + 1
    # On a smooth curve the two sides close up as the nudge shrinks. At a corner they never do.
    clear = np.flatnonzero((gap > 30 * noise) | (np.arange(len(gap)) < 2))[-1]
    is_corner = gap[clear] > max(0.7 * gap[clear - 1], 30 * noise[clear], 1e-3 * abs(middle[k]))
    is_corner &= bool(np.all(gap[clear:] > 0.5 * gap[clear] - 30 * noise[clear:]))
    return Slope(middle[k], errors[k - 1], left[clear], right[clear], bool(is_corner))


def _at(loss: OfVector, point: np.ndarray, place: int, nudge: float) -> float:
    moved = point.copy()
    moved[place] += nudge
    try:
        return float(loss(moved))
    except (ValueError, ArithmeticError):  # `math` raises where NumPy gives NaN
        return np.nan


def eps_of(array: Any) -> float:
    return float(jnp.finfo(array.dtype if jnp.issubdtype(array.dtype, jnp.floating) else float).eps)


def in_float64(params: Params, data: Data) -> tuple[Params, Any, Data]:
    """The weights, the rest of the model and the data, in NumPy."""

    def widened(leaf: Any) -> np.ndarray:
        if jnp.issubdtype(leaf.dtype, jnp.integer):
            return np.asarray(leaf, np.int64)
        return np.asarray(leaf, float if jnp.issubdtype(leaf.dtype, jnp.floating) else None)

    with jax.enable_x64(True):
        weights, skeleton, data = checked_problem(params, data)
        return jax.tree.map(widened, weights), skeleton, jax.tree.map(widened, data)


def flattened(weights: Params) -> tuple[np.ndarray, Callable[[np.ndarray], Params]]:
    """`ravel_pytree`, in NumPy."""
    leaves, structure = jax.tree.flatten(weights)
    spans = list(pairwise(accumulate((leaf.size for leaf in leaves), initial=0)))

    def unravel(point: np.ndarray) -> Params:
        parts = zip(spans, leaves, strict=True)
        arrays = [point[a:b].reshape(leaf.shape).copy()[()] for (a, b), leaf in parts]
        return jax.tree.unflatten(structure, arrays)

    return np.concatenate([np.ravel(leaf) for leaf in leaves], dtype=float), unravel


def in_numpy(function: Callable[..., Any], params: Params, data: Data) -> Callable[..., Any]:
    """A function of `(params, data)`, as one of a flat array. It is given NumPy's float64."""
    weights, skeleton, rows = in_float64(params, data)
    unravel = flattened(weights)[1]

    def call(point: np.ndarray) -> Any:
        model = join_weights(unravel(point), skeleton)
        return function(model) if data is None else function(model, rows)

    return call
