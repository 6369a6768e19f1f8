"""How time and peak memory grow when a job is ten times the size. Each has a process to itself."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import jax
import numpy as np
import optax

import gdlab

# A child inherits its parent's high-water mark, so a small go-between does the measuring.
MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print([time.perf_counter() - began, peak * (1 if sys.platform == "darwin" else 1024)])
"""


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int


def _network(rows: int, width: int = 32) -> tuple[Any, ...]:
    X = np.random.default_rng(0).standard_normal((rows, 8), "float32")
    layers = gdlab.init_mlp(jax.random.key(0), [8, width, width, 1])
    return gdlab.mlp_loss, layers, (X, abs(X[:, 0]) + X[:, 1])


def _descend(rows: int) -> Any:
    options: Any = {"learning_rate": 0.01, "optimizer": optax.adam, "batch_size": 256}
    return gdlab.descend(*_network(rows), steps=rows // 256, **options)


def _sweep(runs: int) -> Any:
    return gdlab.sweep(*_network(256), learning_rates=np.geomspace(1e-4, 0.1, runs), steps=100)


def _through_a_run(steps: int) -> Any:
    descend = partial(gdlab.descend, *_network(256), steps=steps)
    return jax.grad(lambda rate: descend(learning_rate=rate).loss)(0.01)


def _landscape(rows: int) -> Any:
    (loss, layers, data), grid = _network(rows), np.linspace(-1, 1, 32)
    return gdlab.landscape(loss, layers, data, grid, grid, directions=[layers, layers])


def _check_gradient(rows: int) -> Any:
    return gdlab.check_gradient(jax.grad(gdlab.mlp_loss), *_network(rows))


# The usual size of each job, and the job.
JOBS: dict[str, tuple[int, Callable[[int], Any]]] = {
    "`descend`, one epoch of {:,} rows": (1_000_000, _descend),
    "`sweep` of {:,} networks": (100, _sweep),
    "`jax.grad` through {:,} steps": (2000, _through_a_run),
    "`curvature`, {:,} rows": (10_000, lambda rows: gdlab.curvature(*_network(rows))),
    "`landscape`, {:,} rows": (10_000, _landscape),
    "`check_gradient`, {:,} rows": (10_000, _check_gradient),
    "`diagnose`, {:,} rows": (10_000, lambda rows: gdlab.diagnose(*_network(rows))),
}


def costs(folder: Path) -> Iterator[tuple[str, list[Cost]]]:
    """Each job's title, and its cost at the usual size and at ten times that."""
    from experiments.benchmarks.tables import GDLAB, table_file  # which a job must not pay for

    for title, (size, _) in JOBS.items():
        command = [sys.executable, "-m", __name__, title]
        yield title.format(size), [_cost(*command, str(each)) for each in (size, 10 * size)]
    for suffix in (".csv", ".parquet"):
        paths = [table_file(folder, rows, 16, suffix) for rows in (1_000_000, 10_000_000)]
        title, model = f"1,000,000 × 16, `{suffix}`", folder / "model.json"
        fit = [*GDLAB, "fit", "--target", "y", "--save", model]
        yield f"`gdlab fit`, {title}", [_cost(*fit, path) for path in paths]
        yield f"`gdlab predict`, {title}", [_cost(*GDLAB, "predict", model, path) for path in paths]


def _cost(*command: Any) -> Cost:
    done = subprocess.run(
        [sys.executable, "-c", MEASURE, *command], stdout=subprocess.PIPE, check=True
    )
    return Cost(*json.loads(done.stdout))


if __name__ == "__main__":
    jax.block_until_ready(JOBS[sys.argv[1]][1](int(sys.argv[2])))
