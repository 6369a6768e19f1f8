"""Rows and values that only look like totals or like other spellings, and the reverse."""

import pytest

from gdlab.tables import DataError, encode_rows, open_table


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ([(1, 3), (2, 6), (5, 15), (8, 24)], "line 5"),
        ([(2, 1), (1, 1), (1, 2), (4, 4)], "line 5"),
        ([(1, 3), (4, 12), (5, 15), (19, 57), (20, 60), (39, 117)], "lines 4 and 7"),
    ],
)
def test_small_numbers_that_add_up_are_kept_and_reported(read, rows, line):
    found = read("x,price\n" + "".join(f"{x},{y}\n" for x, y in rows))
    assert found.rows == [list(row) for row in rows]
    assert f"Kept {line} as data: it adds up" in found.notes


def test_a_total_of_the_three_houses_needs_no_label(read):
    text = "bedrooms,area,price\n4,170,1200000\n3,130,980000\n5,230,1600000\n12,530,3780000\n"
    assert read(text).y.tolist() == [1200000, 980000, 1600000]


def test_labelled_totals_of_gains_and_losses_are_dropped_even_if_zero(read):
    text = "shop,x,price\na,1,-2\nb,-1,2\nTotal,0,0\nc,2,-1\nd,-2,3\nTotal,0,2\n"
    assert read(text).y.tolist() == [-2, 2, -1, 3]


@pytest.mark.parametrize("label", ["Subtotal", "North sub-total", "Grand Total"])
def test_a_subtotal_is_dropped_even_if_some_of_its_rows_are_gone(read, label):
    found = read(f"shop,x,price\na,1,12\nb,2,14\n{label},9,61\nc,4,18\nd,3,16\n")
    assert found.y.tolist() == [12, 14, 18, 16]


def test_many_totals_that_do_not_add_up_are_still_reported(read):
    blocks = [
        f"a{i},{i},{20 + i}\nb{i},7,{31 + i}\nZone {i} Total,{90 + i},{700 + i}\n" for i in range(5)
    ]
    assert "Kept lines 4, 7, 10 and 2 more" in read("shop,x,price\n" + "".join(blocks)).notes


@pytest.mark.parametrize("pair", [("AABB", "AAbb"), ("AABB", "aabb"), ("Mbps", "MBps")])
def test_a_rare_code_is_no_stray_spelling(read, pair):
    usual, rare = pair
    found = read({"kind": [usual] * 40 + [rare], "price": range(41)})
    assert found.names == [f"kind={rare}"]
    assert found.X[:, 0].tolist() == [0] * 40 + [1]


@pytest.mark.parametrize("cells", [["2%", "0.7%", "0.5", "3%"], ["120%", "70%", "3", "90%"]])
def test_a_bare_number_that_may_be_a_per_cent_is_not_taken_for_a_fraction(read, cells):
    found = read({"rate": cells, "area": [3, 1, 4, 1], "price": [5, 9, 2, 6]})
    assert found.left_out == {"rate": "numbers in more than one unit"}


def test_a_new_code_that_is_matched_in_another_letter_case_is_reported(read):
    encoding = read({"kind": ["AABB", "North"] * 2, "price": [1, 5, 2, 6]}).encoding
    new = open_table({"kind": ["AABB", "north", None, "AAbb"]})
    notes = encode_rows(new, encoding, lambda block, X: None, as_text=False)
    assert notes[0].endswith("differs only in letter case: kind ('AAbb', row 4).")


def test_one_row_and_its_two_totals_are_too_few_to_fit(read):
    with pytest.raises(DataError, match="only one row"):
        read("shop,x,price\na,2,5\nTotal,2,5\nTotal,2,5\n")


def test_subtotal_can_be_an_ordinary_value(read):
    ages, stays = [61, 47, 55, 72, 66, 58, 49, 70, 63], [9, 4, 6, 13, 8, 7, 5, 11, 10]
    rows = zip(["Subtotal", "Partial"] * 5, ages, stays, strict=False)
    found = read("operation,age,price\n" + "".join(f"{a},{b},{c}\n" for a, b, c in rows))
    assert found.y.tolist() == stays
    assert "labelled like a total, but it does not add up" in found.notes
