import copy
import json
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from gdlab.tables import DataError, Encoding, open_table, survey, training_blocks
from gdlab.tables.cells import read_numbers

CASES = Path(__file__).parents[1] / "cases"


def beside_price(**columns):
    rows = len(next(iter(columns.values())))
    return {"area": np.arange(rows) % 7, **columns, "price": np.arange(rows) % 5}


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("R$8,000", 8000), ("-$1,234.5", -1234.5), ("$-3", -3), ("(£12)", -12), ("12 EUR", 12),
        ("1'234'567", 1234567), ("12,34,567", 1234567), ("−7", -7), ("7-", -7), ("１２", 12),
        ("12.5%", 12.5), ("TRUE", 1), ("1,23", np.nan), ("0,123", np.nan), ("1$2", np.nan),
        ("3-4", np.nan), ("10²", np.nan), ("5 kg", np.nan), ("1 2", np.nan), ("(-3)", np.nan),
    ],
)  # fmt: skip
def test_dressed_numbers(cell, value):
    np.testing.assert_equal(read_numbers(pl.Series([cell]), "."), [value])


def test_a_blank_gets_the_mean_and_a_column_of_its_own(read):
    found = read(CASES / "blank_cell.csv")
    assert found.names == ["area", "bedrooms", "bedrooms is missing"]
    assert found.encoding.sources == ["area", "bedrooms", "bedrooms"]
    assert found.rows[4] == [105, 34 / 11, 1, 305000]
    assert "bedrooms (line 6)" in found.notes


def test_rows_without_a_target_count_for_nothing(read):
    found = read("a,zone,price\n1,n,1\n900,x,\n,s,2\n3,n,4\nword,y,NA\n2,s,4\n")
    assert found.rows == [[1, 0, 0, 1], [2, 1, 1, 2], [3, 0, 0, 4], [2, 0, 1, 4]]
    assert "Dropped 2 rows without a target (lines 3 and 6)" in found.notes


def test_columns_blank_in_the_same_rows_share_one_column(read):
    found = read("a,b,c,price\n1,2,3,1\n?,-,4,2\n2,1,NA,3\n4,4,5,5\n")
    assert found.names == ["a", "a is missing", "b", "c", "c is missing"]
    assert "a (with b)" in found.notes


def test_a_column_that_is_one_value_or_blank_tells_only_where_it_is_blank(read):
    found = read("pool,lift,price\n1,,1\n,yes,2\n1,yes,4\n")
    assert found.names == ["pool is missing", "lift is missing"]


def test_nine_numbers_in_ten_make_a_numeric_column(read):
    found = read(beside_price(size=[*range(9), "big", "?", "None"]))
    assert found.X[9:, 1:].tolist() == [[4, 1]] * 3
    assert "size ('big', row 10)" in found.notes
    assert "only 88% numbers" in read(beside_price(size=[*range(8), "big"])).left_out["size"]


def test_categories_are_measured_against_the_commonest(read):
    found = read(beside_price(pool=["None", " None ", "None", "café", "cafe\u0301", "01", "Café"]))
    assert found.names == ["area", "pool=01", "pool=café"]
    assert found.X[:, 2].tolist() == [0, 0, 0, 1, 1, 0, 1]
    assert "pool against 'None'" in found.notes and "'Café' as 'café'" in found.notes


def test_a_category_has_at_most_a_hundred_values(read):
    found = read(beside_price(**{f"of {n}": [f"v{i % n}" for i in range(404)] for n in (100, 101)}))
    assert len(found.names) == 1 + 99
    assert "over 100 values" in found.left_out["of 101"]


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        *[(name, range(4), "an id") for name in ("id", "Id", "house_id", "userId", "Unnamed: 0")],
        ("", range(4), "blank header"),
        ("storeys", [1] * 4, "constant"),
        ("country", ["UK"] * 4, "constant"),
        ("notes", [None, "NA", "", "?"], "empty"),
        ("notes", ["fine", "damp", "roomy", "dark"], "free text"),
        *[
            ("sold", [date, date, "2024-01-31", None], "dates")
            for date in ("1/31/24", "31 Jan 2024", "Jan 31, 2024", "20141013T000000", "18:00")
        ],
    ],
)
def test_useless_columns_are_left_out_with_a_reason(read, name, cells, reason):
    found = read(beside_price(**{name: cells}))
    assert found.names == ["area"]
    assert reason in found.left_out[name or "column 2"]


