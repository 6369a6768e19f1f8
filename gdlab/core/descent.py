"""Gradient descent on any loss."""

import inspect
from collections.abc import Callable
from typing import Any

import jax
import optax
from jax.sharding import Mesh

from gdlab.core.checks import checked_problem, require_scalar
from gdlab.core.devices import mesh_for
from gdlab.core.driver import ONE_RUN, OnProgress, drive, prepare, start_one
from gdlab.core.problem import Data, Loss, Numbers, Params, full_precision, like_params
from gdlab.core.reuse import reusable
from gdlab.core.runs import Run


@full_precision
def descend(
    loss: Loss,
    params: Params,
    data: Data = None,
    *,
    learning_rate: Numbers | Callable[..., Any],
    steps: Numbers,
    optimizer: Any = optax.sgd,
    batch_size: Numbers = None,
    key: Any = None,
    tolerance: Numbers = None,
    record: Numbers = None,
    record_params: bool = False,
    max_growth: Numbers = 1e6,
    optimizer_state: Any = None,
    mesh: Mesh | None = None,
    on_progress: OnProgress | None = None,
) -> Run:
    """Repeat w ← w − α∇L(w), or any other optax update, in one compiled loop.

    The run takes exactly `steps` steps, unless it diverges or meets `tolerance`. It works
    inside `jax.jit` and `jax.vmap`, and a new learning rate needs no new compilation.

    Args:
        loss: Called as `loss(params, data)`, or as `loss(params)` when there is no data.
        params: The starting weights: any pytree. Integers become floats.
        data: A pytree whose arrays share a row axis, usually `(X, y)`. Integers become floats
            where the loss's arithmetic could overflow, unless it needs that array as labels.
        learning_rate: The rate α, or an optax schedule, or None for `optax.lbfgs` to choose.
        steps: How many steps to take.
        optimizer: A function from a rate to an optax optimiser, such as `optax.adam` or
            `functools.partial(optax.sgd, momentum=0.9)`.
        batch_size: Give each step this many rows, shuffled anew every epoch. Rows too few to
            fill a last batch sit that epoch out.
        key: The random key for the shuffle; `jax.random.key(0)` if omitted.
        tolerance: Stop as converged once ‖∇L‖ is at most this. There is no default, since a
            small gradient bounds the distance left only as ‖∇L‖/λ_min. With minibatches, the
            gradient on all the data is tested at each recorded step.
        record: The steps for the history, besides the first and the last: a list of them, or
            how many to space evenly. By default there are 100, closest together at the start.
            Each costs one evaluation of the loss.
        record_params: Keep the weights in the history too.
        max_growth: The run has diverged if its loss at a recorded step is over this many times
            its start, and also over the loss of all-zero weights.
        optimizer_state: An earlier run's `optimizer_state`, to carry on from it. With the same
            options and `key`, two short runs then equal one long one.
        mesh: Share the rows out over these devices. Data that is already sharded needs none.
        on_progress: Called a few times a second with the fraction done, in place of the bar
            that a long run shows in a terminal or notebook.

    Examples:
        >>> run = descend(lambda w: (w - 3) ** 2, 0, learning_rate=0.25, steps=2)
        >>> float(run.params), run.history.loss.tolist()
        (2.25, [9.0, 2.25, 0.5625])
    """
    params, data = checked_problem(loss, params, data)
    schedule = reusable(learning_rate) if callable(learning_rate) else None
    rate = None if schedule else learning_rate
    if rate is not None:
        require_scalar("learning_rate", rate)
        rate = like_params(rate, params)
    elif not schedule and not _chooses_its_rate(optimizer):
        raise ValueError(
            "expected a learning_rate, got None, which suits only optax.lbfgs and its kind"
        )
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
        schedule=schedule,
        row_mesh=mesh_for(data, mesh),
    )
    if batch_size and key is None:
        key = jax.random.key(0)
    state = start_one(recipe, task, params, rate, key, optimizer_state)
    return drive(ONE_RUN, recipe, task, state, on_progress)


def _chooses_its_rate(optimizer: Any) -> bool:
    parameters = inspect.signature(optimizer).parameters.values() if callable(optimizer) else []
    return any(first.default is None for first in list(parameters)[:1])
