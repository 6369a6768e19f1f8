"""What the first pass remembers of a column. Its size does not depend on the number of rows."""

import hashlib
import math
from collections import Counter

import numpy as np
import polars as pl

from gdlab.tables.cells import CURRENCY, Reading
from gdlab.tables.sightings import Sightings
from gdlab.wording import quoted

MAX_LEVELS = 100
NUMERIC_SHARE = 0.9
MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DATE = "(?i)^(?:{})".format(
    "|".join([
        r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4}(?:$|[ T,])",  # 2024-01-31, 1/31/24, 18.00.00
        r"[0-9]{4}(?:[-/][0-9]{1,2}[-/][0-9]|-0[1-9]|-1[0-2])$|[0-9]{8}T[0-9]",
        r"(?:[0-9]+ days?,? )?[0-9]{1,2}:[0-9]{2}",
        rf"[0-9]{{1,2}}[-. ]+{MONTH}[-., ]+[0-9]{{2}}",  # 31 Jan 2024
        rf"(?:[a-z]+, )?{MONTH}[-. ]+[0-9]{{1,2}}(?:,? [0-9]{{2}})?[0-9]{{0,2}}\b",
    ])
)  # fmt: skip


class Gaps(Sightings):
    """Blank cells. Columns that are blank in just the same rows get the same fingerprint."""

    def __init__(self) -> None:
        super().__init__()
        self.fingerprint = hashlib.sha256()

    def add(self, lines: np.ndarray, example: str = "") -> None:
        super().add(lines)
        self.fingerprint.update(lines.tobytes())


class Tally:
    def __init__(self, is_categorical: bool = False) -> None:
        self.is_categorical = is_categorical  # by its type, even if its values are numbers
        # Read as numbers
        self.count, self.total, self.low, self.high = 0, 0.0, math.inf, -math.inf
        self.sample = np.empty(0)
        self.gaps, self.words, self.infinite = Gaps(), Sightings(), Sightings()
        self.dressed = ""  # an example of a number that is not written plainly
        self.signs: set[str] = set()
        # Read as text
        self.blanks = Gaps()
        self.levels: Counter[str] = Counter()
        self.dates = 0
        self.unspelt = False  # whether some numbers came parsed, and so are not among the levels

    @property
    def is_numeric(self) -> bool:
        if self.is_categorical and len(self.levels) <= MAX_LEVELS:
            return False
        return self.count > 0 and self.count / (self.count + self.words.count) >= NUMERIC_SHARE

    @property
    def mean(self) -> float:
        return min(max(self.total / self.count, self.low), self.high)

    def add(self, reading: Reading, lines: np.ndarray) -> None:
        values, gaps = reading.values, lines[:0]
        with np.errstate(all="ignore"):
            total = values.sum()
            if not math.isfinite(total):  # a clean block needs no closer look
                self.infinite.add(lines[np.isinf(values)])
                absent = np.isnan(values)
                values, gaps = values[~absent], lines[absent]
                self.gaps.add(gaps)
                total = values.sum()
        if len(values):
            self.count += len(values)
            self.total += float(total)
            self.low = min(self.low, float(values.min()))
            self.high = max(self.high, float(values.max()))
            if len(self.sample) < 200:
                self.sample = np.concatenate([self.sample, values[:: len(values) // 200 + 1]])
        if reading.labels is not None:
            self.add_text(reading, reading.labels, lines)
        else:
            self.unspelt |= len(values) > 0
            if len(gaps):
                self.blanks.add(gaps)

    def add_text(self, reading: Reading, labels: pl.Series, lines: np.ndarray) -> None:
        self.blanks.add(lines[labels.is_null().to_numpy()])
        if len(rows := reading.words()):
            words = labels.gather(rows)
            self.words.add(lines[rows], quoted(words[0]))
            self.dates += int(words.str.contains(DATE).sum())
        if len(self.levels) <= MAX_LEVELS:
            counts = labels.drop_nulls().rename("level").value_counts().head(MAX_LEVELS + 1)
            self.levels.update(dict(counts.iter_rows()))
        rows = np.flatnonzero(~np.isnan(reading.values))
        if len(rows) and len(odd := labels.gather(rows).str.contains(r"[^-+.,0-9eE]").arg_true()):
            row = int(rows[odd[0]])
            self.dressed = self.dressed or f"{quoted(labels[row])} as {reading.values[row]:.15g}"
            signs = labels.gather(rows[odd.to_numpy()]).str.extract(f"({CURRENCY}|%)")
            self.signs.update(signs.drop_nulls().unique().head(10))
