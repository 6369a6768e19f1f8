"""The one descent loop. `descend` runs it, and `sweep` runs many copies side by side."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax import Array, lax

from gdlab.core.batches import batches_at_once, minibatch
from gdlab.core.checks import all_finite
from gdlab.core.problem import Data, Loss, Params, evaluate
from gdlab.core.runs import History, OptimizerState, Run, Status

_UNFINISHED, _CONVERGED, _DIVERGED = (np.int32(status) for status in Status)


class Recipe(NamedTuple):
    """The choices that are compiled in. A new recipe means a new compilation."""

    loss: Loss
    optimizer: Callable[..., Any]
    schedule: Callable[..., Any] | None
    batch_size: int | None
    record_params: bool
    rows: int | None  # how many are real, where the data was padded to share it out


class Task(NamedTuple):
    """The numbers that all runs share. They can change without a new compilation."""

    data: Data
    recorded_steps: Any
    tolerance: Any
    max_growth: Any


class Point(NamedTuple):
    """Everything that one step hands to the next."""

    step: Array
    params: Params
    optimizer_state: Any


class Progress(NamedTuple):
    """The latest point that is known to be finite, and how the run stands there."""

    point: Point
    loss: Array
    status: Array


class State(NamedTuple):
    """One run, between steps."""

    progress: Progress
    history: History
    learning_rate: Array | None
    seed: Any  # of the shuffle, if there is one
    earlier_steps: Array  # those of the runs that this one carries on
    ceiling: Array  # a loss above this has diverged


def take_step(recipe: Recipe, rate: Array | None, point: Point, rows: Data) -> tuple[Point, Params]:
    """Move against the gradient, and return it too. With `optax.sgd` the update is −α∇L."""
    step, params, optimizer_state = point
    loss = partial(evaluate, recipe.loss, data=rows)
    value, gradient = jax.value_and_grad(loss)(params)
    # Optimisers that search along a line, such as L-BFGS, need the last three arguments.
    updates, optimizer_state = _optimizer(recipe, rate).update(
        gradient, optimizer_state, params, value=value, grad=gradient, value_fn=loss
    )
    return Point(step + 1, optax.apply_updates(params, updates), optimizer_state), gradient


def start(
    recipe: Recipe, task: Task, params: Params, rate: Any, key: Any, earlier: OptimizerState | None
) -> State:
    """The run at step 0."""
    task = _unpadded(recipe, task)
    seed = jax.random.bits(key, dtype=jnp.uint32) if recipe.batch_size else None
    zero = jnp.zeros((), jnp.int32)
    fresh = OptimizerState(zero, _optimizer(recipe, rate).init(params))
    earlier = fresh if earlier is None else _same_kind(earlier, fresh)
    point = Point(zero, params, earlier.optax)
    loss = evaluate(recipe.loss, params, task.data)

    # A start at a perfect fit has a loss near zero, which any jiggle multiplies. So to count
    # as diverged, a run must also do worse than weights of zero.
    blank_loss = evaluate(recipe.loss, optax.tree.zeros_like(params), task.data)
    blank_loss = jnp.nan_to_num(blank_loss, posinf=0, neginf=0)
    ceiling = jnp.maximum(task.max_growth * abs(loss), abs(blank_loss))
    ceiling = jnp.where(ceiling == 0, jnp.inf, ceiling)

    progress = Progress(point, loss, jnp.where(all_finite((params, loss)), _UNFINISHED, _DIVERGED))
    progress = progress._replace(status=_verdict(recipe, task, progress, ceiling))
    history = jax.tree.map(
        lambda entry: jnp.broadcast_to(entry, task.recorded_steps.shape + entry.shape),
        _history_entry(recipe, progress),
    )
    return State(progress, history, rate, seed, earlier.steps, ceiling)


def advance(recipe: Recipe, task: Task, state: State, since: Any, until: Any) -> State:
    """Go on from step `since` to step `until`, judging the run at each step that is recorded."""
    task = _unpadded(recipe, task)

    def walk_and_record(slot: Array, carry: tuple[Progress, History]) -> tuple[Progress, History]:
        progress, history = carry
        due = task.recorded_steps[slot]
        progress = _walk(recipe, task, state, progress, jnp.minimum(due, until))
        verdict = _verdict(recipe, task, progress, state.ceiling)
        progress = progress._replace(status=jnp.where(due <= until, verdict, progress.status))
        entry = _history_entry(recipe, progress)
        return progress, jax.tree.map(lambda log, new: log.at[slot].set(new), history, entry)

    first = jnp.sum(task.recorded_steps <= since)
    last = jnp.sum(task.recorded_steps < until)
    progress, history = lax.fori_loop(first, last + 1, walk_and_record, state[:2])
    return state._replace(progress=progress, history=history)


def finish(recipe: Recipe, task: Task, state: State) -> Run:
    (step, params, optimizer_state), loss, status = state.progress
    if recipe.batch_size:
        loss = evaluate(recipe.loss, params, _unpadded(recipe, task).data)
        status = jnp.where(jnp.isfinite(loss), status, _DIVERGED)
    onward = OptimizerState(state.earlier_steps + step, optimizer_state)
    return Run(params, loss, step, status, state.history, state.learning_rate, onward)


def _walk(recipe: Recipe, task: Task, state: State, progress: Progress, pause: Array) -> Progress:
    """Take steps up to `pause`, or up to the last one that is finite.

    Checking every step would cost as much as a small step. So stride ahead, and check at the
    end; if that fails, go back and try a stride half as long.
    """

    take_steps = _in_batches if recipe.batch_size else _on_all_rows

    def stride_ahead(carry: tuple[Progress, Array]) -> tuple[Progress, Array]:
        safe, stride = carry
        # Under vmap a run that has stopped comes through here too, and must not hold up the rest.
        stride = jnp.where(safe.status == _UNFINISHED, stride, 0)
        end = safe.point.step + jnp.minimum(stride, pause - safe.point.step)
        point, converged = take_steps(recipe, task, state, safe.point, end)
        loss = evaluate(recipe.loss, point.params, _rows_at(recipe, task, state, point.step))
        ahead = Progress(point, loss, jnp.where(converged, _CONVERGED, _UNFINISHED))
        shorter = (point.step - safe.point.step) // 2
        back = safe._replace(status=jnp.where(shorter > 0, _UNFINISHED, _DIVERGED))
        return optax.tree.where(all_finite((point.params, loss)), (ahead, stride), (back, shorter))

    return lax.while_loop(
        lambda carry: (carry[0].point.step < pause) & (carry[0].status == _UNFINISHED),
        stride_ahead,
        (progress, pause - progress.point.step),
    )[0]


def _on_all_rows(
    recipe: Recipe, task: Task, state: State, point: Point, end: Array
) -> tuple[Point, Array]:
    """Take steps up to `end`, or until the tolerance is met, and say whether it was."""

    def step_unless_converged(carry: tuple[Point, Array]) -> tuple[Point, Array]:
        moved, gradient = take_step(recipe, state.learning_rate, carry[0], task.data)
        if task.tolerance is None:
            return moved, carry[1]
        converged = optax.tree.norm(gradient) <= task.tolerance
        return optax.tree.where(converged, carry[0], moved), converged

    return lax.while_loop(
        lambda carry: (carry[0].step < end) & ~carry[1],
        step_unless_converged,
        (point, jnp.array(False)),
    )


def _in_batches(
    recipe: Recipe, task: Task, state: State, point: Point, end: Array
) -> tuple[Point, Array]:
    """Take steps up to `end`. A batch's gradient can be small by luck, so it proves nothing."""
    count = batches_at_once(task.data, recipe.batch_size or 1)

    def fetch_and_learn(first: Point) -> Point:
        steps = first.step + jnp.arange(count, dtype=jnp.int32)
        batches = jax.vmap(partial(_rows_at, recipe, task, state))(steps)

        def learn(number: Array, point: Point) -> Point:
            rows = jax.tree.map(lambda leaf: leaf[number], batches)
            return take_step(recipe, state.learning_rate, point, rows)[0]

        return lax.fori_loop(0, jnp.minimum(count, end - first.step), learn, first)

    return lax.while_loop(lambda at: at.step < end, fetch_and_learn, point), jnp.array(False)


