"""What a finding says, against closed forms; and how a diagnosis shows itself."""

import inspect
import re
from functools import partial
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import optax
import pytest
from diagnosis.corpus.own_parts import edge, line, squared
from diagnosis.corpus.own_runs import slopes

import gdlab
from gdlab import diagnose
from gdlab.causes import CAUSES
from gdlab.diagnosis import entry

DOCS = Path(__file__).parents[2] / "docs"
X, Y = DATA = line()
START, EDGE = np.zeros(3), edge(X)


def only(diagnosis):
    [finding] = diagnosis.findings
    return finding


@pytest.fixture(scope="module")
def too_large():
    return diagnose(squared, START, DATA, learning_rate=3.0)


def test_the_edge_of_plain_descent_and_a_cure_that_works(too_large):
    assert too_large.edge == pytest.approx(EDGE, rel=1e-9)
    assert f"past the edge, {EDGE:.3g}" in only(too_large).message
    assert f"Use a rate of {too_large.learning_rate:g}." in only(too_large).cure
    weights = START
    for _ in range(300):
        weights = weights - too_large.learning_rate * slopes(weights, DATA)
    assert weights == pytest.approx(np.linalg.lstsq(X, Y)[0])


def test_the_edge_with_momentum():
    found = diagnose(
        squared, START, DATA, learning_rate=9, optimizer=partial(optax.sgd, momentum=0.5)
    )
    assert found.edge == pytest.approx(1.5 * EDGE, rel=0.02)


@pytest.mark.parametrize("share", [1e-7, 0.02, 0.9, 1.02, 1e4])
def test_a_rate_is_judged_by_its_share_of_the_edge(share):
    kinds = [x.kind for x in diagnose(squared, START, DATA, learning_rate=share * EDGE).findings]
    assert kinds == (["rate_too_large"] if share > 1 else ["rate_too_small"] * (share < 1e-3))


def test_a_rate_is_judged_by_the_planned_steps():
    assert (
        only(diagnose(squared, START, DATA, learning_rate=1e-3, steps=20)).kind == "rate_too_small"
    )
    assert not diagnose(squared, START, DATA, learning_rate=1e-5, steps=10**6).findings
    assert not diagnose(squared, START, DATA, learning_rate=0.3, steps=1).findings


def test_a_rate_is_suggested():
    found = diagnose(squared, START, DATA)
    assert not found.findings
    assert EDGE / 20 < found.learning_rate < EDGE
    assert f"The suggested rate is {found.learning_rate:g}." in found.summary


def test_a_sample_of_a_summed_loss_has_the_same_edge(monkeypatch):
    monkeypatch.setattr(entry, "MOST_SECONDS_PER_STEP", 0)
    data = line(4000)
    found = diagnose(lambda w, d: len(d[1]) * squared(w, d), START, data, learning_rate=0.1)
    assert "256 rows" in found.summary and "sample of the 4,000" in found.summary
    assert found.edge == pytest.approx(edge(data[0]) / 4000, rel=0.3)


def test_the_weights_that_cap_and_crawl_are_named():
    def loss(p):
        return 1e5 * (p["steep"] - 1) ** 2 + (p["level"] - 1) ** 2

    finding = only(diagnose(loss, {"steep": 0, "level": 0}, learning_rate=5e-6))
    assert "capped by params['steep'], and the crawl is along params['level']" in finding.fault
    assert "200,000 and 2, and their ratio is 100,000" in finding.evidence


def test_the_line_of_a_broadcast_is_named_and_the_table_is_never_made():
    @jax.jit
    def loss(w, data):
        return jnp.mean((data[0] * w - data[1]) ** 2)

    rows = np.ones(10**6, np.float32)
    with jax.numpy_rank_promotion("allow"):
        finding = only(diagnose(loss, 0, (rows, rows[:, None])))
    assert f"test_diagnose.py:{inspect.getsourcelines(loss)[1] + 2} (`return jnp" in finding.fault
    assert "data[1] of shape (1000000, 1) with an array of shape (1000000,)" in finding.fault


def test_the_cell_of_a_blank_is_named():
    blank = X.copy()
    blank[41, 2] = np.nan
    assert "data[0][41, 2] is NaN" in only(diagnose(squared, START, (blank, Y))).fault
    found = diagnose(squared, START, DATA, validation=(blank, Y))
    assert "validation[0][41, 2] is NaN" in only(found).fault


