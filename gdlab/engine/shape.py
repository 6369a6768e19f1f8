"""The shape of any loss: its curvature, and its heights over a grid."""

from collections.abc import Sequence
from functools import partial

import jax
import jax.numpy as jnp
from jax import Array, lax
from jax.flatten_util import ravel_pytree
from jaxtyping import Float

from gdlab.core import hessian, surfaces
from gdlab.core.hessian import Curvature
from gdlab.core.losses import linear_cost, linear_loss
from gdlab.engine.compression import compress
from gdlab.engine.devices import SIZES, platform_of
from gdlab.engine.objectives import Objective, checked_objective, gradient_of, step_cost
from gdlab.engine.products import hessian_product
from gdlab.engine.programs import compiled, tool
from gdlab.engine.snapshots import Snapshot, snapshot
from gdlab.inputs.checks import checked_problem, require_one_weight_per_column, whole_number
from gdlab.inputs.problem import Data, Loss, Numbers, Params, floats
from gdlab.inputs.weights import split_weights


@tool
def curvature(loss: Loss, params: Params, data: Data = None, *, iterations: int = 300) -> Curvature:
    """The curvature of a loss: everywhere for a quadratic, and near `params` for any other.

    Up to 1,024 weights the answer is exact. Beyond that no Hessian is formed, and the Lanczos
    method closes in on both extremes from inside, until they settle or for `iterations` steps.
    λ_max settles within tens of steps; λ_min needs several times √κ. `linear_loss` and
    `linear_cost` are exact at any size, and keep their digits when κ is huge. Where JAX cannot
    differentiate the gradient at all, as behind a callback, differences of the gradient give about
    two thirds of the digits.

    Examples:
        >>> float(curvature(lambda w: 2 * w**2, 1).max_learning_rate)
        0.5
    """
    if loss in (linear_loss, linear_cost) and data is not None:
        weights = checked_problem(params, None)[0]  # `compress` checks the data as it goes
        if (weights := jnp.asarray(weights)).ndim == 1:
            X, _ = compress(data)
            require_one_weight_per_column(weights, X)
            return compiled(hessian.of_linear_model)(X, 1.0 if loss is linear_loss else 0.5)
    iterations = whole_number("iterations", iterations, 1)
    objective, weights, data = checked_objective(loss, params, data)
    gradient = snapshot(gradient_of, objective, weights, data)
    return compiled(_curvature, iterations)(gradient, objective, weights, data)


def _curvature(
    iterations: int, gradient: Snapshot, objective: Objective, weights: Params, data: Data
) -> Curvature:
    point, unravel = ravel_pytree(weights)
    product = hessian_product(
        lambda w: ravel_pytree(gradient(objective, unravel(w), data))[0], point
    )
    return hessian.of_any_loss(product, point, iterations)


@tool
def landscape(
    loss: Loss,
    params: Params,
    data: Data,
    xs: Numbers,
    ys: Numbers,
    *,
    directions: Sequence[Params] | None = None,
) -> Float[Array, "ys xs"]:
    """The loss at every point of a grid, as `losses[len(ys), len(xs)]`.

    For a model with two weights, `xs` and `ys` are their values. For any model, give two
    `directions` u and v, each shaped like `params`: the grid is then params + x·u + y·v.

    Examples:
        >>> landscape(lambda w: w[0] + 10 * w[1], jnp.zeros(2), None, [1, 2, 3], [4, 5]).tolist()
        [[41.0, 42.0, 43.0], [51.0, 52.0, 53.0]]
    """
    objective, weights, data = checked_objective(loss, params, data)
    xs, ys = floats(xs), floats(ys)
    if xs.ndim != 1 or ys.ndim != 1:
        raise ValueError(f"expected xs and ys to be lists, got shapes {xs.shape} and {ys.shape}")
    size = sum(leaf.size for leaf in jax.tree.leaves(weights))
    if directions is None and size != 2:
        raise ValueError(f"expected 2 weights, or two directions to move in, got {size} weights")
    if directions is not None:
        directions = [ravel_pytree(split_weights(direction)[0])[0] for direction in directions]
        if (sizes := [direction.size for direction in directions]) != [size, size]:
            raise ValueError(f"expected two directions of {size} weights each, got sizes {sizes}")
    room = SIZES[platform_of((weights, data))].work_per_piece
    at_once = max(1, room // step_cost(objective, weights, data))
    return compiled(_landscape, at_once)(objective, weights, data, xs, ys, directions)


def _landscape(
    at_once: int,
    objective: Objective,
    weights: Params,
    data: Data,
    xs: Array,
    ys: Array,
    directions: list[Array] | None,
) -> Array:
    height = partial(surfaces.height, lambda w: objective(w, data), weights, directions)
    return lax.map(height, surfaces.grid(xs, ys), batch_size=at_once).reshape(len(ys), len(xs))
