"""Chapter 7: ten million steps along a valley, and how to make it a round bowl."""

import math

import numpy as np

import gdlab
from gdlab.cli import run_script
from gdlab.plotting import BLUE, GREEN, INK, MUTED, ORANGE, PURPLE, RED, Figure, figure, label
from gdlab.plotting.marks import clear_labels, level
from gdlab.plotting.plots import plot_landscape, until_stopped
from gdlab.publishing import Results

START = np.array([5000.0, 100.0])
MILESTONES = [1_000, 1_000_000, 10_000_000]
STEPS = 11_000_000


def predict_steps(start: np.ndarray, data: tuple, rate: float) -> float:
    count = gdlab.steps_needed(
        start,
        data,
        learning_rate=rate,
        reduction=0.01,  # until 1% is left
    )
    return float(count)


def walk(start: np.ndarray, data: tuple, rate: float, stops: list[int]) -> gdlab.Run:
    return gdlab.descend(
        gdlab.linear_loss,
        start,
        data,
        learning_rate=rate,
        steps=max(stops),
        record=stops,
        record_params=True,
    )


def in_float32(data: tuple, rate: float, stops: list[int]) -> np.ndarray:
    start, X, y = (each.astype("float32") for each in (START, *data))
    run = walk(start, (X, y), rate, stops)
    return until_stopped(run, run.history.params)


def scale(X: np.ndarray) -> np.ndarray:
    return X / np.sqrt(np.mean(X**2, axis=0))


def decorrelate(X: np.ndarray) -> np.ndarray:
    first, second = scale(X).T
    overlap = np.mean(first * second)
    news = second - overlap * first
    columns = np.column_stack([first, news])
    return scale(columns)


def centre(X: np.ndarray) -> np.ndarray:
    return X - np.mean(X, axis=0)


def experiment(results: Results, learning_rate: float = 1e-5) -> None:
    data = X, y = gdlab.datasets.three_houses()
    exact = np.asarray(gdlab.solve(data))
    bowl = gdlab.curvature(gdlab.linear_loss, START, data)
    closed = learning_rate * np.array([bowl.strong_convexity, bowl.smoothness])
    needed = predict_steps(START, data, learning_rate)

    # Stop on both sides of the predicted step, to see whether it is the very one.
    crossing = int(min(needed, STEPS))
    spread = [*np.geomspace(1, STEPS, 50).round(), *range(0, STEPS + 1, 500_000)]
    stops = sorted({*map(int, spread), *MILESTONES, 2, crossing - 1, crossing, STEPS - 1})
    run = walk(START, data, learning_rate, stops)
    path, losses = until_stopped(run, run.history.params), until_stopped(run, run.history.loss)
    forecast = gdlab.forecast(START, data, learning_rate=learning_rate, step=stops)
    left = np.linalg.norm(path - exact, axis=1) / np.linalg.norm(START - exact)
    before, after = left[stops.index(crossing - 1)], left[stops.index(crossing)]
    early, million, _ = rows = [stops.index(step) for step in MILESTONES]
    along_floor = path[million] - exact
    trade = 1000 * along_floor / along_floor[0]

    results.values(
        exact=exact,
        bowl=bowl,
        closed=closed,
        area_per_bedroom=X[:, 1] / X[:, 0],
        trade={"weights": abs(trade), "predictions": X @ trade},
        two={"weights": path[2], "removed": 1 - losses[2] / losses[0]},
        early={"step": stops[early], "left": left[early], "loss": losses[early] / losses[0]},
        estimate=math.log(100) / closed[0],
        needed=needed,
        at_best_rate=predict_steps(START, data, float(bowl.best_learning_rate)),
        crossing={"step": [crossing - 1, crossing], "left": [before, after]},
    )
    milestones = {"Step": MILESTONES, "Per bedroom": path[rows, 0], "Per m²": path[rows, 1]}
    results.table("milestones", milestones, [",d", ",.0f", ",.0f"])
    results.claim("the run does not diverge", run.steps == STEPS)
    results.claim("the run matches the forecast to 8 digits", abs(path - forecast) < 1e-8 * path)
    results.claim("the run closes 99% at the very step predicted", before > 0.01 >= after)
    results.claim("the loss looks flat with 99% of the way to go", left[early] > 0.99)
    results.claim("by then over 99.9% of the loss is gone", losses[early] < 0.001 * losses[0])
    results.claim("a million steps close about a third", 0.6 < left[million] < 0.7)
    claim_the_journey(results, dict(zip(stops, left, strict=True)), losses, trade)
    results.figure("valley", plot_valley(data, path, stops, exact))
    results.figure("forecast", plot_forecast(stops, path, until_stopped(run, forecast), exact))
    results.figure("flat", plot_flat(stops, losses / losses[0], left))

    rough = in_float32(data, learning_rate, stops)
    stalled, gap = rough[-1], float(np.spacing(rough[-1, 0]))
    with results.tolerance(0.01):  # the last rounding may fall either way
        step = -learning_rate * 2 / len(y) * (X @ stalled - y) @ X[:, 0]
        results.values(stall={"weights": stalled, "gap": gap, "step": step})
        results.values(stall_short=exact[0] - stalled[0])
    results.claim("in float32 a step changes nothing", stalled == rough[-2])
    results.claim("float32 stalls over 5% short", 0 < stalled[0] < 0.95 * exact[0])
    results.claim("the lost step is just under half the gap", 0.45 < step / gap <= 0.5)
    last_moving = np.max(stops, where=rough[:, 0] != stalled[0], initial=0)
    results.claim("float32 keeps up for nearly six million steps", 5e6 <= last_moving < 6e6)
    results.figure("stall", plot_stall(stops, abs(path - exact)[:, 0], abs(rough - exact)[:, 0]))

    reshape_three(results, data, exact)
    reshape_hundred(results)


