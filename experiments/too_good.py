"""Chapter 15: a perfect fit that predicts nothing, and the penalties that cure it."""

from typing import Any

import jax.numpy as jnp
import numpy as np
import optax

import gdlab
from gdlab.cli import run_script
from gdlab.plotting import BLUE, GREEN, INK, MUTED, ORANGE, PURPLE, RED, Figure, figure, label
from gdlab.publishing import Results

REAL = ["area", "year_built", "garage", "bathrooms", "bedrooms"]
HOUSES = 30
COLUMNS = HOUSES - 1  # with the intercept, one weight for each house
FOLDS = 5
RHOS = np.geomspace(1e-4, 100, 25)
STOPS = np.unique(np.geomspace(1, 10_000, 33).round().astype(int))


def sales(seed: int, columns: int = COLUMNS) -> tuple[np.ndarray, np.ndarray]:
    """The houses of Ames, shuffled: five real columns, and then throws of a die."""
    real, prices = gdlab.datasets.ames(REAL)
    random = np.random.RandomState(seed)
    order = random.permutation(len(prices))
    dice = random.randint(1, 7, (columns - len(REAL), len(prices))).T
    return np.column_stack([real[order], dice]), prices[order]


def prepare(training: tuple, rows: tuple) -> tuple[np.ndarray, np.ndarray]:
    """Standardised columns and centred prices, by the training houses alone."""
    return gdlab.standardise(rows[0], by=training[0]), rows[1] - training[1].mean()


def ridge_loss(weights: Any, data: tuple, rho: float) -> Any:
    penalty = rho * jnp.sum(weights**2)
    return gdlab.linear_loss(weights, data) + penalty


def best_weights(data: tuple, rho: float) -> np.ndarray:
    """The bottom of `ridge_loss`: each column gains a made-up house that sold for nothing."""
    X, y = data
    made_up = np.sqrt(len(y) * rho) * np.eye(X.shape[1])
    return np.linalg.lstsq(np.vstack([X, made_up]), np.pad(y, (0, len(made_up))), rcond=1e-10)[0]


def errors(training: tuple, rows: tuple, rho: Any = 0.0) -> np.ndarray:
    """Fit the training houses, and price these rows. Several ρ give a row of errors each."""
    data, (X, y) = prepare(training, training), prepare(training, rows)
    return np.squeeze([X @ best_weights(data, each) - y for each in np.ravel(rho)])


def miss(errors: np.ndarray) -> Any:
    return np.sqrt(np.mean(errors**2, axis=-1))


def cross_validate(houses: tuple, rho: Any) -> Any:
    X, y = houses
    folds = np.arange(len(y)) % FOLDS
    found = []
    for fold in range(FOLDS):
        out = folds == fold
        rest, hidden = (X[~out], y[~out]), (X[out], y[out])
        found.append(errors(rest, hidden, rho))
    return miss(np.hstack(found))


def split(X: np.ndarray, y: np.ndarray, columns: int = COLUMNS) -> tuple[tuple, tuple]:
    return (X[:HOUSES, :columns], y[:HOUSES]), (X[HOUSES:, :columns], y[HOUSES:])


