"""Tell the user what a survey dropped, filled or reinterpreted: one note for each kind."""

from collections.abc import Mapping

from gdlab.tables.encoding import Encoding
from gdlab.tables.spellings import grouped, merge_spellings
from gdlab.tables.tally import Sightings, Tally
from gdlab.wording import SHOWN, counted, listed, quoted

TOTALS = [
    "Dropped the totals or averages on {}.",
    "Kept {} as data: labelled like a total, but it does not add up.",
    "Kept {} as data: it adds up, but small numbers can by chance. Delete it if it is a total.",
]


def row_notes(target: Tally, totals: tuple[list[int], ...], unit: str) -> list[str]:
    seen = zip(TOTALS, (Sightings(len(lines), lines) for lines in totals), strict=True)
    notes = [sentence.format(each.where(unit)) for sentence, each in seen if each.count]
    if (gaps := target.blanks if target.is_categorical else target.gaps).count:
        where = f"({gaps.where(unit)})"
        if target.words.count and not target.is_categorical:
            where += f", with words such as {target.words.example}"
        notes.append(f"Dropped {counted(gaps.count, 'row')} without a target {where}.")
    return notes


def column_notes(encoding: Encoding, tallies: dict[str, Tally], unit: str) -> list[str]:
    numbers, categories = {f.name: tallies[f.name] for f in encoding.numbers}, encoding.categories
    with_target = {encoding.target: tallies[encoding.target]} | numbers
    examples = [f"{name} ({each.example})" for name, each in with_target.items() if each.example]
    words = {name: tally.words for name, tally in numbers.items()}
    gaps = {name: tally.gaps for name, tally in numbers.items()}
    blanks = {each.name: tallies[each.name].blanks for each in categories}
    shared = [f"{group[0]} (with {listed(group[1:])})" for group in encoding.gaps if group[1:]]
    baselines = [f"{each.name} against {quoted(each.baseline)}" for each in categories]
    merged = [
        f"{listed(map(quoted, others))} as {quoted(usual)} in {name}"
        for name in [encoding.target] * bool(encoding.classes) + [c.name for c in categories]
        for usual, *others in merge_spellings(tallies[name].levels)
        if others
    ]
    apart = [
        f"{listed(map(quoted, alike))} in {each.name}"
        for each in categories
        for alike in grouped(sorted([each.baseline, *each.levels]), str.casefold).values()
        if len(alike) > 1
    ]
    return [
        *note("Counted as blank", [quoted(each) for each in encoding.missing if each != "none"]),
        *note("Read as plain numbers", examples),
        *by_column("Words among numbers count as blanks", words, unit),
        *by_column('Blanks get the mean and an "is missing" column', gaps, unit),
        *by_column('Blank categories get an "is missing" column', blanks, unit),
        *note('Columns blank in the same rows share one "is missing" column', shared),
        *note("Categories are measured against their commonest value", baselines, most=12),
        *note("Spelt in several ways, and counted as one", merged, most=12),
        *note("Values that differ only in letter case are kept apart", apart),
    ]


def by_column(opening: str, seen: Mapping[str, Sightings], unit: str) -> list[str]:
    """Write one note for all the columns where something was seen, or none if it never was."""
    names = [name for name, each in seen.items() if each.count]
    for i, name in enumerate(names[:SHOWN]):
        example = seen[name].example
        names[i] += f" ({example and f'{example}, '}{seen[name].where(unit)})"
    return note(opening, names, most=4 * SHOWN)


def note(opening: str, items: list[str], most: int = SHOWN) -> list[str]:
    return [f"{opening}: {listed(items, most=most)}."] if items else []