def claim_the_journey(results: Results, left: dict, losses: np.ndarray, trade: np.ndarray) -> None:
    """What the chapter says in words. `left` is the share of the distance left at each stop."""
    X, y = gdlab.datasets.three_houses()
    claim, room, steps = results.claim, X[:, 1] / X[:, 0], np.array(list(left))
    needed, best, estimate = np.array(
        [results[name] for name in ("needed", "at_best_rate", "estimate")], dtype=float
    )
    kappa, across = float(results["bowl"]["condition_number"]), results["closed"][1]
    claim("A has the least area per bedroom, and C the most", np.diff(room) > 0)
    claim("the areas per bedroom are much the same", room.max() < 1.2 * room.min())
    claim("the predictions are each about a million", (y > 5e5) & (y < 2e6))
    claim("dearer bedrooms and cheaper floor nearly cancel", abs(X @ trade) < X[:, 0] * 1000 / 10)
    claim("two steps cover most of the way to the floor", (1 - across) ** 2 < 0.25)
    claim("the loss is almost gone within ten steps", losses[steps >= 10] < 0.01 * losses[0])
    claim("the distance stays near 100% to step 100,000", left[steps[steps <= 1e5][-1]] > 0.9)
    millions = np.array([left[step] for step in range(0, STEPS + 1, 1_000_000)])
    claim(
        "each million closes about a third of the rest",
        abs(millions[1:] / millions[:-1] - 0.65) < 0.05,
    )
    claim("three million steps are nowhere near enough", millions[3] > 0.1)
    claim("the true count is slightly under the estimate", 0.99 < needed / estimate < 1)
    claim("the best fixed rate needs about 2.3κ steps", abs(best / kappa - 2.3) < 0.05)


