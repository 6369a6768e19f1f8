"""Descent as a competent user would write it in JAX, without gdlab."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import optax

SCANS = {"hand-written scan": 1, "unrolled scan": 4}  # the steps in the body of each one's loop


def squared_error(weights: Any, data: Any) -> Any:
    return jnp.mean((data[0] @ weights - data[1]) ** 2)


def logistic(weights: Any, data: Any) -> Any:
    return optax.sigmoid_binary_cross_entropy(data[0] @ weights, data[1]).mean()


def network_loss(layers: Any, data: Any, activation: Any = jax.nn.relu) -> Any:
    signal = data[0]
    for weights, bias in layers[:-1]:
        signal = activation(signal @ weights.T + bias)
    return jnp.mean(((signal @ layers[-1][0].T + layers[-1][1])[:, 0] - data[1]) ** 2)


def optax_step(loss: Any, optimizer: Any, carry: Any, data: Any) -> Any:
    params, state = carry
    updates, state = optimizer.update(jax.grad(loss)(params, data), state)
    return optax.apply_updates(params, updates), state


def scan(
    loss: Any,
    params: Any,
    data: Any,
    rate: Any,
    steps: int,
    unroll: int,
    optimizer: Any = optax.sgd,
) -> Any:
    def step(carry: Any, _: None) -> Any:
        return optax_step(loss, optimizer(rate), carry, data), None

    start = params, optimizer(rate).init(params)
    return jax.lax.scan(step, start, length=steps, unroll=unroll)[0][0]


def scans(function: Callable[..., Any], *arrays: Any) -> dict[str, Callable[[], Any]]:
    """Runners of `function(*arrays, unroll=...)`, jitted."""
    return {
        name: partial(jax.jit(partial(function, unroll=unroll)), *arrays)
        for name, unroll in SCANS.items()
    }


def python_loop(step: Any, optimizer: Any, start: Any, data: Any, batches: Iterable[Any]) -> Any:
    """For a jitted `step(carry, data, rows)`."""
    carry = start, optimizer.init(start)
    for rows in batches:
        carry = step(carry, data, rows)
    return carry[0]


def on_rows(loss: Any, optimizer: Any, carry: Any, data: Any, rows: Any) -> Any:
    """One step on these rows, or with None on all."""
    batch = data if rows is None else (data[0][rows], data[1][rows])
    return optax_step(loss, optimizer, carry, batch)
