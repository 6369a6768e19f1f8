"""watch, stop, pass_key and state: alone, in a sweep, under jit and vmap, on a mesh and resumed."""

from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import optax
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from problems import regression

import gdlab
from gdlab import Status, descend, patience, sweep
from gdlab.core.step import step
from gdlab.engine import devices, pages, programs

MESH = jax.make_mesh((3,), ("rows",), devices=jax.devices("cpu"))
WEIGHTS, DATA = regression(0, rows=13)
PASSING = {"miss": lambda w: (w - 5) ** 2}  # w climbs by one at each step, past 5


def climb(w):
    return -w


def assert_same(found, expected, rtol=1e-10):
    for one, other in zip(jax.tree.leaves(found), jax.tree.leaves(expected), strict=True):
        assert_allclose(one, other, rtol=rtol)


def test_the_engine_takes_the_step_that_the_book_shows():
    def loss(params, data):
        return gdlab.linear_loss(params["w"], data) + params["b"] ** 4

    params = {"w": WEIGHTS, "b": 1.0}
    run = descend(loss, params, DATA, learning_rate=0.05, steps=4)
    for _ in range(4):
        params = step(partial(loss, data=DATA), params, 0.05)
    assert_same(run.params, params, rtol=1e-14)


def test_watching_stores_values_and_not_weights():
    watch = {"twice": lambda w: 2 * w, "both": lambda w: {"pair": jnp.stack([w, w > 1])}}
    history = descend(climb, 0, learning_rate=1, steps=4, record=2, watch=watch).history
    assert history.params is None
    assert history.watched["twice"].tolist() == [0, 4, 8]
    assert history.watched["both"]["pair"].tolist() == [[0, 0], [2, 1], [4, 1]]


def test_sharpness_can_be_watched():
    def loss(w):
        return w**4

    watch = {"sharpness": lambda w: gdlab.curvature(loss, w).smoothness}
    run = descend(loss, 1, learning_rate=0.1, steps=3, watch=watch, record_params=True)
    assert_allclose(run.history.watched["sharpness"], 12 * run.history.params**2)


def test_a_history_of_many_pages_and_one_that_stops_early(monkeypatch):
    monkeypatch.setattr(pages, "MOST_RECORDS", 4)
    go = partial(descend, climb, 0, learning_rate=1, steps=21, record=21, watch=PASSING)
    assert go().history.loss.tolist() == [-n for n in range(22)]
    history = go(stop=patience("miss", 3)).history
    assert history.step.tolist() == [min(n, 8) for n in range(22)]
    assert history.watched["miss"].tolist() == [(min(n, 8) - 5) ** 2 for n in range(22)]


@pytest.mark.parametrize(
    ("steps", "stop", "status", "best", "last"),
    [
        (100, patience("miss", 3), Status.STOPPED, 5, 8),
        (7, patience("miss", 3), Status.UNFINISHED, 5, 7),
        (100, patience("miss", 2, min_gain=3.5), Status.STOPPED, 5, 7),  # 9, 4, (1), 0
        (100, patience("miss", 2, min_gain=4.5), Status.STOPPED, 3, 5),
    ],
)
def test_patience_returns_the_best_weights(steps, stop, status, best, last):
    run = descend(climb, 0, learning_rate=1, steps=steps, watch=PASSING, stop=stop)
    assert (run.status, run.steps, run.params, run.loss) == (status, best, best, -best)
    assert run.history.step[-1] == last
    assert f"after {last} steps; best at step {best}" in str(run)


def test_patience_is_carried_on():
    go = partial(descend, climb, learning_rate=1, watch=PASSING, stop=patience("miss", 3))
    first = go(0, steps=7)
    second = go(first.params, steps=50, optimizer_state=first.optimizer_state)
    assert (second.status, second.params, second.history.step[-1]) == (Status.STOPPED, 5, 1)
    renewed = go(second.params, steps=50, optimizer_state=second.optimizer_state)
    assert (renewed.params, renewed.history.step[-1]) == (5, 3)
    moved = go(first.params - 3, steps=50, optimizer_state=first.optimizer_state)
    assert (moved.params, moved.steps) == (5, 3)
    elsewhere = {"miss": lambda w: 100 + (w - 20) ** 2}
    assert (
        go(first.params, steps=50, optimizer_state=first.optimizer_state, watch=elsewhere).params
        == 20
    )


def test_each_step_gets_a_new_key_and_only_a_step_advances_the_state():
    def loss(w, key, state):
        draw = jax.random.uniform(key)
        return -w * draw, {"count": state["count"] + 1, "sum": state["sum"] + draw}

    watch = {"count": lambda w, state: state["count"]}
    go = partial(descend, loss, 0, learning_rate=1, steps=40, pass_key=True, watch=watch)
    run = go(state={"count": 0, "sum": 0.0}, record_params=True)
    assert len(np.unique(np.diff(run.history.params))) == 40
    assert run.state["count"] == 40
    assert run.state["sum"] == pytest.approx(float(run.params))
    assert_array_equal(run.history.watched["count"], run.history.step)
    assert go(state={"count": 0, "sum": 0.0}, key=jax.random.key(1)).params != run.params


