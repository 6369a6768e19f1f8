from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import optax
import oracles
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from problems import regression, seeds

import gdlab
from gdlab import Status, descend, linear_loss
from gdlab.engine import driver

HOUSES = gdlab.datasets.three_houses()
GUESS = np.array([5000.0, 100.0])


def square(w):
    return w**2


def on_houses(**options):
    return descend(linear_loss, GUESS, HOUSES, **options)


def test_every_step_matches_50_digit_arithmetic():
    run = on_houses(learning_rate=1e-5, steps=5, record_params=True)
    expected = [oracles.descent(GUESS, HOUSES, 1e-5, step) for step in range(6)]
    assert_allclose(run.history.params, expected, rtol=1e-13)
    assert_allclose(run.history.loss, [float(oracles.loss(w, HOUSES)) for w in expected], 1e-12)
    assert run.history.step.tolist() == [0, 1, 2, 3, 4, 5]
    assert (run.steps, run.status, run.loss) == (5, Status.UNFINISHED, run.history.loss[-1])


@pytest.mark.optimised
def test_a_hundred_million_steps_keep_a_short_history():
    run = on_houses(learning_rate=1e-6, steps=100_000_000)
    assert run.steps == 100_000_000
    assert run.history.loss.shape == (101,)
    assert_allclose(run.params, oracles.descent(GUESS, HOUSES, 1e-6, 10**8), rtol=1e-8)


def test_chosen_steps_are_recorded_with_both_ends():
    run = descend(square, 1, learning_rate=0.25, steps=10, record=[7, 2], record_params=True)
    assert run.history.step.tolist() == [0, 2, 7, 10]
    assert run.history.params.tolist() == [1, 2**-2, 2**-7, 2**-10]


@pytest.mark.parametrize("steps", [100, 101, 1000])
def test_the_default_history_is_densest_at_the_start(steps):
    recorded = descend(square, 1, learning_rate=0.25, steps=steps).history.step.tolist()
    assert (len(recorded), recorded[:6], recorded[-1]) == (101, [0, 1, 2, 3, 4, 5], steps)


def test_no_steps_gives_the_start():
    run = descend(square, 3, learning_rate=0.1, steps=0)
    assert (run.params, run.loss, run.steps, run.history.loss.tolist()) == (3, 9, 0, [9])


def test_a_flat_loss_is_not_convergence():
    run = on_houses(learning_rate=1e-5, steps=1000, record=1000)
    assert_allclose(run.history.loss[-1], run.history.loss[-2], rtol=1e-5)
    assert run.status == Status.UNFINISHED


def test_a_tolerance_stops_at_the_first_step_that_meets_it():
    run = descend(square, 1, learning_rate=0.25, steps=5000, tolerance=0.01)
    assert (run.status, run.steps) == (Status.CONVERGED, 8)  # the gradient is 2 / 2**step
    assert run.history.step[-1] == 8
    assert descend(square, 0, learning_rate=0.25, steps=5000, tolerance=0).steps == 0


@pytest.mark.parametrize(("record", "stop"), [(1000, 10), ([8, 12, 99], 12)])
def test_divergence_stops_at_the_first_record_of_a_millionfold_loss(record, stop):
    run = descend(square, 1, learning_rate=1.5, steps=1000, record=record)
    assert (run.status, run.steps, run.params) == (Status.DIVERGED, stop, 2**stop)


@pytest.mark.parametrize("record", [1, 7, 1000])
def test_overflow_keeps_the_last_finite_weights(record):
    run = descend(square, 1, learning_rate=1.5, steps=1000, record=record, max_growth=np.inf)
    assert (run.status, run.steps, run.params) == (Status.DIVERGED, 511, -(2.0**511))
    assert np.isfinite(run.history.loss).all()


def test_nan_weights_behind_a_finite_loss_are_divergence():
    def leaky(w):  # the unused square root makes the gradient NaN below zero
        return w.clip(0) + jnp.where(w > 0, 0 * jnp.sqrt(w), 0)

    run = descend(lambda w: jnp.nan_to_num(leaky(w)), 2.5, learning_rate=1, steps=50, record=1)
    assert (run.status, run.steps, run.params) == (Status.DIVERGED, 3, -0.5)


