"""One sheet of an Excel workbook. Sheets are small enough to be read whole."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from gdlab.tables.frames import as_column, as_text, settled, slice_blocks
from gdlab.tables.layout import HEAD_ROWS, find_layout
from gdlab.tables.table import PADDING, DataError, File, ReadOptions, Table
from gdlab.wording import listed, quoted


def open_workbook(file: File, options: ReadOptions, expected: Sequence[str | int]) -> Table:
    try:
        with file.path.open("rb") as opened:
            book = CalamineWorkbook.from_filelike(opened)
        names = chosen_sheets(file, book, options.sheet)
        sheets = {name: rows for name in names if (rows := read_rows(book, name))}
    except CalamineError:
        raise DataError(
            f"{file} is not a workbook that can be read. Unpack it if it is a zip archive, "
            "or save it again as xlsx without a password."
        ) from None
    if not sheets:
        raise DataError(f"{file} is empty. Check the file, and --sheet if you gave it.")
    layouts = {}
    for name, rows in sheets.items():
        head = [list(as_text(row).fill_null("")) for row in list(rows.values())[:HEAD_ROWS]]
        layouts[name] = find_layout(head, expected, options.header, row_names=False)
    best = max(layout.score[0] for layout in layouts.values())
    name, *rivals = [name for name, layout in layouts.items() if layout.score[0] == best]
    if rivals:
        choices = listed(map(quoted, [name, *rivals]), most=12)
        raise DataError(f"{file} has the sheets {choices}. Choose one with --sheet.")

    layout, rows, lines = layouts[name], sheets[name], list(sheets[name])
    description = f"sheet {quoted(name)}, {layout.describe(file, 'row', lines[layout.start])}"
    body = lines[layout.start + layout.has_header :]
    columns = [as_column("", [rows[line][i] for line in body]) for i in range(len(layout.names))]
    read = partial(slice_blocks, columns, np.array(body, int))
    table = Table(file, layout.names, read, lines[-1], description, options, layout.has_header)
    return settled(table)


def chosen_sheets(file: File, book: CalamineWorkbook, wanted: str | None) -> list[str]:
    """A hidden sheet is read only if it is asked for."""
    if wanted is None:
        return [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    by_number = {str(i): name for i, name in enumerate(book.sheet_names, 1)}
    by_name = {name.strip().casefold(): name for name in book.sheet_names}
    if found := (by_number | by_name).get(str(wanted).strip().casefold()):
        return [found]
    choices = listed(map(quoted, book.sheet_names), most=12)
    raise DataError(f"{file} has no sheet {quoted(str(wanted))}. It has {choices}.")


def read_rows(book: CalamineWorkbook, name: str) -> dict[int, list[Any]]:
    """The rows that are not blank, by number. A merged cell's value fills all that it covers."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    rows = sheet.to_python(skip_empty_area=False, empty_as_none=True)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        for row in rows[top : bottom + 1]:
            is_title = len(row) - row.count(None) <= 1  # which is not to be repeated across
            for column in range(left, min(len(row), (left if is_title else right) + 1)):
                row[column] = rows[top][left]
    numbered = ((i, row[(sheet.start or (0, 0))[1] :]) for i, row in enumerate(rows, 1))
    return {i: r for i, r in numbered if any(str(c).strip(PADDING) for c in r if c is not None)}
