"""Columns that deserve a second look: those that repeat each other, or give the target away."""

from collections.abc import Iterator

import numpy as np

from gdlab.fitting.condensing import Condensed, root_mean_square
from gdlab.fitting.coordinates import Spectrum
from gdlab.tables import Encoding
from gdlab.wording import counted, named

NEARLY_DEPENDENT = 0.03  # a mixture this weak leaves its weights some 30 times less certain
GIVEN_AWAY = 1e-4  # the share of the target's variance that is left unexplained
SPARE_ROWS = 5  # with fewer rows to spare, a perfect fit may be luck


def dependent_columns(found: Spectrum, encoding: Encoding, rows: int) -> Iterator[str]:
    names = np.array(encoding.names)
    if rows <= len(names):
        yield (
            f"{counted(rows, 'row')} cannot settle {counted(len(names), 'weight')}: many fit "
            "equally well, and these are the smallest."
        )
        return

    def sets(mixtures: np.ndarray, threshold: float) -> str:
        return "; ".join(named(names[group]) for group in _groups(mixtures, threshold))

    if exactly := sets(found.mixtures[found.strengths == 0], 1e-7):
        yield f"Dependent columns (one follows from the rest) share their weight: {exactly}."
    weak = (found.strengths > 0) & (found.strengths < NEARLY_DEPENDENT)
    if nearly := sets(found.mixtures[weak], 0.01):
        yield f"Nearly dependent columns are kept, but their own weights mean little: {nearly}."


def _groups(mixtures: np.ndarray, threshold: float) -> Iterator[np.ndarray]:
    """Sets of columns that these mixtures tie together."""
    linked = abs(mixtures.T @ mixtures) > threshold
    waiting = linked.diagonal().copy()
    while waiting.any():
        group = linked[waiting.argmax()]
        while (grown := linked[group].any(axis=0)).sum() > group.sum():
            group = grown
        waiting &= ~group
        if group.sum() > 1:
            yield group


def leaks(table: Condensed, encoding: Encoding) -> Iterator[str]:
    sizes = root_mean_square(table.rows.X)
    X = table.rows.X / np.where(sizes > 0, sizes, 1)
    y = table.rows.y / root_mean_square(table.rows.y)
    sources = np.array(encoding.sources)

    def residual(columns: list[str]) -> np.ndarray:
        chosen = X[:, np.isin(sources, columns)]
        return y - chosen @ np.linalg.lstsq(chosen, y)[0]

    def gives_away(columns: list[str]) -> bool:
        has_rows = table.row_count >= np.isin(sources, columns).sum() + 1 + SPARE_ROWS
        return bool(has_rows and np.mean(residual(columns) ** 2) < GIVEN_AWAY)

    columns = list(dict.fromkeys(encoding.sources))
    advice = "If that is not known before the target is, leave it out with --features."
    if alone := [column for column in columns if gives_away([column])]:
        verb = "alone determines" if len(alone) == 1 else "each alone determine"
        yield f"{named(alone)} {verb} '{encoding.target}'. {advice}"
    elif gives_away(columns):
        # Drop the columns that matter least for as long as the rest still give it away.
        weights = abs(np.linalg.lstsq(X, y)[0])
        columns.sort(key=lambda column: weights[sources == column].max(), reverse=True)
        needed = next(n for n in _doubling(len(columns)) if gives_away(columns[:n]))
        columns = columns[:needed]
        for column in columns[:32][::-1]:
            if gives_away(rest := [other for other in columns if other != column]):
                columns = rest
        yield f"{named(columns)} together determine '{encoding.target}'. {advice}"


def _doubling(limit: int) -> list[int]:
    return [min(2**power, limit) for power in range(1, limit.bit_length() + 1)]
