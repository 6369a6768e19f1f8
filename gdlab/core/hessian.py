"""How sharply a loss bends, and so which learning rates work."""

from collections.abc import Callable
from typing import NamedTuple

import jax.numpy as jnp
from jax import Array, lax

from gdlab.core.lanczos import tridiagonal
from gdlab.core.least_squares import bowl
from gdlab.inputs.checks import is_traced
from gdlab.inputs.problem import Numbers

MOST_WEIGHTS_FOR_DENSE = 1024


class Curvature(NamedTuple):
    """The extremes of the Hessian's eigenvalues, and what follows from them."""

    smoothness: Numbers
    """The largest curvature, λ_max."""
    strong_convexity: Numbers
    """The smallest, λ_min: zero along a flat direction, negative where the loss is not convex."""
    condition_number: Numbers
    """κ = λ_max/λ_min, or infinity unless λ_min is positive."""
    max_learning_rate: Numbers
    """2/λ_max. Plain descent on a quadratic diverges at any larger rate."""
    best_learning_rate: Numbers
    """The fastest fixed rate, 2/(λ_max + λ_min); or 1/λ_max unless λ_min is positive."""

    def __str__(self) -> str:
        if any(is_traced(value) or jnp.ndim(value) for value in self):
            return repr(self)
        return "\n".join(f"{name:<20}{value:.6g}" for name, value in self._asdict().items())


def of_linear_model(X: Array, factor: Numbers) -> Curvature:
    """The curvature of `factor` × the mean squared error, which is the same at all weights."""
    curvatures = factor * bowl(X).curvatures
    return _summarise(curvatures[0], curvatures[-1] * (len(X) >= X.shape[1]))


def of_any_loss(
    hessian_times: Callable[[Array], Array], point: Array, iterations: int
) -> Curvature:
    """The Hessian times a direction is the rate at which the gradient changes along it."""
    if point.size <= MOST_WEIGHTS_FOR_DENSE:
        matrix = lax.map(hessian_times, jnp.eye(point.size, dtype=point.dtype))
    else:
        matrix = tridiagonal(hessian_times, point, iterations)
    eigenvalues = jnp.linalg.eigvalsh(matrix)
    rounding = jnp.finfo(point.dtype).eps * point.size**0.5 * abs(eigenvalues).max()
    eigenvalues = jnp.where(abs(eigenvalues) <= rounding, 0, eigenvalues)
    return _summarise(eigenvalues[-1], eigenvalues[0])


def _summarise(largest: Array, smallest: Array) -> Curvature:
    is_bowl = smallest > 0
    edge = 2 / jnp.maximum(largest, 0)
    return Curvature(
        smoothness=largest,
        strong_convexity=smallest,
        condition_number=jnp.where(is_bowl, largest / smallest, jnp.inf),
        max_learning_rate=edge,
        best_learning_rate=jnp.where(is_bowl, 2 / (largest + smallest), edge / 2),
    )
