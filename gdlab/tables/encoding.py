"""How cells become the columns of X. A saved model carries this, as JSON."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from gdlab.tables.cells import Reading
from gdlab.tables.spellings import match_labels


class Number(NamedTuple):
    name: str
    mean: float  # fills its blanks
    low: float
    high: float

    @property
    def names(self) -> list[str]:
        # With one value, all that a column can tell is where it is blank.
        return [self.name] if self.low < self.high else []

    def encode(self, reading: Reading, out: np.ndarray) -> np.ndarray:
        """Write one row of `out` for each name, and return where the column is blank."""
        blank = np.isnan(reading.values)
        out[:] = np.where(blank, self.mean, reading.values) if blank.any() else reading.values
        return blank


class Category(NamedTuple):
    name: str
    baseline: str
    levels: tuple[str, ...]  # the others, each with a column of zeros and ones

    @property
    def names(self) -> list[str]:
        return [f"{self.name}={level}" for level in self.levels]

    def codes(self, reading: Reading) -> tuple[np.ndarray, np.ndarray]:
        """Each row's level, from 0 for the baseline or else NaN, and whether it is blank."""
        assert reading.labels is not None  # categories are always read as text
        codes = match_labels(reading.labels, [self.baseline, *self.levels])
        return codes.to_numpy(), reading.labels.is_null().to_numpy()

    def encode(self, reading: Reading, out: np.ndarray) -> np.ndarray:
        codes, blank = self.codes(reading)
        out[:] = codes == np.arange(1, len(self.levels) + 1)[:, None]
        return blank


@dataclass(frozen=True)
class Encoding:
    target: str
    features: tuple[Number | Category, ...]
    gaps: tuple[tuple[str, ...], ...] = ()  # each group shares one "is missing" column
    missing: tuple[str, ...] = ()  # the user's own markers
    decimal: str | None = None  # for a new table that leaves it in doubt
    width: int | None = None  # of the training table, if it had no header

    @property
    def columns(self) -> list[str]:
        """The table's columns that are needed."""
        return [feature.name for feature in self.features]

    @property
    def names(self) -> list[str]:
        """The name of each column of X."""
        return [name for name, _ in self._encoded]

    @property
    def sources(self) -> list[str]:
        """The table's column behind each column of X."""
        return [source for _, source in self._encoded]

    @cached_property
    def _encoded(self) -> list[tuple[str, str]]:
        leaders = {group[0] for group in self.gaps}
        return [
            (name, feature.name)
            for feature in self.features
            for name in feature.names + [f"{feature.name} is missing"] * (feature.name in leaders)
        ]

    def encode(self, readings: Mapping[str, Reading], rows: int) -> np.ndarray:
        """Build X for one block of rows."""
        out = np.empty((len(self._encoded), rows))
        flags = dict.fromkeys(group[0] for group in self.gaps)
        blanks, done = {}, 0
        for feature in self.features:
            end = done + len(feature.names)
            blanks[feature.name] = feature.encode(readings[feature.name], out[done:end])
            done = end
            if feature.name in flags:
                flags[feature.name] = done
                done += 1
        for group in self.gaps:
            # A new row may be blank in only some of a group, and then gets that share.
            out[flags[group[0]]] = np.mean([blanks[name] for name in group], axis=0)
        return out.T

    def to_json(self) -> dict[str, Any]:
        return {
            "target": self.target,
            "features": [
                {k: list(v) if isinstance(v, tuple) else v for k, v in feature._asdict().items()}
                for feature in self.features
            ],
            "gaps": [list(group) for group in self.gaps],
            "missing": list(self.missing),
            "decimal": self.decimal,
            "width": self.width,
        }

    @classmethod
    def from_json(cls, saved: Any) -> "Encoding":
        """Undo `to_json`, raising ValueError at anything that it could not have written."""
        keys = {"target", "features", "gaps", "missing", "decimal", "width"}
        require(isinstance(saved, dict) and set(saved) == keys, "set of entries")
        require(isinstance(saved["features"], list) and saved["features"], "list of features")
        features = tuple(map(feature_from_json, saved["features"]))
        columns = [feature.name for feature in features]
        require(are_names([saved["target"], *columns]), "set of column names")
        gaps, width = saved["gaps"], saved["width"]
        require(isinstance(gaps, list) and all(are_names(g) and g for g in gaps), "list of gaps")
        gappy = [name for group in gaps for name in group]
        require(are_names(gappy) and set(gappy) <= set(columns), "list of gaps")
        require(are_names(saved["missing"]), "list of missing markers")
        require(saved["decimal"] in (None, ".", ","), "decimal mark")
        if width is not None:
            numbers = [name.removeprefix("column ") for name in [saved["target"], *columns]]
            require(type(width) is int, "width")
            require(all(n.isdecimal() and 1 <= int(n) <= width for n in numbers), "width")
        encoding = cls(
            saved["target"],
            features,
            tuple(map(tuple, gaps)),
            tuple(saved["missing"]),
            saved["decimal"],
            width,
        )
        require(encoding.names and are_names(encoding.names), "set of encoded names")
        return encoding


def feature_from_json(saved: Any) -> Number | Category:
    require(isinstance(saved, dict), "feature")
    if set(saved) == set(Category._fields):
        levels = saved["levels"]
        require(isinstance(levels, list) and are_names([saved["baseline"], *levels]), "category")
        return Category(saved["name"], saved["baseline"], tuple(levels))
    require(set(saved) == set(Number._fields), "feature")
    low, mean, high = numbers = [saved[key] for key in ("low", "mean", "high")]
    require(all(type(n) in (int, float) and abs(n) < 2**1024 - 2**970 for n in numbers), "number")
    require(low <= mean <= high and math.isfinite(float(high) - float(low)), "range")
    return Number(saved["name"], float(mean), float(low), float(high))


def are_names(names: Any) -> bool:
    is_text = isinstance(names, list) and all(isinstance(name, str) and name for name in names)
    return is_text and len(set(names)) == len(names)


def require(holds: object, part: str) -> None:
    if not holds:
        raise ValueError(f"the encoding has a damaged {part}")
