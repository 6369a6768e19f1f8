"""What every source becomes: named columns that can be streamed in blocks of rows."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from gdlab.tables.errors import DataError
from gdlab.wording import counted, listed, quoted

BLOCK_CELLS = 2**21
PADDING = " \t\r\n\0\xa0\u200b\u202f\u3000\ufeff"

# Part of a column: float64 with NaN for blanks if it came as plain numbers, or else text.
Cells = np.ndarray | pl.Series


class ReadOptions(NamedTuple):
    """The user's answers to what a file leaves open."""

    decimal: str | None = None
    header: bool | None = None
    missing: Any = ()  # a marker or several, as words or numbers
    sheet: str | None = None

    @property
    def markers(self) -> list[str]:
        """What stands for a blank, each named once."""
        return list(dict.fromkeys(word for word in self._words if word.lower() not in ("", "none")))

    @property
    def trusts_extremes(self) -> bool:
        """`--missing=none` says that a value which looks like a stand-in is real."""
        return "none" in map(str.lower, self._words)

    @property
    def _words(self) -> list[str]:
        return [str(marker).strip() for marker in np.array(self.missing, object, ndmin=1)]


class Block(NamedTuple):
    """Some rows of every column, and the line on which each row starts."""

    columns: list[Cells]
    lines: np.ndarray

    def take(self, rows: slice | np.ndarray) -> "Block":
        return Block([cells[rows] for cells in self.columns], self.lines[rows])


# Takes the decimal mark, and the positions of the columns that must come as text.
Reader = Callable[[str, Collection[int]], Iterator[Block]]


@dataclass
class Table:
    """An opened table. It holds no rows of a CSV or Parquet file, only the way to read them."""

    name: str
    header: list[str]  # as written, so "" for a column without a name
    read: Reader = field(repr=False)
    description: str
    options: ReadOptions
    unit: str = "row"  # what a message calls the place of a row
    has_header: bool = True
    decimal: str | None = None  # None if no cell settles it
    categorical: Collection[int] = ()  # the columns whose type says so
    doubts: dict[int, tuple[int, str]] = field(default_factory=dict)  # column: line, cell
    totals: list[int] = field(default_factory=list)  # lines that `survey` found to be totals
    reread: Reader | None = field(default=None, repr=False)  # quicker from the second pass on
    columns: list[str] = field(init=False)

    def __post_init__(self) -> None:
        self.header = [tidy(name) for name in self.header]
        self.columns = [name or f"column {i}" for i, name in enumerate(self.header, 1)]
        if not self.columns:
            raise DataError(f"{self.name} has no columns.")
        name, count = Counter(self.columns).most_common(1)[0]
        if count > 1:
            places = listed(i for i, other in enumerate(self.columns, 1) if other == name)
            raise DataError(
                f"{self.name}: columns {places} are each named {quoted(name)}. "
                "Give every column its own name."
            )

    def find(self, wanted: str | int) -> int:
        """Return the position of a column, given its name in any case or its number from 1."""
        name = tidy(str(wanted))
        if isinstance(wanted, str) and (found := self.named(name)) is not None:
            return found
        if name.isdecimal() and 1 <= int(name) <= len(self.columns):
            if name in self.columns and self.columns[int(name) - 1] != name:
                raise DataError(
                    f"{self.name}: {name} could be a column's number or another's name. For the "
                    f"name write {name!r}; for the number, {self.columns[int(name) - 1]!r}."
                )
            return int(name) - 1
        close = get_close_matches(name.casefold(), self.columns, n=1)
        if not self.has_header:
            remedy = f"It has no header, so give a number from 1 to {len(self.columns)}."
        elif close:
            remedy = f"Did you mean {quoted(close[0])}?"
        else:
            remedy = f"It has {counted(len(self.columns), 'column')}: {self.some_columns()}."
        raise DataError(f"{self.name} has no column {quoted(name)}. {remedy}")

    def named(self, name: str) -> int | None:
        if name in self.columns:
            return self.columns.index(name)
        found = [i for i, other in enumerate(self.columns) if other.casefold() == name.casefold()]
        if len(found) > 1:
            choices = listed(quoted(self.columns[i]) for i in found)
            raise DataError(f"{self.name}: {quoted(name)} matches {choices}. Use the exact name.")
        return found[0] if found else None

    def some_columns(self) -> str:
        return listed(map(quoted, self.columns), most=12)

    def error(self, line: int | None, column: int, problem: str) -> DataError:
        place = self.name if line is None else f"{self.name}, {self.unit} {line}"
        return DataError(f"{place}, column {quoted(self.columns[column])}: {problem}")

    def passes(self, decimal: str | None, text: Collection[int] = ()) -> Iterator[Block]:
        """Stream the rows for one of several passes."""
        return (self.reread or self.read)(decimal or ".", text)


def tidy(name: str) -> str:
    """Drop the differences between names that nobody can see."""
    return " ".join(unicodedata.normalize("NFC", name).strip(PADDING).split())
