"""Numbers such as −999 that stand in for a missing value.

A stand-in is the lowest or highest value of its column, and is never zero. It repeats, and a wide
gap parts it from the rest. Every test is a ratio, so a column's units make no difference.
"""

from collections.abc import Iterable

import numpy as np

from gdlab.tables.cells import Rows
from gdlab.tables.table import Table
from gdlab.tables.tally import Sightings, Tally

KEPT = 30  # distinct values are counted no further


def is_far(code: float, rest: np.ndarray) -> bool:
    """Whether a value is far outside the rest. More of the rest can only turn True to False."""
    if not len(rest):
        return True
    low, high = float(rest.min()), float(rest.max())
    times = 0.1 if code < 0 <= low else 3 if code < min(low, 0) else 10  # least if alone below 0
    return max(low - code, code - high) > times * (high - low)


def refuse_stand_ins(table: Table, tallies: dict[int, Tally], readings: Iterable[Rows]) -> None:
    """Stop at an evident stand-in. `readings` is run only if a sample leaves room for one."""
    rests = {
        (column, code): np.empty(0)
        for column, tally in tallies.items()
        for code in (tally.low, tally.high)
        if code and tally.ends[code] > 1 and (tally.low, tally.high) != (0, 1)
        if is_far(code, tally.sample[tally.sample != code])
    }
    seen = {key: Sightings() for key in rests}
    for block, lines in readings if rests else ():
        for column, code in rests:
            values = block[column].values
            seen[column, code].add(lines[values == code])
            rest = np.union1d(rests[column, code], values[(values != code) & ~np.isnan(values)])
            rests[column, code] = np.delete(rest, slice(KEPT - 1, -1))

    for (column, code), rest in rests.items():
        found = seen[column, code]
        if found.count < (2 if code < 0 else 3) or len(rest) < 2 or not is_far(code, rest):
            continue
        # In -1, 0, 1, 2, 3 the only negative value is just the next step. A few values say
        # little about what a step is, so they need a wider gap.
        step = (rest[-1] - rest[0]) / len(rest)
        if np.abs(rest - code).min() > step * (3 if len(rest) > 3 else 100):
            raise table.error(
                found.lines[0],
                column,
                f"{code:.15g} appears {found.count:,} times, far outside the other values "
                f"({rest[0]:g} to {rest[-1]:g}). Give --missing={code:.15g} if it stands for a "
                "missing value, or --missing=none if it is real.",
            )
