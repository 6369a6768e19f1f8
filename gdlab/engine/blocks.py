"""A loss on all the rows, in memory that does not grow with them.

A run in minibatches needs it at each end. Only a loss that is known to be a mean over its rows
can be taken a block at a time; any other might compare one row with the next.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
from jax import lax

from gdlab.core.classes import logistic_loss, softmax_loss
from gdlab.core.losses import linear_cost, linear_loss, mlp_loss
from gdlab.inputs.checks import count_rows
from gdlab.inputs.problem import Data, Loss

MEANS = (linear_loss, linear_cost, mlp_loss, logistic_loss, softmax_loss)
BLOCK_ROWS = 2**15


def blockwise(loss: Loss, function: Callable[..., Any], data: Data) -> Callable[..., Any]:
    """`function`, which is the engine's form of `loss`, by blocks where that is safe and useful."""
    bare = loss.func if isinstance(loss, partial) else loss
    is_mean = any(bare is each for each in MEANS)
    return (
        partial(mean_of_blocks, function) if is_mean and count_rows(data) > BLOCK_ROWS else function
    )


def mean_of_blocks(function: Callable[..., Any], data: Data, *others: Any) -> Any:
    rows = count_rows(data)
    blocks, spare = divmod(rows, BLOCK_ROWS)

    def share(count: int, first: Any) -> Any:
        block = jax.tree.map(lambda leaf: lax.dynamic_slice_in_dim(leaf, first, count), data)
        return function(block, *others)[0] * (count / rows)

    shares = lax.map(jax.checkpoint(partial(share, BLOCK_ROWS)), BLOCK_ROWS * jnp.arange(blocks))
    return shares.sum() + (share(spare, rows - spare) if spare else 0), None
