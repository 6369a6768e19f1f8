"""The playground, driven as a reader would, and held to NumPy and to the library."""

import csv
import io
import re
import runpy

import numpy as np
import pytest
from accessibility import violations
from live_figures import (
    assert_no_nan,
    dots,
    drag,
    enter,
    fates,
    press,
    readout,
    saved,
    sentence,
    slide,
)
from numpy.testing import assert_allclose
from playground_page import BY_HAND, CLIPBOARD, choose, copied, paste, playground, shown_best

import gdlab
from gdlab.publishing import runner

AWKWARD = {
    "one row": [[3, 6]],
    "one row, two features": [[3, 4, 50]],
    "constant": [[0.7, 1], [0.7, 2], [0.7, 6]],
    "dependent": [[0.1, 0.3, 1], [0.2, 0.6, 3], [0.7, 2.1, 4]],
    "a column of zeros": [[0, 1, 2], [0, 2, 5]],
    "nothing to predict": [[1, 0], [2, 0]],
    "huge": [[1e39, 3e39, 2e39], [4e39, 1e39, 7e39], [2e39, 2e39, 1e39]],
    "far apart": [[1e-39, 2e39], [4e-39, 7e39], [2e-39, 1e39]],
}


def as_text(rows):
    return "\n".join("\t".join(map(str, row)) for row in rows)


def read_csv(text):
    headings, *rows = csv.reader(io.StringIO(text))
    return headings, np.array(rows, dtype=float)


def saved_run(figure):
    return read_csv(saved(figure, "Save CSV").read_text("utf-8-sig"))


def assert_script_agrees(figure, capsys):
    runpy.run_path(str(saved(figure, "Save script")))
    headings, run = saved_run(figure)
    printed_headings, printed = read_csv(capsys.readouterr().out)
    assert printed_headings == headings
    assert_allclose(printed, run, rtol=1e-9)
    return headings, run


def test_it_is_listed_after_the_chapters():
    assert {each.name for each in runner.choose()[-2:]} == {"playground", "network_playground"}


def test_folding_rows_is_compressing_them(call):
    rows = np.random.RandomState(0).normal([5, -100, 1e6], [1, 30, 1e5], (50, 3))
    table = {"names": ["a", "b", "c"], "rows": rows.tolist()}
    folded = np.column_stack(call("js/playground/datasets.js", "datasetOf", table)["data"])
    expected = np.column_stack(gdlab.compress((rows[:, :2], rows[:, 2])))
    assert_allclose(folded, expected * np.sign(np.diag(expected))[:, None], rtol=1e-9)


def test_it_reports_what_numpy_and_the_library_do(visit):
    figure = playground(visit)
    features, prices = gdlab.datasets.hundred_houses()
    ames = gdlab.datasets.ames(["area", "year_built"])
    tables = {
        "3 houses": gdlab.datasets.three_houses(),
        "100 houses": (features[:, 1:], prices),
        "Ames": (ames[0][:, :1], ames[1]),
        "Ames by year": (ames[0][:, 1:], ames[1]),
    }
    for title, (X, y) in tables.items():
        X = np.column_stack([np.ones(len(X)), X])[:, -2:]
        scaled, round_bowl = X / np.sqrt(np.mean(X**2, 0)), np.linalg.qr(X)[0] * len(X) ** 0.5
        for rescaling, columns in {"Off": X, "Scale": scaled, "Decorrelate": round_bowl}.items():
            choose(figure, title, rescaling)
            sharpest, gentlest = 2 / len(X) * np.linalg.svd(columns)[1] ** 2
            rate = float(figure.get_by_label("Exact rate").input_value())
            needed = gdlab.steps_needed([0, 0], (columns, y), learning_rate=rate, reduction=0.01)
            assert_allclose(readout(figure, "Predicted steps"), needed, rtol=1e-9)
            assert_allclose(readout(figure, "Arrived at step"), min(needed, 100))
            assert_allclose(readout(figure, "Largest safe rate"), 2 / sharpest, rtol=5e-3)
            assert_allclose(readout(figure, "Condition number κ"), sharpest / gentlest, rtol=5e-3)
            assert_allclose(shown_best(figure), np.linalg.lstsq(X, y)[0], rtol=1e-5)


def test_pointer_and_keyboard_steer_the_run(visit):
    figure = playground(visit, BY_HAND)
    assert_allclose(saved_run(figure)[1][-1, 1:3], [5136.600978, 6168.180624])
    assert readout(figure, "Predicted steps") == [10_332_162]
    handle = figure.get_by_role("slider", name="Start")
    drag(handle, 40)
    handle.press("ArrowUp")
    start = [float(figure.get_by_label(f"Start w{i}").input_value()) for i in "₁₂"]
    assert start[0] > 15_000
    assert start[1] > 150
    X, y = gdlab.datasets.three_houses()
    stepped = start - 1e-5 * 2 / 3 * (X @ start - y) @ X
    assert_allclose(dots(figure, "path", plot=1)[0], stepped, rtol=0.01)

    choose(figure, "100 houses", "Scale")
    slide(figure.get_by_role("slider", name="Steps"), 0.8)
    for optimiser in ["Plain", "Momentum", "Adam"]:
        choose(figure, optimiser)
        figure.get_by_role("slider", name="Learning rate").press("Home")
        assert fates(figure) == ["crawling"]
        press(figure, "Use ")
        assert fates(figure) == ["converging"]


