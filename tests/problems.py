"""Seeded problems that several test files share."""

from itertools import pairwise

import numpy as np
from hypothesis import strategies as st

seeds = st.integers(0, 2**31 - 1)


def regression(seed, rows=12, columns=3, spread=0.0):
    """Weights and data. Columns differ in size by up to 10**(2 * spread)."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, columns)) * 10 ** random.uniform(-spread, spread, columns)
    return random.normal(size=columns), (X, random.normal(size=rows))


def network(seed, sizes, rows=7):
    random = np.random.default_rng(seed)
    layers = [
        (random.normal(size=(neurons, inputs)), random.normal(size=neurons))
        for inputs, neurons in pairwise(sizes)
    ]
    targets = random.normal(size=(rows, sizes[-1]))
    return layers, (random.normal(size=(rows, sizes[0])), targets.squeeze())


def numpy_network_loss(layers, data, activation=np.tanh):
    signal = data[0]
    for weights, bias in layers[:-1]:
        signal = activation(signal @ weights.T + bias)
    outputs = signal @ layers[-1][0].T + layers[-1][1]
    return np.mean((outputs.squeeze() - data[1]) ** 2)


def beside_price(**columns):
    """A table with these columns between an area and a price."""
    rows = len(next(iter(columns.values())))
    return {"area": np.arange(rows) % 7, **columns, "price": np.arange(rows) % 5}
