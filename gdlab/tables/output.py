"""A table's rows and their predictions, as CSV that is safe to open in a spreadsheet."""

import csv
import io

import numpy as np
import polars as pl

from gdlab.tables.cells import read_numbers
from gdlab.tables.table import Block

# A minus sign followed only by digits and points is harmless, and common enough to pass quickly.
FORMULA = r"^\s*(?:[=+@＝＋＠－]|-[.0-9]*[^.0-9])|^[\t\r]"


def header_line(columns: list[str], target: str) -> bytes:
    name = f"predicted {target}"
    while name in columns:
        name += " again"
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(defuse(pl.Series([*columns, name])))
    return line.getvalue().encode()


def body_lines(block: Block, predictions: np.ndarray, decimal: str | None) -> bytes:
    columns = [pl.Series(cells) for cells in block.columns]
    if decimal == ",":
        columns = list(map(with_points, columns))
    frame = pl.DataFrame({str(i): s for i, s in enumerate([*map(defuse, columns), predictions])})
    lines = io.BytesIO()
    frame.write_csv(lines, include_header=False)
    return lines.getvalue()


def with_points(cells: pl.Series) -> pl.Series:
    """Rewrite numbers that have decimal commas, so that the output has one style throughout."""
    numbers = pl.Series(read_numbers(cells, ","), nan_to_null=True)
    rewrite = (numbers.is_not_null() & cells.str.contains("[.,]")).fill_null(False)
    return numbers.cast(pl.String).zip_with(rewrite, cells)


def defuse(cells: pl.Series) -> pl.Series:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    rows = cells.str.contains(FORMULA).arg_true()
    if not len(rows):
        return cells
    rows = rows.filter(~np.isfinite(read_numbers(cells.gather(rows), ".")))
    return cells.clone().scatter(rows, "'" + cells.gather(rows))
