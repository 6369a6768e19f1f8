"""Check the options of `descend` and `sweep`, and make a task of them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax import Array
from jax.sharding import Mesh
from jax.tree_util import Partial

from gdlab.engine import optimizers
from gdlab.engine.batches import batches_at_once, row_size
from gdlab.engine.blocks import blockwise
from gdlab.engine.devices import SIZES, platform_of
from gdlab.engine.integers import with_exact_integers
from gdlab.engine.measuring import call_bound
from gdlab.engine.meshes import spread_rows
from gdlab.engine.objectives import Objective, call_watched, on_weights, step_cost
from gdlab.engine.overflow import is_integer
from gdlab.engine.runs import OptimizerState, Run
from gdlab.engine.snapshots import Snapshot, fixed_key, snapshot, traced_snapshot
from gdlab.engine.stopping import Patience
from gdlab.engine.tasks import Plan, Task
from gdlab.inputs.checks import count_rows, is_traced, require_scalar, whole_number
from gdlab.inputs.problem import Data, Loss, Numbers, Params, real_array
from gdlab.inputs.weights import Skeleton, join_weights

RECORDS = 100


class Options(NamedTuple):
    """Those that `descend` and `sweep` share, as they were given."""

    optimizer: Any
    batch_size: Numbers
    tolerance: Numbers
    record_params: bool
    max_growth: Numbers
    watch: Mapping[str, Callable[..., Any]] | None
    stop: Patience | None
    pass_key: bool


class Start(NamedTuple):
    """The fields of a task that can differ between the runs of a sweep."""

    params: Params
    state: Any
    earlier: OptimizerState | None
    key: Array | None
    rate: Array | None
    optimizer_settings: dict[str, Array]
    loss_settings: dict[str, Array]


def check_options(options: Options, earlier: Any) -> None:
    if not callable(options.optimizer):
        raise ValueError(
            "expected optimizer to be a function of the learning rate, such as optax.adam or "
            f"partial(optax.sgd, momentum=0.9), got {type(options.optimizer).__name__}"
        )
    if options.tolerance is not None:
        require_scalar("tolerance", options.tolerance)
    if not is_traced(options.max_growth) and not (options.max_growth or 0) >= 1:
        raise ValueError(f"expected max_growth to be at least 1, got {options.max_growth}")
    if not isinstance(earlier, OptimizerState | None):
        raise ValueError(f"expected an earlier run's optimizer_state, got {type(earlier).__name__}")
    watch, stop = {} if options.watch is None else options.watch, options.stop
    if not isinstance(watch, Mapping) or not all(map(callable, watch.values())):
        raise ValueError(f'expected watch to be like {{"name": function}}, got {watch!r}')
    if not isinstance(stop, Patience | None):
        raise ValueError(f'expected stop to be like patience("name", 5), got {stop!r}')
    if stop and stop.name not in watch:
        raise ValueError(
            f"expected patience to name one of watch's {list(watch)}, got {stop.name!r}"
        )


def make_task(
    loss: Loss,
    skeleton: Skeleton | None,
    data: Data,
    start: Start,
    options: Options,
    schedule: Any = None,
    row_mesh: Mesh | None = None,
) -> Task:
    batch_size = _checked_batch_size(options.batch_size, data)
    keywords = start.loss_settings | ({} if start.state is None else {"state": start.state})
    watch = _watch(options, skeleton, start.params, keywords)
    if options.pass_key:
        keywords = keywords | {"key": jax.random.key(0) if start.key is None else start.key}

    function, data = on_weights(loss, skeleton, data, start.params, keywords)
    on_all_rows = blockwise(loss, function, data) if batch_size and not row_mesh else function
    rows, whole = data, Objective(snapshot(on_all_rows, data, start.params, keywords))
    step_loss = whole
    if batch_size:
        rows = jax.tree.map(
            lambda x: jax.ShapeDtypeStruct((batch_size, *x.shape[1:]), x.dtype), data
        )
        step_loss = Objective(snapshot(function, rows, start.params, keywords))
    objective = Partial(call_bound, step_loss, rows, keywords)

    stop = options.stop or Patience("", None, None)
    plan = Plan(
        batch_size=batch_size,
        pass_key=bool(options.pass_key),
        record_params=bool(options.record_params),
        stop_on=options.stop and stop.name,
        rows=count_rows(data) if row_mesh else None,
    )
    return Task(
        plan,
        whole,
        step_loss,
        *_optimizer(options.optimizer, schedule, start, objective),
        watch,
        **start._asdict(),
        data=spread_rows(data, row_mesh) if row_mesh else data,
        tolerance=_as_float(options.tolerance),
        max_growth=_as_float(options.max_growth),
        patience=stop.records,
        min_gain=_as_float(stop.min_gain),
    )


def work_per_step(task: Task) -> int:
    """Rows × weights, and any batches in waiting: a rough measure of a step's time and memory."""
    size = task.plan.batch_size
    if size is None:
        return step_cost(task.loss, task.params, task.data)
    waiting = batches_at_once(task.data, size, SIZES[platform_of(task.data)])
    return size * (optax.tree.size(task.params) + waiting * row_size(task.data))


