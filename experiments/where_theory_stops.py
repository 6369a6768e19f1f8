"""Chapter 13: the edge of stability, and the border between training and diverging."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from matplotlib.colors import LinearSegmentedColormap, ListedColormap

import gdlab
from gdlab.cli import run_script
from gdlab.plotting import BLUE, GREEN, INK, MUTED, ORANGE, PURPLE, Figure, figure, label
from gdlab.plotting.marks import level
from gdlab.plotting.plots import until_stopped
from gdlab.publishing import Results

GENTLE, OTHER_RATES = 0.25, (0.4, 0.5, 0.6)
MIDDLE, SPAN = np.array([6.0, 0.7]), np.array([12.0, 0.8])  # of the map: (hidden, output) rates
TARGET, ZOOMS = np.array([2.0495, 0.64116]), (10, 100, 1000, 10_000)
MAP_STEPS = 100
GROUP = 4096  # runs at a time, so that memory does not grow with the map
NUDGES, TRIALS = 10.0 ** -np.arange(1, 7), 8 * GROUP

SHADES = 12  # on each side of the border
BLUES = ["#0b1233", "#173a85", "#2378bd", "#62c3d6", "#d9f5ec"]
FIRES = ["#fff6d6", "#ffc65c", "#f0702f", "#b02a4c", "#4a1040"]
PALETTE = LinearSegmentedColormap.from_list("", BLUES + FIRES, 2 * SHADES)(range(2 * SHADES))

TOWN = tuple(gdlab.standardise(part[:200]) for part in gdlab.datasets.curved_houses())
THREE = tuple(gdlab.standardise(part) for part in gdlab.datasets.three_houses())


def sharpness(layers: list) -> jax.Array:
    bend = gdlab.curvature(gdlab.mlp_loss, layers, TOWN)
    return bend.smoothness


def two_rates(rates: Any) -> optax.GradientTransformation:
    each = {0: optax.sgd(rates[0]), 1: optax.sgd(rates[1])}
    return optax.partition(each, [0, 1])  # by layer


def shade(share: Any, steps: Any) -> jax.Array:
    """A place in the palette, from the share of its first loss that a run ends with."""
    trained = 1 - jnp.sqrt(jnp.clip(-jnp.log10(share) / 16, 0, 1))
    failed = 1 - jnp.clip(jnp.log(steps / 8) / math.log(10), 0, 1)
    last = SHADES - 1
    return jnp.round(jnp.where(share < 1, last * trained, SHADES + last * failed))


@jax.jit(static_argnums=0)
def shade_group(loss: Callable, start: list, pairs: jax.Array) -> jax.Array:
    def one_run(rates: jax.Array) -> jax.Array:
        options: Any = {"learning_rate": 1.0, "steps": MAP_STEPS}
        run = gdlab.descend(loss, start, THREE, optimizer=lambda _: two_rates(rates), **options)
        return shade(run.loss / run.history.loss[0], run.steps).astype(jnp.uint8)

    return jax.vmap(one_run)(pairs)


def shades(loss: Callable, start: list, pairs: np.ndarray) -> np.ndarray:
    """One run for each pair of rates. A shade below SHADES means that it trained."""
    count = pairs.size // 2
    groups = np.resize(pairs, (math.ceil(count / GROUP), GROUP, 2))  # the last is filled up
    found = np.concatenate([np.asarray(shade_group(loss, start, group)) for group in groups])
    return found[:count].reshape(pairs.shape[:-1])


def grid(middle: np.ndarray, span: np.ndarray, size: int) -> np.ndarray:
    places = (np.arange(size) + 0.5) / size - 0.5
    return middle + span * np.stack(np.meshgrid(places, places), axis=-1)


def flips(loss: Callable, start: list, middle: np.ndarray, span: np.ndarray) -> np.ndarray:
    """For each nudge to the first rate, the share of random runs that change their fate."""
    pairs = middle + span * np.random.RandomState(0).uniform(-0.5, 0.5, (TRIALS, 2))
    nudged = np.array([pairs + np.array([nudge, 0]) for nudge in [0, *NUDGES]])
    trains = shades(loss, start, nudged) < SHADES
    return (trains[1:] != trains[0]).mean(axis=1)


def line_loss(weights: list, data: tuple) -> jax.Array:
    return gdlab.linear_loss(jnp.stack(weights), data)


def toy_loss(weights: jax.Array) -> jax.Array:
    return (weights[0] * weights[1] - 1) ** 2


def experiment(
    results: Results, learning_rate: float = 0.45, steps: int = 1000, size: int = 480, seed: int = 0
) -> None:
    """The zooms aim at a point on the border of seed 0. Another seed's border lies elsewhere."""
    start = gdlab.init_mlp(jax.random.key(seed), (2, 2, 1))
    edge_of_stability(results, start, learning_rate, steps)
    two_weights(results, rate=0.175)
    border(results, start, size)


