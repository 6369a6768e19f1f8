"""Chapter 16: signal and blame through thirty layers, four cures, and what `diagnose` says."""

from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

import gdlab
from gdlab.cli import run_script
from gdlab.plotting import BLUE, GREEN, MUTED, ORANGE, RED, Figure, figure, label
from gdlab.publishing import Results

DEPTH, WIDTH, HOUSES = 30, 16, 32
ACTIVATIONS = {"sigmoid": jax.nn.sigmoid, "tanh": jnp.tanh, "ReLU": jax.nn.relu}
RELU_SCALE = 2**0.5


class Trial(NamedTuple):
    """How to start and train the deep network. The cures are numbers, so one program runs all."""

    scale: float
    normalise: float = 0.0
    shortcut: float = 0.0
    limit: float = np.inf
    rate: float = 0.003


# Each cure, with the run that fails and the run that trains.
TRIALS = {
    "start": (Trial(1.0), Trial(RELU_SCALE)),
    "normalising": (Trial(2.0), Trial(2.0, normalise=1.0)),
    "shortcuts": (Trial(0.1), Trial(0.1, shortcut=1.0)),
    "clipping": (Trial(1.8, rate=0.01), Trial(1.8, rate=0.01, limit=1.0)),
}


def size(x: Any) -> Any:
    return jnp.sqrt(jnp.mean(x**2))


def normalised(x: Any) -> Any:
    # The tiny extra guards against 0 / 0.
    return x / jnp.sqrt(jnp.mean(x**2) + 1e-12)


def layer(x: Any, W: Any, b: Any, activation: Any, normalise: Any, shortcut: Any) -> Any:
    inputs = jnp.where(normalise, normalised(x), x)
    return shortcut * x + activation(W @ inputs + b)


def bend(kind: Any, z: Any) -> Any:
    """The activation with this place in ACTIVATIONS."""
    sigmoid, tanh, relu = (activation(z) for activation in ACTIVATIONS.values())
    return jnp.where(kind < 0.5, sigmoid, jnp.where(kind < 1.5, tanh, relu))


def random_start(seed: int) -> dict[str, np.ndarray]:
    """A network whose deep layers have a scale of 1. Two decimals keep the page's copy small."""
    random = np.random.RandomState(seed)
    return {
        "first": random.normal(size=(WIDTH, 2)) / 2**0.5,
        "W": random.normal(size=(DEPTH, WIDTH, WIDTH)).round(2) / WIDTH**0.5,
        "b": np.zeros((DEPTH, WIDTH)),
        "last": random.normal(size=WIDTH) / WIDTH**0.5,
        "intercept": np.zeros(()),
    }


def houses() -> tuple[np.ndarray, np.ndarray]:
    X, y = gdlab.datasets.curved_houses(count=HOUSES)
    return np.asarray(gdlab.standardise(X)), np.asarray(gdlab.standardise(y))


def deep_loss(params: dict, data: tuple, trial: Trial) -> Any:
    def cross(x: Any, weights: tuple) -> tuple:
        W, b = weights
        return layer(x, W, b, jax.nn.relu, trial.normalise, trial.shortcut), None

    def price(house: Any) -> Any:
        x, _ = jax.lax.scan(cross, params["first"] @ house, (params["W"], params["b"]))
        return params["last"] @ x + params["intercept"]

    X, y = data
    return gdlab.mse(jax.vmap(price)(X), y)


def clipped_descent(rate: Any, limit: Any) -> Any:
    return optax.chain(
        optax.clip_by_global_norm(limit),
        optax.sgd(rate),
    )


@jax.jit(static_argnames="steps")
def train(start: dict, data: tuple, trial: Trial, steps: int) -> gdlab.Run:
    return gdlab.descend(
        partial(deep_loss, trial=trial),
        start | {"W": trial.scale * start["W"]},
        data,
        learning_rate=trial.rate,
        optimizer=partial(clipped_descent, limit=trial.limit),
        steps=steps,
        record=50,
    )


def forwards(x: Any, W: Any, scale: Any, kind: Any, normalise: Any, shortcut: Any) -> Any:
    return layer(x, scale * W, 0.0, partial(bend, kind), normalise, shortcut)


def backwards(blame: Any, x: Any, W: Any, *design: Any) -> Any:
    """The blame on a layer's input, from the blame on its output."""
    return jax.vjp(lambda x: forwards(x, W, *design), x)[1](blame)[0]


