"""Check a run's options, compile the loop, and run it in stretches.

Compiled code cannot be interrupted. Between stretches Python is awake, so Ctrl-C works and
progress can be shown. Where the stretches end has no effect on the result.
"""

import time
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import jax
import numpy as np
import optax
from jax.sharding import Mesh

from gdlab.core import loop
from gdlab.core.batches import batches_at_once, row_size
from gdlab.core.checks import count_rows, is_traced, require_scalar, whole_number
from gdlab.core.devices import spread_rows
from gdlab.core.loop import Recipe, State, Task
from gdlab.core.problem import Data, Loss, Numbers, Params
from gdlab.core.reuse import reusable
from gdlab.core.runs import Run, Status

OnProgress: TypeAlias = Callable[[float], object]

RECORDS = 100
SECONDS_PER_STRETCH = 0.2
WORK_IN_FIRST_STRETCH = 10**9  # rows × weights × steps


class Engine(NamedTuple):
    """The compiled parts of the loop, for one run or for many."""

    advance: Callable[..., State]
    finish: Callable[..., Run]


def prepare(
    loss: Loss,
    data: Data,
    *,
    steps: Numbers,
    optimizer: Any,
    batch_size: Numbers,
    tolerance: Numbers,
    record: Numbers,
    record_params: bool,
    max_growth: Numbers,
    schedule: Any = None,
    row_mesh: Mesh | None = None,
) -> tuple[Recipe, Task]:
    if not callable(optimizer):
        raise ValueError(
            "expected optimizer to be a function of the learning rate, such as optax.adam or "
            f"partial(optax.sgd, momentum=0.9), got {type(optimizer).__name__}"
        )
    if batch_size is not None:
        if data is None:
            raise ValueError(f"expected data to draw batches of {batch_size} from, got None")
        batch_size = whole_number("batch_size", batch_size, 1, count_rows(data))
    if tolerance is not None:
        require_scalar("tolerance", tolerance)
    if not is_traced(max_growth) and not (max_growth or 0) >= 1:
        raise ValueError(f"expected max_growth to be at least 1, got {max_growth}")
    recorded_steps = _recorded_steps(whole_number("steps", steps, 0), record)
    rows, data = (count_rows(data), spread_rows(data, row_mesh)) if row_mesh else (None, data)
    recipe = Recipe(reusable(loss), reusable(optimizer), schedule, batch_size, record_params, rows)
    return recipe, Task(data, recorded_steps, tolerance, max_growth)


def _recorded_steps(steps: int, record: Numbers) -> np.ndarray:
    if record is None:  # every step at first, when most is happening, and then ever fewer
        count = min(steps, RECORDS)
        wanted = (
            np.arange(count + 1) + (np.linspace(0, 1, count + 1) ** 3 * (steps - count)).round()
        )
    elif np.ndim(record) == 0:
        wanted = np.linspace(0, steps, min(steps, whole_number("record", record, 1)) + 1).round()
    else:
        wanted = np.array([whole_number("a recorded step", step, 0, steps) for step in record])
    return np.union1d(wanted, [0, steps]).astype(np.int32)


def work_per_step(recipe: Recipe, task: Task, params: Params) -> int:
    """Rows × weights, and any batches in waiting: a rough measure of a step's time and memory."""
    weights, size = optax.tree.size(params), recipe.batch_size
    if size is None:
        return weights * (1 if task.data is None else count_rows(task.data))
    return size * (weights + batches_at_once(task.data, size) * row_size(task.data))


def drive(
    engine: Engine, recipe: Recipe, task: Task, state: State, on_progress: OnProgress | None
) -> Run:
    steps = int(task.recorded_steps[-1])
    # With no data to go by, the cost of a step is unknown, so begin with care.
    work = work_per_step(recipe, task, state.progress.point.params)
    stretch = int(
        np.clip(WORK_IN_FIRST_STRETCH // work, 1, 10_000 if task.data is not None else 10)
    )
    done = 0
    while done < steps:
        # Under a caller's trace there is nothing to wait for, and a run that has stopped only
        # has its history left to fill.
        in_one_go = is_traced(state) or (done > 0 and _all_stopped(state.progress.status))
        until = steps if in_one_go else min(steps, done + stretch)
        began = time.perf_counter()
        state = jax.block_until_ready(engine.advance(recipe, task, state, done, until))
        speed_up = min(50, SECONDS_PER_STRETCH / (time.perf_counter() - began))
        if jax.process_count() == 1:  # processes must pause together, and their clocks differ
            stretch = max(1, int(stretch * speed_up))
        done = until
        if on_progress and not is_traced(state):
            on_progress(done / steps)
    return engine.finish(recipe, task, state)


def _all_stopped(status: jax.Array) -> bool:
    # Runs on another process's devices cannot be read here, but JAX can combine them.
    statuses: Any = np.asarray(status) if status.is_fully_addressable else status
    return bool((statuses != Status.UNFINISHED).all())


start_one = jax.jit(loop.start, static_argnums=0)
ONE_RUN = Engine(
    jax.jit(loop.advance, static_argnums=0),
    jax.jit(loop.finish, static_argnums=0),
)