def directions(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The bowl's curvatures, smallest first, and a column for the direction of each."""
    return np.linalg.eigh(2 * X.T @ X / len(X))


def ridge_share(curvature: Any, rho: Any) -> Any:
    return curvature / (curvature + 2 * rho)


def descent_share(curvature: Any, rate: Any, step: Any) -> Any:
    return 1 - (1 - rate * curvature) ** step


def experiment(
    results: Results, seed: int = 0, learning_rate: float = 0.02, lasso_rho: float = 30_000.0
) -> None:
    X, y = sales(seed)
    training, held_out = split(X, y)
    results.values(houses=HOUSES, columns=COLUMNS, dice=COLUMNS - len(REAL), others=len(y) - HOUSES)
    study_columns(results, X, y)
    rho = study_ridge(results, training, held_out)
    data, test = prepare(training, training), prepare(training, held_out)
    study_stopping(results, data, test, rho, learning_rate)
    study_lasso(results, data, test, lasso_rho, learning_rate)


def study_columns(results: Results, X: np.ndarray, y: np.ndarray) -> None:
    counts = np.arange(1, COLUMNS + 1)
    splits = [split(X, y, count) for count in counts.tolist()]
    fitted = np.array([miss(errors(training, training)) for training, _ in splits]).round(3)
    fresh = np.array([miss(errors(*parts)) for parts in splits])
    guess = miss(y[:HOUSES].mean() - y[HOUSES:])
    results.values(by_columns={"training": fitted, "held_out": fresh}, guess=guess)
    results.claim("no column raises the training miss", np.diff(fitted) <= 0)
    results.claim("the last column makes the fit perfect", fitted[-1] == 0)
    results.claim("the perfect fit is far worse than the average", fresh[-1] > 2 * guess)
    results.claim("the five real columns beat the average", fresh[len(REAL) - 1] < guess)

    chosen = np.array([1, len(REAL), 20, COLUMNS]) - 1
    folded = np.array([cross_validate(splits[i][0], 0.0) for i in chosen])
    table = {"Columns": counts[chosen], "Training": fitted[chosen], "In folds": folded}
    results.table("folds", table | {"Held out": fresh[chosen]}, ",.0f")
    results.claim("the folds choose the five real columns", folded.argmin() == 1)
    results.claim("the folds understate the last miss", folded[-1] < fresh[-1])

    canvas, axes = figure()
    axes.axhline(guess, color=MUTED, linestyle=":", linewidth=1)
    axes.plot(counts, fitted, "o-", color=ORANGE, markersize=3, label="training houses")
    axes.plot(counts, fresh, "o-", color=BLUE, markersize=3, label="held-out houses")
    axes.legend(loc="upper left")
    axes.set(xlabel="columns", ylabel="typical miss")
    results.figure("perfect", canvas)


def study_ridge(results: Results, training: tuple, held_out: tuple) -> float:
    folded = cross_validate(training, RHOS)
    fitted, fresh = (miss(errors(training, rows, RHOS)) for rows in (training, held_out))
    best, data = folded.argmin(), prepare(training, training)
    rho, curvatures = RHOS[best], directions(data[0])[0][[0, -1]]
    lengths = [np.linalg.norm(best_weights(data, each)) for each in (0, rho)]
    results.values(by_rho={"rho": RHOS, "training": fitted, "folds": folded, "held_out": fresh})
    results.values(ridge={"rho": rho, "folds": folded[best], "held_out": fresh[best]})
    kappas = [(curvatures[1] + lift) / (curvatures[0] + lift) for lift in (0, 2 * rho)]
    results.values(kappas=kappas, lengths=lengths)
    results.claim("the penalty always costs on the training houses", np.diff(fitted) > 0)
    results.claim("the chosen ρ beats the average", fresh[best] < results["guess"])
    results.claim("the folds choose nearly as well as hindsight", fresh[best] < 1.1 * fresh.min())
    real = results["by_columns"]["held_out"][len(REAL) - 1]
    results.claim("leaving out the dice is better still", real < fresh[best])

    canvas, axes = figure()
    axes.plot(RHOS, fresh, color=BLUE, label="held out")
    axes.plot(RHOS, folded, color=PURPLE, label="in folds")
    axes.plot(RHOS, fitted, color=ORANGE, label="training")
    axes.plot(rho, folded[best], "o", color=PURPLE)
    axes.legend(loc="upper right")
    axes.set(xlabel="penalty ρ", ylabel="typical miss", xscale="log", xticks=RHOS[::8])
    results.figure("penalty", canvas)
    return rho


def descend_from_zero(data: tuple, rho: float, rate: float) -> np.ndarray:
    """The weights at each stop: of a run with no penalty, and of one with it."""
    runs = gdlab.sweep(
        ridge_loss,
        np.zeros(COLUMNS),
        data,
        learning_rates=[rate],
        over={"rho": [0.0, rho]},
        steps=STOPS[-1],
        record=STOPS[:-1].tolist(),
        record_params=True,
    )
    return np.asarray(runs.history.params)[0, :, 1:]


def study_stopping(results: Results, data: tuple, test: tuple, rho: float, rate: float) -> None:
    plain, penalised = descend_from_zero(data, rho, rate)
    twins = np.array([best_weights(data, 1 / (2 * rate * step)) for step in STOPS])
    stopped, ridged = (miss(weights @ test[0].T - test[1]) for weights in (plain, twins))
    curvatures, axes = directions(data[0])
    shares = descent_share(curvatures, rate, STOPS[:, None])
    forecast = shares * (best_weights(data, 0) @ axes) @ axes.T
    step = round(1 / (2 * rate * rho))
    results.values(stopping={"step": step, "best": STOPS[stopped.argmin()], "miss": stopped.min()})
    results.values(ridged=ridged.min())
    results.claim("the rule finds nearly the best step", 0.5 < STOPS[stopped.argmin()] / step < 2)
    results.claim(
        "descent finds ridge's bottom", np.isclose(penalised[-1], best_weights(data, rho))
    )
    results.claim("each direction has its forecast share", np.isclose(plain, forecast, atol=0.01))
    results.claim(
        "the two least misses are within 2%", abs(stopped.min() / ridged.min() - 1) < 0.02
    )
    results.figure("shares", plot_shares(rate, step))
    results.figure("twins", plot_twins(stopped, ridged))

    half = tuple(np.repeat(part[: HOUSES // 2], 2, axis=0) for part in data)  # the same shape
    ending, shortest = descend_from_zero(half, rho, rate)[0, -1], best_weights(half, 0)
    results.values(shortest={"houses": HOUSES // 2, "length": np.linalg.norm(ending)})
    results.claim("from zero, descent ends at the shortest fit", np.isclose(ending, shortest))


def plot_shares(rate: float, step: int) -> Figure:
    canvas, axes = figure(height=2.6)
    curvatures = np.geomspace(1e-3, 10, 60)
    axes.plot(
        curvatures, descent_share(curvatures, rate, step), color=ORANGE, label=f"{step} steps"
    )
    axes.plot(
        curvatures, ridge_share(curvatures, 1 / (2 * rate * step)), color=PURPLE, label="ridge"
    )
    axes.legend(loc="upper left")
    axes.set(xlabel="curvature λ", ylabel="share kept", xscale="log")
    return canvas


def plot_twins(stopped: np.ndarray, ridged: np.ndarray) -> Figure:
    canvas, axes = figure(height=2.6)
    axes.plot(STOPS, stopped, color=ORANGE, label="stopped at step k")
    axes.plot(STOPS, ridged, color=PURPLE, label="ridge, 2ρ = 1/(αk)")
    axes.legend(loc="upper left")
    axes.set(xlabel="step k", ylabel="held-out miss", xscale="log")
    return canvas


def shrink(weights: Any, pull: Any) -> Any:
    size = jnp.maximum(abs(weights) - pull, 0)
    return jnp.sign(weights) * size


def study_lasso(results: Results, data: tuple, test: tuple, rho: float, rate: float) -> None:
    def step_then_shrink(rate: Any) -> optax.GradientTransformation:
        return optax.stateless(lambda slopes, w: shrink(w - rate * slopes, rate * rho) - w)

    options: Any = {"learning_rate": rate, "steps": 5000, "optimizer": step_then_shrink}
    weights = np.asarray(
        gdlab.descend(gdlab.linear_loss, np.zeros(COLUMNS), data, **options).params
    )
    real, dice = map(np.count_nonzero, np.split(weights, [len(REAL)]))
    held_out = miss(test[0] @ weights - test[1])
    results.values(lasso={"weights": weights, "real": real, "dice": dice, "miss": held_out})
    results.values(zeros=COLUMNS - real - dice)
    results.claim("the lasso drops most of the dice", dice < results["dice"] / 4)
    results.claim("the lasso beats the average", held_out < results["guess"])

    canvas, grid = figure(2, height=3.4, sharex=True, sharey=True)
    ridge, colours = best_weights(data, results["ridge"]["rho"]), [GREEN] * len(REAL)
    for axes, title, bars in zip(grid, ["Ridge", "Lasso"], [ridge, weights], strict=True):
        axes.axhline(0, color=INK, linewidth=0.6)
        axes.bar(np.arange(COLUMNS) + 1, bars, color=colours + [RED] * results["dice"])
        axes.set(title=title, ylabel="weight")
    label(grid[1], "real", (3, 0.7 * weights.max()), colour=GREEN)
    label(grid[1], "dice", (17, 0.7 * weights.max()), colour=RED)
    grid[1].set(xlabel="column")
    results.figure("sparse", canvas)
    results.claim("ridge leaves no weight at zero", ridge != 0)


if __name__ == "__main__":
    run_script(__file__)
