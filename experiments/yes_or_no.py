"""Chapter 14: does this house have a fireplace?"""

from typing import Any

import jax
import numpy as np

import gdlab
from gdlab.cli import run_script
from gdlab.plotting import BLUE, GREEN, INK, MUTED, ORANGE, PURPLE, RED, Figure, figure, label
from gdlab.publishing import Results

HOUSES = 600
STEPS = 200
RATES = np.arange(1, 29) / 2  # in every sweep, so that one compilation serves them all
AREAS, YEARS = np.linspace(100, 3700, 73), np.linspace(1870, 2015, 30)
WIDTH = 4


def sigmoid(z: Any) -> Any:
    return 1 / (1 + np.exp(-z))


def log_loss(chances: np.ndarray, y: np.ndarray) -> Any:
    given = np.where(y == 1, chances, 1 - chances)
    return np.mean(-np.log(given))


def gradient(weights: np.ndarray, data: tuple) -> np.ndarray:
    X, y = data
    errors = sigmoid(X @ weights) - y
    return errors @ X / len(y)


def sharpest_bend(X: np.ndarray, spreads: Any = 1 / 4) -> float:
    """The largest curvature of the log loss, given each house's p(1 − p)."""
    return np.linalg.eigvalsh(X.T * spreads @ X / len(X))[-1]


def try_rates(data: tuple) -> gdlab.Run:
    return gdlab.sweep(
        gdlab.logistic_loss,
        np.zeros(3),
        data,
        learning_rates=RATES,
        steps=STEPS,
        record=STEPS,
    )


def split(seed: int) -> tuple[tuple, tuple]:
    """Area and year built, and the number of fireplaces: for training, and held out."""
    features, counts = gdlab.datasets.ames_amenities()
    parts = np.split(np.random.RandomState(seed).permutation(len(counts)), [HOUSES])
    training, held_out = ((features[rows], counts[rows]) for rows in parts)
    return training, held_out


def columns(features: Any, by: np.ndarray) -> np.ndarray:
    """A column of ones, and then the features, standardised."""
    return np.insert(gdlab.standardise(features, by), 0, 1, axis=-1)


def experiment(results: Results, seed: int = 3, learning_rate: float = 2.0) -> None:
    (features, counts), (others, other_counts) = split(seed)
    data = columns(features, features), np.sign(counts)
    held_out = columns(others, features), np.sign(other_counts)
    results.values(houses=HOUSES, held_out=len(others))
    study_area(results, features[:, 0], data)
    best = study_rates(results, data)
    study_boundary(results, features, best, data, held_out, seed)
    study_counts(results, features, counts, learning_rate)


def safe_run(runs: gdlab.Run, X: np.ndarray) -> np.ndarray:
    """The weights from the rate that is nearest to 1/λ_max."""
    return np.asarray(runs.params)[abs(RATES - 1 / sharpest_bend(X)).argmin()]


