"""One sheet of an Excel workbook. Sheets are small enough to be read whole."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import fastexcel
import numpy as np
import polars as pl

from gdlab.tables.errors import DataError
from gdlab.tables.frames import settled, slice_blocks
from gdlab.tables.layout import HEAD_ROWS, Layout, find_layout
from gdlab.tables.table import PADDING, ReadOptions, Table
from gdlab.wording import listed, quoted


def open_workbook(path: Path, options: ReadOptions, expected: Sequence[str | int]) -> Table:
    try:
        sheets = list(read_sheets(path, options, expected))
    except fastexcel.FastExcelError:
        raise DataError(
            f"{path} is not a workbook that can be read. Unpack it if it is a zip archive, "
            "or save it again as xlsx without a password."
        ) from None
    if not sheets:
        raise DataError(f"{path} is empty. Check the file, and --sheet if you gave it.")
    best = max(matches for matches, *_ in sheets)
    (_, _, table), *rivals = [each for each in sheets if each[0] == best]
    if rivals:
        names = listed((quoted(name) for matches, name, _ in sheets if matches == best), most=12)
        raise DataError(f"{path} has the sheets {names}. Choose one with --sheet.")
    return table()


def read_sheets(
    path: Path, options: ReadOptions, expected: Sequence[str | int]
) -> Iterator[tuple[int, str, partial[Table]]]:
    """For each sheet in question: the expected names it has, its name, and a way to open it."""

    def load(sheet: str, kind: "fastexcel.DType") -> pl.DataFrame:
        return book.load_sheet(sheet, header_row=None, skip_rows=0, dtypes=kind).to_polars()

    def table(sheet: str, text: pl.DataFrame, filled: np.ndarray, layout: Layout) -> Table:
        found = layout.describe(str(path), "row", filled[layout.start] + 1)
        rows = filled[layout.start + layout.has_header :]
        columns = list(map(exactly, text[rows], load(sheet, "float")[rows]))
        read = partial(slice_blocks, columns, rows + 1)
        description = f"sheet {quoted(sheet)}, {found}"
        return settled(
            Table(str(path), layout.names, read, description, options, "row", layout.has_header)
        )

    book = fastexcel.read_excel(path.read_bytes())
    for sheet in chosen_sheets(path, book.sheet_names, options.sheet):
        text = load(sheet, "string")
        if text.is_empty():
            continue
        written = pl.any_horizontal(pl.all().str.strip_chars(PADDING) != "")
        filled = np.flatnonzero(text.select(written.fill_null(False)))
        if len(filled):
            head = [list(row) for row in text[filled[:HEAD_ROWS]].fill_null("").rows()]
            layout = find_layout(head, expected, options.header)
            yield layout.score[0], sheet, partial(table, sheet, text, filled, layout)


def chosen_sheets(path: Path, names: list[str], wanted: str | None) -> list[str]:
    if wanted is None:
        return names
    by_number = {str(i): name for i, name in enumerate(names, 1)}
    by_name = {name.strip().casefold(): name for name in names}
    if found := (by_number | by_name).get(str(wanted).strip().casefold()):
        return [found]
    choices = listed(map(quoted, names), most=12)
    raise DataError(f"{path} has no sheet {quoted(str(wanted))}. It has {choices}.")


def exactly(text: pl.Series, numbers: pl.Series) -> pl.Series:
    """Put back the digits that the reader rounds away when it gives a number as text."""
    rounded = text.cast(pl.Float64, strict=False)
    typed = text.str.contains(r"\.[0-9]*0$").any()  # the reader writes no trailing zeros
    if rounded.null_count() == numbers.null_count() == text.null_count() and not typed:
        return numbers
    return numbers.cast(pl.String).zip_with((rounded != numbers).fill_null(False), text)
