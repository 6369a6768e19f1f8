"""Measure the speed page again: all of it, or the tables that are named.

Any other word runs the races that have it in their names, and only prints their times.
"""

import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import jax

from experiments.benchmarks import book, descents, growth, networks, page, race, tables, tools
from experiments.benchmarks.jax_peers import logistic, squared_error
from experiments.benchmarks.race import Outcome, Race

PACKAGES = ["jax", "optax", "numpy", "scipy", "polars", "torch", "scikit-learn", "pandas", "numba"]
SMALL, LARGE = [8, 16, 1], [8, 128, 128, 1]


def races(folder: Path) -> dict[str, dict[str, Callable[[], Race]]]:
    """By table, and then by name."""
    return {
        "least-squares": {
            "compress-small": partial(descents.compressed, 17_000, 11),
            "compress-large": partial(descents.compressed, 1_000_000, 32),
            "rates": partial(descents.many_rates, 256, 20_000),
            "landscape-line": partial(descents.landscape, 256, 20_000),
            "solve-small": partial(tools.solve, 500, 8),
            "solve-large": partial(tools.solve, 1_000_000, 32),
        },
        "any-loss": {
            "houses": partial(descents.three_houses, 10_000_000),
            "own-short": partial(descents.own_loss, squared_error, 500, 1000),
            "own-small": partial(descents.own_loss, logistic, 500, 20_000),
            "own-large": partial(descents.own_loss, logistic, 20_000, 1000),
            "own-counts": descents.step_counts,
            "network-small": partial(
                networks.minibatches, [8, 10, 1], also=("PyTorch", "scikit-learn")
            ),
            "network-medium": partial(networks.minibatches, [8, 64, 64, 1]),
            "network-wide": partial(networks.minibatches, [8, 256, 256, 1]),
            "watching": networks.watching,
            "sweep-networks": partial(networks.many_networks, 256, SMALL),
            "sweep-settings-small": partial(networks.over_settings, 3, 200),
            "sweep-settings-large": partial(networks.over_settings, 12, 2000),
        },
        "tools": {
            "curvature-line": partial(tools.curvature_of_a_line, 1_000_000, 32),
            "curvature-small": partial(tools.curvature, SMALL, 500),
            "curvature-large": partial(tools.curvature, LARGE, 5000),
            "landscape-small": partial(tools.landscape, SMALL, 500, 32),
            "landscape-large": partial(tools.landscape, LARGE, 2000, 24),
            "check-small": partial(tools.check_gradient, SMALL, 500),
            "check-large": partial(tools.check_gradient, [8, 64, 64, 1], 2000),
            "diagnose-small": partial(tools.diagnose, SMALL, 500),
            "diagnose-large": partial(tools.diagnose, LARGE, 5000),
            "through-small": partial(tools.through_a_run, SMALL, 200, 100),
            "through-large": partial(tools.through_a_run, SMALL, 1000, 2000),
        },
        "frames": {
            "frame-small": partial(tables.in_memory, 3000, 12),
            "frame-large": partial(tables.in_memory, 1_000_000, 32),
            "frame-classes": tables.yes_or_no,
            "frame-ridge": tables.ridge,
            "frame-predict-small": partial(tables.predictions, 100, 12),
            "frame-predict-large": partial(tables.predictions, 1_000_000, 32),
        },
        "files": {
            "file-small": partial(tables.whole_process, folder, 30_000, 16),
            "file-medium": partial(tables.whole_process, folder, 1_000_000, 16),
            "file-large": partial(tables.whole_process, folder, 10_000_000, 16),
            "file-wide": partial(tables.whole_process, folder, 2600, 1700),
            "file-hidden": partial(tables.small_network, folder),
            "file-predict-small": partial(tables.predicted_file, folder, 100),
            "file-predict-large": partial(tables.predicted_file, folder, 1_000_000),
        },
    }


def _run(prepare: Callable[[], Race]) -> Outcome:
    outcome = race.run(prepare)
    print(page.all_times(outcome), end="\n\n", flush=True)
    return outcome


def _growth(folder: Path) -> str:
    rows = [
        [title, *(f"{page.duration(time)}, {peak / 1e6:,.0f}&nbsp;MB" for time, peak in costs)]
        for title, costs in growth.costs(folder)
    ]
    return page.table(["Work", "At that size", "At ten times it"], rows)


def main(words: list[str], folder: Path) -> None:
    jax.config.update("jax_enable_x64", True)
    parts: dict[str, Callable[[], str]] = {
        **{
            name: partial(page.ratios, map(_run, group.values()))
            for name, group in races(folder).items()
        },
        "growth": partial(_growth, folder),
        "book": partial(book.measurements, folder),
        "machine": partial(page.machine, PACKAGES),
    }
    by_name = {name: each for group in races(folder).values() for name, each in group.items()}
    for word in words or parts:
        if word in parts:
            page.fill(word, parts[word]())
        elif not [_run(prepare) for name, prepare in by_name.items() if word in name]:
            sys.exit(f"expected part of one of these names, got {word!r}: {[*parts, *by_name]}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(sys.argv[1:], Path(name))
