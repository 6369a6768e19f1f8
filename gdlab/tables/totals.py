"""Rows of totals or averages at the foot of a table."""

import math
import re
from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl

from gdlab.tables.table import Block
from gdlab.tables.tally import Tally

FOOT_ROWS = 3
SUM = r"(?:grand |sub-?)?total(?:s|e|es)?|sum|summe|gesamt(?:summe)?|somme|suma|totaal"
MEAN = r"average|avg|mean|mittelwert|moyenne"
LABEL = re.compile(rf"(?:(?P<sum>{SUM})|{MEAN})(?:$|\W)", re.IGNORECASE)


def with_foot(blocks: Iterable[Block]) -> Iterator[tuple[Block, bool]]:
    """Pass blocks on, but give the last few rows one at a time, marked True."""
    held: list[Block] = []
    for block in blocks:
        held.append(block)
        while sum(len(later.lines) for later in held[1:]) >= FOOT_ROWS:
            yield held.pop(0), False
    left = sum(len(block.lines) for block in held)
    for block in held:
        body = max(0, left - FOOT_ROWS)
        left -= len(block.lines)
        if body:
            yield block.take(slice(body)), False
        for row in range(body, len(block.lines)):
            yield block.take(slice(row, row + 1)), True


def find_label(row: Block, above: dict[int, Tally]) -> tuple[int, re.Match[str]] | None:
    """A word such as Average is no label where it is a value in the rows above, as for a rating."""
    for column, cells in enumerate(row.columns):
        text = (cells[0] or "").strip() if isinstance(cells, pl.Series) else ""
        tally = above.get(column)
        is_value = tally and not tally.is_numeric and text in tally.levels
        if (label := LABEL.match(text)) and (label["sum"] or not is_value):
            return column, label
    return None


def is_totals(row: Block, values: dict[int, float], above: dict[int, Tally], target: int) -> bool:
    """Judge a row by the rows above it. A label alone is not enough: Total is also a company."""
    given = {
        i: value for i, value in values.items() if above[i].is_numeric and math.isfinite(value)
    }

    def is_near(column: int, expected: float) -> bool:
        spread = above[column].high - above[column].low  # allow for rounding, in any units
        return math.isclose(given[column], expected, abs_tol=spread / 100)

    sums = {i for i in given if given[i] and above[i].count > 1 and is_near(i, above[i].total)}
    means = {i for i in given if above[i].low < above[i].high and is_near(i, above[i].mean)}
    if found := find_label(row, above):
        column, label = found
        agree = sums if label["sum"] else means
        among_numbers = column in above and above[column].is_numeric
        return among_numbers or target in agree or 2 * len(agree) > len(given)
    rest = above[target]
    if target not in sums or rest.count <= 2 or rest.low <= given[target] <= rest.high:
        return False
    is_series = any(is_regular([*above[i].sample[-3:], given[i]]) for i in sums)
    return not is_series and 2 * len(sums | means) > len(given)


def is_regular(terms: list[float]) -> bool:
    """A series can add up by chance: exactly in 0, 1, 2, 3, and nearly in 1, 2, 4, 8, 16."""
    steps = np.diff(terms)
    return np.allclose(steps, steps[0], 0.1, 0) or np.allclose(steps, terms[:-1], 0.1, 0)
