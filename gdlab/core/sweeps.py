"""Many descents at once."""

import functools
import math
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax.sharding import Mesh, PartitionSpec

from gdlab.core import loop
from gdlab.core.checks import checked_problem, require_not_negative
from gdlab.core.devices import AXIS, everywhere, in_one_line, spread_rows
from gdlab.core.driver import Engine, OnProgress, drive, prepare, work_per_step
from gdlab.core.problem import (
    Data,
    Loss,
    Numbers,
    Params,
    as_params,
    floats,
    full_precision,
    like_params,
)
from gdlab.core.runs import Run

WORK_PER_GROUP = 2**26  # rows × weights × runs: this bounds a sweep's working memory


@full_precision
def sweep(
    loss: Loss,
    params: Params,
    data: Data = None,
    *,
    learning_rates: Numbers,
    steps: Numbers,
    optimizer: Any = optax.sgd,
    batch_size: Numbers = None,
    key: Any = None,
    keys: Any = None,
    tolerance: Numbers = None,
    record: Numbers = None,
    record_params: bool = False,
    max_growth: Numbers = 1e6,
    mesh: Mesh | None = None,
    on_progress: OnProgress | None = None,
) -> Run:
    """Run `descend` for every learning rate, side by side.

    Every array in the result has a leading axis of rates. With `keys` it has two: rates, then
    seeds. The options not listed here are those of `descend`.

    Args:
        params: The starting weights, or a function from a key to starting weights.
        learning_rates: The rates to try.
        keys: Keys from `jax.random.split`, to try every rate with every seed. A run's key goes
            to `params`, if that is a function, and shuffles its minibatches.
        mesh: Share the runs out over these devices, each with a copy of the data.

    Examples:
        >>> sweep(lambda w: w**2, 1, learning_rates=[0.1, 0.5, 1.1], steps=100)
        <3 runs: 2 unfinished, 0 converged, 1 diverged; lowest loss 0, at rate 0.5>
    """
    rates = floats(learning_rates)
    if rates.ndim != 1 or rates.size == 0:
        raise ValueError(f"expected learning_rates of shape (runs,), got shape {rates.shape}")
    require_not_negative("learning_rates", learning_rates)
    seeds = _seed_keys(key, keys)
    # A model can be callable too, but it is a pytree with weights inside.
    per_seed = callable(params) and jax.tree_util.all_leaves([params])
    first, data = checked_problem(loss, params(seeds[0]) if per_seed else params, data)
    starts = as_params(jax.vmap(params)(seeds)) if per_seed else first
    rates = like_params(rates, first)
    recipe, task = prepare(
        loss,
        data,
        steps=steps,
        optimizer=optimizer,
        batch_size=batch_size,
        tolerance=tolerance,
        record=record,
        record_params=record_params,
        max_growth=max_growth,
    )

    shape = rates.shape if keys is None else rates.shape + seeds.shape
    work = work_per_step(recipe, task, first)
    mesh = mesh and in_one_line(mesh)
    groups = _equal_groups(
        len(rates) * len(seeds), WORK_PER_GROUP // work, mesh.size if mesh else 1
    )
    runs = []
    for number, group in enumerate(groups):
        group = spread_rows(group, mesh) if mesh else group
        state = _start_group(recipe, task, starts, rates, seeds, group, per_seed)
        report = on_progress and functools.partial(_report, on_progress, number, len(groups))
        runs.append(drive(_engine(mesh), recipe, task, state, report))
    return _join(runs, shape, mesh)


def _seed_keys(key: Any, keys: Any) -> jax.Array:
    if key is not None and keys is not None:
        raise ValueError("expected either key or keys, got both")
    if not all(each is None or hasattr(each, "dtype") for each in (key, keys)):
        raise ValueError(
            f"expected a key such as jax.random.key(0), got {keys if key is None else key}"
        )
    seeds = keys if keys is not None else (jax.random.key(0) if key is None else key)[None]
    if not jnp.issubdtype(seeds.dtype, jax.dtypes.prng_key):
        seeds = jax.random.wrap_key_data(seeds)  # made by the older jax.random.PRNGKey
    if seeds.ndim != 1 or seeds.size == 0:
        raise ValueError(f"expected keys of shape (seeds,), got shape {seeds.shape}")
    return seeds


def _equal_groups(runs: int, most_per_device: int, devices: int) -> np.ndarray:
    """Run numbers, a row per group. The last run repeats to fill up, to save a compilation."""
    groups = math.ceil(runs / (devices * max(1, most_per_device)))
    size = devices * math.ceil(runs / (groups * devices))
    return np.arange(groups * size).clip(max=runs - 1).reshape(groups, -1)


def _report(on_progress: OnProgress, finished: int, groups: int, fraction: float) -> None:
    on_progress((finished + fraction) / groups)


@jax.jit(static_argnums=(0, 6))
def _start_group(
    recipe: loop.Recipe,
    task: loop.Task,
    starts: Params,
    rates: Numbers,
    seeds: jax.Array,
    group: jax.Array,
    start_per_seed: bool,
) -> loop.State:
    def start_run(run: jax.Array) -> loop.State:
        rate, seed = jnp.divmod(run, len(seeds))
        params = jax.tree.map(lambda leaf: leaf[seed], starts) if start_per_seed else starts
        return loop.start(recipe, task, params, rates[rate], seeds[seed], None)

    return jax.vmap(start_run)(group)


@functools.cache
def _engine(mesh: Mesh | None) -> Engine:
    def for_each_run(part: Callable[..., Any]) -> Callable[..., Any]:
        def mapped(recipe: loop.Recipe, task: loop.Task, states: loop.State, *stretch: Any) -> Any:
            def here(task: loop.Task, states: loop.State, stretch: Any) -> Any:
                return jax.vmap(lambda state: part(recipe, task, state, *stretch))(states)

            if mesh is None:
                return here(task, states, stretch)
            # Each device runs a loop of its own, so no step waits for a message.
            whole, shared_out = PartitionSpec(), PartitionSpec(AXIS)
            specs: Any = {"in_specs": (whole, shared_out, whole), "out_specs": shared_out}
            return jax.shard_map(here, mesh=mesh, check_vma=False, **specs)(task, states, stretch)

        return jax.jit(mapped, static_argnums=0)

    return Engine(for_each_run(loop.advance), for_each_run(loop.finish))


@jax.jit(static_argnums=(1, 2))
def _join(runs: list[Run], shape: tuple[int, ...], mesh: Mesh | None) -> Run:
    def join(*parts: jax.Array) -> jax.Array:
        joined = jnp.concatenate(everywhere(parts, mesh) if mesh else parts)
        return joined[: np.prod(shape)].reshape(shape + parts[0].shape[1:])

    return jax.tree.map(join, *runs)