@pytest.mark.parametrize("name", ["week", "humid", "paid", "ACID", "price index", "rows"])
def test_a_feature_that_counts_one_two_three_stays(read, name):
    assert read(beside_price(**{name: range(1, 5)})).names == ["area", name]


def test_chosen_features_are_used_in_order_or_refused(read):
    assert read(CASES / "id_column.csv", 3, ["BEDROOMS", 1]).names == ["bedrooms", "id"]
    with pytest.raises(DataError, match=r"'storeys': cannot be a feature \(constant\)"):
        read(CASES / "constant_column.csv", features=["area", "storeys"])
    with pytest.raises(DataError, match="target cannot be a feature"):
        read(CASES / "id_column.csv", features=["price"])
    with pytest.raises(DataError, match="no column '0'"):
        read(CASES / "id_column.csv", 0)
    with pytest.raises(DataError, match="matches 'ab' and 'AB'"):
        read(beside_price(ab=[1, 2], AB=[2, 1]), features=["Ab"])


SPREAD = np.linspace(5, 60, 23).tolist()


@pytest.mark.parametrize("scale", [1, 1e-9, 1e9])
@pytest.mark.parametrize("code", [-200, -999, -9, 9999])
def test_a_stand_in_stops_the_fit_in_any_units(read, code, scale):
    table = beside_price(level=np.array([*SPREAD, code, code, code]) * scale)
    with pytest.raises(DataError, match=r"row 24, column 'level'.*3 times.*--missing=none"):
        read(table)
    assert read(table, missing=["none"]).X[-1, 1] == code * scale
    assert read(table, missing=[str(code * scale)]).X[-1, 1:] == pytest.approx([32.5 * scale, 1])


@pytest.mark.parametrize(
    "cells",
    [
        [*SPREAD, -999],  # not repeated
        [*SPREAD, 5000, 5000],  # two mansions
        [x + 1900 for x in SPREAD] + [0] * 9,  # never renovated
        [1, 2, 3, 4, 5, 6, 7, 8, 24] * 3,
        [0.001, 0.01, 0.1, 1, 10, 100] * 3,
        [-1, 0, 1, 2, 3, 4] * 3,
        [-1, 1] * 5,
    ],
)
def test_a_real_extreme_is_no_stand_in(read, cells):
    assert read(beside_price(level=cells)).X[:, 1].tolist() == cells


def test_a_stand_in_among_zeros_and_ones(read):
    with pytest.raises(DataError, match="--missing=-999"):
        read(beside_price(garden=[0, 1, -999] * 3))


def test_reinterpreted_numbers_are_noted(read):
    notes = read(beside_price(fee=["$1", "€2", "3"], sale_date=[45000, 45001, 45007])).notes
    assert "fee ('$1' as 1)" in notes and "fee ($ and €)" in notes and "sale_date" in notes


def test_a_marker_matches_however_it_is_spelt(read):
    found = read("a;price\n1,5;1\n-200,0;2\n2,5;3\nn.k.;4\n7;-200\n", missing=["-200", "N.K."])
    assert found.rows == [[1.5, 0, 1], [2, 1, 2], [2.5, 0, 3], [2, 1, 4]]


@pytest.mark.parametrize(
    ("last", "kept"),
    [
        ("Total,11,70", False),
        ("Yhteensä,11,70", False),
        (",,70", False),
        ("Mean,2.75,17.5", False),
        ("Total,3,25", True),
        ("Eni,6,70", True),
        ("Eni,11,500", True),
        ("Eni,2.75,17.5", True),
    ],
)
def test_totals_are_known_by_their_arithmetic(read, last, kept):
    found = read(f"firm,wells,price\nBP,1,10\nShell,2,15\nExxon,3,20\nOMV,5,25\n{last}\n")
    assert len(found.y) == 4 + kept
    assert ("Dropped the totals or averages on line 6" in found.notes) != kept
    assert ("Kept line 6" in found.notes) == (last == "Total,3,25")


