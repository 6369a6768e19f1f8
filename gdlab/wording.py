"""Phrases that keep a message short, however large the table."""

import math
from collections.abc import Iterable

SHOWN = 3


def number(value: float | None, digits: int = 6) -> str:
    """With thousands commas, and a plain exponent that a terminal can show.

    >>> [number(x) for x in (15717.2735, 1234567.8, 5.64277e-5, 0.5)]
    ['15,717.3', '1,234,568', '5.64277e-05', '0.5']
    """
    if value is None or not math.isfinite(value):
        return "beyond counting"
    return f"{value:,.0f}" if 10 ** (digits - 1) <= abs(value) < 1e12 else f"{value:,.{digits}g}"


def counted(count: float, noun: str) -> str:
    """
    >>> counted(1, "row"), counted(1200, "row"), counted(math.inf, "step")
    ('1 row', '1,200 rows', 'countless steps')
    """
    amount = number(count, 3) if math.isfinite(count) else "countless"
    return f"{amount} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[object], total: int = 0, most: int | None = SHOWN) -> str:
    """Name the first few items, and count the rest of the `total`.

    >>> listed("ab"), listed("abcde")
    ('a and b', 'a, b, c and 2 more')
    """
    words = [str(item) for item in items]
    more = max(total, len(words)) - len(words[:most])
    *others, last = words[:most] + [f"{more:,} more"] * (more > 0)
    return f"{', '.join(others)} and {last}" if others else last


def named(columns: Iterable[str], most: int | None = 6) -> str:
    return listed((f"'{column}'" for column in columns), most=most)


def quoted(cell: str) -> str:
    """Show the start of a cell, with control characters spelt out."""
    return repr(cell if len(cell) <= 30 else cell[:29] + "…")
