import json
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from problems import beside_price

from gdlab.tables import DataError, open_table, select, survey
from gdlab.tables.cells import read_numbers

CASES = Path(__file__).parents[1] / "cases"


@pytest.mark.parametrize("mark", ".,")
def test_cells_mean_what_they_do_in_the_playground(mark):
    cells, points, commas = zip(*json.loads((CASES / "cells.json").read_bytes()), strict=True)
    found = pl.Series(read_numbers(pl.Series(cells), mark)[0], nan_to_null=True)
    expected = points if mark == "." else commas
    assert dict(zip(cells, found, strict=True)) == dict(zip(cells, expected, strict=True))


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


def test_a_large_category_is_used_if_it_fits(read):
    sizes = 700, 1500, 2001
    table = beside_price(**{f"of {n}": [f"v{i % n}x" for i in range(4002)] for n in sizes})
    found = read(table)
    assert len(found.names) == 1 + 699
    assert found.left_out["of 1500"] == "a category of 1,500 values, too many beside the rest"
    assert found.left_out["of 2001"] == "free text"
    assert len(read(table, features=["of 1500"]).names) == 1499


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


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["74 bhp", "88.5 bhp", "100bhp", "61 BHP"], [74, 88.5, 100, 61]),
        (["45,000 kms", "1 km", "800 kms", "0"], [45000, 1, 800, 0]),
        (["120 m²", "80 m2", "95", "70 m²"], [120, 80, 95, 70]),
        (["-4°C", "20 °C", "3°C", "0°C"], [-4, 20, 3, 0]),
        (["23.4 km/l", "18 km/l", "9 km/l", "7 km/l"], [23.4, 18, 9, 7]),
        (["1,5 kg", "2 kg", "3,25 kg", "7 kg"], [1.5, 2, 3.25, 7]),
        (["900 sq. ft.", "1 200 sq ft", "50 sqft", "7 sqft"], [900, 1200, 50, 7]),
        (["5 kg", "6 Kg", "7 KG", "8 kgs"], [5, 6, 7, 8]),
        (["$1", "2 USD", "30", "50"], [1, 2, 30, 50]),
        (["12%", "0.5", "0", "150%"], [0.12, 0.5, 0, 1.5]),
    ],
)
def test_numbers_may_carry_one_unit(read, cells, numbers):
    found = read(beside_price(size=cells))
    assert found.X[:, 1].tolist() == numbers
    assert f"size ({cells[0]!r} as {numbers[0]})" in found.notes


@pytest.mark.parametrize(
    "cells",
    [
        ["5 kg", "12 lb", "7 kg", "9 lb"],
        ["5 kg", "6 kg", "7 kg", "900 g"],
        ["5 mW", "6 MW", "7 mW", "8 mW"],
        ["5 mWh", "6 MWh", "7 mWh", "8 mWh"],
        ["$1", "€2", "$3", "€4"],
        ["$1 bn", "€2 bn", "$3 bn", "€4 bn"],
        ["12%", "15", "7%", "9%"],
        ["1.2 Lakh", "3 Lakh", "85000", "2 Lakh"],
    ],
)
def test_two_units_are_never_mixed(read, cells):
    assert read(beside_price(size=cells)).left_out == {"size": "numbers in more than one unit"}


def test_a_rare_second_unit_is_a_blank(read):
    found = read(beside_price(size=[f"{i} kg" for i in range(11)] + ["900 g"]))
    assert found.X[-1, 1:].tolist() == [5, 1]
    assert "size ('900 g', row 12)" in found.notes


@pytest.mark.parametrize(
    "cells",
    [
        ["1", "2", "3"] * 20 + ["2A"],
        ["1", "2A", "2A", "2A"] * 2,
        ["1st"] * 30 + ["2nd", "3rd"],
        [*range(60), "7b"] * 2,
    ],
)
def test_codes_with_letters_are_a_category(read, cells):
    assert len(read(beside_price(code=cells)).names) == len(set(cells))


@pytest.mark.parametrize("words", [["3o"], ["<5", "<5"], ["unknown", "unknown"]])
def test_a_slip_or_a_word_does_not_make_numbers_a_category(read, words):
    assert read(beside_price(age=[*range(40)] * 2 + words)).names[1:] == ["age", "age is missing"]


def test_numbers_are_codes_when_the_user_says_so(read):
    text = "area,zip,price\n1,01,1\n2,7,5\n4,01,3\n3,90210,9\n"
    assert read(text, categories=["ZIP"]).names == ["area", "zip=7", "zip=90210"]
    assert read(text, features=["area"], categories=[2]).names == ["area", "zip=7", "zip=90210"]
    with pytest.raises(DataError, match="values are too many"):
        read(beside_price(zip=range(2002)), categories=["zip"])


def test_missing_none_keeps_na_as_a_value_but_not_as_a_number(read):
    found = read("zone,area,price\nNA,1,1\nEU,NA,2\nEU,3,4\n,5,5\nNA,3,7\n", missing="none")
    assert found.names == ["zone=NA", "zone is missing", "area", "area is missing"]


@pytest.mark.parametrize(
    ("columns", "is_id"),
    [
        ({"NO": [1, 2, 3], "NO2": [5, 9, 4]}, False),
        ({"NO": [1.5, 0.2, 3]}, False),
        ({"NO": [3, 1, 2], "NOTES": [5, 9, 4]}, True),
    ],
)
def test_no_is_an_id_unless_it_is_a_gas(read, columns, is_id):
    assert ("NO" in read(beside_price(**columns)).left_out) == is_id


def test_a_marker_matches_however_it_is_spelt(read):
    found = read("a;price\n1,5;1\n-200,0;2\n2,5;3\nn.k.;4\n7;-200\n", missing=["-200", "N.K."])
    assert found.rows == [[1.5, 0, 1], [2, 1, 2], [2.5, 0, 3], [2, 1, 4]]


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
    sizes = [X.nbytes for X, _ in survey(select(table, "price"), lambda b, _: [*b]).result]
    assert sum(sizes) == 100_000 * 99 * 8 and max(sizes) <= 2**24