def test_jiggling_about_a_perfect_fit_is_not_divergence():
    data = (HOUSES[0], HOUSES[0] @ GUESS)
    run = descend(
        linear_loss, GUESS + 1e-9, data, learning_rate=0.1, steps=50, optimizer=optax.adam
    )
    assert run.loss > 1e6 * run.history.loss[0]
    assert run.status == Status.UNFINISHED
    assert descend(jnp.abs, 0, learning_rate=0.3, steps=9).status == Status.UNFINISHED


@pytest.mark.parametrize(
    ("optimizer", "rate"),
    [
        (partial(optax.sgd, momentum=0.9), 0.01),
        (optax.adam, 0.05),
        (optax.adamw, optax.cosine_decay_schedule(0.1, 20)),
    ],
)
def test_any_optimizer_and_pytree_match_a_python_loop(optimizer, rate):
    def loss(params, data):
        return jnp.mean((data["x"] @ params["w"] + params["b"][0] - data["y"]) ** 2)

    weights, (X, y) = regression(1)
    params, data = {"w": weights, "b": (jnp.array(0.5),)}, {"x": X, "y": y}
    run = descend(loss, params, data, learning_rate=rate, steps=8, optimizer=optimizer)

    @jax.jit
    def step(params, state):
        updates, state = optimizer(rate).update(jax.grad(loss)(params, data), state, params)
        return optax.apply_updates(params, updates), state

    state = optimizer(rate).init(params)
    for _ in range(8):
        params, state = step(params, state)
    jax.tree.map(partial(assert_allclose, rtol=1e-9), run.params, params)


@pytest.mark.parametrize("rate", [None, 1.0])
def test_lbfgs_solves_the_long_valley(rate):
    run = on_houses(learning_rate=rate, steps=60, optimizer=optax.lbfgs)
    assert_allclose(run.params, [1_450_000 / 11, 136_000 / 33], rtol=1e-6)
    assert run.status == Status.UNFINISHED


def test_a_run_can_be_carried_on():
    go = partial(descend, square, learning_rate=0.1, optimizer=optax.adam)
    first = go(1.0, steps=5)
    second = go(first.params, steps=5, optimizer_state=first.optimizer_state)
    assert second.params == go(1.0, steps=10).params


def test_short_runs_in_batches_carry_on_through_the_shuffle():
    weights, data = regression(0)
    go = partial(descend, linear_loss, learning_rate=0.1, optimizer=optax.adam, batch_size=2)
    run = go(weights, data, steps=3)
    for _ in range(7):
        run = go(run.params, data, steps=3, optimizer_state=run.optimizer_state)
    assert_allclose(run.params, go(weights, data, steps=24).params, rtol=1e-12)


@pytest.mark.parametrize(
    "change",
    [
        {"optimizer": optax.sgd},
        {"learning_rate": optax.linear_schedule(0.1, 0, 5)},
        {"params": np.ones(3)},
    ],
)
def test_the_state_of_another_kind_of_run_is_refused(change):
    options = {"params": np.ones(2), "learning_rate": 0.1, "steps": 5, "optimizer": optax.adam}
    state = descend(jnp.sum, **options).optimizer_state
    with pytest.raises(ValueError, match="optimizer_state of a run with the same optimizer"):
        descend(jnp.sum, **options | change, optimizer_state=state)


def test_inside_jit_and_vmap():
    rates = jnp.array([1e-5, 2e-5, 1e-4])
    runs = jax.jit(jax.vmap(lambda rate: on_houses(learning_rate=rate, steps=30_000)))(rates)
    assert runs.status.tolist() == [Status.UNFINISHED, Status.UNFINISHED, Status.DIVERGED]
    assert_allclose(runs.params[1], oracles.descent(GUESS, HOUSES, 2e-5, 30_000), rtol=1e-10)


def test_vmap_over_an_optimizers_setting():
    def final(momentum):
        optimizer = partial(optax.sgd, momentum=momentum)
        return descend(square, 1, learning_rate=0.25, steps=2, optimizer=optimizer).params

    assert jax.vmap(final)(jnp.array([0, 0.5])).tolist() == [0.25, 0]


def test_nan_under_a_trace_ends_as_diverged():
    go = jax.jit(lambda y: descend(linear_loss, GUESS, (HOUSES[0], y), learning_rate=0, steps=9))
    run = go(jnp.array([1, np.nan, 3]))
    assert (run.status, run.steps) == (Status.DIVERGED, 0)
    assert_array_equal(run.params, GUESS)


