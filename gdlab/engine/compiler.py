"""Settings for XLA's CPU compiler that suit a loop of many small steps."""

from typing import Any

import jax
from jax.extend.core import jaxprs_in_params

from gdlab.engine.snapshots import within

MOST_BYTES_FOR_ONE_THREAD = 2**17
# These take a little from a large array, or put a little into one.
PICKS = ("gather", "dynamic_slice", "dynamic_update_slice")


def options_for(jaxpr: Any) -> dict[str, Any]:
    if jax.default_backend() != "cpu":
        return {}
    options: dict[str, Any] = {"xla_cpu_prefer_vector_width": 512}  # where the processor has it
    if _largest_operand(jaxpr) <= MOST_BYTES_FOR_ONE_THREAD:
        # XLA shares out sums so small that handing them over takes longer than doing them.
        options["xla_disable_hlo_passes"] = "cpu-parallel-task-assigner"
    return options


def _largest_operand(jaxpr: Any) -> int:
    """In bytes."""
    arrays = [
        atom.aval
        for outer in jaxpr.eqns
        for equation in within(outer)
        if equation.primitive.name not in PICKS and not any(jaxprs_in_params(equation.params))
        for atom in [*equation.invars, *equation.outvars]
    ]
    return max((x.size * x.dtype.itemsize for x in arrays if hasattr(x, "dtype")), default=0)
