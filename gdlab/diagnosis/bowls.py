"""The loss near a point, as a bowl: measured whole for few weights, and in part for many."""

from functools import cached_property
from typing import Any, NamedTuple

import jax
import numpy as np
from jax.flatten_util import ravel_pytree

from gdlab.diagnosis.problems import Weights, flat
from gdlab.diagnosis.trials import Trials
from gdlab.engine.products import hessian_product
from gdlab.engine.programs import compiled

MOST_FOR_DENSE = 200
MOST_NUMBERS = 2**25  # in a basis


class Bowl(NamedTuple):
    """In the coordinates of `basis`, whose rows are directions among the weights."""

    loss: float
    basis: np.ndarray
    hessian: np.ndarray
    gradient: np.ndarray


class Bowls:
    def __init__(self, trials: Trials) -> None:
        self.trials, self.problem = trials, trials.problem
        self.size = sum(each.size for each in self.problem.weights)
        self.is_dense = self.size <= MOST_FOR_DENSE and self.size * trials.seconds < 0.3

    def times(self, weights: Weights, direction: np.ndarray) -> np.ndarray:
        task, params = self.trials.task, self.problem.as_params(weights)
        given = task.loss, task.data, self.problem.keywords, params, direction
        return np.asarray(compiled(_product)(*given), float)

    def at(self, weights: Weights, most: int = 40) -> Bowl:
        """With many weights, only along the gradient and where the Hessian turns it: Lanczos."""
        reading = self.problem.read(weights)
        gradient = flat(reading.gradient)
        if self.is_dense:
            basis = np.eye(self.size)
            hessian = np.array([self.times(weights, row) for row in basis])
            return Bowl(reading.loss, basis, (hessian + hessian.T) / 2, gradient)

        count = max(2, min(most, self.size, self.trials.short, MOST_NUMBERS // self.size))
        basis, hessian, following = np.zeros((count, self.size)), np.zeros((count, count)), gradient
        for i in range(count):
            length = np.linalg.norm(following)
            for _ in range(2):
                following = following - (basis[:i] @ following) @ basis[:i]
            if not np.linalg.norm(following) > 100 * self.problem.eps * length:
                basis, hessian = basis[:i], hessian[:i, :i]
                break
            basis[i] = following / np.linalg.norm(following)
            following = self.times(weights, basis[i])
            hessian[i, : i + 1] = hessian[: i + 1, i] = basis[: i + 1] @ following
        return Bowl(reading.loss, basis, hessian, basis @ gradient)

    @cached_property
    def steepest(self) -> tuple[float, np.ndarray]:
        """λ_max at the start, and its direction."""
        bowl = self.at(self.problem.weights, most=12)
        if not bowl.hessian.size or not np.isfinite(bowl.hessian).all():
            return 0.0, np.zeros(self.size)
        curvatures, axes = np.linalg.eigh(bowl.hessian)
        return float(curvatures[-1]), axes[:, -1] @ bowl.basis

    def to_the_bottom(self, bowl: Bowl) -> np.ndarray | None:
        """Newton's step, in the bowl's coordinates; None unless the bowl curves up."""
        diagonal = np.diag(bowl.hessian)
        if not np.isfinite(bowl.hessian).all() or not diagonal.size or diagonal.max() <= 0:
            return None
        # Scaling keeps the digits of a flat direction that is only a matter of units.
        units = np.where(diagonal > 0, diagonal, diagonal.max()) ** -0.5
        units = units if self.is_dense else np.full_like(units, units.min())
        curvatures, axes = np.linalg.eigh(bowl.hessian * np.outer(units, units))
        floor = 8 * self.problem.eps * curvatures[-1]
        if curvatures[0] < -max(100 * floor, 1e-6 * curvatures[-1]):
            return None
        return -units * (axes @ ((units * bowl.gradient) @ axes / np.maximum(curvatures, floor)))


def _product(loss: Any, data: Any, keywords: Any, params: Any, direction: Any) -> Any:
    point, unravel = ravel_pytree(params)
    gradient = jax.grad(lambda point: loss.with_state(data, unravel(point), keywords)[0])
    return hessian_product(gradient, point)(direction.astype(point.dtype))
