"""Which spellings of a category count as one value."""

from collections import Counter

import pytest
from problems import beside_price


@pytest.mark.parametrize("untidy", ["north end", "NORTH END", "North  End.", "Ｎorth End"])
def test_an_untidy_spelling_gives_the_same_columns_as_a_clean_one(read, untidy):
    def table(zone):
        zones = [zone, "South", "North End", "South", "North End", "South", "South"]
        return {"zone": zones, "price": range(7)}

    clean, found = read(table("North End")), read(table(untidy))
    assert found.names == clean.names == ["zone=North End"]
    assert found.rows == clean.rows
    assert f"{untidy!r} as 'North End' in zone" in found.notes


def test_letter_case_counts_in_short_codes(read):
    found = read({"gene": ["AA", "Aa", "aa", "unknown"] * 2, "price": range(8)})
    assert found.names == ["gene=Aa", "gene=aa", "gene=unknown"]
    assert found.X[:3, :2].tolist() == [[0, 0], [1, 0], [0, 1]]
    assert "'AA', 'Aa' and 'aa' in gene" in found.notes
    assert read({"pool": ["No", "no", "NO", "No", "Yes"], "price": range(5)}).names == ["pool=Yes"]


@pytest.mark.parametrize(
    "counts",
    [
        {"AABB": 9, "aabb": 4},
        {"AaBb": 40, "AABb": 20, "Aabb": 20, "AABB": 10, "aabb": 1},
        {"Polish": 5, "polish": 4, "wax": 5},
        {"Mbps": 9, "MBps": 3},
    ],
)
def test_real_values_that_differ_in_letter_case_stay_apart(read, counts):
    found = read(beside_price(kind=list(Counter(counts).elements())))
    assert sorted(found.X[:, 1:].sum(axis=0)) == sorted(counts.values())[:-1]
    assert "kept apart" in found.notes


@pytest.mark.parametrize(
    "counts",
    [
        {"USA": 40, "usa": 2, "Peru": 50},
        {"McDonald": 5, "mcdonald": 1, "Peru": 50},
        {"Male": 5, "male": 5, "MALE": 4, "Female": 25, "female": 25},
    ],
)
def test_stray_spellings_are_merged(read, counts):
    found = read(beside_price(kind=list(Counter(counts).elements())))
    assert found.X[:, 1:].sum(axis=0).tolist() == [sum(counts.values()) - 50]
    assert "counted as one" in found.notes
