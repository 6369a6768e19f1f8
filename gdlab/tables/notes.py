"""Tell the user what a survey dropped, filled or reinterpreted: one note for each kind."""

import re
from collections.abc import Iterator
from itertools import groupby

from gdlab.tables.encoding import Category, Encoding, Number
from gdlab.tables.sightings import Sightings, by_column
from gdlab.tables.spellings import usual_spellings
from gdlab.tables.table import Table
from gdlab.tables.tally import Tally
from gdlab.wording import counted, listed, quoted

DATE_NAME = re.compile(r"(?i)(?:^|[ _.])(?:date|datetime|timestamp)(?:$|[ _.])")


def row_notes(table: Table, target: Tally, labelled: Sightings) -> list[str]:
    notes = []
    if table.totals:
        where = Sightings(len(table.totals), table.totals).where(table.unit)
        notes.append(f"Dropped the totals or averages on {where}.")
    if labelled.count:
        notes.append(
            f"Kept {labelled.where(table.unit)} as data: it says {labelled.example}, but its "
            "numbers do not sum up the rows above."
        )
    if gaps := target.gaps.count:
        words = f", with words such as {target.words.example}" * bool(target.words.count)
        where = target.gaps.where(table.unit)
        notes.append(f"Dropped {counted(gaps, 'row')} without a target ({where}){words}.")
    return notes


def column_notes(encoding: Encoding, tallies: dict[str, Tally], unit: str) -> list[str]:
    numbers = {f.name: tallies[f.name] for f in encoding.features if isinstance(f, Number)}
    categories = [feature for feature in encoding.features if isinstance(feature, Category)]
    with_target = {encoding.target: tallies[encoding.target]} | numbers

    dressed = [f"{name} ({each.dressed})" for name, each in with_target.items() if each.dressed]
    signs = [
        f"{name} ({listed(sorted(each.signs))})"
        for name, each in with_target.items()
        if len(each.signs) > 1
    ]
    words = {name: tally.words for name, tally in numbers.items()}
    gaps = {name: tally.gaps for name, tally in numbers.items()}
    blanks = {each.name: tallies[each.name].blanks for each in categories}
    shared = [f"{group[0]} (with {listed(group[1:])})" for group in encoding.gaps if group[1:]]
    baselines = [f"{each.name} against {quoted(each.baseline)}" for each in categories]
    respelt = [
        f"{quoted(label)} as {quoted(usual)} in {each.name}"
        for each in categories
        for label, usual in sorted(usual_spellings(tallies[each.name].levels).items())
        if label != usual
    ]
    return [
        *note("Counted as blank", [quoted(marker) for marker in encoding.missing]),
        *note("Read as plain numbers", dressed),
        *note("Named like dates, but used as numbers", list(filter(DATE_NAME.search, numbers))),
        *note("Signs differ within a column, and nothing was converted", signs),
        *by_column("Words among numbers count as blanks", words, unit),
        *by_column('Blanks get the mean and an "is missing" column', gaps, unit),
        *by_column('Blank categories get an "is missing" column', blanks, unit),
        *note('Columns blank in the same rows share one "is missing" column', shared),
        *note("Categories are measured against their commonest value", baselines, most=12),
        *note("Spelt in several ways, and counted as one", respelt),
        *note("Short codes that differ in letter case are kept apart", list(twins(categories))),
    ]


def twins(categories: list[Category]) -> Iterator[str]:
    for each in categories:
        levels = sorted([each.baseline, *each.levels], key=lambda level: (level.lower(), level))
        for _, group in groupby(levels, str.lower):
            if len(alike := list(map(quoted, group))) > 1:
                yield f"{listed(alike)} in {each.name}"


def note(opening: str, items: list[str], most: int = 3) -> list[str]:
    return [f"{opening}: {listed(items, most=most)}."] if items else []