def _verdict(recipe: Recipe, task: Task, progress: Progress, ceiling: Array) -> Array:
    status = jnp.where(progress.loss > ceiling, _DIVERGED, progress.status)
    if task.tolerance is not None:
        gradient = jax.grad(evaluate, 1)(recipe.loss, progress.point.params, task.data)
        converged = (status == _UNFINISHED) & (optax.tree.norm(gradient) <= task.tolerance)
        status = jnp.where(converged, _CONVERGED, status)
    return status


def _same_kind(given: OptimizerState, fresh: OptimizerState) -> OptimizerState:
    found, expected = (
        (jax.tree.structure(each), [jnp.shape(leaf) for leaf in jax.tree.leaves(each)])
        for each in (given, fresh)
    )
    if found != expected:
        raise ValueError(
            "expected the optimizer_state of a run with the same optimizer, schedule and shape of "
            f"weights, like {jax.tree.map(jnp.shape, fresh)}, got {jax.tree.map(jnp.shape, given)}"
        )
    return given


def _unpadded(recipe: Recipe, task: Task) -> Task:
    """The compiler leaves the rows on their devices, and masks the padding."""
    return task._replace(data=jax.tree.map(lambda leaf: leaf[: recipe.rows], task.data))


def _history_entry(recipe: Recipe, progress: Progress) -> History:
    step, params, _ = progress.point
    return History(step, progress.loss, params if recipe.record_params else None)


def _rows_at(recipe: Recipe, task: Task, state: State, step: Array) -> Data:
    """What this step sees: all the data, or its minibatch."""
    if recipe.batch_size is None:
        return task.data
    return minibatch(task.data, state.earlier_steps + step, recipe.batch_size, state.seed)


def _optimizer(recipe: Recipe, learning_rate: Array | None) -> Any:
    # Built inside the compiled code, so that the rate is an input and not a constant.
    return optax.with_extra_args_support(recipe.optimizer(recipe.schedule or learning_rate))
