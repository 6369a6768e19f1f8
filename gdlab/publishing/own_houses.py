"""Read a teacher's own houses, to stand in for the book's three."""

from pathlib import Path

import numpy as np

from gdlab.datasets.houses import HOUSE_NAMES
from gdlab.publishing.places import PublishingError
from gdlab.tables import open_table, select, survey

COLUMNS = ["bedrooms", "area", "price"]
EXPECTED = "expected columns named bedrooms, area and price, or just those three in that order"


def read(path: Path) -> tuple[list[list[float]], list[str]]:
    """A row of bedrooms, area and price for each house, and notes on how they were read."""
    table = open_table(path)
    places = [table.named(name) for name in COLUMNS]
    if None not in places:
        *features, target = COLUMNS
    elif len(table.columns) == len(COLUMNS) and all(at in (None, i) for i, at in enumerate(places)):
        *features, target = table.columns
    else:
        raise PublishingError(f"{path}: {EXPECTED}, got {', '.join(table.columns)}")
    found = survey(
        select(table, target, features, keep_constants=True), lambda blocks, _: [*blocks]
    )
    if list(found.encoding.names) != [table.columns[table.find(name)] for name in features]:
        raise PublishingError(
            f"{path}: expected a number in every cell of {' and '.join(features)}"
        )
    houses = np.vstack([np.column_stack(block) for block in found.result])
    if not 3 <= len(houses) <= len(HOUSE_NAMES):
        raise PublishingError(
            f"{path}: expected from 3 to {len(HOUSE_NAMES)} houses, got {len(houses):,}; "
            "for a larger table, use gdlab fit"
        )
    if houses.min() <= 0:
        raise PublishingError(f"{path}: expected positive numbers, got {houses.min():g}")
    if np.linalg.matrix_rank(houses[:, :2]) < 2:
        raise PublishingError(
            f"{path}: every house has the same area per bedroom, so no one pair of weights is best"
        )
    return houses.tolist(), found.notes


def largest_safe_rate(houses: list[list[float]]) -> float:
    X = np.array(houses)[:, :2]
    return float(len(X) / np.linalg.norm(X, 2) ** 2)