def two_ends(start: dict) -> tuple[np.ndarray, np.ndarray]:
    """One house's signal at layer 0, and a blame at the last layer, each of size 1."""
    signal, blame = start["first"] @ houses()[0][0], start["last"]
    return signal / np.mean(signal**2) ** 0.5, blame / np.mean(blame**2) ** 0.5


@jax.jit
def profile(weights: Any, signal: Any, blame: Any, design: tuple) -> tuple:
    """The size of the signal and of the blame, from layer 0 to the last."""
    last, inputs = jax.lax.scan(lambda x, W: (forwards(x, W, *design), x), signal, weights)
    first, blames = jax.lax.scan(
        lambda b, at: (backwards(b, *at, *design), b), blame, (inputs, weights), reverse=True
    )
    return jax.vmap(size)(jnp.vstack([inputs, last])), jax.vmap(size)(jnp.vstack([first, blames]))


def sizes_by_layer(
    start: dict, activation: str, scale: float, normalise: float = 0.0, shortcut: float = 0.0
) -> np.ndarray:
    design = float(scale), float(list(ACTIVATIONS).index(activation)), normalise, shortcut
    return np.array(profile(start["W"], *two_ends(start), design))


def experiment(results: Results, steps: int = 1000, seed: int = 0) -> None:
    start = random_start(seed)
    results.values(depth=DEPTH, width=WIDTH, houses=HOUSES)
    profiles(results, start)
    mean_squares(results, seed)
    cures(results, start, steps)
    diagnoses(results, seed)


def profiles(results: Results, start: dict) -> None:
    scales = {"small": 1.0, "right": RELU_SCALE, "large": 2.0}
    relu = {name: sizes_by_layer(start, "ReLU", scale) for name, scale in scales.items()}
    sigmoid = {scale: sizes_by_layer(start, "sigmoid", scale) for scale in (1, 4)}
    ends = {name: {"signal": s[-1], "blame": b[0]} for name, (s, b) in relu.items()}
    results.values(ends=ends)
    results.values(sigmoid={s: {"signal": x[-1], "blame": b[0]} for s, (x, b) in sigmoid.items()})
    results.claim("at scale 1 both fade", max(ends["small"].values()) < 1e-3)
    results.claim("at scale 2 both explode", min(ends["large"].values()) > 1e3)
    results.claim("at √2 both stay within a factor of 10", abs(np.log10(relu["right"])) < 1)
    signals, blames = np.swapaxes(list(sigmoid.values()), 0, 1)
    cured = {"normalised": sizes_by_layer(start, "ReLU", 2.0, normalise=1.0)[0]}
    cured["shortcuts"] = sizes_by_layer(start, "ReLU", 0.1, shortcut=1.0)
    piled = sizes_by_layer(start, "ReLU", RELU_SCALE, shortcut=1.0)[0, -1]
    results.values(piled=piled)
    results.claim("normalising holds the signal level", abs(np.log10(cured["normalised"])) < 0.7)
    results.claim("shortcuts keep both near 1", abs(np.log10(cured["shortcuts"])) < 0.3)
    results.claim("shortcuts at √2 explode", piled > 1e4)
    results.claim("a sigmoid's signal stays level", abs(np.log10(signals)) < 0.5)
    results.claim("a sigmoid's blame fades at both scales", blames[:, 0] < 1e-4)

    canvas, pair = figure(2, height=4.4, sharex=True)
    for row, (axes, title) in enumerate(zip(pair, ["signal →", "← blame"], strict=True)):
        for sizes, text, colour in zip(
            relu.values(), ["1", "√2", "2"], [BLUE, GREEN, RED], strict=True
        ):
            axes.plot(sizes[row], color=colour)
            end, side = (0, -5) if row else (DEPTH, 5)
            label(axes, f"s = {text}", (end, sizes[row][end]), (side, 0), colour)
        axes.set(ylabel=title, yscale="log", xlim=(-8, DEPTH + 8), xticks=range(0, DEPTH + 1, 10))
    pair[1].set(xlabel="layer")
    results.figure("layers", canvas)