def edge_of_stability(results: Results, start: list, rate: float, steps: int) -> None:
    rates = np.array([GENTLE, rate, *OTHER_RATES])
    options: Any = {"steps": steps, "record": steps, "record_params": True}
    # These runs are chaotic. Under a jit of ours, their rounding does not depend on whether the
    # processor has the wider vectors that gdlab would ask for.
    sweep = jax.jit(partial(gdlab.sweep, gdlab.mlp_loss, **options))
    runs = sweep(start, TOWN, learning_rates=rates)
    losses = until_stopped(runs, runs.history.loss)
    sharp = until_stopped(runs, jax.lax.map(jax.vmap(sharpness), runs.history.params))
    late, late_loss = (each[:, 3 * steps // 4 :].mean(axis=1) for each in (sharp, losses))

    results.values(start=start, houses=len(TOWN[1]), gentle=GENTLE, ceiling=2 / rate)
    results.values(first={"sharpness": sharp[0, 0], "edge": 2 / sharp[0, 0]})
    results.values(last={"sharpness": sharp[0, -1]})
    with results.tolerance(0.03):
        results.values(crossing=min(np.flatnonzero(sharp[1] > 2 / rate), default="never"))
        columns = {"Rate α": rates, "2/α": 2 / rates, "Sharpness": late, "Loss": late_loss}
        in_order = {name: column[np.argsort(rates)] for name, column in columns.items()}
        results.table("ceilings", in_order, ["g", ".2f", ".2f", ".3f"])
    results.claim("every rate is safe at the start", rates * sharp[:, 0] < 2)
    results.claim("at a gentle rate the sharpness nearly triples", 2.7 < late[0] / sharp[0, 0] < 3)
    results.claim("at a gentle rate the loss always falls", np.diff(losses[0]) < 0)
    results.claim("at the edge the loss leaps", max(losses[1] / np.fmin.accumulate(losses[1])) > 5)
    results.claim("the sharpness hovers within 3% of 2/α", abs(late * rates / 2 - 1)[1:] < 0.03)
    results.claim("a larger rate ends with more loss", np.diff(in_order["Loss"]) > 0)
    results.claim("the gentle run never reaches its ceiling", sharp[0] < 2 / GENTLE)
    results.claim("it passes the ceiling of the larger rate", sharp[0, -1] > 2 / rate)
    above = sharp[1] > 2 / rate
    results.claim(
        "the sharpness crosses the ceiling again and again", np.sum(above[1:] != above[:-1]) > 4
    )
    results.claim(
        "for a while after the crossing the loss still falls",
        np.diff(losses[1, above.argmax() :][:20]) < 0,
    )
    results.claim(
        "the ceiling of 0.55 lies on the gentle run's way", sharp[0, 0] < 2 / 0.55 < sharp[0, -1]
    )

    results.figure("sharpening", plot_sharpness(sharp[:1], rates[:1], [rate]))
    results.figure("edge", plot_edge(sharp[1], losses[1], rate))
    results.figure("ceilings", plot_sharpness(sharp[2:], rates[2:], OTHER_RATES))


def two_weights(results: Results, rate: float) -> None:
    run = gdlab.descend(toy_loss, [2.5, 0.41], learning_rate=rate, steps=100, record_params=True)
    path = np.transpose(run.history.params)
    sharp = 2 * np.sum(path**2, axis=1)
    results.values(toy={"rate": rate, "ceiling": 2 / rate, "bend": sharp[[0, -1]]})
    results.claim("the bounce finds a flatter minimum", run.loss < 1e-9 and sharp[-1] < 2 / rate)
    results.claim("the run starts where it is too sharp", sharp[0] > 2 / rate)
    results.figure("toy", plot_toy(path, rate))


def border(results: Results, start: list, size: int) -> None:
    whole = shades(gdlab.mlp_loss, start, grid(MIDDLE, SPAN, size))
    panel = round(0.47 * size)  # two stand side by side, with a gap
    close = [shades(gdlab.mlp_loss, start, grid(TARGET, SPAN / z, panel)) for z in ZOOMS]
    network = flips(gdlab.mlp_loss, start, MIDDLE, SPAN)
    line = flips(line_loss, [0.0, 0.0], np.full(2, 0.5), np.ones(2))
    kept = (network[-1] / network[0]) ** (1 / (len(NUDGES) - 1))
    out_of_order = np.array([[6.0, 0.62], [13.0, 0.62]])

    results.values(map={"runs": whole.size, "steps": MAP_STEPS, "trials": TRIALS})
    results.values(out_of_order=out_of_order)
    with results.tolerance(math.inf):
        results.values(kept=kept, dimension=2 + np.log10(kept))
        nudges = [np.format_float_positional(nudge, 6) for nudge in NUDGES]
        counts = {"Nudge": nudges, "Linear model": line * TRIALS, "Network": network * TRIALS}
        results.table("flips", counts, ",.0f")
    mixed = [0.1 < np.mean(view < SHADES) < 0.9 for view in close]
    results.claim("every zoom holds both fates", mixed)
    results.claim(
        "a line's flips fall about tenfold", abs(line[:2] - 10 * line[1:3]) < 4 * line[1:3]
    )
    results.claim("in the end a line has no flips left", line[-1] == 0)
    results.claim("a network's flips fall far more slowly", network[1:] > 0.3 * network[:-1])
    results.claim("a tenfold cut roughly halves a network's flips", 0.4 < kept < 0.6)
    smaller, larger = shades(gdlab.mlp_loss, start, out_of_order)
    results.claim("a rate fails where a larger one trains", larger < SHADES <= smaller)
    results.figure("map", plot_map(whole))
    results.figure("zooms", plot_zooms(close))


def plot_sharpness(sharp: np.ndarray, rates: np.ndarray, ceilings: Any) -> Figure:
    canvas, axes = figure(height=2.7 if len(rates) == 1 else 3.9)
    steps = np.arange(sharp.shape[1])
    for curve in sharp:
        axes.plot(steps[:-1:3], (curve[:-1] + curve[1:])[::3] / 2, color=ORANGE, linewidth=1.4)
    for rate in ceilings:
        level(axes, f"2/{rate:g}", 2 / rate, PURPLE)
    title = f"Rate{'s' * (len(rates) > 1)} {', '.join(f'{rate:g}' for rate in rates)}"
    axes.set(title=title, xlabel="step", ylabel="sharpness", xlim=(0, steps[-1]))
    return canvas


def plot_edge(sharp: np.ndarray, losses: np.ndarray, rate: float) -> Figure:
    canvas, (upper, lower) = figure(2, height=3.9, sharex=True)
    upper.plot(sharp, color=ORANGE, linewidth=1)
    level(upper, "2/α", 2 / rate, PURPLE)
    upper.set(title=f"Rate {rate:g}", ylabel="sharpness", xlim=(0, len(sharp) - 1))
    lower.plot(losses, color=BLUE, linewidth=1.3)
    lower.set(xlabel="step", ylabel="loss", yscale="log")
    return canvas


def plot_toy(path: np.ndarray, rate: float) -> Figure:
    canvas, axes = figure(height=3.1)
    last_stable = np.sqrt((1 / rate + np.sqrt(rate**-2 - 4)) / 2)  # where 2(u² + 1/u²) = 2/α
    for ends, colour, style in [((1.5, last_stable), GREEN, "-"), ((last_stable, 3), MUTED, ":")]:
        axes.plot(np.linspace(*ends), 1 / np.linspace(*ends), style, color=colour)
    axes.plot(*path.T, "o-", color=ORANGE, linewidth=0.8, markersize=2.5)
    axes.plot(*path[0], "o", *path[-1], "o", color=INK)
    label(axes, "start", path[0], (6, 6))
    label(axes, "flat enough", (1.88, 1 / 1.88), (4, 4), GREEN)
    label(axes, "too sharp", (2.68, 1 / 2.68), (0, -8), MUTED)
    axes.set(xlabel="u", ylabel="v", xlim=(1.85, 2.8))
    return canvas


def paint(axes: Any, view: np.ndarray, middle: np.ndarray, span: np.ndarray, boxed: int) -> Any:
    """Draw a map, with a box round the part that the next zoom shows."""
    extent = np.column_stack([middle - span / 2, middle + span / 2]).ravel()
    if boxed:
        corners = TARGET + SPAN / boxed / 2 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
        for colour, width in [(BLUES[0], 2.6), ("white", 1.2)]:
            axes.fill(*corners.T, fill=False, color=colour, linewidth=width)
    axes.spines[:].set_visible(False)
    colours = {"cmap": ListedColormap(PALETTE), "vmin": -0.5, "vmax": len(PALETTE) - 0.5}
    place = {"origin": "lower", "extent": extent, "aspect": "auto", "interpolation": "none"}
    return axes.imshow(view, **colours, **place)


def plot_map(view: np.ndarray) -> Figure:
    canvas, axes = figure(height=4.9)
    key = canvas.colorbar(paint(axes, view, MIDDLE, SPAN, ZOOMS[0]), location="top", aspect=40)
    key.set_ticks([2.5, 11.5, 20.5], labels=["trains fast", "slowly", "diverges fast"])
    key.ax.tick_params(length=0)
    key.ax.spines[:].set_visible(False)
    axes.set(xlabel="rate of the hidden layer", ylabel="rate of the output layer")
    return canvas


def plot_zooms(views: list) -> Figure:
    canvas, panels = figure(2, 2, height=4.9)
    for axes, view, zoom, boxed in zip(panels.flat, views, ZOOMS, [*ZOOMS[1:], 0], strict=True):
        paint(axes, view, TARGET, SPAN / zoom, boxed)
        axes.set(title=f"× {zoom:,}", xticks=[], yticks=[])
    return canvas


if __name__ == "__main__":
    run_script(__file__)
