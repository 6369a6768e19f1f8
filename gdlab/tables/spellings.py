"""North, north and NORTH. are one value of a category, typed by different hands."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import polars as pl

TRUTHS = {"false": "0", "true": "1"}


def plain(label: str) -> str:
    """What is left when the differences that mean nothing are taken away."""
    text = " ".join(unicodedata.normalize("NFKC", label).split()).rstrip(".")
    text = re.sub(r"^(-?\d+)\.0$", r"\1", text)  # as a frame writes a whole number beside blanks
    folded = text.casefold()
    is_code = len(text) <= 2 and folded != "no"  # as mW is not MW, nor the genotype Aa, aa
    return text if is_code else TRUTHS.get(folded, folded)


def usual_spellings(counts: Counter[str]) -> dict[str, str]:
    """Give each label its commonest spelling."""
    usual: dict[str, str] = {}
    for label in sorted(counts, key=lambda label: (-counts[label], label)):
        usual.setdefault(plain(label), label)
    return {label: usual[plain(label)] for label in counts}


def match_labels(labels: pl.Series, known: Sequence[str]) -> pl.Series:
    """Each label's place among the known ones, or null. An exact match comes first."""
    matched = labels.cast(pl.Enum(known), strict=False)
    if matched.null_count() > labels.null_count():
        usual = {plain(label): label for label in reversed(known)}
        others = labels.filter(matched.is_null()).drop_nulls().unique()
        respelt = {label: usual[key] for label in others if (key := plain(label)) in usual}
        matched = labels.replace(respelt).cast(pl.Enum(known), strict=False)
    return matched.to_physical()
