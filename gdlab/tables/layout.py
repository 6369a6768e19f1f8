"""Where a table starts among the first rows of a file, and whether it has a header."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from gdlab.tables.cells import read_cells
from gdlab.tables.table import DataError, File, tidy
from gdlab.wording import counted

HEAD_ROWS, HEAD_CELLS = 100, 10_000


class Layout(NamedTuple):
    start: int  # the rows above this one are titles
    has_header: bool
    names: list[str]
    score: tuple[int, float]  # expected names found, and the share of cells that are numbers
    in_doubt: bool = False

    def describe(self, name: File, unit: str, line: int) -> str:
        """Say what was found, given the line of the starting row, or refuse to guess."""
        if self.in_doubt:
            raise DataError(
                f"{name}, {unit} {line}: this mix of words and numbers could be a header or data. "
                "Give the target by its name if it is a header, or --no-header if it is not."
            )
        header = f"header on {unit} {line}" if self.has_header else "no header"
        return header + f", {counted(self.start, 'title row')} skipped" * (self.start > 0)


def find_layout(
    rows: list[list[str]], expected: Sequence[str | int], header: bool | None, row_names: bool
) -> Layout:
    """Judge the first rows that are not blank. `header` is the user's word, if given."""
    width = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    rows = rows[: np.searchsorted(np.cumsum([*map(len, rows)]), HEAD_CELLS) + 3]
    numbers, words = classify(rows)
    # A small whole number is a column's position, and would match cells of data.
    names = {tidy(name).casefold() for name in expected if isinstance(name, str)}
    names -= {str(number) for number in range(width + 1)}
    matches = [len(names & {tidy(cell).casefold() for cell in row}) for row in rows]
    if any(matches) and header is not False:
        start = max(range(len(rows)), key=lambda i: (matches[i], words[i].sum()))
        has_header, in_doubt = True, False
    else:
        start, has_header, in_doubt = guess_start(rows, numbers, words, width, row_names)
        if header is not None:
            has_header, in_doubt = header, False

    first = list(rows[start]) if has_header else [""] * len(rows[start])
    if has_header:
        first[0] = first[0].removeprefix("# ")  # as NumPy writes a header
        if not any(map(tidy, first[width:])) and not (numbers | words)[start:, len(first) :].any():
            first = (first + [""] * width)[:width]  # separators left at the ends of lines
        labels = [row[0] for row in rows[start + 1 :]]
        if row_names and 1 < len(first) == width - 1 and len(set(labels)) == len(labels):
            first.insert(0, "")  # R gives its column of row names no name
    body = start + has_header
    fitting = sum(numbers[i].sum() for i in range(body, len(rows)) if len(rows[i]) == len(first))
    share = fitting / max(1, (numbers | words)[body:].sum())
    return Layout(start, has_header, first, (matches[start], share), in_doubt)


def classify(rows: list[list[str]]) -> tuple[np.ndarray, np.ndarray]:
    """Mark the cells that are numbers with either decimal mark, and those that are words."""
    widest = max(map(len, rows))
    cells = pl.Series([cell for row in rows for cell in row + [""] * (widest - len(row))])
    point, comma = (read_cells(cells, mark) for mark in ".,")
    numbers = ~np.isnan(point.values) | ~np.isnan(comma.values)
    return numbers.reshape(-1, widest), (~numbers & point.is_word).reshape(-1, widest)


def guess_start(
    rows: list[list[str]], numbers: np.ndarray, words: np.ndarray, width: int, row_names: bool
) -> tuple[int, bool, bool]:
    """With no name to go by, a header is a row of words above columns of numbers."""
    lower = slice(len(rows) // 2, None)
    numeric = numbers[lower].sum(axis=0) > words[lower].sum(axis=0)
    filled = (numbers | words).sum(axis=1)
    counts = numbers[:, numeric].sum(axis=1)
    data = next((i for i in range(len(rows)) if 2 * counts[i] > numeric.sum()), len(rows))
    full = (filled > 1) | (filled.max() == 1)
    above = [i for i in range(data) if full[i] and len(rows[i]) + row_names >= np.median(filled)]
    if headers := [i for i in above if words[i, numeric].any() or not numeric.any()]:
        best = max(headers, key=lambda i: words[i].sum())
        return best, True, counts[best] >= words[best, numeric].sum() > 0
    is_title = [words[i].any() and not (full[i] and len(rows[i]) == width) for i in range(data)]
    start = min([*is_title, False].index(False), len(rows) - 1)
    cells = [cell for cell in rows[start] if cell]
    if len(cells) > 2 and cells == [str(i) for i in range(len(cells))]:
        return start, True, False  # as pandas names columns that have no names
    return start, False, bool(words[start, numeric].any() and words[:, numeric][1:].sum() == 0)
