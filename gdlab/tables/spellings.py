"""North, north and NORTH. are one value of a category, typed by different hands."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

import polars as pl


def plain(label: str) -> str:
    return "".join(unicodedata.normalize("NFKC", label).casefold().split()).rstrip(".")


def usual_spellings(counts: Counter[str]) -> dict[str, str]:
    """Give each label its commonest spelling."""
    usual: dict[str, str] = {}
    for label in sorted(counts, key=lambda label: (-counts[label], label)):
        usual.setdefault(plain(label), label)
    # Where nothing else differs, as in the genotypes AA, Aa and aa, the spelling is the value.
    return {label: usual[plain(label)] if len(usual) > 1 else label for label in counts}


def match_labels(labels: pl.Series, known: Sequence[str]) -> pl.Series:
    """Each label's place among the known ones, or null. An exact match comes first."""
    matched = labels.cast(pl.Enum(known), strict=False)
    if matched.null_count() > labels.null_count():
        usual = {plain(label): label for label in reversed(known)}
        others = labels.filter(matched.is_null()).drop_nulls().unique()
        respelt = {label: usual[plain(label)] for label in others if plain(label) in usual}
        matched = labels.replace(respelt).cast(pl.Enum(known), strict=False)
    return matched.to_physical()
