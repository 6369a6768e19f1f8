"""Rows that sum up other rows, found by their arithmetic.

A row *matches* a run of rows beside it, or all the other rows, if some of its numbers are their
sums and the rest, such as a year or a rate, lie within their range. Small numbers match by
chance, so matches count only if they are precise, or together account for most of the table.
One or two that could still be chance are only reported, since the user can delete a row.
"""

import numpy as np

Totals = tuple[np.ndarray, bool]  # which rows match, and whether that is beyond chance


@np.errstate(all="ignore")
def find_totals(numbers: np.ndarray, counts: np.ndarray, labelled: np.ndarray) -> Totals:
    """`counts` holds how many cells were added up in each number: 0 for a blank, and mostly 1."""
    kept, before, sure = np.arange(len(numbers)), None, list[bool]()
    while before != len(kept) > 2:  # a grand total shows once the subtotals are gone
        before = len(kept)
        for _ in "below their runs", "above them":
            rows = matching_rows(numbers[kept], counts[kept], labelled[kept])
            kept, sure = np.delete(kept, [*rows])[::-1], [*sure, *rows.values()]
    return ~np.isin(np.arange(len(numbers)), kept), any(sure) or len(sure) > 2


def matching_rows(numbers: np.ndarray, counts: np.ndarray, labelled: np.ndarray) -> dict[int, bool]:
    row, start, stop = candidates(numbers, labelled, np.flatnonzero(counts.max(axis=1) == 1))

    def over_runs(cells: np.ndarray) -> np.ndarray:
        running = np.vstack([0 * cells[:1], cells.cumsum(axis=0)])
        return running[stop] - running[start] - cells[row]

    finest = (digits := last_digit(numbers)).min(axis=0)
    digits = np.minimum(digits, np.median(digits, axis=0))  # a 20 among 19 and 23 is not rounded
    # Most runs are nowhere near their row in any column, and need no closer look.
    slack = digits.max(axis=0) * counts.sum(axis=0) ** 0.5 + 1e-9 * abs(numbers).max(axis=0)
    is_near = (abs(over_runs(numbers) - numbers[row]) <= slack).any(axis=1)
    is_near |= labelled[row] | (row >= len(numbers) - 3)
    row, start, stop = row[is_near], start[is_near], stop[is_near]
    values, sums, sizes = numbers[row], over_runs(numbers), over_runs(counts)
    given = (values != 0).sum(axis=1)
    rounding = np.minimum(0.75 * digits[row] * sizes**0.5, abs(values) / 100) * (sizes > 1)
    is_sum = (values != 0) & np.isclose(sums, values, 1e-9, rounding)
    is_mean = (values != 0) & (abs(values - sums / sizes) < digits[row] / 1.99) & (sizes > 1)
    # Among zeros or numbers of both signs, one column alone adds up to almost anything.
    is_dense = (2 * over_runs(counts * (numbers != 0)) > sizes) & (sizes > 1)
    is_plain = (is_sum & is_dense & np.isclose(abs(sums), over_runs(abs(numbers)))).any(axis=1)
    adds_up = is_plain | (is_sum.sum(axis=1) > np.maximum(1, given / 2))
    is_exact = np.isclose(values, sums, 1e-9, 0).all(axis=1)
    adds_up |= is_exact & (stop - start == 2)

    # A label vouches for a match with the rows since the last label, however small the numbers.
    agrees = (adds_up | is_mean[:, 0]) & ((is_sum | is_mean).sum(axis=1) > given / 2) | is_exact
    named = np.unique(row[labelled[row] & ((start == 0) | labelled[start - 1]) & agrees])
    if 2 * len(named) > labelled.sum():  # otherwise Average is a rating, or Total a company
        return dict.fromkeys(named, True)

    typical, steps = numbers / np.maximum(counts, 1), np.diff(np.sort(numbers, axis=0), axis=0)
    steps = steps.min(axis=0, where=steps > 1e-9 * abs(numbers).max(axis=0), initial=np.inf)
    is_last = (row >= len(numbers) - 3) & (start == 0) & (sizes.max(axis=1) >= 5)
    matches, sure, taken = [], {}, np.zeros(len(numbers), bool)
    for i in sorted(np.flatnonzero(adds_up), key=lambda i: start[i] - stop[i]):  # longest first
        if taken[start[i] : stop[i]].any():
            continue
        run = np.delete(typical[start[i] : stop[i]], row[i] - start[i], axis=0)
        is_outside = (values[i] < run.min(axis=0)) | (values[i] > run.max(axis=0))
        if (is_outside & ~is_sum[i] & (counts[row[i]] > 0)).sum() < is_sum[i].sum():
            taken[start[i] : stop[i]] = True
            run = (run / np.maximum(steps, 3 * abs(values[i] - sums[i])))[:, is_sum[i]]
            # A sum of nearly the whole table is no chance, unless the table is tiny.
            terms, others = (abs(run) > 0.5).any(axis=1).sum(), len(numbers) - len(run) - 1
            is_full = is_sum[i].sum() == given[i] and row[i] == len(numbers) - 1
            is_grand = is_plain[i] and others < 3 and terms >= (3 if is_full and not others else 5)
            odds = np.inf if is_grand else odds_against_chance(run)
            matches.append((row[i], start[i], stop[i], odds, is_series(run)))
            # The sums in units of their last digit. Proportional columns count as one.
            units = abs(values[i]) / np.maximum(finest, 3 * abs(values[i] - sums[i]))
            size = np.sort(units[is_sum[i]])[: np.linalg.matrix_rank(run)].prod()
            needed = 10 if is_grand and is_last[i] and not others else 100 * min(len(numbers), 20)
            sure[row[i]] = size >= needed or not counts[row[i]].all()

    # An average looks like any other row, but for its place and its extra digits.
    is_finer = (digits < np.sort(digits, axis=0)[:2][-1]) | (digits < 1e-9 * abs(numbers))
    is_average = is_last & (is_mean.sum(axis=1) == given) & (is_mean & is_finer[row]).any(axis=1)
    found = {i: sure[i] for i in credible(sorted(matches), counts.max(axis=1))}
    return found or dict.fromkeys(row[is_average], True)


