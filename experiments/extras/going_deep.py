"""Chapter 16's opening picture, its dead neuron, its exercises, and what its live figures run."""

from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

import gdlab
from gdlab.core.step import step
from gdlab.plotting import BLUE, GREEN, MUTED, ORANGE, RED, figure, label
from gdlab.publishing import Results

from ..going_deep import (
    ACTIVATIONS,
    DEPTH,
    RELU_SCALE,
    WIDTH,
    backwards,
    forwards,
    random_start,
    size,
    sizes_by_layer,
    two_ends,
)

LONE = {"weight": 0.6, "start": -2.5, "leak": 0.1, "rate": 0.25, "steps": 40}


def lone_loss(bias: Any, data: tuple, leak: Any) -> Any:
    """One neuron prices the three houses, and only its bias is learnt."""
    area, price = data
    z = LONE["weight"] * area + bias
    return jnp.mean((jnp.where(z > 0, z, leak * z) - price) ** 2)


def lone_houses() -> tuple[np.ndarray, np.ndarray]:
    X, y = gdlab.datasets.three_houses()
    return X[:, 1] / 100, y / 1e6


def suspect_start(random: Any, neurons: int, inputs: int) -> np.ndarray:
    # Each draw has mean 0 and variance 1.
    draws = random.normal(size=(neurons, inputs))
    return draws * 2 / inputs


def extras(results: Results, seed: int) -> None:
    start = random_start(seed)
    products(results)
    dead_neuron(results)
    export_figures(results, start)
    set_exercises(results, start)


def products(results: Results) -> None:
    factors = np.array([0.7, 1.0, 1.3])
    results.values(factors=factors, products=factors**DEPTH)
    canvas, axes = figure(height=2.7)
    crossed = np.arange(DEPTH + 1)
    for factor, colour in zip(factors, [BLUE, GREEN, RED], strict=True):
        axes.plot(crossed, factor**crossed, color=colour)
        label(axes, f"× {factor:g}", (DEPTH, factor**DEPTH), (5, 0), colour)
    axes.set(xlabel="layers crossed", ylabel="blame", yscale="log", xlim=(0, DEPTH + 5))
    results.figure("product", canvas)


def dead_neuron(results: Results) -> None:
    data, leaks = lone_houses(), [0.0, LONE["leak"]]
    runs = gdlab.sweep(
        lone_loss,
        LONE["start"],
        data,
        learning_rates=[LONE["rate"]],
        over={"leak": leaks},
        steps=LONE["steps"],
        record=LONE["steps"],
        record_params=True,
    )
    paths, losses = np.array(runs.history.params)[0], np.array(runs.history.loss)[0]
    best = np.mean(data[1] - LONE["weight"] * data[0])
    dead_below = -LONE["weight"] * data[0].max()
    results.values(lone=LONE | {"best": best, "dead_below": dead_below, "ends": paths[:, -1]})
    results.claim("the dead neuron never moves", paths[0] == LONE["start"])
    results.claim("the leaky neuron finds the best bias", abs(paths[1, -1] - best) < 0.005)

    canvas, axes = figure(height=2.7)
    biases = np.linspace(-3, 1.2, 85)
    curve = jax.jit(jax.vmap(lone_loss, (0, None, None)))
    for leak, path, loss, colour in zip(leaks, paths, losses, [RED, ORANGE], strict=True):
        axes.plot(biases, curve(biases, data, leak), color=BLUE if leak else MUTED)
        axes.plot(path, loss, "o", color=colour, markersize=4)
    label(axes, "ReLU: stuck", (paths[0, 0], losses[0, 0]), (1, -7), RED)
    label(axes, "leaky ReLU", (paths[1, 0], losses[1, 0]), (6, 4), ORANGE)
    axes.set(xlabel="bias", ylabel="loss", ylim=(-0.1, 2.5))
    results.figure("dead", canvas)


def export_figures(results: Results, start: dict) -> None:
    signal, blame = two_ends(start)
    hundredths = np.round(100 * WIDTH**0.5 * start["W"]).astype(int)  # whole numbers are shorter

    def down(x: Any, draws: Any, design: list) -> Any:
        return forwards(x, draws, design[0] / (100 * WIDTH**0.5), *design[1:])

    def up(blame: Any, x: Any, draws: Any, design: list) -> Any:
        return backwards(blame, x, draws, design[0] / (100 * WIDTH**0.5), *design[1:])

    example = hundredths[0].astype(float), [1.0, 1.0, 1.0, 1.0]
    results.export("forwards", down, signal, *example)
    results.export("backwards", up, blame, signal, *example)
    results.export("size", size, signal)
    results.share(draws=hundredths, ends={"signal": signal, "blame": blame}, depth=DEPTH)
    results.share(activations={name: place for place, name in enumerate(ACTIVATIONS)})

    def loss(bias: Any, leak: Any) -> Any:
        return lone_loss(bias, lone_houses(), leak)

    def lone_step(bias: Any, leak: Any) -> Any:
        return step(partial(loss, leak=leak), bias, LONE["rate"])

    results.export("loneLoss", loss, -1.0, LONE["leak"])
    results.export("loneStep", lone_step, -1.0, LONE["leak"])
    results.share(lone=results["lone"])


def set_exercises(results: Results, start: dict) -> None:
    factor, layers = 0.8, 20
    results.values(fading={"factor": factor, "layers": layers})
    slips = {"the slopes multiply, and do not add": factor * layers}
    slips["that is what one layer keeps"] = factor
    results.exercise("kept", factor**layers, slips, tolerance=0.01)

    inputs = 200
    results.values(wide={"inputs": inputs, "variance": 2 / inputs})
    slips = {
        "that is the variance, so take its square root": 2 / inputs,
        "ReLU throws half away, so the variance must be doubled": inputs**-0.5,
        "the 2 belongs under the square root": 2 * inputs**-0.5,
    }
    results.exercise("spread", (2 / inputs) ** 0.5, slips)

    plain, normalised = (
        sizes_by_layer(start, "ReLU", 2.0, on)[0, -1]
        / sizes_by_layer(start, "ReLU", 1.0, on)[0, -1]
        for on in (0.0, 1.0)
    )
    results.claim("doubling the scale doubles at every layer", np.isclose(plain, 2.0**DEPTH))
    results.claim("with normalising it doubles once", np.isclose(normalised, 2))
    choices = {
        "each layer's input is brought back to size 1": "It doubles at every layer",
        "nothing normalises the last layer's own output": "It does not change",
    }
    results.exercise("once", "It doubles, once", choices)

    gradient, limit = np.array([30.0, -40.0]), 10.0
    length = np.linalg.norm(gradient)
    results.values(clip={"gradient": gradient, "limit": limit, "length": length})
    results.values(clipped=gradient * limit / length)
    slips = {
        "cutting each slope to the limit would change the direction": -limit,
        "that makes the length 1, so multiply by the limit": gradient[1] / length,
        "a length is the root of the sum of squares": gradient[1] * limit / abs(gradient).sum(),
    }
    results.exercise("second_slope", gradient[1] * limit / length, slips)

    scale = 2 / WIDTH * WIDTH**0.5
    measured = suspect_start(np.random.RandomState(0), 4000, WIDTH).std() * WIDTH**0.5
    results.claim("the bug gives that scale", abs(measured / scale - 1) < 0.02)
    results.values(suspect={"spread": 2 / WIDTH, "factor": scale / RELU_SCALE})
    slips = {
        "that is what was meant": RELU_SCALE,
        "that is the standard deviation, so multiply by √n": 2 / WIDTH,
    }
    results.exercise("true_scale", scale, slips)
