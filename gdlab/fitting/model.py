"""A trained model: all that is needed to predict. A line is a network with no hidden layer."""

from typing import Any, NamedTuple

import numpy as np

from gdlab.core.models import Layer, Layers, network
from gdlab.fitting.targets import target_for
from gdlab.tables import Encoding

MOST_ROWS_AT_ONCE = 8192


class Model(NamedTuple):
    """Its outputs are `mlp(layers, (X − centres) / sizes)`, with ReLU between the layers."""

    encoding: Encoding
    centres: np.ndarray
    sizes: np.ndarray
    layers: list[Layer]

    @property
    def classes(self) -> tuple[Any, ...]:
        return self.encoding.classes

    def predict(self, X: np.ndarray) -> np.ndarray:
        """A number, or the likeliest class, for each row."""
        found = self.chances(X)
        return np.array(self.classes)[found.argmax(axis=1)] if self.classes else found[:, 0]

    def chances(self, X: np.ndarray) -> np.ndarray:
        """A column for each class; or for a number, one column that holds it."""
        (weights, bias), *later = self.layers
        layers = [(weights / self.sizes, bias), *later]  # quicker than dividing every row
        return target_for(self.classes).link(outputs(layers, X - self.centres)).T


def outputs(layers: Layers, X: np.ndarray) -> np.ndarray:
    """A column for each row of X. One pass in NumPy takes less time than compiling it would."""
    columns: Any = [(weights, bias[:, None]) for weights, bias in layers]
    parts: Any = np.array_split(X.T, len(X) // MOST_ROWS_AT_ONCE + 1, axis=1)
    return np.hstack([network(columns, part, lambda sums: sums.clip(0)) for part in parts])