def candidates(numbers: np.ndarray, labelled: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The row, start and stop of every run that may match. The row lies within its own run."""
    after_label = np.maximum.accumulate(np.r_[0, labelled * np.arange(1, len(numbers) + 1)])
    copies = rows[np.isclose(numbers[rows, 0], numbers[rows - 1, 0], 1e-9, 0)]
    named = rows[labelled[rows]]
    runs = [(rows, 0 * rows), (copies, copies - 1), (named, after_label[named])]
    for column in numbers.T:  # find where the running sum was lower by this row's number
        running = np.r_[0, column.cumsum()]
        order, wanted = np.argsort(running), running[rows] - column[rows]
        starts = order[np.searchsorted((running[order][1:] + running[order][:-1]) / 2, wanted)]
        is_near = abs(running[starts] - wanted) < abs(column[rows]) / 100
        runs.append((rows[is_near], starts[is_near]))
    row, start = np.hstack(runs)
    every = np.hstack([(row, start, row + 1), (rows, 0 * rows, 0 * rows + len(numbers))])
    return every[:, (every[1] >= 0) & (every[1] < every[0])]


def last_digit(numbers: np.ndarray) -> np.ndarray:
    """The place of each number's last digit, such as 0.01 for 2.75."""
    first = 10 ** np.floor(np.log10(np.where(numbers, abs(numbers), 1)))
    shifted = numbers / first * 10.0 ** np.arange(11)[:, None, None]
    is_whole = abs(shifted - shifted.round()) < 1e-4
    return first / 10.0 ** np.where(is_whole.any(axis=0), is_whole.argmax(axis=0), 11)


def odds_against_chance(run: np.ndarray) -> float:
    """About how many values the sum could have taken. Proportional columns count as one."""
    spreads = np.linalg.svd(run, compute_uv=False) / len(run) ** 0.5
    return float(np.maximum(spreads, 1).prod()) if len(run) > 1 else 0


def is_series(run: np.ndarray) -> bool:
    """Each term of 1, 2, 4, 8 or of 2, 3, 5, 8 nearly sums up some before it."""
    terms = np.vstack([np.sort(abs(run), axis=0)[-3:], abs(run).sum(axis=0)])
    return len(run) > 1 and np.allclose(terms[1:] / terms[:-1], terms[-1] / terms[-2], 0.05)


def credible(matches: list[tuple[int, int, int, float, bool]], sizes: np.ndarray) -> list[int]:
    """A match needs higher odds the more rows lie unexplained on either side of it."""
    above = np.r_[0, sizes.cumsum()]
    while matches:
        rows, starts, stops, odds, series = map(np.array, zip(*matches, strict=True))
        gaps = np.r_[above[starts], above[-1]] - np.r_[0, above[stops]]
        # The subtotal of one row is just a copy, with no odds, and needs the others' support.
        net = np.log(np.where(odds, odds, 4) / (1 + gaps[:-1]) / (1 + gaps[1:]))
        if (net >= 0).all():
            is_regular = np.count_nonzero(odds) > 1 and gaps.sum() < above[-1] / 5
            is_enough = net[odds > 0].sum() >= np.log(8 if is_regular else 50)
            return rows.tolist() if is_enough and series.mean() <= 0.5 else []
        matches = [match for match, each in zip(matches, net, strict=True) if each >= 0]
    return []