def test_momentum_blows_up_just_above_its_largest_safe_rate(visit):
    figure = playground(visit, "#optimiser=momentum&steps=1000")
    (edge,) = readout(figure, "Largest safe rate")
    for share, fate in [(0.99, "converging"), (1.01, "diverging")]:
        enter(figure.get_by_label("Exact rate"), str(share * edge))
        losses = saved_run(figure)[1][:, -1]
        assert (fates(figure), losses[-1] > losses[0]) == ([fate], share > 1)


@pytest.mark.parametrize("optimiser", ["Plain", "Momentum", "Adam"])
def test_the_script_gives_the_same_numbers_as_the_csv(visit, capsys, optimiser):
    figure = playground(visit, "#start=5000,100")
    for rescaling in ["Off", "Scale", "Decorrelate"]:
        choose(figure, optimiser, rescaling)
        assert len(assert_script_agrees(figure, capsys)[1]) == 101


def test_the_script_follows_every_table_and_a_run_that_blows_up(visit, capsys):
    figure = playground(visit)
    for title in ["3 houses", "Ames", "Ames by year", "Area twice"]:
        choose(figure, title)
        assert_script_agrees(figure, capsys)
    choose(figure, "Decorrelate")
    figure.get_by_role("slider", name="Learning rate").press("End")
    assert fates(figure) == ["diverging"]
    assert 1 < len(assert_script_agrees(figure, capsys)[1]) < 101


def test_names_stay_text(visit, capsys):
    names = ['=1+1;@A1 """+x\\', "<i>year_b</i>🏠"]
    figure = playground(visit)
    text = io.StringIO()
    csv.writer(text).writerows([[*names, "price"], [4, 170, 1200], [3, 130, 980], [5, 230, 1600]])
    paste(figure, text.getvalue())
    assert not figure.locator(".stage i, .axes tspan, .sentence sub").count()
    for place in [".about", ".sentence"]:
        assert all(name in figure.locator(place).text_content() for name in names)
    headings, _ = assert_script_agrees(figure, capsys)
    assert headings[2] == f"w2 ({names[1]})"
    assert not re.search(r'(^|[,;])"*[=+@-]', ",".join(headings))


def test_awkward_tables_behave(visit):
    figure = playground(visit)
    for name, rows in AWKWARD.items():
        paste(figure, as_text(rows))
        table = np.column_stack([np.ones(len(rows)), rows])[:, -3:]
        units = np.array([1, 1e-39]) if name == "far apart" else 1
        best = np.linalg.lstsq(table[:, :2] / units, table[:, 2], rcond=1e-12)[0] / units
        choose(figure, "Plain", "Off")
        assert_allclose(shown_best(figure), best, rtol=1e-5, atol=1e-12, err_msg=name)
        is_flat = np.linalg.matrix_rank(table[:, :2] / units) < 2
        assert ("level floor" in sentence(figure)) == is_flat
        for option in ["Scale", "Decorrelate"]:
            assert_no_nan(figure)
            choose(figure, option)
        assert fates(figure) == ["converging"], name
        for option in ["Momentum", "Adam"]:
            choose(figure, option)
            figure.get_by_role("slider", name="Learning rate").press("End")
            assert_no_nan(figure)


def test_fifty_thousand_rows_are_all_fitted(visit):
    random = np.random.RandomState(0)
    x = random.uniform(50, 260, 50_000).round(1)
    y = (4200 * x + random.normal(150_000, 70_000, len(x))).round()
    figure = playground(visit, permissions=CLIPBOARD)
    paste(figure, "")
    text = as_text(zip(x, y, strict=True))
    figure.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    figure.get_by_label("Paste two or three columns").press("ControlOrMeta+V")
    assert "Read 50,000 rows" in figure.locator(".about").inner_text()
    assert_allclose(saved_run(figure)[1][0, -1], np.mean(y**2), rtol=1e-9)
    assert_allclose(shown_best(figure), np.polyfit(x, y, 1)[::-1], rtol=1e-5)
    assert "table" not in copied(figure, "Copy link")
    assert figure.get_by_text("too long for a link").is_visible()


def test_a_doubt_is_put_to_the_reader(visit):
    figure = playground(visit, width=360)
    paste(figure, "1\t1,200\n2\t3,400")
    assert figure.get_by_role("alert").inner_text().startswith("Line 1")
    assert not figure.locator(".verdict").is_visible()
    for mark, slope in [("Comma", 2.2), ("Point", 2200)]:
        choose(figure, mark)
        assert shown_best(figure)[1] == slope
    paste(figure, "1\t1,300\n2\t3,400")  # the mark was for the last table
    assert figure.get_by_role("alert").inner_text().startswith("Line 1")
    paste(figure, "1,3\n2,5")
    choose(figure, "Point")
    assert shown_best(figure) == [1, 2]
    paste(figure, "a,b,c,d\n1,2,3,4")
    assert not violations(figure.page)
    figure.get_by_role("link", name="gdlab fit").click()
    figure.page.wait_for_url("**/guide/fit/index.html")
