"""The same work in NumPy, numba and scikit-learn, which race only on the CPU."""

import warnings
from typing import Any

import jax
import numba
import numpy as np
from sklearn.neural_network import MLPRegressor

from experiments.benchmarks.race import Runners


def if_on_the_cpu(runners: Runners) -> Runners:
    return runners if jax.default_backend() == "cpu" else {}


def line(weights: np.ndarray, X: np.ndarray, y: np.ndarray, rate: float, steps: int) -> Any:
    for _ in range(steps):
        weights = weights - rate * 2 / len(y) * ((X @ weights - y) @ X)
    return weights


def in_numba() -> Any:
    """A new one each time, so that its first call compiles."""
    return numba.njit(_two_weights)


def _two_weights(start: np.ndarray, X: np.ndarray, y: np.ndarray, rate: float, steps: int) -> Any:
    first, second = start.astype(np.float64)
    for _ in range(steps):
        first_slope = second_slope = 0.0
        for i in range(len(y)):
            error = X[i, 0] * first + X[i, 1] * second - y[i]
            first_slope += X[i, 0] * error
            second_slope += X[i, 1] * error
        first -= rate * 2 / len(y) * first_slope
        second -= rate * 2 / len(y) * second_slope
    return np.array([first, second])


def adam(start: Any, X: np.ndarray, y: np.ndarray, rate: float, batches: np.ndarray) -> Any:
    """The layers of a ReLU network, by backpropagation written out."""
    params = [np.array(part) for layer in start for part in layer]
    means, squares = ([np.zeros_like(part) for part in params] for _ in range(2))
    for step, rows in enumerate(batches, 1):
        signals = [X[rows]]
        for weights, bias in zip(params[:-2:2], params[1:-2:2], strict=True):
            signals.append(np.maximum(signals[-1] @ weights.T + bias, 0))
        blame = 2 / len(rows) * (signals[-1] @ params[-2].T + params[-1] - y[rows, None])
        gradients: list[np.ndarray] = []
        for k in reversed(range(len(signals))):
            gradients[:0] = blame.T @ signals[k], blame.sum(axis=0)
            blame = (blame @ params[2 * k]) * (signals[k] > 0) if k else blame
        for part, gradient, mean, square in zip(params, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            part -= rate / (1 - 0.9**step) * mean / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
    return list(zip(params[::2], params[1::2], strict=True))


def regressor(
    hidden: list[int], X: np.ndarray, y: np.ndarray, rate: float, batch_size: int, epochs: int
) -> float:
    """The final loss."""
    model = MLPRegressor(
        hidden_layer_sizes=hidden,
        alpha=0,
        batch_size=batch_size,
        learning_rate_init=rate,
        max_iter=epochs,
        n_iter_no_change=epochs,
        random_state=0,
    )
    with warnings.catch_warnings(action="ignore"):  # that it ran out of epochs, as it should
        return np.mean((model.fit(X, y).predict(X) - y) ** 2)
