"""Send a source to the reader for its kind."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gdlab.tables.delimited import open_delimited
from gdlab.tables.errors import DataError
from gdlab.tables.frames import open_frame, open_parquet
from gdlab.tables.table import ReadOptions, Table
from gdlab.tables.workbook import open_workbook


def open_table(
    source: Any,
    options: ReadOptions = ReadOptions(),  # noqa: B008
    expected: Sequence[str | int] = (),
) -> Table:
    """Open a path, a polars or pandas frame, or a dict of columns.

    `expected` holds the names that the caller will ask for: the best clue to the header row, the
    separator and the sheet.
    """
    if options.decimal not in (None, ".", ","):
        raise DataError(f"--decimal takes . or , and was given {options.decimal!r}.")
    if not isinstance(source, str | os.PathLike):
        return open_frame(source, options)

    path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path's own raises on an unknown user)
    try:
        if path.is_dir():
            raise DataError(f"{path} is a folder. Name a file inside it.")
        if path.exists() and not path.is_file():
            raise DataError(f"{path} cannot be read twice. Save it to a file first.")
        with path.open("rb") as file:
            signature = file.read(5)
        # The first bytes, unlike the extension, never mislead.
        if signature.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            return open_workbook(path, options, expected)
        if options.sheet is not None:
            raise DataError(f"{path} is not a workbook, so it has no sheets. Leave out --sheet.")
        if signature.startswith(b"PAR1") and not signature[4:].decode("latin-1").isprintable():
            return open_parquet(path, options)
        return open_delimited(path, options, expected)
    except OSError as error:
        raise DataError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