def reshape_three(results: Results, data: tuple, exact: np.ndarray) -> None:
    X, y = data
    versions = {"As measured": X, "Scaled": scale(X), "Decorrelated": decorrelate(X)}
    kappas = compare(results, "cures", versions, y, X @ START)
    for name in ["Scaled", "Decorrelated"]:
        start, rate, _, _ = plan(versions[name], y, X @ START)
        path = np.asarray(walk(start, (versions[name], y), rate, [1]).history.params)
        results.figure(name.lower(), plot_bowl(name, (versions[name], y), path))
    one_step = weights_for(X, decorrelate(X) @ path[1])
    bedrooms, area = scale(X).T
    scaled = {"House": gdlab.datasets.house_names(), "Bedrooms": bedrooms, "Area": area}
    results.table("scaled_columns", scaled, ["", ".3f", ".3f"])
    results.values(kappas=kappas, one_step=one_step, with_intercept=weights_for(with_ones(X), y))
    results.claim("one step on decorrelated columns is exact", np.isclose(one_step, exact, 1e-9))
    results.claim("scaling helps, but leaves a valley", 100 < kappas[1] < kappas[0] / 100)
    results.claim("decorrelating makes the bowl round", np.isclose(kappas[2], 1))
    fitted = np.array(results["with_intercept"])
    is_exact = np.isclose(with_ones(X) @ fitted, y)
    results.claim("with an intercept, three houses fit exactly", is_exact)
    results.claim("that fit gives a bedroom a negative price", fitted[1] < 0)


def reshape_hundred(results: Results) -> None:
    X, y = gdlab.datasets.hundred_houses()
    versions = {
        "As measured": with_ones(X),
        "Scaled": with_ones(scale(X)),
        "Centred": with_ones(centre(X)),
        "Centred, scaled": with_ones(scale(centre(X))),
        "Centred, decorrelated": with_ones(decorrelate(centre(X))),
    }
    kappas = compare(results, "hundred", versions, y, X @ START)
    results.claim("standardising does far more than either half", kappas[3] < min(kappas[:3]) / 10)
    results.figure("uncentred", plot_pivot("As measured", X[:, 1], y, "area, m²"))
    results.figure("centred", plot_pivot("Centred", centre(X)[:, 1], y, "area − average, m²"))


def plan(columns: np.ndarray, y: np.ndarray, guess: np.ndarray) -> tuple:
    """The weights that make this guess, the rate 1/λ_max, κ, and the steps needed."""
    start = weights_for(columns, guess)
    bowl = gdlab.curvature(gdlab.linear_loss, start, (columns, y))
    rate = 1 / float(bowl.smoothness)
    return start, rate, float(bowl.condition_number), predict_steps(start, (columns, y), rate)


def compare(results: Results, name: str, versions: dict, y: np.ndarray, guess: np.ndarray) -> tuple:
    *_, kappas, counts = zip(*(plan(each, y, guess) for each in versions.values()), strict=True)
    results.table(name, {"Columns": list(versions), "κ": kappas, "Steps": counts}, ",.0f")
    return kappas


def weights_for(X: np.ndarray, predictions: np.ndarray) -> np.ndarray:
    """The weights that make these predictions from these columns, or come nearest."""
    return np.linalg.lstsq(X, predictions)[0]


def with_ones(X: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones(len(X)), X])


def contours(data: tuple, xs: np.ndarray, ys: np.ndarray, path: np.ndarray) -> Figure:
    losses = gdlab.landscape(gdlab.linear_loss, START, data, xs, ys)
    canvas = plot_landscape(xs, ys, losses, path=path, levels=4)
    canvas.axes[0].plot(*weights_for(*data), "*", color=GREEN, markersize=13, zorder=1.9)
    return canvas


