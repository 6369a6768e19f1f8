from fractions import Fraction

import numpy as np
import oracles
import pytest
from numpy.testing import assert_allclose
from oracles import exact, rounded

from gdlab.datasets import hundred_houses

POINTS = exact([[1, 1], [1, 2], [1, 3]]), exact([0.5, 1, 1.5])


def test_the_five_worked_cases(book):
    costs = [Fraction(7, 12), Fraction(7, 300), 0, Fraction(7, 300), Fraction(28, 75)]
    assert book["slopes"] == [0, 0.4, 0.5, 0.6, 0.9]
    assert book["cases"]["sums"][0] == 3.5
    assert_allclose(book["cases"]["costs"], rounded(costs), rtol=1e-12)
    assert [Fraction(row[-1].split()[0]) for row in book["tables"]["cases"]] == costs


def test_the_cases_lie_on_the_parabola(book):
    assert book["best"] == list(oracles.least_squares(POINTS)) == [0, 0.5]
    parabola = 7 / 3 * (np.array(book["slopes"]) - 0.5) ** 2
    assert_allclose(book["cases"]["costs"], parabola, rtol=1e-12)


def test_the_raised_line_lies_on_a_ring(book):
    assert book["raised"] == {"predictions": [1.5, 2, 2.5], "errors": [1, 1, 1], "cost": 0.5}
    assert oracles.loss([1, 0.5], POINTS) / 2 == book["levels"][4]


def test_the_best_line_through_a_hundred_houses(book):
    features, prices = hundred_houses(book["seed"])
    line = oracles.least_squares(([[1, area] for area in features[:, 1]], prices))
    assert_allclose(book["line"], rounded(line), rtol=1e-10)


@pytest.mark.parametrize(
    ("walk", "share_of_loss", "rate"),
    [("cost", 0.5, 0.25), ("loss", 1, 0.25)],
)
def test_each_walk_is_gradient_descent(book, walk, share_of_loss, rate):
    slopes = [Fraction(9, 10)]
    for _ in range(3):
        steepness = Fraction(share_of_loss) * oracles.gradient([0, slopes[-1]], POINTS)[1]
        slopes.append(slopes[-1] - Fraction(rate) * steepness)
    assert_allclose(book["walks"][walk], rounded(slopes), rtol=1e-10)


def test_the_loss_is_twice_as_steep_and_its_safe_rate_half_as_large(book):
    start = book["start"]
    assert_allclose([start["cost"], start["loss"]], [28 / 75, 56 / 75], rtol=1e-12)
    assert_allclose(start["steepness"], [28 / 15, 56 / 15], rtol=1e-12)
    assert_allclose(start["move"], [7 / 15, 14 / 15], rtol=1e-12)
    [curvature] = oracles.curvatures([[1], [2], [3]])
    assert_allclose(book["walks"]["limits"], [4 / curvature, 2 / curvature], rtol=1e-12)


def test_the_exercises(book):
    X, y = POINTS
    [held] = oracles.least_squares((X[:, 1:], y - Fraction(7, 10)))
    near, far = (oracles.loss([0, Fraction(tenths, 10)], POINTS) for tenths in (6, 8))
    expected = {
        "flat_cost": oracles.loss([1, 0], POINTS) / 2,
        "further": far / near,
        "held_slope": held,
        "bug_factor": Fraction(3, 2) / Fraction(1, 6),
        "one_move": Fraction(1, 2) / (oracles.gradient([0, 1], POINTS)[1] / 2),
    }
    answers = [book[name]["answer"] for name in expected]
    assert_allclose(answers, rounded(list(expected.values())), rtol=1e-12)
    assert_allclose(book["held"]["cost"], 0.21 / 6, rtol=1e-12)
