"""The first pass: read every row once, and decide how each column will be encoded."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from gdlab.tables.cells import read_cells
from gdlab.tables.decimals import refuse_doubts
from gdlab.tables.encoding import Category, Encoding, Number
from gdlab.tables.errors import DataError
from gdlab.tables.kinds import judge, refuse_infinity, why_not_numbers
from gdlab.tables.notes import column_notes, row_notes
from gdlab.tables.sightings import Sightings
from gdlab.tables.stand_ins import refuse_stand_ins
from gdlab.tables.table import Table
from gdlab.tables.tally import Tally
from gdlab.tables.totals import find_label, is_totals, with_foot
from gdlab.tables.training import usable_rows
from gdlab.wording import listed, quoted

MAX_COLUMNS = 2000


class Survey(NamedTuple):
    encoding: Encoding
    rows: int
    left_out: dict[str, str]
    notes: list[str]


def survey(
    table: Table,
    target: str | int,
    features: Sequence[str | int] | None = None,
    keep_constants: bool = False,
) -> Survey:
    """Decide what each column is. Names match in any letter case, and numbers count from 1.

    A model with no intercept has a use for a constant column, and asks to keep it.
    """
    goal = table.find(target)
    chosen = choose(table, goal, features)
    missing = tuple(table.options.markers)

    text = [i for i in chosen if i in table.categorical]
    tallies, labelled = tally_columns(table, goal, chosen, missing, text)
    check_target(table, goal, tallies[goal])
    if any(tallies[i].unspelt and not tallies[i].is_numeric for i in chosen):
        # A column began like numbers and proved to be text, so we need its spelling after all.
        text = [i for i in chosen if not tallies[i].is_numeric]
        tallies, labelled = tally_columns(table, goal, chosen, missing, text)

    verdicts = {
        i: judge(table, i, tallies[i], features is not None, keep_constants) for i in chosen
    }
    used = {i: kind for i, kind in verdicts.items() if not isinstance(kind, str)}
    reasons = {i: reason for i, reason in verdicts.items() if isinstance(reason, str)}
    if features is not None and reasons:
        column = next(iter(reasons))
        remedy = "Correct it, or take it out of --features."
        raise table.error(None, column, f"cannot be a feature ({reasons[column]}). {remedy}")
    left_out = {table.columns[i]: reason for i, reason in reasons.items()}
    if not used:
        found = [f"{quoted(name)} ({reason})" for name, reason in left_out.items()]
        raise DataError(
            f"{table.name} has no column to predict {quoted(table.columns[goal])} from. "
            + (f"Left out: {listed(found)}. " if found else "")
            + "Add a column of numbers or categories that varies from row to row."
        )

    numeric = [goal, *(i for i, kind in used.items() if isinstance(kind, Number))]
    refuse_doubts(table, numeric)
    if not table.options.trusts_extremes:
        blocks = table.passes(table.decimal, text)
        readings = usable_rows(table, blocks, goal, numeric, table.decimal, missing)
        refuse_stand_ins(table, {i: tallies[i] for i in numeric}, readings)

    encoding = Encoding(
        table.columns[goal],
        tuple(used.values()),
        share_gaps(used, tallies),
        missing,
        table.decimal,
        None if table.has_header else len(table.columns),
    )
    check_names(table, encoding)
    by_name = {table.columns[i]: tallies[i] for i in [goal, *used]}
    notes = row_notes(table, tallies[goal], labelled) + column_notes(encoding, by_name, table.unit)
    return Survey(encoding, tallies[goal].count, left_out, notes)


def choose(table: Table, goal: int, features: Sequence[str | int] | None) -> list[int]:
    if features is None:
        chosen = [i for i in range(len(table.columns)) if i != goal]
    else:
        chosen = list(dict.fromkeys(map(table.find, features)))
    if features is not None and not chosen:
        raise DataError("--features names no column. Name some, or leave the option out.")
    if goal in chosen:
        raise table.error(None, goal, "the target cannot be a feature. Take it out of --features.")
    if len(chosen) > MAX_COLUMNS:
        raise too_wide(table, len(chosen))
    return chosen


def tally_columns(
    table: Table, goal: int, chosen: list[int], missing: Sequence[str], text: Collection[int]
) -> tuple[dict[int, Tally], Sightings]:
    """Tally the rows that have a target. Also return last rows that only sound like totals."""
    tallies = {goal: Tally()} | {i: Tally(is_categorical=i in table.categorical) for i in chosen}
    labelled = Sightings()
    table.totals = []
    for block, at_foot in with_foot(table.passes(table.decimal, text)):
        if at_foot:
            row = {i: read_cells(block.columns[i], table.decimal, missing) for i in tallies}
            if is_totals(block, {i: row[i].values[0] for i in row}, tallies, goal):
                table.totals.append(int(block.lines[0]))
                continue
            if (found := find_label(block, tallies)) and not np.isnan(row[goal].values[0]):
                labelled.add(block.lines, quoted(found[1].string))
        targets = read_cells(block.columns[goal], table.decimal, missing)
        tallies[goal].add(targets, block.lines)
        for readings, lines in usable_rows(table, [block], goal, chosen, table.decimal, missing):
            for i in chosen:
                tallies[i].add(readings[i], lines)
    return tallies, labelled


def check_target(table: Table, goal: int, tally: Tally) -> None:
    if not tally.count and not tally.gaps.count:
        raise DataError(f"{table.name} has no rows of data. Check that it was saved in full.")
    if not tally.count and not tally.words.count:
        raise table.error(None, goal, "the target is blank in every row. Choose another column.")
    if not tally.is_numeric:
        raise table.error(
            tally.words.lines[0],
            goal,
            f"the target must be numbers, and is {why_not_numbers(tally, table.unit)}. Choose "
            "another column, remove units and words, or say how to read them with --decimal or "
            "--missing.",
        )
    refuse_infinity(table, goal, tally)
    if tally.count == 1:
        raise DataError(f"{table.name} has only one row with a target. A fit needs two or more.")


def share_gaps(
    used: dict[int, Number | Category], tallies: dict[int, Tally]
) -> tuple[tuple[str, ...], ...]:
    """Group the columns that are blank in the same rows."""
    groups = defaultdict(list)
    for i, feature in used.items():
        gaps = tallies[i].gaps if isinstance(feature, Number) else tallies[i].blanks
        if gaps.count:
            groups[gaps.fingerprint.digest()].append(feature.name)
    return tuple(map(tuple, groups.values()))


def check_names(table: Table, encoding: Encoding) -> None:
    if len(encoding.names) > MAX_COLUMNS:
        raise too_wide(table, len(encoding.names))
    name, count = Counter(encoding.names).most_common(1)[0]
    if count > 1:
        raise DataError(f"{table.name}: two weights would be named {quoted(name)}. Rename one.")


def too_wide(table: Table, count: int) -> DataError:
    return DataError(
        f"{table.name} needs {count:,} columns, counting one for each level of a category, and "
        f"the limit is {MAX_COLUMNS:,}. Choose fewer with --features."
    )