def plot_valley(data: tuple, path: np.ndarray, stops: list[int], exact: np.ndarray) -> Figure:
    X, y = data
    floor = [START[0], weights_for(X[:, 1:], y - START[0] * X[:, 0])[0]]  # where the path turns
    corners = np.array([START, floor, exact])
    low, size = corners.min(axis=0), np.ptp(corners, axis=0)
    xs, ys = np.linspace(low - 0.08 * size, low + [1.14, 1.3] * size, 40).T
    canvas = contours(data, xs, ys, path)
    axes = canvas.axes[0]
    label(axes, "first guess", START, (8, 0))
    named: list[np.ndarray] = []
    for step, offset in [(1, (7, 0)), (2, (7, -3)), (1_000, (1, 6)), (1_000_000, (1, 6))]:
        point = path[stops.index(step)]
        if not named or np.any(abs(point - named[-1]) > [0.3, 0.07] * size):  # room for a label
            axes.plot(*point, "o", color=ORANGE)
            label(axes, f"step {step:,}", point, offset, ORANGE)
            named.append(point)
    label(axes, "answer", exact, (0, 9), GREEN)
    axes.set(xlabel="price per bedroom", ylabel="price per m²")
    clear_labels(axes)
    return canvas


def plot_forecast(stops: list, path: np.ndarray, forecast: np.ndarray, exact: np.ndarray) -> Figure:
    canvas, axes = figure()
    dots = [stops.index(step) for step in range(0, STEPS + 1, 1_000_000)]
    level(axes, "answer", exact[0], GREEN)
    axes.plot(stops, forecast[:, 0], color=PURPLE, label="the forecast")
    axes.plot(np.take(stops, dots), path[dots, 0], "o", color=ORANGE, label="the run")
    axes.legend(loc="lower right")
    axes.set(xlabel="step", ylabel="price per bedroom", ymargin=0.1)
    return canvas


def plot_flat(stops: list[int], losses: np.ndarray, left: np.ndarray) -> Figure:
    canvas, axes = figure(height=2.6)
    axes.plot(stops[1:], 100 * left[1:], color=RED, label="distance to the answer")
    axes.plot(stops[1:], 100 * losses[1:], color=BLUE, label="loss")
    axes.legend(loc="center left", bbox_to_anchor=(0.1, 0.55))
    axes.set(xlabel="step", ylabel="% of its starting value", xscale="log")
    return canvas


def plot_stall(stops: list[int], precise: np.ndarray, rough: np.ndarray) -> Figure:
    canvas, axes = figure(height=2.6)
    axes.plot(stops, precise, color=BLUE, label="float64")
    axes.plot(stops, rough, color=RED, linestyle="--", label="float32")
    axes.legend(reverse=True)
    axes.set(xlabel="step", ylabel="bedroom is short by", yscale="log")
    return canvas


def plot_bowl(title: str, data: tuple, path: np.ndarray) -> Figure:
    x, y = (path[0] + weights_for(*data)) / 2
    reach = 0.8 * np.mean(data[1]) * np.linspace(-1, 1, 40)
    canvas = contours(data, x + reach, y + 0.8 * reach, path)
    axes = canvas.axes[0]
    label(axes, "first guess", path[0], (0, -7))
    label(axes, "answer", weights_for(*data), (0, 9), GREEN)
    axes.set(title=title, xlabel="first weight", ylabel="second weight", aspect="equal")
    clear_labels(axes)
    return canvas


def plot_pivot(title: str, areas: np.ndarray, prices: np.ndarray, name: str) -> Figure:
    canvas, axes = figure(height=2.6)
    intercept, slope = weights_for(with_ones(areas), prices)
    ends = np.array([min(0, areas.min()), areas.max()])
    axes.plot(areas, prices, ".", color=MUTED, markersize=4)
    for tilt, style, width in [(1, "-", 1.9), (0.6, "--", 1), (1.4, "--", 1)]:
        axes.plot(ends, intercept + tilt * slope * ends, style, color=BLUE, linewidth=width)
    axes.plot(0, intercept, "o", color=INK, markersize=7)
    axes.annotate("intercept", (0, intercept), (0, 1.9e6), arrowprops={"arrowstyle": "-"})
    axes.set(title=title, xlabel=name, ylabel="price", ylim=(0, 2.4e6))
    return canvas


if __name__ == "__main__":
    run_script(__file__)
