"""Send a source to the reader for its kind."""

import os
import shutil
import sys
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gdlab.tables.delimited import open_delimited
from gdlab.tables.frames import open_frame, open_parquet
from gdlab.tables.table import DataError, File, ReadOptions, Table
from gdlab.tables.workbook import open_workbook


def open_table(
    source: Any,
    options: ReadOptions = ReadOptions(),  # noqa: B008
    expected: Sequence[str | int] = (),
) -> Table:
    """Open a path, - for standard input, a polars or pandas frame, or a dict of columns.

    `expected` holds the names that the caller will ask for: the best clue to the header row, the
    separator and the sheet.
    """
    if options.decimal not in (None, ".", ","):
        raise DataError(f"--decimal takes . or , and was given {options.decimal!r}.")
    if not isinstance(source, str | os.PathLike):
        return open_frame(source, options)

    path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path's own raises on an unknown user)
    file = File("standard input" if str(source) == "-" else path)
    try:
        if str(source) == "-":  # it can be read only once, so keep its bytes while they are in use
            with tempfile.NamedTemporaryFile(prefix="gdlab-", delete=False) as copy:
                weakref.finalize(file, os.unlink, path := Path(copy.name))
                shutil.copyfileobj(sys.stdin.buffer, copy)
        if path.exists() and not path.is_file():
            kind = "a folder" if path.is_dir() else "a pipe or a device"
            raise DataError(f"{path} is {kind}. Name a file, or - for standard input.")
        file.path = path
        with path.open("rb") as opened:
            signature = opened.read(5)
        # The first bytes, unlike the extension, never mislead.
        if signature.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            return open_workbook(file, options, expected)
        if options.sheet is not None:
            raise DataError(f"{file} is not a workbook, so it has no sheets. Leave out --sheet.")
        if signature.startswith(b"PAR1") and not signature[4:].decode("latin-1").isprintable():
            return open_parquet(file, options)
        return open_delimited(file, options, expected)
    except OSError as error:
        raise DataError(f"{file} cannot be read: {error.strerror}.") from None
