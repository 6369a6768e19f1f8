"""Test a hand-written gradient, and name the mistake in it.

The judge is the loss itself, nudged. `jax.grad` only lends its extra digits where the two agree.
"""

import contextlib
from collections.abc import Callable
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from gdlab.diagnosis.differences import (
    NOT_JAX,
    OfVector,
    Slope,
    careful_slope,
    confirmed_slope,
    eps_of,
    flattened,
    in_float64,
    in_numpy,
)
from gdlab.diagnosis.problems import Problem, flat, weight_names
from gdlab.engine.integers import call_with_exact_integers
from gdlab.engine.objectives import Objective, checked_objective, gradient_of
from gdlab.engine.programs import compiled, tool
from gdlab.engine.snapshots import within
from gdlab.inputs.checks import count_rows
from gdlab.inputs.problem import Data, Loss, Params, as_data, one_number
from gdlab.inputs.weights import join_weights, split_weights
from gdlab.wording import listed

MOST_NUDGED = 100  # of a loss in JAX; ten times as many of one that has no second opinion
RULES = ("custom_jvp_call", "custom_vjp_call", "stop_gradient")


class GradientCheck(NamedTuple):
    """The verdict on a gradient. It is true only when the gradient is right."""

    mistake: Literal["sign", "factor", "component"] | None
    message: str
    factor: float | None = None
    """The given gradient over the true one, where that is the same for every weight."""
    components: tuple[str, ...] = ()
    """The weights whose slopes are wrong, where no one factor explains them."""

    @property
    def ok(self) -> bool:
        return self.mistake is None

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self.message


class Witnesses(NamedTuple):
    """Flat arrays, with a number for each weight."""

    point: np.ndarray
    claimed: Params
    automatic: np.ndarray  # `jax.grad`; NaN if the loss is not in JAX
    loss: OfVector


@tool
def check_gradient(
    gradient: Callable[..., Params], loss: Loss, params: Params, data: Data = None
) -> GradientCheck:
    """Compare `gradient`, a function called like `jax.grad(loss)`, with finite differences.

    Both may be written in JAX, NumPy or plain Python. At a corner, any slope between the two sides
    is right. If `jax.grad` itself is wrong, the verdict names the custom rule to suspect. In a
    large model only some weights are nudged, among them those where `jax.grad` most disagrees.

    The answer is in words, so this does not run inside `jax.jit`.

    Examples:
        >>> print(check_gradient(lambda w: -2 * w, lambda w: w**2, 3))
        The sign is flipped: this gradient points downhill, so descent would climb.
    """
    weights = split_weights(params)[0]
    point, claimed, automatic, nudged = _witnesses(gradient, loss, params, data)
    leaves = [np.asarray(leaf) for leaf in jax.tree.leaves(claimed)]
    if _shapes(claimed) not in (_shapes(weights), [()] * point.size) and not (
        _shapes(weights) == [()] * point.size and _shapes(claimed) == [(point.size,)]
    ):
        raise ValueError(f"expected a gradient shaped {_shapes(weights)}, got {_shapes(claimed)}")
    given, here = flat(leaves), np.asarray(nudged(point))
    one_number(here)
    places = _places(weights, given, automatic)
    in_jax = jax.tree.leaves(weights) if not np.isnan(automatic).all() else []
    eps = max(eps_of(each) for each in leaves + in_jax)
    expected = np.where(np.isnan(automatic), given, automatic)
    slopes = [
        confirmed_slope(nudged, point, place, here, float(expected[place]), eps**0.5)
        or careful_slope(nudged, point, place, eps_of(here))
        for place in places
    ]
    found: Any = Slope._make(map(np.array, zip(*slopes, strict=True)))

    largest = np.nanmax([0, *abs(found.value)])

    def allowance(true: np.ndarray) -> np.ndarray:
        return eps**0.5 * abs(true) + 64 * eps * largest

    doubt = np.where(found.is_corner, abs(found.right - found.left) / 2, 0) + 4 * found.error
    is_borne_out = abs(automatic[places] - found.value) <= allowance(found.value) + doubt
    is_faulty = ~is_borne_out & ~found.is_corner & np.isfinite(automatic[places])
    true = automatic.copy() if not is_faulty.any() else np.full(point.size, np.nan)
    # At a corner, JAX's choice is right too, though with many corners it can lie outside the two.
    is_spared = np.zeros(point.size, bool)
    is_spared[places] = found.is_corner & (
        abs(given - automatic)[places] <= allowance(given[places])
    )
    is_exact = is_borne_out & ~found.is_corner
    true[places] = np.where(is_exact, automatic[places], found.value)
    margin = allowance(true)
    margin[places] += np.where(is_exact, 0, doubt)

    is_judged = np.isfinite(margin)
    has_slope = true[is_judged].any() or given.any() or found.is_corner.any()
    is_erratic = largest and (found.error > 0.05 * largest).all() and not is_exact.any()
    if is_erratic or not has_slope or not is_judged[places].all():
        raise ValueError(
            f"expected a point where the gradient is finite and not zero, got {found.value}: "
            "no mistake could show here, so try other weights"
        )
    wrong = is_judged & ~is_spared & ~(abs(given - true) <= margin)
    verdict = _verdict(weights, given, true, margin, wrong, data)
    notes = [verdict.message]
    if np.any(found.is_corner):
        first = slopes[int(np.argmax(found.is_corner))]
        corners = listed(weight_names(weights, places[found.is_corner]))
        notes.append(
            f"The loss has a corner at {corners}: its slope is {first.left + 0:.4g} on one side "
            f"and {first.right + 0:.4g} on the other, and anything between will do. Check at other "
            "weights too."
        )
    if is_faulty.any():
        notes.append(_bad_rule(loss, params, data, places[is_faulty][0]))
    if not is_judged.all():
        notes.append(f"Only {is_judged.sum():,} of the {point.size:,} weights were nudged.")
    return verdict._replace(message=" ".join(notes))


