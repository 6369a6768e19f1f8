import statistics

import numpy as np
import oracles
from numpy.testing import assert_allclose, assert_array_equal

from gdlab.datasets import curved_houses

X, y = curved_houses()
KNOWN, HELD_OUT = slice(200), slice(200, None)


def typical(errors):
    return np.sqrt(np.mean(errors**2))


def true_prices(X):
    bedrooms, area = X.T
    comfort = (1 + np.tanh((area / bedrooms - 35) / 8)) / 2
    return 300_000 + 1_500 * area + 250_000 * bedrooms * comfort


def errors_of(neurons, last_bias):
    """Each neuron is a row: weight on bedrooms, weight on area, bias, outgoing weight."""
    bedrooms, area = ((X - X[KNOWN].mean(axis=0)) / X[KNOWN].std(axis=0)).T
    output = last_bias + sum(v * np.tanh(p * bedrooms + q * area + b) for p, q, b, v in neurons)
    return y[KNOWN].mean() + y[KNOWN].std() * output - y


def two_neurons(book):
    hidden, last = book["pair"]
    return np.column_stack([hidden["weights"], hidden["bias"], last["weights"][0]]), last["bias"][0]


def test_the_town_follows_its_description(book):
    many, prices = curved_houses(seed=1, count=20_000)
    scatter = prices - true_prices(many)
    assert set(many[:, 0]) == {2, 3, 4, 5}
    assert abs(scatter.mean()) < 1_000
    assert_allclose(scatter.std(), book["scatter"], rtol=0.02)


def test_the_seed_fixes_the_houses():
    assert_array_equal(curved_houses(seed=0)[1], y)
    assert not np.array_equal(curved_houses(seed=1)[1], y)


def test_collapsed_weights_multiply(book):
    assert book["hand"]["hidden"] == [20 * 4 + 170, 10 * 4 + 2 * 170]
    assert book["multiplied"]["weights"] == [20 * 3000 + 10 * 1000, 1 * 3000 + 2 * 1000]
    assert book["multiplied"]["price"] == book["price"] == 1_130_000
    assert book["added"] == {"weights": [4030, 4003], "price": 4 * 4030 + 170 * 4003}


def test_the_best_line(book):
    columns = np.column_stack([X, np.ones(len(X))])
    errors = columns @ oracles.rounded(oracles.least_squares((columns[KNOWN], y[KNOWN]))) - y
    assert_allclose(book["line_miss"], typical(errors[KNOWN]), rtol=1e-10)
    assert_allclose(book["misses"][0], typical(errors[HELD_OUT]), rtol=1e-10)


def test_the_two_neuron_scores_follow_from_its_weights(book):
    errors = errors_of(*two_neurons(book))
    expected = [typical(errors[KNOWN]), typical(errors[HELD_OUT])]
    assert_allclose(book["tables"]["scores"][1][2:], expected, rtol=1e-9)


def test_the_larger_networks_come_near_the_true_rule_without_beating_it(book):
    best_possible = typical((true_prices(X) - y)[HELD_OUT])
    for miss in book["misses"][2:]:
        assert best_possible < miss < 1.2 * best_possible


def test_the_counts_of_weights(book):
    assert [row[1] for row in book["tables"]["scores"]] == [3, 6 + 3, 30 + 11, 30 + 110 + 11]
    costs = [row[1] for row in book["tables"]["costs"]]
    assert costs == [11, 110 + 11, 1100 + 101, 1100 + 10_100 + 101]


def test_the_chord_fails(book):
    neurons, last_bias = two_neurons(book)
    ends = np.mean(errors_of(neurons, last_bias)[KNOWN] ** 2)
    middle = np.mean(errors_of([neurons.mean(axis=0)] * 2, last_bias)[KNOWN] ** 2)
    assert_allclose(book["chord"]["ratio"], middle / ends, rtol=1e-9)
    assert middle > 2 * ends


def test_the_exercise_on_collapsing(book):
    def network(x1, x2):
        return 10 * (3 * x1 + x2 + 5) + 6 * (-2 * x1 + 4 * x2 + 2) + 7

    assert book["collapsed_intercept"]["answer"] == network(0, 0)
    assert book["collapsed_weight"]["answer"] == network(1, 0) - network(0, 0)


def test_the_exercise_on_a_fourth_bedroom(book):
    def price(bedrooms, area):
        return 100_000 * bedrooms + 4_000 * area - 5_000 * max(35 * bedrooms - area, 0)

    assert book["small_house"]["answer"] == price(4, 125) - price(3, 125)
    assert book["large_house"]["answer"] == price(4, 200) - price(3, 200)


def test_the_exercise_on_a_bent_output(book):
    prices = y[KNOWN].tolist()
    ceiling = statistics.fmean(prices) + statistics.pstdev(prices)
    assert_allclose(book["ceiling"]["answer"], ceiling, rtol=1e-12)
    assert book["prices"]["above"] == sum(price > ceiling for price in prices) > 0