def study_area(results: Results, areas: np.ndarray, data: tuple) -> None:
    X, y = data[0] * [1, 1, 0], data[1]  # a column of zeros gives its weight no slope
    bias, weight, _ = safe_run(try_rates((X, y)), X)
    steepness, halfway = weight / areas.std(), areas.mean() - bias / weight * areas.std()
    line = np.polynomial.Polynomial.fit(areas, y, 1).convert()
    chances = sigmoid(steepness * (areas - halfway))
    results.values(line={"weights": line.coef, "at_3000": line(3000), "one": (line - 1).roots()[0]})
    results.values(curve={"halfway": halfway, "steepness": steepness, "loss": log_loss(chances, y)})
    results.values(at_3000=sigmoid(steepness * (3000 - halfway)), coin=np.log(2))
    results.values(odds_factor=np.exp(100 * steepness), zero=line.roots()[0])
    given = np.array([0.99, 0.9, 0.5, 0.1, 0.01])
    table = {"Chance given to the truth": given, "Surprise": -np.log(given)}
    results.table("surprises", table, [".0%", ".2f"])
    results.claim("the line gives a large house a chance above 1", line(3000) > 1)
    results.claim("the line gives a tiny house a chance below 0", line(350) < 0)
    results.claim("about half have a fireplace", abs(y.mean() - 0.5) < 0.05)
    results.claim("the curve beats a coin", log_loss(chances, y) < np.log(2))

    canvas, axes = figure()
    axes.plot(areas, y, "|", color=INK, alpha=0.4, markersize=8)
    axes.plot(AREAS, line(AREAS), "--", color=RED, linewidth=1.4)
    axes.plot(AREAS, sigmoid(steepness * (AREAS - halfway)), color=BLUE)
    label(axes, "line", (3200, line(3200)), (-5, 3), RED)
    label(axes, "sigmoid", (3300, 0.95), (0, -4), BLUE)
    axes.set(xlabel="living area, square feet", ylabel="chance of a fireplace", yticks=[0, 0.5, 1])
    results.figure("chance", canvas)

    cuts = np.linspace(1000, 2000, 201)
    mistakes = [np.sum((areas > cut) != y) for cut in cuts]
    losses = [log_loss(sigmoid(steepness * (areas - cut)), y) for cut in cuts]
    canvas, (upper, lower) = figure(2, height=3.8, sharex=True)
    upper.step(cuts, mistakes, color=RED, linewidth=1.2, where="mid")
    lower.plot(cuts, losses, color=BLUE)
    upper.set(ylabel="mistakes")
    lower.set(xlabel="halfway area, square feet", ylabel="log loss")
    results.figure("scores", canvas)
    moves = np.sign(np.diff(mistakes))
    results.claim("the count has several hollows", np.sum(np.diff(moves[moves != 0]) > 0) > 3)
    results.claim("the log loss bends upwards everywhere", np.diff(losses, 2) > 0)


def study_rates(results: Results, data: tuple) -> np.ndarray:
    X, _ = data
    runs = try_rates(data)
    best, losses = safe_run(runs, X), np.asarray(runs.history.loss)
    chances = sigmoid(X @ best)
    limit, at_best = sharpest_bend(X), sharpest_bend(X, chances * (1 - chances))
    safe, edge, least = 2 / limit, 2 / at_best, log_loss(chances, data[1])
    arrived = losses[:, -1] < least + 1e-4
    results.values(best=best, least=least, limit=limit, safe=safe, at_best=at_best, edge=edge)
    results.values(squared_limit=8 * limit)
    results.values(last_good=RATES[arrived].max(), first_bad=RATES[~arrived].min())
    results.claim("the gradient is zero at the best weights", abs(gradient(best, data)) < 1e-9)
    results.claim(
        "below the safe rate no step raises the loss", np.diff(losses[safe > RATES]) < 1e-14
    )
    results.claim("some rates above the safe one arrive", arrived[safe < RATES].any())
    results.claim(
        "runs arrive up to the edge at the bottom, and no further", arrived == (edge > RATES)
    )
    results.claim("no run blows up", losses < 5)

    canvas, axes = figure()
    for chosen, colour in [(arrived, BLUE), (~arrived, RED)]:
        axes.plot(RATES[chosen], losses[chosen, -1], "o", color=colour, markersize=4)
    for rate, name, side in [(safe, "promised\nsafe", -5), (edge, "edge", 5)]:
        axes.axvline(rate, color=PURPLE, linewidth=1.2, linestyle="--")
        label(axes, name, (rate, losses[:, -1].max()), (side, -1), PURPLE)
    axes.set(xlabel="learning rate", ylabel=f"log loss after {STEPS} steps")
    results.figure("sweep", canvas)
    return best


def train_network(data: tuple, seed: int) -> gdlab.Run:
    return gdlab.descend(
        gdlab.logistic_loss,
        gdlab.init_mlp(jax.random.key(seed), [2, WIDTH, 1]),
        data,
        learning_rate=0.5,
        steps=1000,
    )


