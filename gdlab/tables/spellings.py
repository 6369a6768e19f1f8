"""North, north and NORTH. are one value of a category. The genotypes AABB and aabb are two."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

import polars as pl

TRUTHS = {"false": "0", "true": "1"}
MIXED = re.compile(r"[a-z][A-Z]|[A-Z]{2}[a-z]")
CODE = re.compile(rf"{MIXED.pattern}|^(?i:(?:([a-z])\1)+)$")  # or letters in pairs, as a genotype's


def plain(label: str) -> str:
    """What is left when the differences that never mean anything are taken away."""
    text = " ".join(unicodedata.normalize("NFKC", label).split()).rstrip(".")
    text = re.sub(r"^(-?\d+)\.0$", r"\1", text)  # as a frame writes a whole number beside blanks
    return TRUTHS.get(text.casefold(), text)


def caseless(label: str) -> str:
    text = plain(label)
    return text if len(text) <= 2 and text.lower() != "no" else text.casefold()  # mW is not MW


def grouped(labels: Iterable[str], key: Callable[[str], str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for label in labels:
        groups[key(label)].append(label)
    return groups


def merge_spellings(counts: Counter[str]) -> list[list[str]]:
    """Group the labels that are one value, each group with its commonest spelling first."""
    labels = sorted(counts, key=lambda label: (-counts[label], label))
    alike = [list(grouped(group, plain).values()) for group in grouped(labels, caseless).values()]
    clashes = sum(len(cases) > 1 for cases in alike)
    # Nobody types AAbb for AABB again and again, so in such a column letter case has a meaning.
    if any(counts[case[0]] > 1 and MIXED.search(case[0]) for cases in alike for case in cases[1:]):
        return list(grouped(labels, plain).values())
    merged = []
    for cases in alike:
        usual, *rest = (sum(counts[label] for label in case) for case in cases)
        most = max(rest, default=0)
        is_stray = 20 * most <= usual or most == 1 < usual
        is_word = any(case[0].istitle() for case in cases) and (clashes > 1 or 2 * most <= usual)
        is_one = (is_stray or is_word) and not any(CODE.search(case[0]) for case in cases[1:])
        merged += [[label for case in cases for label in case]] if is_one else cases
    return merged


def match_labels(labels: pl.Series, known: Sequence[str]) -> pl.Series:
    """Each label's place among the known ones, or null. Another spelling must match just one."""
    kind = pl.Enum(list(dict.fromkeys(known)))
    for key in plain, caseless:
        unknown = labels.filter(labels.cast(kind, strict=False).is_null()).drop_nulls().unique()
        if len(unknown):
            groups = grouped(known, key)
            found = {each: groups[key(each)] for each in unknown}
            labels = labels.replace({each: to[0] for each, to in found.items() if len(to) == 1})
    return labels.cast(kind, strict=False).to_physical()
