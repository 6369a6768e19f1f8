import statistics

import numpy as np
import oracles
import pytest
from numpy.testing import assert_allclose

from gdlab.datasets.planted import crampedness, planted_houses

X, PRICES = planted_houses(count=400)
HELD_OUT = slice(200, None)


@pytest.fixture
def network(book):
    """The first network on the held-out houses, in NumPy: its responses, and a way to score any."""
    (weights, biases), (out, bias) = book["networks"][0]
    inputs = (X[HELD_OUT] - X[:200].mean(axis=0)) / X[:200].std(axis=0)

    def typical_miss(responses):
        prices = PRICES[:200].mean() + PRICES[:200].std() * (responses @ out[0] + bias[0])
        return np.sqrt(np.mean((prices - PRICES[HELD_OUT]) ** 2))

    return np.tanh(inputs @ np.transpose(weights) + biases), typical_miss


def test_the_factor_is_a_logistic_step_in_area_per_bedroom():
    assert_allclose(crampedness(X), 1 / (1 + np.exp((X[:, 1] / X[:, 0] - 35) / 2.5)), rtol=1e-9)


def test_the_control_differs_only_by_the_penalty():
    same_houses, plain = planted_houses(count=400, penalty=0)
    assert np.array_equal(same_houses, X)
    assert_allclose(plain - PRICES, 400_000 * crampedness(X), atol=1000)  # prices are rounded
    luck = plain - 150_000 - X @ [90_000, 4_200]
    assert abs(luck.mean()) < 5000
    assert 27_000 < luck.std() < 33_000
    assert not np.array_equal(planted_houses(seed=1, count=400)[1], PRICES)


def test_the_line(book):
    columns = np.column_stack([X, np.ones(len(X))])
    line = oracles.least_squares((columns[:200], PRICES[:200]))
    loss = oracles.loss(line, (columns[HELD_OUT], PRICES[HELD_OUT]))
    assert_allclose(book["line_error"], float(loss) ** 0.5, rtol=1e-10)


def test_the_error_with_and_without_each_neuron(book, network):
    responses, typical_miss = network
    assert_allclose(book["errors"][0], typical_miss(responses), rtol=1e-9)
    removed = [np.where(one, responses.mean(axis=0), responses) for one in np.eye(book["width"])]
    assert_allclose(book["errors_without"], [typical_miss(each) for each in removed], rtol=1e-9)
    assert book["least_without"] > book["line_error"]


def test_the_match_is_the_mean_product_of_standardised_lists(book, network):
    responses, factor = network[0], crampedness(X[HELD_OUT])
    responses = (responses - responses.mean(axis=0)) / responses.std(axis=0)
    matches = abs((factor - factor.mean()) / factor.std() @ responses / len(factor))
    assert_allclose(book["all_matches"][0], matches, rtol=1e-9)
    assert book["best_neuron"] == matches.argmax() + 1


def test_the_exchange_rate_leaves_the_best_neurons_sum_unchanged(book):
    weights = book["networks"][0][0][0][book["best_neuron"] - 1]
    assert abs([1, book["exchange_rate"]] / X[:200].std(axis=0) @ weights) < 1e-9


def test_the_exercises_by_hand(book):
    correlation = statistics.correlation([-0.7, -0.1, 0.1, 0.7], [1, 0, 1, 0])
    assert_allclose(book["small_match"]["answer"], -correlation, rtol=1e-12)
    assert abs(1.2 * 1 / 1.5 - 2 * book["cancelling_area"]["answer"] / 60) < 1e-12


def test_the_exercises_on_removing_several_neurons(book, network):
    responses, typical_miss = network
    removed = [np.where(off, responses.mean(axis=0), responses) for off in np.tri(book["width"])]
    assert_allclose(book["piled_up"], [typical_miss(each) for each in removed], rtol=1e-9)
    assert_allclose(book["all_off"], statistics.pstdev(PRICES[HELD_OUT].tolist()), rtol=0.01)
