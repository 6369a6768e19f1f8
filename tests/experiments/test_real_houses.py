import contextlib
import csv
import json
import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import oracles
import pytest
from numpy.testing import assert_allclose
from typer.testing import CliRunner

from gdlab.cli import app
from gdlab.datasets.houses import AMES_FILE

PAGE = Path(__file__).parents[2] / "docs" / "chapters" / "real-houses.md"
SALES = list(csv.DictReader(AMES_FILE.read_text().splitlines()))
FOUR = ["bedrooms", "area", "garage", "bathrooms"]
SIX = [*FOUR, "year_built", "lot_area"]


def table(*names):
    return np.array([[1, *(int(sale[name]) for name in names)] for sale in SALES])


PRICES = table("price")[:, 1]


def line(X, y):
    """The normal equations in whole numbers, solved in exact fractions."""
    return oracles.rounded(oracles.least_squares((X.T @ X, X.T @ y)))


def test_a_bedroom_changes_sign(book):
    assert book["count"] == 2930
    assert_allclose(book["alone"], line(table("bedrooms"), PRICES), rtol=1e-10)
    assert_allclose(book["weights"], line(table(*FOUR), PRICES), rtol=1e-9)
    assert round(book["alone"][1], 2) == 13_889.50
    expected = [19_465.51, -22_567.82, 96.81839, 34_492.39, 12_528.55]
    assert_allclose(book["weights"], expected, rtol=3e-7)


def test_the_bundle(book):
    extras = [line(table("bedrooms"), column)[1] for column in table(*FOUR).T[1:]]
    assert_allclose(book["comes_with"], extras, rtol=1e-10)
    assert round(sum(row[3] for row in book["tables"]["bundle"]), 2) == 13_889.50


def test_every_choice_of_columns(book):
    for number, fit in enumerate(book["live.fits"]):
        X = table("bedrooms", *(name for i, name in enumerate(SIX[1:]) if number >> i & 1))
        assert_allclose(fit["worth"], line(X, PRICES)[1], rtol=1e-7)
        assert_allclose(fit["worth"] + sum(fit["credit"]), book["alone"][1], rtol=1e-7)
        lines = np.array(fit["lines"])
        bedrooms, prices = (table("bedrooms", "price")[:, 1:] - table(*SIX[1:]) @ lines).T
        assert_allclose(bedrooms @ prices / (bedrooms @ bedrooms), fit["worth"], rtol=1e-7)


def test_the_held_out_misses(book):
    order = np.random.RandomState(0).permutation(2930)
    training, test = order[:1500], order[2000:]
    places = np.array([sale["neighbourhood"] for sale in SALES])
    located = np.column_stack([table(*SIX)[:, 1:], places[:, None] == np.unique(places[training])])
    mean, plain, network, with_places = (row[-1] for row in book["tables"]["scores"])
    for miss, X in [(mean, table()), (plain, table(*SIX)), (with_places, located)]:
        errors = X[test] @ line(X[training], PRICES[training]) - PRICES[test]
        assert_allclose(miss, np.sqrt(np.mean(errors**2)), rtol=1e-7)
    assert book["network"] == network < with_places < plain
    assert book["network_weights"] == 7 * 24 + 25 > book["few"]


def test_the_exercises(book):
    assert_allclose(book["extension"]["answer"], line(table(*FOUR), PRICES) @ [0, 1, 300, 0, 0])
    assert line(table("bedrooms", "year_built"), PRICES)[1] > book["alone"][1]
    assert book["year"]["answer"] == "It rises"
    village = np.array([[1, 2], [1, 3], [1, 3], [1, 4]]), np.array([80, 90, 130, 140]) * 1000
    assert_allclose(book["village"]["answer"], line(*village)[1])
    assert_allclose(book["mansions"]["answer"], PRICES.sum() / 2930)


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    """The weights that the page's first command prints, and the report that its commands write."""
    folder = tmp_path_factory.mktemp("commands")
    shutil.copy(AMES_FILE, folder / "sales.csv")
    outputs = []
    for command in re.findall(r"```sh\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL):
        program, *words = shlex.split(command.replace("\\\n", ""))
        with contextlib.chdir(folder):
            done = CliRunner().invoke(app, [*words, "--json"], catch_exceptions=False)
        assert (program, done.exit_code) == ("gdlab", 0), done.stderr
        outputs.append(done.stdout)
    return json.loads(outputs[0])["weights"], (folder / "report.html").read_text(encoding="utf-8")


def test_the_commands_on_the_page(book, fitted):
    weights, report = fitted
    assert_allclose([weights[name] for name in FOUR], book["weights"][1:], rtol=1e-6)
    assert "bedrooms" in report
