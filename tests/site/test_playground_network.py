"""The network playground, driven as a reader would, and held to the library."""

import re
import runpy
from urllib.parse import quote

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from live_figures import assert_no_nan, readout, saved
from numpy.testing import assert_allclose, assert_array_equal
from site_pages import DOCS, weight

import gdlab
from gdlab.engine.batches import minibatch
from gdlab.publishing import verdict
from gdlab.publishing.store import read_index

PAGE = "network-playground/"
EXAMPLES = re.findall(
    r'<a data-settings="(.+?)">(.+?)</a>', (DOCS / "network-playground.md").read_text("utf-8")
)
# Sorted by class, so a split that took the first rows would train on one class.
SOLD = "<b>area</b>;age;sold\n" + "\n".join(
    f"{100 + 7 * i};{i * i % 11};{'yes' if i < 15 else 'no'}" for i in range(30)
)


@pytest.fixture(scope="module")
def net(fresh_figure):
    """Open a link to the figure, and wait for its verdict."""
    figure = fresh_figure(PAGE, "net")
    figure.page.emulate_media(reduced_motion="reduce")  # so that it draws only the end of a run

    def follow(*settings):
        fragment = "&".join(f"net.{each}" for each in settings)
        figure.page.evaluate("fragment => { location.hash = fragment }", fragment)
        return settled(figure)

    return follow


def settled(figure):
    figure.page.evaluate("new Promise(requestAnimationFrame)")
    figure.locator(".stage[aria-busy=false]").wait_for(timeout=120_000)
    return figure


def headline(figure):
    return settled(figure).locator(".verdict b").inner_text()


def paste(figure, text):
    figure.get_by_role("radio", name="Your own").check()
    figure.get_by_label("Paste three columns").fill(text)
    return settled(figure)


def assert_script_agrees(figure, capsys):
    """Gives the script's variables, and the page's last sharpness."""
    script = runpy.run_path(str(saved(figure, "Save script")))
    printed = np.loadtxt(capsys.readouterr().out.splitlines()[1:], delimiter=",")
    shown = np.genfromtxt(saved(figure, "Save CSV"), delimiter=",", skip_header=1, encoding="utf-8")
    assert len(shown) > 2
    assert_allclose(printed, shown[:, :3], rtol=1e-8)
    return script, shown[-1, 3]


@pytest.mark.parametrize(("rows", "size", "seed"), [(256, 16, 2**32 - 1), (2700, 64, 7)])
def test_the_page_deals_gdlabs_minibatches(call, rows, size, seed):
    steps = np.array([0, 1, 2, 41, 42, 4999])
    deal = jax.jit(jax.vmap(lambda step: minibatch(jnp.arange(rows), step, size, jnp.uint32(seed))))
    dealt = [call("js/kit/batches.js", "minibatch", int(step), size, rows, seed) for step in steps]
    assert_array_equal(dealt, deal(steps))


def test_the_script_repeats_the_opening_run(net, capsys, site_results):
    figure = net("seed=0")
    assert assert_script_agrees(figure, capsys)[0]["steps"] == 2000
    caption = read_index(site_results / "network_playground")["values"]["right"]
    assert readout(figure, "When held out") == pytest.approx([100 * caption], abs=0.5)


def test_gdlab_repeats_the_largest_network_and_measures_the_same_sharpness(net, capsys):
    network = ["data=house-prices", "layers=3", "neurons=8", "activation=relu", "seed=4"]
    figure = net(*network, "optimiser=adam", "rate=0.003", "penalty=0.001", "steps=200")
    script, sharpness = assert_script_agrees(figure, capsys)
    expected = gdlab.curvature(script["loss"], script["run"].params, script["training"]).smoothness
    assert_allclose(sharpness, expected, rtol=1e-3)
    assert_allclose(readout(figure, "Sharpness"), [expected], rtol=0.006)


