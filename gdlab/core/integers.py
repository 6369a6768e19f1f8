"""Integer data is a quantity, to be treated as floats, or a label, to be left alone.

Most losses give the same answer either way. The danger is arithmetic among the integers, which
overflows without a word: in 32 bits, 60,000 squared is negative. So an array becomes floats where
that puts such arithmetic right, and changes nothing else that the loss does.
"""

import functools
from collections.abc import Iterator
from typing import Any

import jax
import jax.numpy as jnp

from gdlab.core.problem import Data, Loss, Params, evaluate, floats
from gdlab.core.reuse import reusable

PRODUCTS_AND_TOTALS = {"mul", "square", "integer_pow", "dot_general", "reduce_sum", "reduce_prod"}


def floats_for_quantities(loss: Loss, params: Params, data: Data) -> Data:
    leaves, structure = jax.tree.flatten((params, data))
    for i, leaf in enumerate(leaves):
        if jnp.issubdtype(leaf.dtype, jnp.integer):
            shapes = tuple(jax.ShapeDtypeStruct(each.shape, each.dtype) for each in leaves)
            if _is_safer_as_floats(reusable(loss), structure, shapes, i):
                leaves[i] = floats(leaf)
    return jax.tree.unflatten(structure, leaves)[1]


@functools.lru_cache(maxsize=256)
def _is_safer_as_floats(loss: Loss, structure: Any, shapes: tuple[Any, ...], i: int) -> bool:
    def operations(dtype: Any) -> list[tuple[str, bool]] | None:
        leaves = [*shapes[:i], jax.ShapeDtypeStruct(shapes[i].shape, dtype), *shapes[i + 1 :]]
        try:
            trace = jax.make_jaxpr(functools.partial(evaluate, loss))(*structure.unflatten(leaves))
        except Exception:  # if the type was not the cause, the real call will raise it again
            return None
        return list(_operations(trace))

    whole, fractional = operations(shapes[i].dtype), operations(jnp.result_type(float))
    if whole is None or fractional is None:
        return fractional is not None
    is_same_formula = [name for name, _ in whole] == [name for name, _ in fractional]
    return is_same_formula and whole != fractional


def _operations(trace: Any) -> Iterator[tuple[str, bool]]:
    """Each step of a traced function, conversions aside, and whether it could overflow."""
    for step in trace.eqns:
        name = step.primitive.name
        if name != "convert_element_type":
            yield name, any(_could_overflow(name, result.aval) for result in step.outvars)
        for inner in jax.tree.leaves(list(step.params.values())):
            if hasattr(inner, "eqns"):
                yield from _operations(inner)


def _could_overflow(operation: str, result: Any) -> bool:
    dtype: Any = getattr(result, "dtype", bool)  # not every result is an array
    if not jnp.issubdtype(dtype, jnp.integer):
        return False
    is_cramped = dtype.kind == "u" or dtype.itemsize < 4
    return operation in PRODUCTS_AND_TOTALS or (is_cramped and operation in ("add", "sub", "neg"))