def _witnesses(
    gradient: Callable[..., Params], loss: Loss, params: Params, data: Data
) -> Witnesses:
    try:
        objective, weights, rows = checked_objective(loss, params, data)
    except NOT_JAX:
        point = flattened(in_float64(params, data)[0])[0]
        claimed, nothing = in_numpy(gradient, params, data)(point), np.full(point.size, np.nan)
        return Witnesses(point, claimed, nothing, in_numpy(loss, params, data))

    skeleton = split_weights(params)[1]
    point, unravel = flattened(weights)
    model = join_weights(jax.device_put(weights), skeleton)
    try:
        if data is None:
            claimed = gradient(model)
        else:
            claimed = call_with_exact_integers(lambda rows: gradient(model, rows), as_data(data))
    except NOT_JAX:  # it writes into an array, say
        claimed = in_numpy(gradient, params, data)(point)
    try:
        automatic = flat(jax.tree.leaves(compiled(gradient_of)(objective, weights, rows)))
    except ValueError:  # a `while_loop` or a callback, which JAX cannot go back through
        automatic = np.full(point.size, np.nan)

    def as_given(point: np.ndarray) -> Any:
        given = jax.tree.map(lambda x, like: np.asarray(x, like.dtype), unravel(point), weights)
        return compiled(Objective.__call__)(objective, given, rows)

    # Float32 leaves a difference few digits. But in float64 a key draws other numbers, say.
    nearby = [point, point + 0.01 * np.maximum(abs(point), 1)]
    expected = [as_given(each) for each in nearby]
    rounding = max(1e-3, *(4 * eps_of(leaf) for leaf in jax.tree.leaves(weights)))
    with contextlib.suppress(TypeError):
        wide = _in_more_digits(loss, join_weights(unravel(point), skeleton), data, unravel)
        if np.allclose([wide(each) for each in nearby], expected, rounding, 1e-6, equal_nan=True):
            return Witnesses(point, claimed, automatic, wide)
    return Witnesses(point, claimed, automatic, as_given)