def test_the_script_repeats_a_run_that_blows_up(net, capsys):
    link = "data=hill&layers=1&activation=none&optimiser=momentum&rate=3&batch-size=all"
    figure = net(*link.split("&"), "standardise=0", "starting-weights=tiny")
    assert headline(figure) == "Diverging."
    assert assert_script_agrees(figure, capsys)[0]["steps"] < 100
    assert_no_nan(figure)


@pytest.mark.parametrize(("link", "name"), EXAMPLES, ids=[name for _, name in EXAMPLES])
def test_each_listed_failure_is_named_and_one_click_cures_it(net, link, name):
    figure = net(*link.replace("net.", "").split("&"))
    assert figure.page.get_by_role("link", name=name).get_attribute("href") == f"#{link}"
    assert headline(figure) == f"{name}."
    failed, cure = readout(figure, "Held-out loss"), figure.locator(".verdict button")
    assert "reference" not in cure.inner_text()
    if name in ("Diverging", "Dead neurons", "Overfitting", "Unscaled features"):
        assert bool(figure.locator("[data-name=dead]").count()) == (name == "Dead neurons")
        cure.press("Enter")
        assert headline(figure) == "It learns."
        assert readout(figure, "Held-out loss")[0] < 0.85 * failed[0]


def test_a_network_must_beat_a_guess_and_come_near_the_reference():
    assert verdict.has_learnt(0.25, guess=1, attainable=0.2)
    assert not verdict.has_learnt(0.3, guess=1, attainable=0.2)
    assert not verdict.has_learnt(0.97, guess=1, attainable=0.99)


def test_a_pasted_table_of_classes_is_learnt_and_shared_only_by_consent(net, capsys):
    figure = paste(
        net("steps=300", "activation=sigmoid", "layers=1", "rate=1", "batch-size=4"), SOLD
    )
    assert "is a class: “no” or “yes”" in figure.locator(".about").inner_text()
    assert "<b>area</b>" in figure.locator(".plot text").all_text_contents()
    script, _ = assert_script_agrees(figure, capsys)
    assert 6 <= script["training"][1].sum() <= 9
    X, y = script["held_out"]
    is_right = (gdlab.mlp(script["run"].params, X, jax.nn.sigmoid) > 0) == y
    assert readout(figure, "When held out") == [round(100 * np.mean(is_right).item())]
    assert "table" not in figure.page.url

    figure.get_by_label("Put my table in the link").check()
    link, loss = figure.page.url.split("#net.")[1], readout(figure, "Held-out loss")
    assert quote("<b>area</b>", safe="") in link
    paste(figure, "")
    assert readout(net(*link.split("&net.")), "Held-out loss") == loss
    assert "cut short" in net(*link[:-40].split("&net.")).locator(".notice").inner_text()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("a;b\n1;2", "Line 1 has 2 columns"),
        ("1;2;3\n4;5;6", "takes from 10 to 3,000 rows"),
        ("1;2;3\n4;5;6\n" * 1501, "a table of 3,002"),
        ("1;2;3\n" * 10, "never changes"),
        (SOLD + "\n1;2;maybe", "Line 32 has a third class, “maybe”"),
        (SOLD + "\n1;2;", "Line 32 has nothing in column 3"),
    ],
    ids=range(6),
)
def test_a_table_that_cannot_be_learnt_says_why(call, text, complaint):
    assert complaint in call("js/playground/network/datasets.js", "ownDataset", text)


def test_noise_is_not_called_learning(net):
    rows = np.random.RandomState(0).normal(size=(60, 3)) * [1e39, 0, 1e-30]
    figure = paste(net("steps=20"), "\n".join("\t".join(map(str, row)) for row in rows))
    assert headline(figure) == "No pattern found."
    assert_no_nan(figure)


def test_the_page_is_light_to_load(fresh_figure, site_url, site_folder):
    page = fresh_figure(PAGE, "net").page
    assert 100_000 < weight(page, site_url, site_folder) < 250_000