def test_a_mask_of_infinities_is_not_blamed_for_a_log_of_zero():
    def loss(w):
        return jax.nn.logsumexp(jnp.where(jnp.arange(3) < 2, w, -jnp.inf)) + jnp.log(w).sum()

    fault = only(diagnose(loss, np.array([1.0, 0.0, 1.0]))).fault
    assert re.match(
        r"The `log` at test_diagnose.* -inf where it is given 0, first at index \[1]", fault
    )


def test_the_factor_of_a_step_in_numpy_is_named_and_the_start_is_left_alone():
    def step(w, data):
        w -= 1e-3 * len(Y) * slopes(w, data)
        return w

    start = np.zeros(3)
    finding = only(diagnose(squared, start, DATA, learning_rate=1e-3, step=step))
    assert "factor of 100 for every weight: perhaps it sums over the 100 rows" in finding.fault
    assert not start.any()


def test_a_program_that_is_all_numpy():
    def loss(w, data):
        return np.mean((np.dot(data[0], w) - data[1]) ** 2)

    def at(rate):
        return diagnose(loss, START, DATA, step=lambda w, data: w - rate * slopes(w, data))

    found = re.search(r"past the edge, ([\d.]+),", only(at(2)).fault)
    assert float(found[1]) == pytest.approx(EDGE, rel=0.01)
    assert not at(0.1).findings
    assert only(at(1e-7)).kind == "rate_too_small"


def test_a_loss_that_raises_gets_its_own_error_back():
    with pytest.raises(TypeError, match=r"(?s)dot_general.*params of shape \(4,\).*\(100, 3\)"):
        diagnose(squared, np.zeros(4), DATA)
    with pytest.raises(KeyError, match=r"(?s)'b'.*params\['w'\] of shape \(3,\)"):
        diagnose(lambda p: p["b"], {"w": START})


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"batchsize": 4}, TypeError, "batchsize"),
        ({"batch_size": 101}, ValueError, "from 1 to 100"),
        ({"learning_rate": -1}, ValueError, "not negative"),
        ({"optimizer": optax.adam(0.1)}, ValueError, "function of the learning rate"),
        ({"learning_rate": lambda step: 0.0}, ValueError, "rates above 0"),
        ({"step": 0.1}, ValueError, "step to be a function"),
        ({"step": lambda w, data: None}, ValueError, r"return weights shaped \[\(3,\)\]"),
    ],
)
def test_bad_options_are_refused(options, error, words):
    with pytest.raises(error, match=words):
        diagnose(squared, START, DATA, **options)


def test_it_fits_a_terminal(too_large):
    lines = str(too_large).splitlines()
    assert lines[0] == "1. The learning rate is too large (rate_too_large)"
    assert max(map(len, lines)) <= 80


def test_a_notebook_gets_both_plots_and_names_stay_text():
    found = diagnose(lambda p: p["w"] ** 2, {"w": 1, "<b>$x$": 1}, learning_rate=0.1)
    page = found._repr_html_()
    assert "&lt;b&gt;$x$" in page and "<b>" not in page
    assert "learning rate" in page and "size of the gradient" in page
    assert found.gradient_sizes == {"params['w']": 2, "params['<b>$x$']": 0}


def test_a_printed_run_points_here_only_if_it_is_suspect():
    def printed(start, rate):
        run = gdlab.descend(lambda w: w**2, start, learning_rate=rate, steps=99, tolerance=1e-3)
        return "gdlab.diagnose" in str(run)

    assert [printed(1, 2), printed(0, 0.25), printed(1, 0.25)] == [True, True, False]


def test_the_guide_has_every_cause_in_the_same_words():
    guide = (DOCS / "guide/troubleshooting.md").read_text("utf-8")
    for kind, cause in CAUSES.items():
        section = guide.split(f"### {cause.title}\n")[1].split("\n#")[0]
        assert f"`{kind}`" in section
        assert f"[chapter {cause.chapter}](../chapters/{cause.page}.md)" in section
        assert f"# {cause.chapter}. " in (DOCS / f"chapters/{cause.page}.md").read_text("utf-8")


def test_a_wide_layer_is_seen_as_one_however_it_is_laid_out():
    (W, b), last = gdlab.init_mlp(jax.random.key(0), [3, 120, 1])
    rows = np.tile(X, (3, 1)), np.tile(Y, 3)
    loss = partial(gdlab.mlp_loss, activation=jax.nn.relu)
    found = diagnose(loss, [(W, b - 99), last], rows, learning_rate=0.01).findings[0]
    assert len(rows[0]) > 100 and "All 120 neurons" in found.message
