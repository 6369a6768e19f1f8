"""Whether a column is a number, a category, or of no use to a fit."""

import re
from collections import Counter

import numpy as np
import polars as pl

from gdlab.tables.cells import read_numbers
from gdlab.tables.encoding import Category, Number
from gdlab.tables.errors import DataError
from gdlab.tables.spellings import usual_spellings
from gdlab.tables.table import Table
from gdlab.tables.tally import MAX_LEVELS, NUMERIC_SHARE, Tally

ID_NAME = re.compile(
    r"(?i:^(?:#|no\.?|nr\.?|index|idx|pid|uuid|guid|identifier|unnamed: \d+|__index_level_\d+__)$"
    r"|^(?:row|record|serial|obs)[ _.]?(?:id|no\.?|nr|num|number|index|names?)$|^row$"
    r"|^id(?:$|[ _.-])|[ _.-]id$|^(?:user|customer|order|item|product)id$)|[a-z](?:Id|ID)$"
)
ROUNDING = 16 * np.finfo(float).eps  # 0.3 and 0.1 + 0.2 are the same number


def judge(
    table: Table, column: int, tally: Tally, named: bool, keep_constants: bool
) -> Number | Category | str:
    """Return how to encode a column, or why it cannot be. `named` means the user asked for it."""
    name = table.columns[column]
    if not tally.count and not tally.levels:
        return "empty"
    levels: Counter[str] = Counter()
    for label, usual in usual_spellings(tally.levels).items():
        levels[usual] += tally.levels[label]
    repeats = 2 * sum(count for count in levels.values() if count > 1) >= levels.total()
    is_category = not tally.is_numeric and len(tally.levels) <= MAX_LEVELS and (repeats or named)
    if not named and not is_category:
        if ID_NAME.search(name):
            return "an id, by its name"
        if table.has_header and not table.header[column]:
            return "an id, by its blank header"

    if tally.is_numeric:
        refuse_infinity(table, column, tally)
        if tally.high - tally.low > ROUNDING * abs(tally.mean):
            return Number(name, tally.mean, tally.low, tally.high)
        if keep_constants and tally.mean:  # a range from zero marks it as having a weight
            return Number(name, tally.mean, min(0, tally.low), max(0, tally.high))
        return Number(name, tally.mean, tally.mean, tally.mean) if tally.gaps.count else "constant"
    if tally.dates and tally.dates >= NUMERIC_SHARE * tally.words.count > tally.count:
        return "dates or times"
    if not tally.is_categorical and has_other_mark(tally, table.decimal):
        return f"numbers with another decimal mark than the rest, such as {tally.words.example}"
    if not is_category:
        return why_not_numbers(tally, table.unit)
    if len(levels) == 1 and not tally.blanks.count:
        return "constant"
    baseline, *others = sorted(levels, key=lambda level: (-levels[level], level))
    return Category(name, baseline, tuple(sorted(others)))


def has_other_mark(tally: Tally, decimal: str | None) -> bool:
    levels = pl.Series(list(tally.levels), dtype=pl.String)
    return not np.isnan(read_numbers(levels, "." if decimal == "," else ",")).any()


def why_not_numbers(tally: Tally, unit: str) -> str:
    words = tally.words
    if not words.count:
        return "a category whose values do not repeat"
    if tally.count:
        share = 100 * tally.count // (tally.count + words.count)
        return f"only {share}% numbers, with {words.example} on {unit} {words.lines[0]}"
    if len(tally.levels) > MAX_LEVELS:
        return f"text with over {MAX_LEVELS} values, such as {words.example}"
    return f"free text, such as {words.example}"


def refuse_infinity(table: Table, column: int, tally: Tally) -> None:
    if tally.infinite.count:
        raise infinity_error(table, tally.infinite.lines[0], column)
    if not np.isfinite([tally.total, tally.high - tally.low]).all():
        raise table.error(None, column, "its numbers are too large to add up. Use larger units.")


def infinity_error(table: Table, line: int, column: int) -> DataError:
    remedy = "Correct it, or count such cells as blank with --missing=inf or --missing=-inf."
    return table.error(line, column, f"the number is infinite. {remedy}")
