"""Choose a device, and sizes to suit it."""

import collections
import contextlib
from collections.abc import Callable
from typing import Any, NamedTuple

import jax
from jax import lax
from jax.extend.core import get_opaque_trace_state

from gdlab.engine.plugins import why_absent
from gdlab.inputs.checks import is_traced


class Sizes(NamedTuple):
    """How much to do at a time. Work is rows × weights, for each run or each point of a grid."""

    counted_loops: bool  # must the compiler be told how often a loop goes round?
    block_steps: int
    batch_numbers: int  # in the minibatches that are fetched together
    block_rows: int  # of `compress`
    work_per_group: int  # of `sweep`
    work_per_piece: int  # of `landscape`


# A CPU is quickest on what fits in its cache. An accelerator needs enough to fill its thousands of
# lanes, and the bound is then its memory.
CPU = Sizes(False, 16, 2**16, 2**13, 2**26, 2**22)
ACCELERATOR = Sizes(True, 32, 2**24, 2**18, 2**30, 2**28)
SIZES = collections.defaultdict(lambda: ACCELERATOR, cpu=CPU)

MOST_WORK_FOR_THE_HOST = 2**16  # a CPU does this before an accelerator can launch a step's kernels

with jax.core.eval_context():
    _NO_TRACE = get_opaque_trace_state()


def is_tracing() -> bool:
    """Whether this call is inside a `jit`, a `vmap` or the like."""
    return get_opaque_trace_state() != _NO_TRACE


def find_device(kind: str | None, needs_float64: bool) -> Any:
    """The first device of a kind. A TPU has no float64, so such work stays on the CPU."""
    try:
        device = jax.local_devices(backend=kind)[0]
    except RuntimeError as error:
        raise ValueError(why_absent(kind, error)) from error
    if needs_float64 and device.platform == "tpu":
        return jax.local_devices(backend="cpu")[0]
    return device


def describe(device: Any) -> str:
    name = f"the {device.platform.upper()}"
    return name if device.platform == "cpu" else f"{name} ({device.device_kind})"


def platform_of(tree: Any) -> str:
    """Where JAX will compute with these arrays."""
    for array in _placed(tree):
        return next(iter(array.devices())).platform
    default = jax.default_device.value or jax.default_backend()
    return getattr(default, "platform", default)


def sole_platform(tree: Any) -> str | None:
    """None under a caller's trace, which may be compiled for any."""
    return None if is_tracing() else platform_of(tree)


def sized(platform: str | None, function: Callable[[Sizes], Any]) -> Any:
    if platform is not None:
        return function(SIZES[platform])
    return lax.platform_dependent(cpu=lambda: function(CPU), default=lambda: function(ACCELERATOR))


def host_if_tiny(work: int, tree: Any) -> contextlib.AbstractContextManager[Any]:
    """Keep a tiny problem on the CPU, unless the caller has chosen a place for it."""
    is_free = jax.default_device.value is None and not _placed(tree) and not is_tracing()
    if is_free and work <= MOST_WORK_FOR_THE_HOST and jax.default_backend() != "cpu":
        with contextlib.suppress(RuntimeError):  # JAX_PLATFORMS can rule the CPU out
            return jax.default_device(jax.local_devices(backend="cpu")[0])
    return contextlib.nullcontext()


def _placed(tree: Any) -> list[jax.Array]:
    arrays = [leaf for leaf in jax.tree.leaves(tree) if isinstance(leaf, jax.Array)]
    return [array for array in arrays if not is_traced(array) and array.committed]