def _in_more_digits(loss: Loss, model: Params, data: Data, unravel: Any) -> OfVector:
    with jax.enable_x64(True):
        objective, _, rows = checked_objective(loss, model, jax.tree.map(_widened, as_data(data)))

    def evaluate(point: np.ndarray) -> Any:
        with jax.enable_x64(True):
            return np.asarray(compiled(Objective.__call__)(objective, unravel(point), rows))

    return evaluate


def _widened(leaf: Any) -> Any:
    return np.asarray(leaf, float) if jnp.issubdtype(leaf.dtype, jnp.floating) else leaf


def _places(weights: Params, given: np.ndarray, automatic: np.ndarray) -> np.ndarray:
    """The weights to nudge: all; or the most disputed, each array's steepest, and a sample."""
    most = MOST_NUDGED * (10 if np.isnan(automatic).all() else 1)
    if given.size <= most:
        return np.arange(given.size)
    ends = np.cumsum([0, *(leaf.size for leaf in jax.tree.leaves(weights))])
    steepest = [a + abs(given[a:b]).argmax() for a, b in pairwise(ends) if b > a]
    disputed = np.argsort(-np.nan_to_num(abs(given - automatic)))[: most // 4]
    others = np.random.default_rng(0).choice(given.size, most // 2, replace=False)
    return np.unique(np.concatenate([steepest, disputed, others]))


def _verdict(
    weights: Params, given: Any, true: Any, margin: Any, wrong: np.ndarray, data: Data
) -> GradientCheck:
    if not wrong.any():
        return GradientCheck(None, "The gradient is right.")
    largest = np.nanargmax(abs(true))
    factor = float(given[largest] / true[largest]) if abs(true[largest]) > margin[largest] else 0.0
    if factor and np.isfinite(given).all() and not np.any(abs(given / factor - true) > 2 * margin):
        if np.isclose(factor, -1, rtol=1e-3):
            message = "The sign is flipped: this gradient points downhill, so descent would climb."
            return GradientCheck("sign", message, factor)
        message = f"Every slope is off by a factor of {abs(factor):.6g}"
        message += ", and the sign is flipped" if factor < 0 else ""
        rows = None if data is None else count_rows(as_data(data))
        return GradientCheck("factor", message + why_this_factor(factor, rows), factor)
    names, first = weight_names(weights, np.flatnonzero(wrong)), wrong.argmax()
    message = (
        f"{len(names)} of {true.size} components differ. The first is {names[0]}: "
        f"expected {true[first]:.6g}, got {given[first]:.6g}."
    )
    return GradientCheck("component", message, components=tuple(names))


def why_this_factor(factor: float, rows: int | None) -> str:
    """The end of a sentence."""
    causes = [(2.0, "that is L's gradient for the cost J"), (0.5, "that is J's gradient, not L's")]
    if rows:
        causes += [
            (rows, f"it sums over the {rows} rows instead of averaging"),
            (rows / 2, f"it sums over the {rows} rows instead of averaging, and lacks the 2"),
            (1 / rows, f"it divides by the {rows} rows once too often"),
        ]
    likely = " or ".join(cause for size, cause in causes if np.isclose(abs(factor), size, 1e-3, 0))
    return f": perhaps {likely}." if likely else "."


def _bad_rule(loss: Loss, params: Params, data: Data, place: int) -> str:
    weights, skeleton = split_weights(params)
    trace = Problem(loss, weights, skeleton, as_data(data), {}).trace
    suspects = [
        operation
        for operation in trace.operations
        if any(each.primitive.name in RULES for each in within(operation.equation))
    ]
    own = [each for each in suspects if not hasattr(jax.nn, each.name)] or suspects
    blame = f": suspect the derivative rule of {listed(own)}" if own else ""
    return (
        f"jax.grad disagrees with finite differences at {weight_names(weights, [place])[0]}{blame}."
    )


def _shapes(tree: Params) -> list[tuple[int, ...]]:
    return [np.shape(leaf) for leaf in jax.tree.leaves(tree)]
