"""Encode the rows of a new table, and report what a model was not trained on."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np
import polars as pl

from gdlab.tables.cells import Reading, plain_numbers, read_cells
from gdlab.tables.decimals import refuse_doubts
from gdlab.tables.encoding import Category, Encoding, Number
from gdlab.tables.kinds import infinity_error
from gdlab.tables.notes import by_column
from gdlab.tables.spellings import CODE
from gdlab.tables.table import Block, DataError, Table, slices
from gdlab.tables.tally import Sightings
from gdlab.wording import counted, listed, named, quoted

UNSEEN = "Unseen categories count as the baseline"
RECASED = "Unseen codes count as the value that differs only in letter case"
WORDS = "Words among numbers count as blanks"
BLANKS = "Blanks get the training mean or baseline"
FAR = "Values are far outside the training range"


def encode_rows(
    table: Table, encoding: Encoding, use: Callable[[Block, np.ndarray], object], as_text: bool
) -> list[str]:
    """Hand each block to `use` with its X, and return notes. `as_text` keeps cells as written."""
    places = match_columns(table, encoding)
    # Commas between columns suggest decimal points, but one column alone suggests nothing.
    in_doubt = table.doubts and (table.must_ask or (table.unit, len(table.columns)) == ("line", 1))
    decimal = table.decimal = table.decimal or (encoding.decimal if in_doubt else None)
    if decimal is None:
        refuse_doubts(table, (places[each.name] for each in encoding.numbers))
    missing = [*encoding.missing, *table.options.markers]
    text = range(len(table.columns)) if as_text else [places[c.name] for c in encoding.categories]

    kinds = UNSEEN, RECASED, WORDS, BLANKS, FAR
    seen = {kind: defaultdict[str, Sightings](Sightings) for kind in kinds}
    blocks, width = table.blocks(text), len(encoding.names)
    for block in (each.take(rows) for each in blocks for rows in slices(len(each.lines), width)):
        cells = {}
        for feature in encoding.features:
            column, unit = block.columns[places[feature.name]], getattr(feature, "unit", "")
            if isinstance(feature, Number) and isinstance(column, pl.Series):
                column = plain_numbers(column, decimal)
            cells[feature.name] = reading = read_cells(column, decimal, missing, unit)
            for kind, (rows, example) in surprises(feature, reading).items():
                if kind == FAR and len(infinite := rows[np.isinf(reading.values[rows])]):
                    raise infinity_error(table, block.lines[infinite[0]], places[feature.name])
                seen[kind][feature.name].add(block.lines[rows], example)
        use(block, encoding.encode(cells, len(block.lines)))

    notes = [note for kind, found in seen.items() for note in by_column(kind, found, table.unit)]
    if in_doubt and decimal:
        notes.append(f"Read {decimal!r} as the decimal mark, as in training.")
    return notes


def match_columns(table: Table, encoding: Encoding) -> dict[str, int]:
    """Find each of the model's columns: by name, or by position if neither table has names."""
    if encoding.width is not None and not table.has_header:
        every = [f"column {i}" for i in range(1, encoding.width + 1)]
        without_target = [name for name in every if name != encoding.target]
        for layout in every, without_target, [name for name in every if name in encoding.columns]:
            if len(layout) == len(table.columns):
                return {name: layout.index(name) for name in encoding.columns}
        raise DataError(
            f"{table.name} has {counted(len(table.columns), 'column')} and no header. Give the "
            f"{encoding.width} columns of the training table, with or without the target."
        )
    found = {name: table.named(name) for name in encoding.columns}
    # `area` must not stand in for `Area` if the model uses both.
    places = {
        name: i
        for name, i in found.items()
        if i is not None and (table.columns[i] == name or table.columns[i] not in found)
    }
    if absent := [quoted(name) for name in found if name not in places]:
        has = f"It has {named(table.columns, 12)}" if table.has_header else "It has no header"
        raise DataError(
            f"{table.name} has no column {listed(absent, most=12)}, which the model needs. "
            f"{has}. Add or rename what is missing."
        )
    return places


def surprises(feature: Number | Category, reading: Reading) -> dict[str, tuple[np.ndarray, str]]:
    """Find the rows that deserve each kind of note, with an example."""
    values, labels = reading.values, reading.labels

    def with_label(where: np.ndarray | None) -> tuple[np.ndarray, str]:
        rows = np.flatnonzero([] if where is None else where)
        return rows, quoted(labels[int(rows[0])]) if labels is not None and len(rows) else ""

    if isinstance(feature, Category):
        (codes, is_blank), text = feature.codes(reading), pl.Series(labels).fill_null("")
        new = set(text.unique()) - {feature.baseline, *feature.levels}
        is_code = text.is_in([*filter(CODE.search, new)]).to_numpy()
        unseen, recased = map(with_label, (np.isnan(codes) & ~is_blank, (codes >= 0) & is_code))
        return {UNSEEN: unseen, RECASED: recased, BLANKS: (np.flatnonzero(is_blank), "")}
    margin = (feature.high - feature.low) / 2
    low, high = feature.low - margin, feature.high + margin
    if low < values.min() and values.max() < high:  # which a blank's NaN is not
        return {}
    far = np.flatnonzero((values < low) | (values > high) | np.isinf(values))
    example = f"{values[far[0]]:g} against {feature.low:g} to {feature.high:g}" if len(far) else ""
    blank = np.setdiff1d(np.flatnonzero(np.isnan(values)), reading.words(), assume_unique=True)
    return {WORDS: with_label(reading.is_word), BLANKS: (blank, ""), FAR: (far, example)}