def study_boundary(
    results: Results, features: Any, best: Any, data: tuple, held_out: tuple, seed: int
) -> None:
    (W, b), (V, c) = jax.device_get(train_network((data[0][:, 1:], data[1]), seed).params)
    models = {
        "Always the average": lambda X: np.full(len(X), data[1].mean()),
        "Straight boundary": lambda X: sigmoid(X @ best),
        "Network": lambda X: sigmoid(np.tanh(X[..., 1:] @ W.T + b) @ V[0] + c),
    }
    X, y = held_out
    losses = [log_loss(model(X), y) for model in models.values()]
    right = [np.mean((model(X) > 0.5) == y) for model in models.values()]
    scores = {"Model": list(models), "Log loss": losses, "Accuracy": right}
    results.table("held", scores, ["", ".3f", ".1%"])
    results.values(network={"hidden": W, "biases": b, "output": V[0], "bias": c}, width=WIDTH)
    results.claim("held out, each model beats the one before", np.diff(losses) < 0)
    results.claim("both models are wrong about three times in ten", np.round(right[1:], 1) == 0.7)
    results.claim("the network's gain is the smaller", np.diff(losses, 2) > 0)

    grid = columns(np.stack(np.meshgrid(AREAS, YEARS), axis=-1), features)
    for name, model in [("boundary", "Straight boundary"), ("bent", "Network")]:
        results.figure(name, plot_boundary(features, data[1], models[model](grid)))
    needed = AREAS[(models["Network"](grid) > 0.5).argmax(axis=1)]
    old, middle, new = np.interp([1900, 1960, 2005], YEARS, needed)
    results.claim("an old house must be larger to get a yes", old > middle + 500)
    results.claim("since 1960 the year hardly matters", abs(new - middle) <= 100)


def plot_boundary(features: np.ndarray, y: np.ndarray, chances: np.ndarray) -> Figure:
    canvas, axes = figure(height=3.2)
    axes.plot(*features[y == 0].T, "o", color=MUTED, markersize=3, fillstyle="none", mew=0.7)
    axes.plot(*features[y == 1].T, "o", color=GREEN, markersize=3)
    axes.contour(AREAS, YEARS, chances, [0.5], colors=BLUE)
    label(axes, "no", (AREAS[0], 1880), (6, 0), MUTED)
    label(axes, "yes", (AREAS[-1], 1950), (-6, 0), GREEN)
    axes.set(xlabel="living area, square feet", ylabel="year built")
    axes.set_yticks([1900, 1950, 2000], ["1900", "1950", "2000"])
    return canvas


def softmax(sums: np.ndarray) -> np.ndarray:
    odds = np.exp(sums)
    return odds / odds.sum(axis=-1, keepdims=True)


def study_counts(results: Results, features: Any, counts: Any, rate: float) -> None:
    areas = features[:, :1]
    data = columns(areas, areas), np.minimum(counts, 2)
    run = gdlab.descend(gdlab.softmax_loss, np.zeros((2, 3)), data, learning_rate=rate, steps=1000)
    chances = softmax(columns(AREAS[:, None], areas) @ np.asarray(run.params))
    results.values(counts={"weights": run.params, "at_2000": chances[AREAS == 2000][0]})
    results.claim("none grows less likely with area", np.diff(chances[:, 0]) < 0)
    results.claim("two or more grows likelier with area", np.diff(chances[:, 2]) > 0)

    canvas, axes = figure(height=2.6)
    names = [("none", MUTED, 14, 6), ("one", GREEN, 44, 0), ("more", ORANGE, 64, -4)]
    for curve, (name, colour, at, right) in zip(chances.T, names, strict=True):
        axes.plot(AREAS, curve, color=colour)
        label(axes, name, (AREAS[at], curve[at]), (right, 4), colour)
    axes.set(xlabel="living area, square feet", ylabel="chance", ylim=(0, 1))
    results.figure("several", canvas)


if __name__ == "__main__":
    run_script(__file__)
