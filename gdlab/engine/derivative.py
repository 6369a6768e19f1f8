"""Differentiate through a run, in memory that barely grows with its steps.

JAX cannot go backwards through a loop of unknown length. But once a run is over, its length is
known. So the derivative is that of a replay: the same steps, in nested loops of fixed length that
keep only their starting points, and compute the rest again on the way back.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax import Array, lax
from jax.custom_derivatives import SymbolicZero

from gdlab.engine import ends
from gdlab.engine.devices import is_tracing
from gdlab.engine.driver import Course, Job, as_arrays, drive, drive_where_quickest, for_each_run
from gdlab.engine.loop import step_from
from gdlab.engine.measuring import (
    answer,
    entry,
    loss_of_step,
    loss_on_all_rows,
    rows_of_step,
    watch,
)
from gdlab.engine.programs import compiled
from gdlab.engine.runs import Run
from gdlab.engine.tasks import Point, Progress, Task

LONGEST_LOOP = 100  # each level of nesting keeps this many points, and takes the steps once more
FEW_NUMBERS = 2**22  # a run whose points all fit in this many keeps them, and is replayed less


def run_job(job: Job, course: Course) -> Run:
    """`drive`, with a rule for its derivative."""
    if not is_tracing():
        return drive_where_quickest(job, course)
    run = jax.custom_jvp(lambda job: as_arrays(drive(job, course)))

    def rule(jobs: tuple[Job], changes: tuple[Job]) -> tuple[Run, Run]:
        result, (leaves, structure) = run(*jobs), jax.tree.flatten(jobs[0])
        moves = {
            i: x for i, x in enumerate(jax.tree.leaves(changes)) if type(x) is not SymbolicZero
        }
        recorded = course.recorded_steps
        program = compiled(_replay_each, int(np.diff(recorded).max(initial=1)), course.mesh)

        def replay(moved: dict[int, Array]) -> Run:
            job = jax.tree.unflatten(
                structure, [moved.get(i, leaf) for i, leaf in enumerate(leaves)]
            )
            return program(job, (result.history.step, result.steps, result.status), recorded)

        return result, jax.jvp(replay, ({i: leaves[i] for i in moves},), (moves,))[1]

    run.defjvp(rule, symbolic_zeros=True)
    return run(job)


def _replay_each(longest_gap: int, mesh: Any, job: Job, outcome: Any, recorded: Array) -> Run:
    return for_each_run(partial(_replay, longest_gap), mesh, job, outcome, recorded)


def _replay(
    longest_gap: int, task: Task, outcome: tuple[Array, Array, Array], recorded: Array
) -> Run:
    reached, best_step, status = outcome
    start = ends.start(task)

    def step(number: Array, point: Point) -> Point:
        def move() -> Point:
            return step_from(task, start, point, number, rows_of_step(task, start, number))[0]

        return lax.cond(number < reached[-1], move, lambda: point)

    @jax.checkpoint
    def measured(progress: Progress) -> Progress:
        loss, watched = loss_of_step(task, progress), watch(task, progress.point)
        return progress._replace(loss=loss, watched=watched)

    def visit(progress: Progress, gap: tuple[Array, Array]) -> tuple[Progress, Any]:
        point = _steps(step, *gap, progress.point, longest_gap)
        progress = measured(progress._replace(point=point, step=jnp.minimum(gap[1], reached[-1])))
        if (best := progress.best) is not None:
            here = best._replace(point=point, step=progress.step)
            is_best = (progress.step == best_step) & (best_step > 0)
            progress = progress._replace(best=optax.tree.where(is_best, here, best))
        return progress, entry(task, progress)

    gaps = (jnp.append(recorded[:1], recorded[:-1]), recorded)
    is_small = len(recorded) * longest_gap * optax.tree.size(start.point) <= FEW_NUMBERS
    progress, history = (lax.scan if is_small else _scan_in_two_levels)(visit, start, gaps)
    first_loss = loss_on_all_rows(task, start, answer(start.point))
    history = history._replace(step=reached, loss=history.loss.at[0].set(first_loss))
    return ends.finish(task, progress._replace(status=status))._replace(history=history)


def _steps(
    step: Callable[..., Point], since: Array, until: Array, point: Point, most: int
) -> Point:
    """The steps from `since` to `until`, of which there are at most `most`."""
    length = math.ceil(most ** (1 / max(1, math.ceil(math.log(most, LONGEST_LOOP)))))
    part = math.ceil(most / length)

    @jax.checkpoint
    def take_part(point: Point, first: Array) -> tuple[Point, None]:
        last = jnp.minimum(first + part, until)
        move = partial(step, first) if part == 1 else partial(_steps, step, first, last, most=part)
        return lax.cond(first < last, move, lambda point: point, point), None

    return lax.scan(take_part, point, since + part * jnp.arange(length, dtype=since.dtype))[0]


def _scan_in_two_levels(visit: Callable[..., Any], carry: Any, gaps: Any) -> Any:
    """It keeps √count points, where `lax.scan` would keep them all."""
    count = len(gaps[0])
    side = math.isqrt(count - 1) + 1
    padded = [jnp.pad(part, (0, side**2 - count), constant_values=gaps[1][-1]) for part in gaps]
    inner = jax.checkpoint(partial(lax.scan, jax.checkpoint(visit)))
    carry, logs = lax.scan(inner, carry, tuple(part.reshape(side, side) for part in padded))
    return carry, jax.tree.map(lambda log: log.reshape(side**2, *log.shape[2:])[:count], logs)
