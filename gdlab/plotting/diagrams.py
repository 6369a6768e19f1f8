"""A network as circles and lines."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from gdlab.plotting.marks import label
from gdlab.plotting.style import BLUE, GREEN, INK, MUTED, PAPER, book_style, figure


@book_style()
def plot_network(
    sizes: Sequence[int],
    axes: Axes | None = None,
    *,
    inputs: Sequence[str] = (),
    outputs: Sequence[str] = (),
) -> Any:
    """A column of circles per layer and a line per weight, with names for the two ends."""
    tallest = max(sizes)
    axes = axes or figure(height=min(3.2, 0.6 + 0.5 * tallest))[1]
    columns = [[(x, (size - 1) / 2 - i) for i in range(size)] for x, size in enumerate(sizes)]
    links = [(a, b) for left, right in pairwise(columns) for a in left for b in right]
    width = float(np.clip(4 / len(links) ** 0.5, 0.3, 1.4))
    axes.add_collection(LineCollection(links, colors=MUTED, linewidths=width, zorder=1))
    diameter = min(24, 140 / tallest)
    colours = [INK, *[BLUE] * (len(sizes) - 2), GREEN]
    for column, colour in zip(columns, colours, strict=True):
        xs, ys = np.transpose(column)
        axes.scatter(xs, ys, s=diameter**2, c=PAPER, edgecolors=colour, linewidths=1.6)
    for names, column, side in [(inputs, columns[0], -1), (outputs, columns[-1], 1)]:
        for name, place in zip(names, column, strict=False):
            label(axes, name, place, (side * (diameter / 2 + 5), 0))
    margin = 0.12 * len(sizes)
    axes.set(xlim=(-margin, len(sizes) - 1 + margin), ylim=(-tallest / 2, tallest / 2))
    axes.axis("off")
    return axes.figure