def test_where_the_stretches_end_changes_nothing(monkeypatch):
    weights, data = regression(2)
    go = partial(descend, linear_loss, weights, data, learning_rate=0.05, steps=99, record=7)
    whole, fractions = go(batch_size=5), []
    monkeypatch.setattr(driver, "WORK_IN_FIRST_STRETCH", 1)
    monkeypatch.setattr(driver, "SECONDS_PER_STRETCH", 0)
    pieces = go(batch_size=5, on_progress=fractions.append)
    assert fractions == [step / 99 for step in range(1, 100)]
    jax.tree.map(assert_array_equal, whole, pieces)


def test_a_column_of_targets_is_the_same_as_a_list():
    data = (HOUSES[0], HOUSES[1][:, None])
    run = descend(linear_loss, GUESS, data, learning_rate=1e-5, steps=5)
    assert_allclose(run.params, oracles.descent(GUESS, HOUSES, 1e-5, 5), rtol=1e-13)


@given(seeds, st.floats(0.01, 0.99))
def test_the_descent_lemma(seed, share_of_edge):
    weights, data = regression(seed, spread=1)
    smoothness = oracles.curvatures(data[0])[-1]
    rate = share_of_edge * 2 / smoothness
    run = descend(linear_loss, weights, data, learning_rate=rate, steps=5, record_params=True)
    losses = np.asarray(run.history.loss)
    for step, point in enumerate(np.asarray(run.history.params)[:-1]):
        slope = oracles.rounded(oracles.gradient(point, data))
        promised = rate * (1 - rate * smoothness / 2) * slope @ slope
        assert losses[step] - losses[step + 1] >= promised - 1e-12 * losses[step]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"learning_rate": -0.1}, r"learning_rate.*not negative.*got -0\.1"),
        ({"learning_rate": np.nan}, "learning_rate.*got nan"),
        ({"learning_rate": [0.1, 0.2]}, r"one number, got shape \(2,\)"),
        ({"learning_rate": None}, "expected a learning_rate, got None"),
        ({"max_growth": -1}, "at least 1, got -1"),
        ({"data": (HOUSES[0], np.array(["a", "b", "c"]))}, "real numbers"),
        ({"steps": -1}, "steps.*from 0.*got -1"),
        ({"steps": 2.5}, r"whole number.*got 2\.5"),
        ({"steps": np.inf}, "whole number.*got inf"),
        ({"batch_size": 4}, "batch_size.*from 1 to 3, got 4"),
        ({"tolerance": -1}, "tolerance.*got -1"),
        ({"record": [99]}, "from 0 to 5, got 99"),
        ({"optimizer": optax.adam(0.1)}, "function of the learning rate"),
        ({"params": np.zeros(3)}, r"shape \(2,\).*got shape \(3,\)"),
        ({"params": np.array([0, np.inf])}, r"got inf at params\[1\]"),
        ({"data": (HOUSES[0], np.zeros(4))}, r"same number of rows.*\(3, 2\), \(4,\)"),
        ({"data": (HOUSES[0], np.zeros((3, 2)))}, r"shape \(3,\).*got shape \(3, 2\)"),
        ({"data": (np.zeros((0, 2)), np.zeros(0))}, "at least 1 row of data, got 0"),
        ({"data": (HOUSES[0], [1, np.nan, 3])}, r"got NaN at data\[1\]\[1\]"),
        ({"loss": lambda w, data: w}, r"one number, got shape \(2,\)"),
    ],
)
def test_bad_input_names_what_was_expected_and_what_came(change, message):
    good = {"loss": linear_loss, "params": GUESS, "data": HOUSES, "learning_rate": 0, "steps": 5}
    with pytest.raises(ValueError, match=message):
        descend(**good | change)


@pytest.mark.parametrize(
    "data", [[part.tolist() for part in HOUSES], tuple(map(pd.DataFrame, HOUSES))]
)
def test_lists_and_frames_are_arrays(data):
    run = descend(linear_loss, GUESS, data, learning_rate=1e-5, steps=5)
    assert_allclose(run.params, oracles.descent(GUESS, HOUSES, 1e-5, 5))
    assert_allclose(gdlab.solve(data), [1_450_000 / 11, 136_000 / 33])


def test_forward_mode_differentiates_through_a_run():
    slope = jax.jacfwd(lambda rate: descend(square, 1, learning_rate=rate, steps=3).params)(0.25)
    assert slope == -6 * 0.5**2  # of (1 − 2α)³
