"""Races at full-batch descent on a line, in float64 wherever JAX has that turned on."""

from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

import gdlab
from experiments.benchmarks import host_peers, jax_peers, torch_peers
from experiments.benchmarks.jax_peers import logistic, scan, scans, squared_error
from experiments.benchmarks.race import Race, regression

RATE = 0.001  # slow enough that the weights are still moving after a thousand steps
MOST_EAGER_STEPS = 10_000


def _line(rows: int, columns: int) -> tuple[np.ndarray, Any, float]:
    """The start, the data, and how closely answers must agree in this precision."""
    dtype = jnp.result_type(float)
    tolerance = 1e-9 if dtype == np.float64 else 1e-3
    return np.zeros(columns, dtype), regression(rows, columns, dtype), tolerance


def _descend(loss: Any, start: Any, data: Any, rate: float, steps: int) -> Any:
    return gdlab.descend(loss, start, data, learning_rate=rate, steps=steps).params


def compressed(rows: int, columns: int, steps: int = 1000) -> Race:
    start, (X, y), tolerance = _line(rows, columns)
    data, sgd = jax.device_put((X, y)), optax.sgd(RATE)
    step = jax.jit(partial(jax_peers.on_rows, squared_error, sgd))
    runners = {
        "gdlab": lambda: _descend(gdlab.linear_loss, start, gdlab.compress(data), RATE, steps),
        **scans(partial(scan, squared_error, steps=steps), start, data, RATE),
        "jitted optax step": partial(jax_peers.python_loop, step, sgd, start, data, [None] * steps),
        **torch_peers.descent(torch_peers.squared_error, start, (X, y), RATE, steps),
        **host_peers.if_on_the_cpu({"NumPy": partial(host_peers.line, start, X, y, RATE, steps)}),
    }
    return Race(f"{steps:,} steps on {rows:,} × {columns}, `compress` included", runners, tolerance)


def many_rates(count: int, rows: int, record: int | None = None, steps: int = 1000) -> Race:
    start, data, tolerance = _line(rows, 8)
    rates = np.geomspace(1e-5, 0.2, count, dtype=start.dtype)
    placed = jax.device_put(data)
    options: Any = {"steps": steps, "record": record}

    def sweep() -> Any:
        small = gdlab.compress(placed)
        return gdlab.sweep(gdlab.linear_loss, start, small, learning_rates=rates, **options).params

    def mapped(data: Any, rates: Any, unroll: int) -> Any:
        return jax.vmap(lambda rate: scan(squared_error, start, data, rate, steps, unroll))(rates)

    runners = {
        "gdlab": sweep,
        **scans(mapped, placed, rates),
    }
    if torch_peers.has_graphs():  # on a CPU it takes minutes, and comes last
        runners |= torch_peers.descent(torch_peers.squared_error, start, data, rates, steps)
    title = f"{count:,} rates × {steps:,} steps on {rows:,} × 8, `compress` included"
    return Race(title + (f", `record={record}`" if record else ""), runners, tolerance)


def landscape(side: int, rows: int) -> Race:
    start, data, tolerance = _line(rows, 2)
    placed, grid = jax.device_put(data), np.linspace(-3, 3, side, dtype=start.dtype)

    def by_lines(data: Any, unroll: int) -> Any:  # all at once needs many gigabytes
        heights = jax.vmap(partial(squared_error, data=data))
        points = jnp.stack(jnp.meshgrid(grid, grid), axis=-1)
        return jax.lax.scan(lambda _, line: (None, heights(line)), None, points, unroll=unroll)[1]

    runners = {
        "gdlab": lambda: gdlab.landscape(
            gdlab.linear_loss, start, gdlab.compress(placed), grid, grid
        ),
        **scans(by_lines, placed),
        **torch_peers.landscape(data, grid),
    }
    title = f"{side:,} × {side:,} `landscape` of {rows:,} rows, `compress` included"
    return Race(title, runners, tolerance)


def three_houses(steps: int) -> Race:
    like, _, tolerance = _line(1, 2)
    start, rate = np.array([5000, 100], like.dtype), 1e-5
    data: Any = tuple(part.astype(like.dtype) for part in gdlab.datasets.three_houses())
    runners = {
        "gdlab": partial(_descend, gdlab.linear_loss, start, data, rate, steps),
        **scans(partial(scan, squared_error, steps=steps), start, data, rate),
        **host_peers.if_on_the_cpu(
            {"numba, for two weights": partial(host_peers.in_numba(), start, *data, rate, steps)}
        ),
    }
    if steps <= MOST_EAGER_STEPS:
        runners |= torch_peers.descent(torch_peers.squared_error, start, data, rate, steps)
    return Race(f"{steps:,} steps on three houses", runners, tolerance, (*jax_peers.SCANS,))


def own_loss(loss: Any, rows: int, steps: int) -> Race:
    """Without `compress`, so that the loop alone is timed."""
    start, (X, y), tolerance = _line(rows, 8)
    data = jax.device_put((X, (y > 0) * 1.0 if loss is logistic else y))
    runners = {
        "gdlab": partial(_descend, loss, start, data, 0.01, steps),
        **scans(partial(scan, loss, steps=steps), start, data, 0.01),
    }
    name = "log loss" if loss is logistic else "squared error"
    return Race(f"Your own {name}, {steps:,} steps on {rows:,} × 8", runners, tolerance)


def step_counts() -> Race:
    start, data, tolerance = _line(500, 8)

    def twenty_counts(descend: Any) -> Any:
        return [descend(squared_error, start, data, RATE, 10 * n) for n in range(1, 21)]

    runners = {
        "gdlab": partial(twenty_counts, _descend),
        "hand-written scan": partial(
            twenty_counts, jax.jit(partial(scan, unroll=1), static_argnums=(0, 4))
        ),
    }
    return Race("Your own loss, 20 step counts from 10 to 200, on 500 × 8", runners, tolerance)