def recorded_steps(steps: Numbers, record: Numbers, stop: Patience | None) -> np.ndarray:
    steps = whole_number("steps", steps, 0)
    if record is None and stop is None:  # every step at first, when most happens, then ever fewer
        count = min(steps, RECORDS)
        places = np.arange(count + 1)
        return (places + ((places / max(1, count)) ** 3 * (steps - count)).round()).astype(np.int32)
    if np.ndim(record) == 0:
        count = RECORDS if record is None else whole_number("record", record, 1)
        wanted = np.linspace(0, steps, min(steps, count) + 1).round()
    else:
        wanted = np.array([whole_number("a recorded step", step, 0, steps) for step in record])
    return np.union1d(wanted, [0, steps]).astype(np.int32)


def checked_key(name: str, key: Any, ndim: int) -> Array | None:
    if key is None:
        return None
    is_old = getattr(key, "dtype", None) == np.uint32  # made by jax.random.PRNGKey
    key = jax.random.wrap_key_data(key) if is_old else key
    if not isinstance(key, Array) or not jnp.issubdtype(key.dtype, jax.dtypes.prng_key):
        raise ValueError(f"expected a key such as jax.random.key(0), got {key}")
    if key.ndim != ndim or key.size == 0:
        raise ValueError(
            f"expected {name} of shape {'(seeds,)' if ndim else ()}, got shape {key.shape}"
        )
    return key


def as_state(state: Any) -> Any:
    return jax.tree.map(lambda leaf: jnp.asarray(real_array(leaf)), state)


def with_skeleton(run: Run, skeleton: Skeleton | None) -> Run:
    history = run.history._replace(params=join_weights(run.history.params, skeleton))
    return run._replace(params=join_weights(run.params, skeleton), history=history)


def _checked_batch_size(batch_size: Numbers, data: Data) -> int | None:
    if batch_size is not None and data is None:
        raise ValueError(f"expected data to draw batches of {batch_size} from, got None")
    return (
        None if batch_size is None else whole_number("batch_size", batch_size, 1, count_rows(data))
    )


def _watch(
    options: Options, skeleton: Skeleton | None, params: Params, keywords: dict[str, Any]
) -> Snapshot | None:
    watch, stop = options.watch, options.stop
    if not watch:
        return None
    function, shapes = traced_snapshot(
        partial(call_watched, dict(watch), skeleton), params, keywords
    )
    if stop and getattr(shapes[stop.name], "shape", None) != ():
        raise ValueError(f"expected {stop.name!r} to be one number, got {shapes[stop.name]}")
    if any(map(is_integer, function.arrays)):  # such as validation rows, which are data too
        run = function.code.run
        exact, arrays = with_exact_integers(
            lambda read, *args: run(read["watched"], *args),
            {"watched": function.arrays},
            params,
            keywords,
        )
        return snapshot(partial(exact, arrays), params, keywords)
    return function


def _optimizer(
    optimizer: Any, schedule: Any, start: Start, objective: Partial
) -> tuple[Snapshot, Snapshot]:
    init = partial(optimizers.init, optimizer, schedule)
    update = partial(optimizers.update, optimizer, schedule)
    if fixed_key(init) is not None:
        return snapshot(init), snapshot(update)
    given, params = (start.rate, start.optimizer_settings), start.params
    init_now, shapes = traced_snapshot(init, *given, params)
    state = jax.tree.map(lambda leaf: jax.ShapeDtypeStruct(leaf.shape, leaf.dtype), shapes)
    value, _ = jax.eval_shape(lambda objective: objective(params), objective)
    return init_now, snapshot(update, *given, objective, params, value, params, state)


def _as_float(number: Numbers) -> Numbers:
    """So that 1, 1.0 and np.float32(1) share one compilation."""
    return number if number is None or is_traced(number) else float(number)