def noisy(weights, data, key, state):
    X, y = data
    kept = jax.random.bernoulli(key, 0.8, X.shape)
    errors = (kept * (X - state[None])) @ weights - y
    return jnp.mean(errors**2), 0.9 * state + 0.1 * X.mean(axis=0)


EVERYTHING = {
    "optimizer": optax.adam,
    "batch_size": 4,
    "pass_key": True,
    "watch": {"away": lambda weights, state: (weights[1] - WEIGHTS[1] / 2) ** 2 + 0 * state[0]},
    "stop": patience("away", 3),
}
RATES = np.array([0.001, 0.05])


def everything(rate, weights=WEIGHTS, steps=40, state=(0.0, 0.0, 0.0), **options):
    options = (
        EVERYTHING | {"steps": steps, "record": steps // 2, "state": jnp.asarray(state)} | options
    )
    if np.ndim(rate):
        return sweep(noisy, weights, DATA, learning_rates=rate, **options)
    return descend(noisy, weights, DATA, learning_rate=rate, **options)


@pytest.fixture(scope="module")
def one_by_one():
    runs = jax.tree.map(lambda *parts: np.stack(parts), *map(everything, RATES))
    assert runs.status.tolist() == [Status.UNFINISHED, Status.STOPPED]
    assert runs.steps[1] > 0
    return runs


@pytest.mark.parametrize(
    "way",
    [
        everything,
        jax.jit(jax.vmap(everything)),
        partial(everything, mesh=MESH),
        lambda rates: jax.tree.map(
            lambda *parts: np.stack(parts), *(everything(rate, mesh=MESH) for rate in rates)
        ),
    ],
    ids=["sweep", "jit and vmap", "runs on a mesh", "rows on a mesh"],
)
def test_every_way_of_running_agrees(one_by_one, way):
    assert_same(way(RATES), one_by_one)


@pytest.mark.parametrize("rate", [RATES[1], RATES], ids=["descend", "sweep"])
def test_short_runs_equal_a_long_one(one_by_one, rate):
    run = everything(rate, steps=4)
    for _ in range(9):
        run = everything(rate, run.params, 4, run.state, optimizer_state=run.optimizer_state)
    long = one_by_one if np.ndim(rate) else jax.tree.map(lambda part: part[1], one_by_one)
    assert_same((run.params, run.state, run.loss), (long.params, long.state, long.loss))


@pytest.mark.parametrize("options", [{}, {"batch_size": 4}, {"tolerance": 1e-3}])
def test_an_accelerators_loop_takes_the_same_steps(monkeypatch, options):
    go = partial(descend, gdlab.linear_loss, WEIGHTS, DATA, learning_rate=0.05, steps=300, record=4)
    expected = go(**options)
    monkeypatch.setitem(devices.SIZES, "cpu", devices.ACCELERATOR)
    programs.forget_programs()
    assert_same(go(**options), expected)
    programs.forget_programs()


def test_a_nan_is_told_apart_from_growth():
    def logarithm(w):
        return w + 0 * jnp.log(w)

    met = descend(logarithm, 742.5, learning_rate=1, steps=5000)
    assert (met.status, met.steps, met.met_nan) == (Status.DIVERGED, 742, True)
    assert "after 742 steps on meeting a NaN" in str(met)
    for record in (None, 1):
        grew = descend(jnp.square, 1, learning_rate=1.5, steps=5000, record=record)
        assert "loss grew" in str(grew) and "NaN" not in str(grew)


def test_each_run_of_a_sweep_keeps_its_own_last_finite_step():
    rates = np.array([0.01, 0.3, 0.7, 1.9, 50])
    runs = sweep(lambda w: w + 0 * jnp.log(w), 20.05, learning_rates=rates, steps=500, record=1)
    assert runs.steps.tolist() == np.minimum(20.05 // rates, 500).tolist()
    assert "4 diverged (4 on a NaN" in str(runs)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"watch": [abs]}, "watch to be like"),
        ({"stop": 5}, "stop to be like"),
        ({"stop": patience("los", 2), "watch": {"loss": abs}}, r"\['loss'\], got 'los'"),
        ({"stop": patience("a", 2), "watch": {"a": jnp.atleast_1d}}, "'a' to be one number"),
        ({"loss": lambda w, state: w, "state": 0.0}, r"return \(value, new state\)"),
        ({"loss": lambda w, state: (w, state + w), "state": 0}, r"int64\[\], got float64\[\]"),
        ({"loss": lambda w: (w, w)}, "one number, as no state= was given"),
        ({"key": 3}, "a key such as"),
        ({"optimizer_state": ()}, "earlier run's optimizer_state"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        descend(**{"loss": climb, "params": 0, "learning_rate": 1, "steps": 3} | options)
