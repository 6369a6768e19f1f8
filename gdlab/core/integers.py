"""Integer data is a quantity, to be treated as floats, or a label, to be left alone.

Most losses give the same answer either way. The danger is arithmetic among the integers, which
overflows without a word: in 32 bits, 60,000 squared is negative. So an array becomes floats if the
loss does such arithmetic on it. Sums and multiples beside a remainder are the exception: they make
labels, and need every digit.
"""

import functools
from collections import Counter
from collections.abc import Iterator
from typing import Any

import jax
import jax.numpy as jnp

from gdlab.core.problem import Data, Loss, Params, evaluate, floats
from gdlab.core.reuse import reusable

SUMS_AND_MULTIPLES = {"add", "cumsum", "reduce_sum", "mul"}
PRODUCTS = {"square", "integer_pow", "dot_general", "cumprod", "reduce_prod"}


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
    def operations(dtype: Any) -> Counter[str] | None:
        leaves = [*shapes[:i], jax.ShapeDtypeStruct(shapes[i].shape, dtype), *shapes[i + 1 :]]
        try:
            trace = jax.make_jaxpr(functools.partial(evaluate, loss))(*structure.unflatten(leaves))
        except Exception:  # if the type was not the cause, the real call will raise it again
            return None
        return Counter(map(_kind, _steps(trace)))

    whole, fractional = operations(shapes[i].dtype), operations(jnp.result_type(float))
    if whole is None or fractional is None:
        return fractional is not None
    done_to_it = whole - fractional
    return "product" in done_to_it or ("sum" in done_to_it and "remainder" not in done_to_it)


def _steps(trace: Any) -> Iterator[Any]:
    for step in trace.eqns:
        yield step
        for inner in jax.tree.leaves(list(step.params.values())):
            if hasattr(inner, "eqns"):
                yield from _steps(inner)


def _kind(step: Any) -> str:
    name = step.primitive.name
    result = step.outvars[0].aval if step.outvars else None
    dtype: Any = getattr(result, "dtype", bool)  # not every step gives an array
    if not jnp.issubdtype(dtype, jnp.integer):
        return "harmless"
    if name in PRODUCTS or (name == "mul" and all(each.aval.ndim for each in step.invars)):
        return "product"
    is_cramped = dtype.kind == "u" or dtype.itemsize < 4
    if name in SUMS_AND_MULTIPLES or (is_cramped and name in ("sub", "neg")):
        return "sum"
    return "remainder" if name == "rem" else "harmless"
