"""Whether a column is a number, a category, or of no use to a fit.

A reason for leaving a column out is saved with the model, so it never quotes a cell.
"""

import re

import numpy as np

from gdlab.tables.cells import is_sign
from gdlab.tables.encoding import Category, Number
from gdlab.tables.spellings import merge_spellings
from gdlab.tables.table import DataError, Table
from gdlab.tables.tally import FEW_LEVELS, MAX_COLUMNS, NUMERIC_SHARE, Tally

ID_NAME = re.compile(
    r"(?i:^(?:#|no\.?|nr\.?|index|idx|pid|uuid|guid|identifier|unnamed: \d+|__index_level_\d+__)$"
    r"|^(?:row|record|serial|obs)[ _.]?(?:id|no\.?|nr|num|number|index|names?)$|^row$"
    r"|^id(?:$|[ _.-])|[ _.-]id$|^(?:user|customer|order|item|product)id$)|[a-z](?:Id|ID)$"
)
MIXED = "numbers in more than one unit"
ROUNDING = 16 * np.finfo(float).eps  # 0.3 and 0.1 + 0.2 are the same number


def judge(
    table: Table, column: int, tally: Tally, named: bool, keep_constants: bool
) -> Number | Category | str:
    """Return how to encode a column, or why it cannot be. `named` means the user asked for it."""
    name = table.columns[column]
    if not tally.count and not tally.levels:
        return "empty"
    if column in table.dates or tally.dates >= NUMERIC_SHARE * tally.words.count > tally.count:
        return "dates or times"
    if (not tally.is_numeric or tally.has_codes) and (category := as_category(name, tally, named)):
        return category if category.levels or tally.blanks.count else "constant"
    if not named and is_id(table, column, tally):
        return f"an id, by its {'name' if table.header[column] else 'blank header'}"
    if reason := why_not_numbers(tally, table.unit):
        return reason
    refuse_infinity(table, column, tally)
    low, mean, high = tally.low, tally.mean, tally.high
    if high - low > ROUNDING * abs(mean):
        return Number(name, mean, low, high, tally.unit)
    if keep_constants and mean:  # a range from zero marks it as having a weight
        return Number(name, mean, min(0.0, low), max(0.0, high), tally.unit)
    return Number(name, mean, mean, mean, tally.unit) if tally.gaps.count else "constant"


def as_category(name: str, tally: Tally, named: bool) -> Category | None:
    # Hundreds of numbers among words, or in several units, are no category.
    is_measure = 2 * (tally.count + tally.units.total()) > tally.words.count
    most = FEW_LEVELS if is_measure and not (named or tally.is_categorical) else MAX_COLUMNS
    if len(tally.levels) > most or has_other_mark(tally):
        return None
    groups = merge_spellings(tally.levels)
    counts = {group[0]: sum(tally.levels[label] for label in group) for group in groups}
    if not named and 2 * sum(n for n in counts.values() if n > 1) < tally.levels.total():
        return None
    baseline, *others = sorted(counts, key=lambda level: (-counts[level], level))
    return Category(name, baseline, tuple(sorted(others)))


def has_other_mark(tally: Tally) -> bool:
    """Whether its words are all numbers but for their decimal mark."""
    is_number = (re.fullmatch(r"[-+]?[0-9]+([.,][0-9]{3})*([.,][0-9]+)?", n) for n in tally.levels)
    return not tally.is_categorical and all(is_number)


def is_id(table: Table, column: int, tally: Tally) -> bool:
    name = table.header[column]
    if name.lower() == "no":  # or nitric oxide
        return not (any(tally.sample % 1) or re.search(r"(?im)^no[2₂x]", "\n".join(table.columns)))
    return bool(ID_NAME.search(name)) or (table.has_header and not name)


def why_not_numbers(tally: Tally, place: str) -> str:
    words, largest = tally.words, max(-tally.low, tally.high)
    if tally.is_numeric:
        # 15 or 0.5 among 12% and 7%, or 800 among 1.2k and 3k, may be in another unit.
        usual, is_share = tally.largest_with_unit, tally.unit == "%"
        is_far = largest > 3 * usual or (is_share and largest > max(1, usual))
        return MIXED if is_far and tally.unit and (is_share or not is_sign(tally.unit)) else ""
    if not words.count:
        return "a category whose values are too many, or do not repeat"
    if len(tally.units) > 1 and tally.units.total() >= words.count:
        return MIXED
    if has_other_mark(tally):
        return "numbers with another decimal mark than the rest"
    share = f"only {100 * tally.count // (tally.count + words.count)}% numbers"
    return f"{share}, with a word on {place} {words.lines[0]}" if tally.count else "free text"


def refuse_infinity(table: Table, column: int, tally: Tally) -> None:
    if tally.infinite.count:
        raise infinity_error(table, tally.infinite.lines[0], column)
    if not np.isfinite([tally.total, tally.high - tally.low]).all():
        raise table.error(None, column, "its numbers are too large to add up. Use larger units.")


def infinity_error(table: Table, line: int, column: int) -> DataError:
    remedy = "Correct it, or count such cells as blank with --missing=inf or --missing=-inf."
    return table.error(line, column, f"the number is infinite. {remedy}")
