from fractions import Fraction

import numpy as np
import oracles
from numpy.testing import assert_allclose
from oracles import FIRST_GUESS, THREE_HOUSES, rounded

from gdlab.datasets import hundred_houses

RATE = Fraction(1, 100_000)
ANSWER = np.array([1_450_000 / 11, 136_000 / 33])


def share_left(step, rate=RATE):
    weights = oracles.descent(FIRST_GUESS, THREE_HOUSES, rate, int(step))
    return np.linalg.norm(weights - ANSWER) / np.linalg.norm(rounded(FIRST_GUESS) - ANSWER)


def condition_number(X):
    smallest, *_, largest = oracles.curvatures(X)
    return largest / smallest


def test_where_two_steps_left_us(book):
    assert round(book["two"]["removed"], 3) == 0.985
    assert round(book["two"]["weights"][0]) == 5_137
    assert_allclose(book["exact"], ANSWER, rtol=1e-12)


def test_the_curvatures(book):
    bowl = book["bowl"]
    both = [bowl["strong_convexity"], bowl["smoothness"]]
    assert_allclose(both, oracles.curvatures(THREE_HOUSES[0]), rtol=1e-11)
    assert_allclose(both, [0.0445569922, 65_833.28878], rtol=1e-9)
    assert round(bowl["condition_number"]) == 1_477_507
    assert f"{bowl['max_learning_rate']:.7e}" == "3.0379767e-05"


def test_the_trade_runs_along_the_floor(book):
    trade = np.array(book["trade"]["weights"]) * [1, -1]
    moves = rounded(THREE_HOUSES[0]) @ trade
    assert_allclose(book["trade"]["predictions"], moves, rtol=1e-9)
    assert_allclose(2 * np.mean(moves**2) / (trade @ trade), 0.0445569922, rtol=1e-8)


def test_the_predicted_step_is_the_first_within_one_percent(book):
    assert book["needed"] == 10_332_162
    assert book["crossing"]["step"] == [10_332_161, 10_332_162]
    before, after = map(share_left, book["crossing"]["step"])
    assert before > 0.01 > after
    assert_allclose(book["crossing"]["left"], [before, after], rtol=1e-8)


def test_the_best_rate_still_needs_millions(book):
    rate = 2 / sum(oracles.curvatures(THREE_HOUSES[0]))
    steps = book["at_best_rate"]
    assert share_left(steps - 1, rate) > 0.01 > share_left(steps, rate)


def test_the_run_at_the_milestones(book):
    rows = book["tables"]["milestones"]
    assert np.round(rows, 5).tolist() == [
        [1_000, 5210.95199, 6968.91466],
        [1_000_000, 50695.29188, 5945.86195],
        [10_000_000, 130347.33989, 4154.29491],
    ]
    for step, *weights in rows:
        expected = oracles.descent(FIRST_GUESS, THREE_HOUSES, RATE, step)
        assert_allclose(weights, expected, rtol=1e-10)
    assert_allclose(book["early"]["left"], share_left(1_000), rtol=1e-10)


def test_float32_stalls_where_a_step_is_half_the_gap_between_numbers(book):
    gap = 2.0 ** (16 - 23)  # 23 binary places, for numbers from 2¹⁶ to 2¹⁷
    assert book["stall"]["gap"] == gap
    assert_allclose(book["stall_short"], gap / 2 / (1e-5 * 0.0445569922), rtol=0.01)


def test_scaling_and_decorrelating(book):
    X = rounded(THREE_HOUSES[0])
    cosine = X[:, 0] @ X[:, 1] / np.prod(np.linalg.norm(X, axis=0))
    assert_allclose(book["kappas"][1:], [(1 + cosine) / (1 - cosine), 1], rtol=1e-9)
    assert round(book["kappas"][1]) == 2_989
    assert book["tables"]["cures"][2][2] == 1
    assert_allclose(book["one_step"], ANSWER, rtol=1e-10)


def test_an_intercept_fits_three_houses_exactly(book):
    data = np.column_stack([[1, 1, 1], THREE_HOUSES[0]]), THREE_HOUSES[1]
    weights = oracles.least_squares(data)
    assert oracles.loss(weights, data) == 0
    assert_allclose(book["with_intercept"], rounded(weights), rtol=1e-10)


def test_centring_the_hundred_houses(book):
    X, _ = hundred_houses()
    versions = [X, X / np.linalg.norm(X, axis=0) * 10, X - X.mean(axis=0)]
    expected = [condition_number(np.column_stack([np.ones(100), each])) for each in versions]
    correlation = np.corrcoef(X.T)[0, 1]
    expected += [(1 + correlation) / (1 - correlation), 1]
    assert_allclose([row[1] for row in book["tables"]["hundred"]], expected, rtol=1e-9)


def test_the_small_valley(book):
    X = np.diag([2, 10 * np.sqrt(2)])  # with prices of zero, the loss is 2w₁² + 100w₂²
    assert_allclose(book["toy_kappa"]["answer"], condition_number(X), rtol=1e-12)
    steps, question = book["toy_exact"], book["toy_steps"]
    before, after = (
        oracles.descent([1, 0], (X, [0, 0]), 1 / 200, k)[0] for k in (steps - 1, steps)
    )
    assert before > 0.01 > after
    assert_allclose(steps, question["answer"], rtol=question["tolerance"])


def test_the_halfway_step(book):
    rate, steps = 1 / oracles.curvatures(THREE_HOUSES[0])[1], book["halfway"]["answer"]
    assert share_left(steps - 1, rate) > 0.5 > share_left(steps, rate)


def test_twice_the_rate_stalls_half_as_far_short(book):
    expected = 2.0 ** (16 - 23) / 2 / (2e-5 * 0.0445569922)
    assert_allclose(book["stall_at_double"]["answer"], expected, rtol=0.02)


def test_multiplying_by_the_size_is_wrong_by_the_mean_square(book):
    assert_allclose(book["unscaling_factor"]["answer"], (4**2 + 3**2 + 5**2) / 3, rtol=1e-10)


def test_the_overlap_that_is_shown_gives_the_kappa_that_is_shown(book):
    overlap = round(book["overlap"], 7)
    assert round((1 + overlap) / (1 - overlap)) == 2_989
