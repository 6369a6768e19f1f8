"""Whether a table writes one and a half as 1.5 or as 1,5."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import polars as pl

from gdlab.tables.cells import read_numbers
from gdlab.tables.table import Block, Table
from gdlab.wording import quoted

FEW = 500
DOLLAR_THOUSANDS = r"^[-( ]*[$£¥₹] ?[1-9][0-9]{0,2},[0-9]{3}\b"  # $191,000 is never 191


def settle_decimal(table: Table, blocks: Iterable[Block], may_doubt: bool = False) -> None:
    """Read until some cells are numbers with one mark only, and follow most of them.

    A cell such as 191.000 is a number either way. Where nothing settles it, the mark is a point,
    unless `may_doubt`: then the first such cell of each column goes into `table.doubts`.
    """
    table.decimal = table.options.decimal
    doubts: dict[int, tuple[int, str]] = {}
    # The first few rows nearly always settle it.
    parts = slice(FEW), slice(FEW, None)
    pieces = (block.take(rows) for block in blocks for rows in parts if len(block.lines[rows]))
    for piece in () if table.decimal else pieces:
        votes = count_votes(piece, doubts)
        if not may_doubt and votes["."] < votes[","] < votes["either"]:
            may_doubt = True  # one slip such as 191,00 must not turn every 238,000 into 238
            break
        if votes["."] != votes[","]:
            table.decimal = "." if votes["."] > votes[","] else ","
            break
    if may_doubt and table.decimal is None:
        table.doubts = doubts
    if table.decimal == ",":
        table.description += ", decimal commas"


def count_votes(block: Block, doubts: dict[int, tuple[int, str]]) -> Counter[str]:
    text = {i: cells for i, cells in enumerate(block.columns) if isinstance(cells, pl.Series)}
    if not text:
        return Counter()
    cells = pl.concat(text.values())  # one long column, however wide the table
    marked = cells.str.contains("[.,][0-9]").arg_true().to_numpy()
    columns, rows = np.divmod(marked, max(1, len(block.lines)))
    shown = cells.gather(marked)
    point, comma = (~np.isnan(read_numbers(shown, mark)) for mark in ".,")
    comma &= ~shown.str.contains(DOLLAR_THOUSANDS).to_numpy()
    either = np.flatnonzero(point & comma)
    places = list(text)
    for i in either[np.unique(columns[either], return_index=True)[1]]:
        doubts.setdefault(places[columns[i]], (int(block.lines[rows[i]]), shown[int(i)]))
    # A name such as 1.5 among words says nothing about the table's numbers.
    numeric = (2 * np.bincount(columns, point | comma) > np.bincount(columns))[columns]
    votes = {".": point & ~comma, ",": comma & ~point, "either": point & comma}
    return Counter({mark: int(np.sum(voted & numeric)) for mark, voted in votes.items()})


def refuse_doubts(table: Table, columns: Iterable[int]) -> None:
    """Stop if the numbers in any of these columns could be read in two ways."""
    for column in columns:
        if column in table.doubts:
            line, cell = table.doubts[column]
            point, comma = (read_numbers(pl.Series([cell]), mark)[0] for mark in ".,")
            raise table.error(
                line,
                column,
                f"{quoted(cell)} is ambiguous. Give --decimal , to read it as {comma:g}, "
                f"or --decimal . to read it as {point:g}.",
            )
