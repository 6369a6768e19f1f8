"""Races at the tools that examine a problem, in float64."""

from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import scipy.linalg
import scipy.optimize
from jax.flatten_util import ravel_pytree
from jax.test_util import check_grads
from scipy.sparse.linalg import LinearOperator, eigsh

import gdlab
from experiments.benchmarks import jax_peers
from experiments.benchmarks.jax_peers import scan, scans
from experiments.benchmarks.networks import named, problem
from experiments.benchmarks.race import Race, regression

PEER_LOSS = partial(jax_peers.network_loss, activation=jnp.tanh)  # the same as `gdlab.mlp_loss`
MOST_WEIGHTS_FOR_A_HESSIAN = 2000


def _network(sizes: list[int], rows: int) -> tuple[Any, Any, str]:
    return *problem(sizes, rows, float), f"{named(sizes)}, {rows:,} rows"


def solve(rows: int, columns: int) -> Race:
    X, y = regression(rows, columns)
    data = jax.device_put((X, y))
    runners = {
        "gdlab": partial(gdlab.solve, data),
        "NumPy's `lstsq`": lambda: np.linalg.lstsq(X, y)[0],
        "SciPy's `lstsq`": lambda: scipy.linalg.lstsq(X, y, lapack_driver="gelsy")[0],
    }
    return Race(f"`solve`, {rows:,} × {columns}", runners)


def curvature_of_a_line(rows: int, columns: int) -> Race:
    X, y = regression(rows, columns)
    data = jax.device_put((X, y))
    runners = {
        "gdlab": lambda: gdlab.curvature(gdlab.linear_loss, np.zeros(columns), data)[:2],
        "NumPy, from XᵀX": lambda: np.linalg.eigvalsh(X.T @ X * (2 / rows))[[-1, 0]],
    }
    return Race(f"`curvature` of a line, {rows:,} × {columns}", runners)


def curvature(sizes: list[int], rows: int) -> Race:
    """The largest and the smallest."""
    start, data, words = _network(sizes, rows)
    point, unravel = ravel_pytree(start)

    def loss(point: Any, data: Any) -> Any:
        return PEER_LOSS(unravel(point), data)

    @jax.jit
    def dense(point: Any, data: Any) -> Any:
        return jnp.linalg.eigvalsh(jax.hessian(loss)(point, data))[np.array([-1, 0])]

    @jax.jit
    def product(point: Any, data: Any, direction: Any) -> Any:
        return jax.jvp(partial(jax.grad(loss), data=data), (point,), (direction,))[1]

    def sparse() -> Any:
        hessian = LinearOperator((point.size,) * 2, partial(product, point, data), dtype=float)
        return eigsh(hessian, 2, which="BE", tol=1e-7, return_eigenvectors=False, rng=0)[::-1]

    runners = {
        "gdlab": lambda: gdlab.curvature(gdlab.mlp_loss, start, data)[:2],
        "SciPy's `eigsh` on JAX": sparse,
    }
    if point.size <= MOST_WEIGHTS_FOR_A_HESSIAN:
        runners["`jax.hessian`"] = partial(dense, point, data)
    return Race(f"`curvature`, {words}", runners, 1e-6)


def landscape(sizes: list[int], rows: int, side: int) -> Race:
    start, data, words = _network(sizes, rows)
    grid = np.linspace(-1, 1, side)
    directions = [gdlab.init_mlp(jax.random.key(seed), sizes) for seed in (1, 2)]

    def mapped(at_once: int | None, start: Any, directions: Any, data: Any) -> Any:
        def height(place: Any) -> Any:
            layers = jax.tree.map(
                lambda w, u, v: w + place[0] * u + place[1] * v, start, *directions
            )
            return PEER_LOSS(layers, data)

        places = jnp.stack(jnp.meshgrid(grid, grid), axis=-1).reshape(-1, 2)
        return jax.lax.map(height, places, batch_size=at_once).reshape(side, side)

    peer = jax.jit(mapped, static_argnums=0)
    runners = {
        "gdlab": partial(
            gdlab.landscape, gdlab.mlp_loss, start, data, grid, grid, directions=directions
        ),
        "`lax.map` of the loss": partial(peer, None, start, directions, data),
        "`vmap` of the loss, by lines": partial(peer, side, start, directions, data),
    }
    return Race(f"{side} × {side} `landscape`, {words}", runners)


def check_gradient(sizes: list[int], rows: int) -> Race:
    start, data, words = _network(sizes, rows)
    loss, gradient = jax.jit(PEER_LOSS), jax.jit(jax.grad(PEER_LOSS))
    point, unravel = ravel_pytree(start)
    flat_loss = jax.jit(lambda point, data: PEER_LOSS(unravel(point), data))
    flat_gradient = jax.jit(jax.grad(flat_loss))

    def by_scipy() -> bool:
        return scipy.optimize.check_grad(flat_loss, flat_gradient, np.asarray(point), data) < 1e-3

    runners = {
        "gdlab": lambda: gdlab.check_gradient(gradient, gdlab.mlp_loss, start, data).ok,
        "SciPy's `check_grad`": by_scipy,
        "JAX's `check_grads`, along one direction": lambda: (
            not check_grads(partial(loss, data=data), (start,), 1, ["rev"])
        ),
    }
    return Race(f"`check_gradient`, {words}", runners, also=("SciPy's `check_grad`",))


def diagnose(sizes: list[int], rows: int) -> Race:
    """No other tool does this."""
    start, data, words = _network(sizes, rows)

    def edge() -> Any:
        return gdlab.diagnose(gdlab.mlp_loss, start, data, learning_rate=3.0).edge

    return Race(f"`diagnose`, {words}", {"gdlab": edge})


def through_a_run(sizes: list[int], rows: int, steps: int) -> Race:
    """The slope of the final loss against the rate."""
    start, data, words = _network(sizes, rows)

    def ours(rate: Any, data: Any) -> Any:
        return gdlab.descend(gdlab.mlp_loss, start, data, learning_rate=rate, steps=steps).loss

    def theirs(rate: Any, data: Any, unroll: int) -> Any:
        return PEER_LOSS(scan(PEER_LOSS, start, data, rate, steps, unroll), data)

    def checkpointed(rate: Any, data: Any) -> Any:
        step = jax.checkpoint(lambda layers, _: (scan(PEER_LOSS, layers, data, rate, 1, 1), None))
        return PEER_LOSS(jax.lax.scan(step, start, length=steps)[0], data)

    runners = {
        "gdlab": partial(jax.jit(jax.grad(ours)), 0.01, data),
        **scans(jax.grad(theirs), 0.01, data),
        "scan with `jax.checkpoint`": partial(jax.jit(jax.grad(checkpointed)), 0.01, data),
    }
    return Race(f"`jax.grad` through {steps:,} steps, {words}", runners, 1e-6)
