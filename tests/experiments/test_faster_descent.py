import math
from fractions import Fraction

import mpmath
import numpy as np
import oracles
from numpy.testing import assert_allclose
from oracles import FIRST_GUESS, THREE_HOUSES, rounded

X, Y = map(rounded, THREE_HOUSES)
START, ANSWER = rounded(FIRST_GUESS), np.array([1_450_000 / 11, 136_000 / 33])
GENTLEST, SHARPEST = oracles.curvatures(X)
KAPPA = SHARPEST / GENTLEST


def share_left(weights):
    return np.linalg.norm(weights - ANSWER, axis=-1) / np.linalg.norm(START - ANSWER)


def with_momentum(rate, beta, step):
    """The weights at a step, from the power of the matrix that takes one step, in 50 digits."""
    hessian, one = 2 * X.T @ X / 3, np.eye(2)
    rate, beta = mpmath.mpf(rate), mpmath.mpf(beta)
    rule = np.block([[(1 + beta) * one - rate * hessian, -beta * one], [one, 0 * one]])
    gap = mpmath.matrix(rule.tolist()) ** int(step) * mpmath.matrix([*(START - ANSWER)] * 2)
    return ANSWER + rounded(list(gap))[:2]


def assert_arrives(step, rate, beta):
    before, after = (share_left(with_momentum(rate, beta, k)) for k in (step - 1, step))
    assert before > 0.01 >= after


def adam(rate, steps):
    w, m, p, path = START, 0, 0, [START]
    for k in range(1, steps + 1):
        g = 2 / 3 * (X @ w - Y) @ X
        m, p = 0.9 * m + 0.1 * g, 0.999 * p + 0.001 * g**2
        w = w - rate * m / (1 - 0.9**k) / (np.sqrt(p / (1 - 0.999**k)) + 1e-8)
        path.append(w)
    return np.array(path)


def test_kappa_becomes_its_square_root(book):
    multiple = float(mpmath.findroot(lambda t: (1 + t) * mpmath.exp(-t) - 0.01, 6))
    predicted = book["tables"]["roots"][-1][1]
    assert_allclose([book["kappa"], predicted], [KAPPA, multiple * KAPPA**0.5], rtol=1e-9)
    assert_arrives(book["plain"], 1 / SHARPEST, 0)
    assert_arrives(book["measured"], 1 / SHARPEST, (1 - KAPPA**-0.5) ** 2)


def test_the_shorter_valleys_follow_the_proof(book):
    for kappa, _, measured in book["tables"]["roots"]:
        k, s = np.arange(10_000), kappa**-0.5
        assert abs(np.argmax((1 + k * s) * (1 - s) ** k <= 0.01) - measured) <= 2


def test_the_race(book):
    (_, slow, plain), (_, fast, momentum), (_, rate, steps) = book["tables"]["race"]
    assert slow < 2 / SHARPEST < fast < 2 * (1 + book["beta"]) / SHARPEST
    assert_arrives(plain, slow, 0)
    assert_arrives(momentum, fast, (1 - math.sqrt(fast * GENTLEST)) ** 2)
    outside = np.flatnonzero(share_left(adam(rate, 20_000)) > 0.01)
    assert_allclose(steps, outside[-1] + 1, rtol=0.05)


def test_minibatches_crawl_at_their_best_rate(book):
    """The oracle shuffles differently, so it can only agree roughly."""
    random, w, rate = np.random.RandomState(0), START, book["minibatch_rate"]
    for i in np.concatenate([random.permutation(3) for _ in range(6667)]):
        w = w - rate * 2 * (X[i] @ w - Y[i]) * X[i]
    assert_allclose(1 - book["left"]["Minibatch"], 1 - share_left(w), rtol=0.15)
    assert_allclose(book["left"]["Plain"], share_left(with_momentum(3e-5, 0, 20_000)), rtol=1e-9)


def test_adam_at_its_customary_rate(book):
    assert_allclose(book["usual_moves"], adam(0.001, 20_000)[-1, 0] - START[0], rtol=1e-7)


def test_the_noise_floors_match_the_exact_theory(book):
    overlap = 0.89  # the correlation of bedrooms and area in this town, to two figures
    bends = 2 * np.array([1, 1 - overlap, 1 + overlap])
    for rate, predicted, measured in book["tables"]["floors"]:
        assert_allclose(predicted, rate * bends.sum() / 2 / 10)
        assert_allclose(measured, np.sum(rate * bends / (2 - rate * bends)) / 10, rtol=0.25)


def test_the_exercises(book):
    rate, beta = Fraction(1, 10), Fraction(1, 2)
    first = 10 - rate * 20
    assert book["second"]["answer"] == float(first - rate * 2 * first + beta * (first - 10))
    assert book["forgetful"]["answer"] == float(10 * (1 - 2 * rate) ** 3)
    assert_allclose(book["new_floor"]["answer"], 100 * book["tables"]["floors"][0][1] / 2.5 / 4)
    weights = with_momentum(1 / SHARPEST, 0.9, book["usual_beta"]["answer"])
    assert_allclose(share_left(weights), 0.01, rtol=0.001)
