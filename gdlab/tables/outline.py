"""What is kept of a table in order to find its totals.

A row that sums up a long run of rows is among the largest. So after the first rows, only the
largest are kept, and the runs between them are added up. If the first rows hold subtotals, the
runs are short, and every row is kept.
"""

import numpy as np
import polars as pl

from gdlab.tables.cells import Reading
from gdlab.tables.table import Block
from gdlab.tables.totals import find_totals

FIRST_ROWS = 2000
MOST_COLUMNS = 8
SUBTOTAL = r"(?i)\b(?:sub[- ]?totals?|grand total|zwischensumme|gesamtsumme)\W*$"
SUM = r"(?:sub-?)?total(?:s|e|es)?|sum|(?:zwischen|gesamt)?summe|gesamt|somme|suma|totaal"
MEAN = r"(?i)^\s*(?:average|avg|mean|mittelwert|moyenne)\b"
LABEL = rf"{MEAN}|^\s*(?:{SUM})\b|\b(?:{SUM})\W*$"


class Outline:
    def __init__(self) -> None:
        self.columns: list[int] = []
        self.parts: list[tuple[np.ndarray, ...]] = []
        self.room, self.keeps_all = FIRST_ROWS, False

    def add(self, block: Block, cells: dict[int, Reading]) -> None:
        if not self.columns:
            numeric = (i for i, c in cells.items() if np.isfinite(c.values).sum() > len(c.words()))
            self.columns = list(numeric)[:MOST_COLUMNS]
        if not self.columns:
            return
        numbers = np.array([cells[i].values for i in self.columns])
        rows = np.flatnonzero(np.isfinite(numbers).any(axis=0))
        head, rest = rows[: self.room], rows[self.room :]
        self.room -= len(head)
        if len(head):
            self.keep(block, numbers, head, True)
            self.keeps_all = not self.room and len(self.totals()[0]) > 2
        if len(rest):
            self.keep(block, numbers, rest, self.keeps_all)

    def keep(self, block: Block, numbers: np.ndarray, rows: np.ndarray, every: bool) -> None:
        numbers = numbers[:, rows] if len(rows) < len(block.lines) else numbers
        given = np.isfinite(numbers)
        numbers = numbers if given.all() else np.where(given, numbers, 0)
        starts, count = np.arange(len(rows)), 8 + len(rows) // 500
        if not every and len(rows) > count:
            sizes = abs(numbers)
            largest = np.argpartition(1 / (sizes.sum(axis=1) + 1e-300) @ sizes, -count)[-count:]
            starts = np.unique(np.r_[0, largest, largest + 1, starts[-4:], len(rows)])[:-1]
        labels = np.zeros(len(starts), int)  # Average 1, Total 2, Subtotal 3, or among numbers 4
        for i, column in enumerate(block.columns):
            if isinstance(column, pl.Series):
                text = column.gather(rows[starts]).fill_null("").str
                level = 2 - text.contains(MEAN).to_numpy() + text.contains(SUBTOTAL).to_numpy()
                level = np.maximum(level, 4 * (i in self.columns))
                labels = np.maximum(labels, text.contains(LABEL).to_numpy() * level)
        sums, counts = (np.add.reduceat(a, starts, axis=1, dtype=float).T for a in (numbers, given))
        labels[counts.max(axis=1) > 1] = 0
        self.parts.append((sums, counts, labels, block.lines[rows[starts]]))

    def totals(self) -> tuple[list[int], ...]:
        """The lines that are totals, those only labelled so, and those that may be."""
        if not self.parts:
            return [], [], []
        sums, counts, labels, lines = map(np.concatenate, zip(*self.parts, strict=True))
        adds_up, is_sure = find_totals(sums, counts, labels > 0)
        is_value = (labels == 3).sum() > 3 and not adds_up[labels == 3].any()  # a kind of surgery
        found = adds_up & (is_sure | (labels > 0)) | (labels >= 3 + is_value)
        is_rating = (labels == 1).sum() > 3  # Average is then an ordinary value
        kinds = found, ~found & (labels > is_rating), ~found & adds_up
        return tuple(lines[kind].tolist() for kind in kinds)
