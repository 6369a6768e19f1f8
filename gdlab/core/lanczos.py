"""The Lanczos method: a Hessian's extreme eigenvalues, from its products with a few directions.

Each new direction is the part of the last product that the two directions before it leave over.
Seen along those directions, the Hessian is a small matrix with only three diagonals.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax

STEPS_PER_TEST = 10


class Search(NamedTuple):
    previous: Array
    direction: Array
    leftover: Array  # the length of what the last product left over
    diagonal: Array
    beside: Array  # the diagonal on each side of that one
    is_settled: Array


def tridiagonal(hessian_times: Callable[[Array], Array], like: Array, iterations: int) -> Array:
    """A matrix whose extreme eigenvalues approach the Hessian's, from inside."""
    first = jax.random.normal(jax.random.key(0), like.shape, like.dtype)
    first = first / jnp.linalg.norm(first)

    def extend(k: Array, search: Search) -> Search:
        image = hessian_times(search.direction) - search.leftover * search.previous
        bend = image @ search.direction
        remainder = image - bend * search.direction
        leftover = jnp.linalg.norm(remainder)
        # With nothing left over the answer is complete, and starting again does no harm.
        following = jnp.where(leftover > 0, remainder / leftover, first)
        # The places not yet reached repeat this bend, which lies between the extremes.
        diagonal = jnp.where(jnp.arange(iterations) >= k, bend, search.diagonal)
        beside = search.beside.at[k].set(search.leftover)
        search = Search(search.direction, following, leftover, diagonal, beside, search.is_settled)
        is_due = (k + 1) % STEPS_PER_TEST == 0
        return search._replace(
            is_settled=lax.cond(is_due, _is_settled, lambda *_: False, k, search)
        )

    def unless_settled(k: Array, search: Search) -> Search:
        return lax.cond(search.is_settled, lambda same: same, partial(extend, k), search)

    blank = jnp.zeros(iterations, like.dtype)
    start = Search(first, first, blank[0], blank, blank, jnp.array(False))
    return _matrix(lax.fori_loop(0, iterations, unless_settled, start))


def _is_settled(k: Array, search: Search) -> Array:
    """An estimate is off by at most the leftover times the last entry of its eigenvector.

    It is usually off by nearer the square of that, so half the digits are enough.
    """
    values, vectors = jnp.linalg.eigh(lax.stop_gradient(_matrix(search)))
    is_close = search.leftover * abs(vectors[k]) <= jnp.finfo(values.dtype).eps ** 0.5 * abs(values)
    return is_close[0] & is_close[-1]


def _matrix(search: Search) -> Array:
    beside = search.beside[1:]
    return jnp.diag(search.diagonal) + jnp.diag(beside, 1) + jnp.diag(beside, -1)