def test_three_rows_that_happen_to_add_up_are_data(read):
    assert read("x,price\n1,2\n2,4\n3,6\n").y.tolist() == [2, 4, 6]


@pytest.mark.parametrize("noise", [0, 0.3])
@pytest.mark.parametrize("rows", [8, 11, 20])
def test_a_series_that_doubles_is_data(read, rows, noise):
    sizes = 2.0 ** np.arange(rows)
    prices = 3 * sizes + np.random.default_rng(0).normal(0, noise, rows)
    assert read({"size": sizes, "price": prices}).y.tolist() == prices.tolist()


@pytest.mark.parametrize("rows", range(2, 9))
def test_counting_from_zero_is_data(read, rows):
    assert len(read({"x": range(rows), "price": range(0, 2 * rows, 2)}).y) == rows


def test_an_exact_total_is_dropped_even_if_one_row_is_most_of_it(read):
    found = read({"x": [1, 2, 4, 3, 90, 100], "price": [5, 8, 9, 7, 200, 229]})
    assert found.y.tolist() == [5, 8, 9, 7, 200]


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


def test_a_rating_of_average_in_the_last_row_is_data(read):
    found = read("state,area,price\nGood,3,30\nAverage,1,10\nGood,2,20\nAverage,2,20\n")
    assert found.y.tolist() == [30, 10, 20, 20]


def test_a_total_of_three_rows_needs_no_known_label(read):
    found = read("name,x,price\na,10,150\nb,15,200\nc,30,350\nAll,55,700\n")
    assert found.y.tolist() == [150, 200, 350]


def test_a_subtotal_does_not_hide_the_total(read):
    found = read("x,price\n" + "1,5\n2,7\n" * 10 + "Total,120\n" + "3,9\n" * 10 + "Total,210\n")
    assert 210 not in found.y


def test_a_wide_gappy_table_gets_few_notes(read):
    cells = np.random.default_rng(0).normal(size=(200, 60))
    cells[cells > 1] = np.nan
    notes = read(beside_price(**{f"x{i}": column for i, column in enumerate(cells)})).notes
    assert len(notes) < 300 and "x11 and 188 more" in notes


def test_the_limit_counts_encoded_columns(read):
    levels = [f"v{i % 100}" for i in range(200)]
    with pytest.raises(DataError, match=r"needs 2,080 columns.*limit is 2,000.*--features"):
        read(beside_price(**{f"x{i}": levels for i in range(21)}))


def test_blocks_stay_small_when_a_category_widens_them():
    table = open_table(
        pl.select(zone="z" + (pl.int_range(100_000) % 100).cast(str), price=pl.int_range(100_000))
    )
    sizes = [X.nbytes for X, _ in training_blocks(table, survey(table, "price").encoding)]
    assert sum(sizes) == 100_000 * 99 * 8 and max(sizes) <= 2**24


SAVED = {
    "target": "price",
    "features": [
        {"name": "area", "mean": 2.0, "low": 1.0, "high": 3.0},
        {"name": "zone", "baseline": "n", "levels": ["s"]},
    ],
    "gaps": [["area"]],
    "missing": ["-9"],
    "decimal": ".",
    "width": None,
}


def test_the_saved_form_never_changes(read):
    encoding = read("area,zone,price\n1,n,1.5\n-9,s,2\n3,n,4\n", missing=["-9"]).encoding
    assert encoding.to_json() == SAVED
    assert Encoding.from_json(json.loads(json.dumps(SAVED))) == encoding


def places(saved, path=()):
    if isinstance(saved, dict | list):
        for key in saved if isinstance(saved, dict) else range(len(saved)):
            yield (*path, key)
            yield from places(saved[key], (*path, key))


@pytest.mark.parametrize("damage", [float("nan"), True, {}, [[]], "", -(10**400)], ids=range(6))
def test_damage_anywhere_is_refused(damage):
    for *path, key in places(SAVED):
        part = saved = copy.deepcopy(SAVED)
        for step in path:
            part = part[step]
        part[key] = damage
        with pytest.raises(ValueError, match="damaged"):
            Encoding.from_json(saved)
