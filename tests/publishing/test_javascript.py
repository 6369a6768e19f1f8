import json
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from live_figures import assert_same_numbers
from playwright.sync_api import Error

import gdlab
from gdlab.publishing import Results, live, store
from gdlab.publishing.places import PublishingError

HOUSES = gdlab.datasets.three_houses()
START = np.array([5000.0, 100.0])
RANDOM = np.random.RandomState(0)
LAYERS = [gdlab.Layer(RANDOM.randn(m, n), RANDOM.randn(m)) for n, m in [(2, 4), (4, 3), (3, 1)]]
ROW = (RANDOM.randn(1, 2), RANDOM.randn(1))
GRID = RANDOM.randn(3, 4)


def exported(function, *examples):
    results = Results({})
    results.export("f", function, *examples)
    return results.files()


@pytest.fixture(scope="module")
def evaluate(browser):
    page = browser.new_page()
    load = "(await import('data:text/javascript,' + encodeURIComponent(code))).f"
    yield lambda files, script, x: page.evaluate(
        f"async ([code, x]) => {{ const f = {load}; return {script}; }}",
        [files["live.js"].decode(), x],
    )
    page.close()


def network_gradient(activation):
    return jax.value_and_grad(partial(gdlab.mlp_loss, activation=activation)), LAYERS, ROW


CASES = {
    "loss": (gdlab.linear_loss, START, HOUSES),
    "cost gradient": (jax.grad(gdlab.linear_cost), START, HOUSES),
    "compressed": (live.loss_on(gdlab.datasets.hundred_houses()), START),
    "hessian": (jax.hessian(gdlab.linear_loss), START, HOUSES),
    "tanh": network_gradient(jnp.tanh),
    "relu": network_gradient(jax.nn.relu),
    "no activation": network_gradient(lambda x: x),
    "backprop": (gdlab.backprop, LAYERS, ROW),
    "forecast": (live.forecast_on(HOUSES), START, 1e-5, 1e7),
    "forecast that overshoots": (live.forecast_on(HOUSES), START, 2e-5, 7),
    "moves": (lambda x: (x.T[::-1, 1:], jnp.stack([x[0], x[2]]), x[np.array([2, 0])]), GRID),
    "gradient of slices": (jax.grad(lambda x: jnp.sum(x[1:, :2] ** 3) + x.max()), GRID),
    "batches": (jax.vmap(lambda row: jnp.outer(row, row) @ row), GRID),
    "brackets": (lambda a, b: [a - (b - a), a / (b * a), -(a + b), a - -2, (a + b) * a], 3.0, 0.7),
    "halves": (lambda x: {"to even": jnp.round(x), "in": x > 0}, np.array([0.5, 1.5, -2.5])),
    "reserved names": (lambda new, t0, true: (jax.nn.sigmoid(new) * t0, true, None), 0.3, 2.0, 1),
    "integers": (lambda a, b: [a // b, a % b, jax.lax.div(a, b), a / b, a**3], -7, 2),
    "powers": (lambda a: [a**-2, -(a**2), (-a) ** 3, a**0, -2.0 - a], -1.5),
    "booleans": (lambda x: [(x > 0).max() == (x[0] > 0), (x > 0) @ (x > 1) == (x[0] > 0)], START),
    "past the end": (lambda x: x.at[np.array([1, 5])].get(mode="fill", fill_value=7.0), START),
}


@pytest.mark.parametrize("case", CASES)
def test_the_browser_agrees_with_jax(evaluate, case):
    files = exported(*CASES[case])
    for arguments, answer in json.loads(files["probes.json"])["f"]:
        assert_same_numbers(evaluate(files, "f(...x)", arguments), answer)


@pytest.mark.parametrize("name", live.OPTIMISERS)
def test_an_optimiser_carries_its_state_through_a_run(evaluate, name):
    optimizer = live.OPTIMISERS[name]
    step = live.optimiser_step(gdlab.linear_loss, optimizer)
    files = exported(step, live.first_point(START, optimizer), 1e-5, HOUSES)
    arguments = json.loads(files["probes.json"])["f"][0][0]
    loop = "Array(50).fill().reduce(point => f(point, x[1], x[2]), x[0]).params"
    run = gdlab.descend(
        gdlab.linear_loss, START, HOUSES, learning_rate=1e-5, steps=50, optimizer=optimizer
    )
    assert_same_numbers(evaluate(files, loop, arguments), run.params.tolist())


def test_extra_rows_are_refused_and_not_ignored(evaluate):
    with pytest.raises(Error, match="expected 2, got 3"):
        evaluate(exported(jnp.sum, START), "f(x)", [1, 2, 3])


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (jnp.sort, "cannot export f: the primitive 'sort'"),
        (lambda x: x.astype(jnp.float32), "float32"),
        (lambda x: jax.lax.reduce_and(x.astype(int), [0]), "'and' on int64"),
        (lambda x: jnp.sum(jnp.arange(20_000.0) * x[0]), "one row"),
    ],
)
def test_what_cannot_be_written_fails_the_export(function, message):
    with pytest.raises(PublishingError, match=message):
        exported(function, START)


def test_a_step_is_short_and_the_same_every_time():
    first, second = (
        exported(live.plain_step(gdlab.linear_loss), START, 1e-5, HOUSES) for _ in "12"
    )
    assert first == second
    assert len(first["live.js"]) < 1500


def test_a_check_notices_a_changed_function():
    old, new = (exported(f, START, HOUSES) for f in (gdlab.linear_loss, gdlab.linear_cost))
    moved = store.differences(*(json.loads(files["results.json"]) for files in (old, new)))
    assert "live.f moved" in next(moved)
