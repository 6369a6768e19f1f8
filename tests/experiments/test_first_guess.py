from fractions import Fraction

import oracles
from numpy.testing import assert_allclose
from oracles import FIRST_GUESS, THREE_HOUSES, exact, rounded

X, Y = THREE_HOUSES


def test_the_worked_example(book):
    assert (book["bedrooms"], book["area"]) == (3, 120)
    assert book["example"] == {"parts": [15_000, 12_000], "price": 27_000}


def test_the_three_houses_and_their_errors(book):
    assert book["tables"]["sales"] == [
        ["A", 4, 170, 1_200_000],
        ["B", 3, 130, 980_000],
        ["C", 5, 230, 1_600_000],
    ]
    assert book["tables"]["guesses"] == [
        ["A", 37_000, 1_200_000, -1_163_000],
        ["B", 28_000, 980_000, -952_000],
        ["C", 48_000, 1_600_000, -1_552_000],
    ]
    assert book["errors"] == list(X @ FIRST_GUESS - Y)


def test_each_wish_suits_one_house(book):
    wishes = [Fraction(1_180_000, 170), Fraction(965_000, 130), Fraction(1_575_000, 230)]
    assert_allclose(book["wishes"], rounded(wishes), rtol=1e-12)
    for house, wish in enumerate(wishes):
        errors = X @ exact([5000, wish]) - Y
        assert [error == 0 for error in errors] == [other == house for other in range(3)]


def test_the_weights_that_fit_two_houses_miss_the_third(book):
    weights, fit = oracles.least_squares((X[:2], Y[:2])), book["fits_two"]
    assert list(X @ weights - Y) == [0, 0, 460_000]
    assert_allclose(fit["weights"], rounded(weights), rtol=1e-10)
    assert_allclose([fit["third"], fit["error"]], [2_060_000, 460_000], rtol=1e-10)
    assert fit["left"] == [4 * 130 - 3 * 170, 4 * 980_000 - 3 * 1_200_000]


def test_the_exercises(book):
    assert book["second_error"]["answer"] == (X @ exact([100_000, 4000]) - Y)[1] == -160_000
    moves = X @ exact([17_000, -book["trade_fall"]["answer"]])
    assert list(moves) == book["trade"]["moves"] == [0, -1000, -7000]
    assert all(100 * abs(moves) < X @ exact([5000, 7000]))
    assert book["trade_others"]["answer"] == "By less than 1%"
    assert_allclose(book["per_square_foot"]["answer"] * 10.76 * 120, 12_000, rtol=1e-12)
    assert book["swapped"]["answer"] == 3 * 100 + 120 * 5000
