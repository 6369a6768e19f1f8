"""`fit`: read a table, condense it, descend, and say what happened."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import Any

import jax
import numpy as np
from threadpoolctl import ThreadpoolController

from gdlab.engine.devices import describe, find_device
from gdlab.fitting import suspects
from gdlab.fitting.account import account
from gdlab.fitting.coordinates import WIDE
from gdlab.fitting.intake import prepared, take_in
from gdlab.fitting.line import fit_line
from gdlab.fitting.log_loss import output_count
from gdlab.fitting.network import fit_network
from gdlab.fitting.result import Fit
from gdlab.fitting.settings import Settings
from gdlab.fitting.study import study
from gdlab.tables import ReadOptions, open_table, select, survey


def fit(
    table: Any,
    target: str | int,
    *,
    features: Sequence[str | int] | None = None,
    categories: Sequence[str | int] = (),
    hidden: int | Sequence[int] = (),
    model: str | None = None,
    ridge: float | str | None = None,
    raw: bool = False,
    intercept: bool = True,
    start: Sequence[float] | None = None,
    learning_rate: float | None = None,
    steps: int | None = None,
    half: bool = False,
    optimizer: str | None = None,
    batch_size: int | None = None,
    seed: int = 0,
    device: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    missing: Sequence[str | float] = (),
    sheet: str | None = None,
    on_progress: Callable[[str, float], object] = lambda stage, fraction: None,
) -> Fit:
    """Predict one column of a table from the others.

    By default this lands on the exact answer: least squares for a number, and the least log loss
    for two values or a few words. Give a learning rate, steps, an optimiser or a batch size, and
    exactly that is run instead.

    Args:
        table: A CSV, TSV, xlsx or Parquet file, a polars or pandas frame, or a dict of columns.
        target: The column to predict: its name in any letter case, or its number from 1.
        features: The columns to predict from; all usable ones if omitted.
        categories: Columns whose numbers are codes, not quantities.
        hidden: The widths of a network's hidden layers, such as `(64, 64)`.
        model: `"line"` to treat two values as numbers, or `"classes"` to treat a few as classes.
        ridge: Add this many times the sum of the squared weights of the standardised columns to
            the loss, or `"auto"` to choose by cross-validation.
        raw: Descend on the columns as they are, not standardised.
        intercept: Whether the line has one.
        start: The starting weights in the table's units, the intercept first.
        learning_rate: The rate. If omitted, half the largest safe one, or the best in a sweep.
        steps: How many steps to take.
        half: Descend on the cost J = L/2.
        optimizer: `"sgd"` (plain descent), `"momentum"`, `"adam"` or `"lbfgs"`.
        batch_size: Rows per step.
        seed: Fixes a network's starting weights and the order of minibatches.
        device: `"cpu"`, `"gpu"` or `"tpu"`; JAX's own choice if omitted.
        decimal: The decimal mark, `"."` or `","`, where the file does not settle it.
        header: False if the first row is data, where the file does not settle it.
        missing: Values that stand for a blank, such as `[-200]`; `"none"` keeps `NA` a value.
        sheet: The sheet of a workbook.
        on_progress: Called with the name of a stage and the fraction of it that is done.

    Raises:
        DataError: If the table cannot be used. The message names the place and the remedy.

    Examples:
        >>> result = fit({"area": [50, 70, 110], "price": [160, 220, 340]}, "price")
        >>> round(result.intercept, 6), round(result.weights["area"], 6)
        (10.0, 3.0)
    """
    hidden, start, features = _several(hidden) or [], _several(start), _several(features)
    settings = Settings(
        hidden,
        model,
        ridge,
        raw,
        intercept,
        start,
        learning_rate,
        steps,
        half,
        optimizer,
        batch_size,
        seed,
    ).checked()
    chosen = find_device(device, needs_float64=not hidden)
    reading = ReadOptions(decimal, header, missing, sheet)

    on_progress("Reading", 0)
    categories = _several(categories) or []
    opened = open_table(table, reading, [target, *(features or ()), *categories])
    opened.on_progress = lambda done: on_progress("Reading", done)
    selection = select(opened, target, features, categories, not intercept, model != "line")

    def training(fraction: float) -> None:
        on_progress("Training", fraction)

    # A run that diverges may overflow, and its verdict says so.
    with jax.enable_x64(True), jax.default_device(chosen), np.errstate(all="ignore"):
        with _threads_for(len(selection.features)):
            found = survey(selection, partial(take_in, settings))
        rows, pieces, in_order, encoding = prepared(
            found.result, found.encoding, settings, opened.name
        )
        with _threads_for(len(encoding.names) * output_count(encoding.classes)):
            known = study(rows, pieces, encoding, settings)
            if hidden:
                result = fit_network(known, settings, training)
            else:
                result = fit_line(known, in_order, settings, training)
            notes = [*found.notes, *suspects.notes(known), *result.notes]
            diagnosis = account(known, settings.loss_scale)
    return result._replace(
        notes=notes,
        better_ridge=known.better_ridge,
        device=describe(chosen),
        diagnosis=diagnosis,
        left_out=dict(found.left_out),
        read_as=f"{Path(opened.name).name}: {opened.description}",
        source=Path(opened.name).resolve() if isinstance(table, str | PathLike) else None,
    )


_thread_pools = cache(ThreadpoolController)  # to find them takes longer than a small fit


def _threads_for(weights: int) -> Any:
    """On narrow tables, BLAS's threads only spin, and take the cores from the parser."""
    return _thread_pools().limit(limits=1 if weights < WIDE else None, user_api="blas")


def _several(values: Any) -> list[Any] | None:
    """Wherever a list is expected, one value will do."""
    if values is None:
        return None
    return [values] if np.isscalar(values) else list(values)
