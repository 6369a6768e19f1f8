"""Races at training a ReLU network, in float32. The answer is the final loss."""

from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

import gdlab
from experiments.benchmarks import host_peers, jax_peers, torch_peers
from experiments.benchmarks.jax_peers import network_loss, scan, scans
from experiments.benchmarks.race import Race

BATCH, RATE = 256, 0.003
ADAM = optax.adam(RATE)
OUR_LOSS = partial(gdlab.mlp_loss, activation=jax.nn.relu)


def problem(sizes: list[int], rows: int, dtype: Any = "float32") -> tuple[Any, Any]:
    """Starting layers, and rows that no line fits."""
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, sizes[0]))
    y = abs(X[:, 0]) + X[:, 1] - np.maximum(X[:, 2] + X[:, 3], 0) + random.normal(0, 0.5, rows)
    layers = gdlab.init_mlp(jax.random.key(0), sizes)
    return jax.tree.map(lambda leaf: jnp.asarray(leaf, dtype), (layers, (X, y)))


def named(sizes: list[int]) -> str:
    return "-".join(map(str, sizes))


def minibatches(sizes: list[int], rows: int = 20_480, epochs: int = 40, also: Any = ()) -> Race:
    (start, data), key = problem(sizes, rows), jax.random.key(0)
    X, y = jax.device_get(data)
    step = jax.jit(partial(jax_peers.on_rows, network_loss, ADAM))
    final_loss = partial(jax.jit(network_loss), data=data)

    def shuffle() -> np.ndarray:
        random = np.random.default_rng(0)
        return np.stack([random.permutation(rows) for _ in range(epochs)]).reshape(-1, BATCH)

    def given(start: Any, data: Any, batches: Any, unroll: int) -> Any:
        def learn(carry: Any, rows: Any) -> Any:
            return step(carry, data, rows), None

        carry, _ = jax.lax.scan(learn, (start, ADAM.init(start)), batches, unroll=unroll)
        return network_loss(carry[0], data)

    def shuffling(start: Any, data: Any, key: Any, unroll: int) -> Any:
        orders = jax.vmap(lambda key: jax.random.permutation(key, rows))
        return given(start, data, orders(jax.random.split(key, epochs)).reshape(-1, BATCH), unroll)

    options: Any = {"learning_rate": RATE, "optimizer": optax.adam, "batch_size": BATCH, "key": key}
    on_the_host = {
        "NumPy": lambda: final_loss(host_peers.adam(start, X, y, RATE, shuffle())),
        "scikit-learn": partial(host_peers.regressor, sizes[1:-1], X, y, RATE, BATCH, epochs),
    }
    runners = {
        "gdlab": lambda: (
            gdlab.descend(OUR_LOSS, start, data, steps=epochs * rows // BATCH, **options).loss
        ),
        **scans(shuffling, start, data, key),
        **{
            f"{name}, shuffled by NumPy": lambda runner=runner: runner(shuffle())
            for name, runner in scans(given, start, data).items()
        },
        "jitted optax step": lambda: final_loss(
            jax_peers.python_loop(step, ADAM, start, data, shuffle())
        ),
        **torch_peers.adam(start, data, RATE, shuffle),
        **host_peers.if_on_the_cpu(on_the_host),
    }
    return Race(f"Network {named(sizes)}, Adam, batches of {BATCH}", runners, 0.05, also)


def many_networks(count: int, sizes: list[int], steps: int = 300) -> Race:
    (start, data), rates = problem(sizes, 256), np.geomspace(1e-4, 3e-2, count, dtype="float32")

    def mapped(data: Any, rates: Any, unroll: int) -> Any:
        train = partial(scan, network_loss, start, data, steps=steps, unroll=unroll)
        return jax.vmap(lambda rate: network_loss(train(rate), data))(rates)

    runners = {
        "gdlab": lambda: gdlab.sweep(OUR_LOSS, start, data, learning_rates=rates, steps=steps).loss,
        **scans(mapped, data, rates),
        **torch_peers.descent(torch_peers.network_loss, start, data, rates, steps, gives_loss=True),
    }
    return Race(f"`sweep` of {count:,} networks {named(sizes)}, {steps} steps", runners, 1e-3)


def over_settings(side: int, rows: int, steps: int = 300) -> Race:
    start, data = problem([8, 16, 1], rows)
    rates = np.geomspace(1e-4, 1e-2, side, dtype="float32")
    momenta = np.linspace(0.1, 0.9, side, dtype="float32")

    def mapped(data: Any, rates: Any, momenta: Any, unroll: int) -> Any:
        def train(rate: Any, momentum: Any) -> Any:
            optimizer = partial(optax.sgd, momentum=momentum)
            layers = scan(network_loss, start, data, rate, steps, unroll, optimizer)
            return network_loss(layers, data)

        return jax.vmap(jax.vmap(train, (None, 0)), (0, None))(rates, momenta)

    options: Any = {"learning_rates": rates, "over": {"momentum": momenta}, "steps": steps}
    runners = {
        "gdlab": lambda: gdlab.sweep(OUR_LOSS, start, data, **options).loss,
        **scans(mapped, data, rates, momenta),
    }
    title = f"`sweep` of {side} rates × {side} momenta, 8-16-1, {rows:,} rows, {steps} steps"
    return Race(title, runners, 1e-3)


def watching() -> Race:
    """Both record the training loss and the validation loss 100 times."""
    start, (X, y) = problem([8, 32, 1], 3000)
    data, validation = (X[:2000], y[:2000]), (X[2000:], y[2000:])

    def recording(start: Any, data: Any, validation: Any, unroll: int) -> Any:
        def step(carry: Any, _: None) -> Any:
            return jax_peers.optax_step(network_loss, ADAM, carry, data), None

        def stretch(carry: Any, _: None) -> Any:
            carry, _ = jax.lax.scan(step, carry, length=20, unroll=unroll)
            return carry, (network_loss(carry[0], data), network_loss(carry[0], validation))

        return jax.lax.scan(stretch, (start, ADAM.init(start)), length=100)[1]

    def watched() -> Any:
        watch = {"validation": partial(network_loss, data=validation)}
        options: Any = {"learning_rate": RATE, "optimizer": optax.adam, "watch": watch}
        run = gdlab.descend(network_loss, start, data, steps=2000, record=100, **options)
        return np.array([run.history.loss, run.history.watched["validation"]])[:, 1:]

    runners = {"gdlab": watched, **scans(recording, start, data, validation)}
    return Race("Your own 8-32-1 network, 2,000 steps, watching a validation loss", runners, 0.01)
