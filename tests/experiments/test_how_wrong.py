import oracles
from numpy.testing import assert_allclose
from oracles import FIRST_GUESS, THREE_HOUSES

from gdlab.datasets import hundred_houses


def test_errors_cancel_and_their_squares_do_not(book):
    pair = book["pair"]
    assert pair["errors"] == [10_000, -10_000]
    assert (pair["mean"], pair["loss"]) == (0, 100_000_000)


def test_the_guess_on_three_houses(book):
    assert book["three"]["loss"] == oracles.loss(FIRST_GUESS, THREE_HOUSES) == 1_555_859_000_000
    assert_allclose(book["three"]["root"] ** 2, 1_555_859_000_000, rtol=1e-12)
    squares = [1_163_000**2, 952_000**2, 1_552_000**2]
    assert [row[-1] for row in book["tables"]["squares"]] == [*squares, sum(squares)]


def test_the_contest_left_over_from_chapter_1(book):
    wishes = [1_180_000 / 170, 965_000 / 130, 1_575_000 / 230]
    roots = [float(oracles.loss([5000, wish], THREE_HOUSES)) ** 0.5 for wish in wishes]
    assert_allclose(book["contest"]["roots"], roots, rtol=1e-10)


def test_the_sum_and_the_mean_rank_the_guesses_differently(book):
    hundred = hundred_houses(book["seed"])
    three = oracles.loss(FIRST_GUESS, THREE_HOUSES)
    first, better = (oracles.loss(book[name], hundred) for name in ("guess", "better_guess"))
    assert_allclose(book["hundred"]["loss"], float(first), rtol=1e-12)
    assert better < three and 100 * better > 3 * three
    cases = [(3, three), (100, first), (100, better)]
    expected = [[count, count * loss / 1e12, loss / 1e12] for count, loss in cases]
    assert_allclose([row[1:] for row in book["tables"]["compared"]], expected, rtol=1e-12)


def test_the_search_finds_the_arg_min(book):
    search = book["search"]
    losses = {area: oracles.loss([5000, area], THREE_HOUSES) for area in range(0, 12_001, 1000)}
    assert search["best"] == [5000, min(losses, key=losses.get)]
    assert_allclose(search["root"] ** 2, float(min(losses.values())), rtol=1e-12)
    assert search["tries"] == [169, 137_858_491_849]


def test_the_exercises(book):
    X, y = THREE_HOUSES
    loss = oracles.loss([100_000, 5000], THREE_HOUSES)
    assert_allclose(book["typical_miss"]["answer"] ** 2, float(loss), rtol=1e-12)
    assert 1 < book["typical_miss"]["answer"] / book["search"]["root"] < 1.2

    assert book["doubled"]["price"] == 980_000 + 315_000
    before, after = (oracles.loss([5000, 5000], (X, p)) for p in (y, [y[0], 1_295_000, y[2]]))
    assert_allclose(book["doubled"]["growth"], float(after / before), rtol=1e-12)
    assert before < after < 2 * before
    assert book["one_doubled"]["answer"] == "It grows, but less than doubles"

    assert book["squared_sum"]["answer"] == (1 + 2 - 6) ** 2 / 3
    assert [book[name]["answer"] for name in ("least", "where", "where_scaled")] == [5, 3, 3]
    assert [book["one_price"]["answer"]] == list(oracles.least_squares(([[1]] * 3, y)))
