"""Tables whose columns already have types: frames, dicts of columns and Parquet files."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from gdlab.tables.decimals import settle_decimal
from gdlab.tables.errors import DataError
from gdlab.tables.table import BLOCK_CELLS, Block, Cells, ReadOptions, Table
from gdlab.wording import counted, quoted


def open_frame(source: Any, options: ReadOptions) -> Table:
    pairs: list[tuple[str, Cells]]
    if isinstance(source, pl.LazyFrame):
        source = source.collect()
    if isinstance(source, pl.DataFrame):
        pairs = [(cells.name, cells) for cells in source]
    elif isinstance(source, Mapping) or (hasattr(source, "iloc") and source.ndim == 2):
        pairs = [(str(name), as_column(str(name), cells)) for name, cells in source.items()]
    else:
        raise DataError(
            "A table is a path, a polars or pandas frame, or a dict of columns, "
            f"not a {type(source).__name__}."
        )
    for name, cells in pairs:
        if len(cells) != len(pairs[0][1]):
            raise DataError(
                f"The table's column {quoted(name)} has {counted(len(cells), 'row')}, and "
                f"{quoted(pairs[0][0])} has {len(pairs[0][1]):,}. Make them the same length."
            )
    read = partial(slice_blocks, [cells for _, cells in pairs], None)
    table = Table("the table", [name for name, _ in pairs], read, "in memory", options)
    given = source if isinstance(source, pl.DataFrame) else (cells for _, cells in source.items())
    table.categorical = categorical(getattr(cells, "dtype", None) for cells in given)
    return settled(table)


def open_parquet(path: Path, options: ReadOptions) -> Table:
    def guarded(step: Callable[[], Any]) -> Any:
        try:
            return step()
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
            reason = str(error).partition("\n")[0]
            raise DataError(f"{path} is damaged Parquet ({reason}). Export it again.") from None

    def read(decimal: str, text: Collection[int]) -> Iterator[Block]:
        # Slices, unlike polars' own batches, never read ahead of the rows in use.
        step, done = max(1, 4 * BLOCK_CELLS // len(schema)), 0
        while (frame := guarded(scan.slice(done, step).collect)).height:
            lines = np.arange(done, done + frame.height) + 1
            yield from slice_blocks(frame.get_columns(), lines, decimal, text)
            done += frame.height

    scan = pl.scan_parquet(path.resolve(), glob=False, hive_partitioning=False)
    schema = guarded(scan.collect_schema)
    table = Table(str(path), schema.names(), read, "Parquet", options)
    table.categorical = categorical(schema.dtypes())
    return settled(table, has_text=pl.String in schema.dtypes())


def categorical(types: Iterable[Any]) -> set[int]:
    return {
        i
        for i, kind in enumerate(types)
        if isinstance(kind, pl.Categorical | pl.Enum) or str(kind) == "category"  # pandas' name
    }


def settled(table: Table, has_text: bool = True) -> Table:
    first = next(table.read(".", ()), None) if has_text else None
    has_text = first is not None and any(isinstance(each, pl.Series) for each in first.columns)
    settle_decimal(table, table.read(".", ()) if has_text else ())
    return table


def as_column(name: str, cells: Any) -> Cells:
    """Take a list, an array or a series, without copying it if it holds plain numbers."""
    if isinstance(cells, pl.Series):
        return cells
    if hasattr(cells, "isna"):  # pandas, which has several blanks of its own
        if cells.dtype.kind not in "fiub" or not isinstance(cells.dtype, np.dtype):
            cells = np.where(cells.isna(), None, cells.astype(object))
    elif np.ma.isMaskedArray(cells):
        cells = cells.tolist()
    array = np.asarray(cells, dtype=None if hasattr(cells, "dtype") else object)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise DataError(
            f"The table's column {quoted(name)} has shape {array.shape}. "
            "Give a list or array with one value for each row."
        )
    if array.dtype.kind in "fiub":
        return array
    kinds = set(map(type, array)) - {type(None)}
    if all(issubclass(kind, int | float | np.integer | np.floating) for kind in kinds):
        numbers = pl.Series(array.tolist(), dtype=pl.Float64, strict=False)
        if numbers.null_count() == np.equal(array, None).sum():  # type: ignore[call-overload]
            return numbers
    return as_text(array)


def as_text(cells: Iterable[Any]) -> pl.Series:
    return pl.Series([None if cell is None else str(cell) for cell in cells], dtype=pl.String)


def slice_blocks(
    columns: Sequence[Cells], lines: np.ndarray | None, decimal: str, text: Collection[int]
) -> Iterator[Block]:
    step, height = max(1, BLOCK_CELLS // len(columns)), len(columns[0])
    for start in range(0, height, step):
        stop = min(start + step, height)
        parts = [convert(cells[start:stop], decimal, i in text) for i, cells in enumerate(columns)]
        yield Block(parts, np.arange(start, stop) + 1 if lines is None else lines[start:stop])


def convert(cells: Cells, decimal: str, to_text: bool) -> Cells:
    """Make any column float64 or text."""
    if isinstance(cells, np.ndarray):
        if not to_text:
            return np.ascontiguousarray(cells, np.float64)
        cells = pl.Series(cells.astype(np.float64) if cells.dtype.kind == "f" else cells)
    kind = cells.dtype
    if kind.is_numeric() or kind == pl.Boolean:
        if kind.is_decimal():
            cells = cells.cast(pl.String)  # the direct cast is not correctly rounded
        if not to_text:
            return cells.cast(pl.Float64).to_numpy()
        spelt = (cells.cast(pl.Float64).fill_nan(None) if kind.is_float() else cells).cast(str)
        return spelt.str.strip_suffix(".0").str.replace(".", decimal, literal=True)
    if kind.is_nested() or kind in (pl.Object, pl.Binary, pl.Duration):
        return as_text(cells.to_list())
    return cells.cast(pl.String)
