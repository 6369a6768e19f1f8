"""Integer data overflows without a word: in 32 bits, 60,000 squared is negative.

So each array of integers becomes floats, unless the loss cannot take that, as with class labels.
"""

import functools
from typing import Any

import jax
import jax.numpy as jnp

from gdlab.core.problem import Data, Loss, Params, evaluate, floats
from gdlab.core.reuse import reusable


def floats_where_possible(loss: Loss, params: Params, data: Data) -> Data:
    leaves, structure = jax.tree.flatten((params, data))
    for i, leaf in enumerate(leaves):
        if jnp.issubdtype(leaf.dtype, jnp.integer):
            shapes = [jax.ShapeDtypeStruct(each.shape, each.dtype) for each in leaves]
            shapes[i] = jax.ShapeDtypeStruct(leaf.shape, jnp.result_type(float))
            if _accepts(reusable(loss), structure, tuple(shapes)):
                leaves[i] = floats(leaf)
    return jax.tree.unflatten(structure, leaves)[1]


@functools.lru_cache(maxsize=256)
def _accepts(loss: Loss, structure: Any, shapes: tuple[Any, ...]) -> bool:
    try:
        jax.eval_shape(functools.partial(evaluate, loss), *jax.tree.unflatten(structure, shapes))
    except Exception:  # if floats were not the cause, the real call will raise it again
        return False
    return True