def mean_squares(results: Results, seed: int, neurons: int = 40_000) -> None:
    """What one very wide layer does to inputs whose mean square is 1."""
    random, counts, rows = np.random.RandomState(seed), [4, 16, 64], []
    for n in counts:
        x = random.normal(size=n)
        sums = random.normal(size=(neurons, n)) @ x / np.mean(x**2) ** 0.5
        kept = np.maximum(sums, 0)
        outputs = [sums, sums / n**0.5, kept / n**0.5, kept * (2 / n) ** 0.5]
        rows.append([np.mean(output**2) for output in outputs])
    designs = ["1, no bend", "1/n, no bend", "1/n, ReLU", "2/n, ReLU"]
    columns = {f"n = {n}": row for n, row in zip(counts, rows, strict=True)}
    results.table("mean_squares", {"Variance": designs} | columns, ".2f")
    results.values(neurons=neurons)
    theory = np.array([[n, 1, 0.5, 1] for n in counts])
    results.claim("the mean squares are within 3% of theory", abs(rows / theory - 1) < 0.03)


def cures(results: Results, start: dict, steps: int) -> None:
    data = houses()
    results.values(trials={name: pair[1] for name, pair in TRIALS.items()})
    starts = {}
    for name, pair in TRIALS.items():
        without, cured = (jax.device_get(train(start, data, trial, steps)) for trial in pair)
        has_diverged = without.status == gdlab.Status.DIVERGED
        if name in ("start", "shortcuts"):
            results.claim(f"without {name}, the loss stays at 1", abs(without.loss - 1) < 1e-3)
        else:
            results.claim(f"without {name}, the run diverges", has_diverged)
        # The cured runs are chaotic, so their last digits are not reported.
        results.claim(f"with {name}, the loss falls below ½", cured.history.loss.min() < 0.5)
        starts[name] = without.history.loss[0]
        results.figure(name, plot_cure(name, without, cured))
    results.values(start_loss=starts)


def plot_cure(name: str, without: gdlab.Run, cured: gdlab.Run) -> Figure:
    canvas, axes = figure(height=2.3)
    names = ["s = 1", "s = √2"] if name == "start" else ["without", f"with {name}"]
    steps, losses = cured.history.step, cured.history.loss
    axes.axhline(1, color=MUTED, linestyle="--", linewidth=1)
    axes.plot(steps, losses, color=ORANGE)
    label(axes, names[1], (steps[-1], losses[-1]), (-1, -6), ORANGE)
    if without.status == gdlab.Status.DIVERGED:
        axes.plot(0, without.history.loss[0], "X", color=RED, markersize=8)
        label(axes, f"{names[0]}: diverges", (0, without.history.loss[0]), (8, 0), RED)
    else:
        axes.plot(without.history.step, without.history.loss, color=RED)
        label(axes, names[0], (steps[-1], without.loss), (-1, 4), RED)
    axes.set(xlabel="step", ylabel="loss", yscale="log")
    axes.margins(y=0.25)
    return canvas


def diagnoses(results: Results, seed: int) -> None:
    """On a shorter network, written without `scan`, inside which `diagnose` cannot see neurons."""
    sizes = [2, *[WIDTH] * 6, 1]

    def network(scale: float, bias: float = 0.0) -> list[gdlab.Layer]:
        random = np.random.RandomState(seed)
        return [
            gdlab.Layer(scale * random.normal(size=(n, m)) / m**0.5, np.full(n, bias * (i == 2)))
            for i, (m, n) in enumerate(pairwise(sizes))
        ]

    cases = {
        "Scale 0.2": (network(0.2), "vanishing"),
        "Scale 6": (network(6), "exploding"),
        "Scale √2, one layer's biases at −10": (network(RELU_SCALE, -10.0), "no_gradient"),
        "Scale √2": (network(RELU_SCALE), "nothing"),
    }
    found = [first_fault(layers, houses()) for layers, _ in cases.values()]
    results.table("diagnoses", {"Start": list(cases), "It finds": found})
    results.values(short_depth=len(sizes) - 2)
    results.claim("diagnose names each fault", found == [kind for _, kind in cases.values()])


def first_fault(layers: list, data: tuple) -> str:
    loss = partial(gdlab.mlp_loss, activation=jax.nn.relu)
    report = gdlab.diagnose(loss, layers, data, learning_rate=0.01, steps=200)
    return report.findings[0].kind if report.findings else "nothing"


if __name__ == "__main__":
    run_script(__file__)
