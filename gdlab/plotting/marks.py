"""Labels, arrows and guide lines that many figures draw."""

import copy
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from gdlab.plotting.style import INK, PAPER, RED


def label(
    axes: Axes, text: str, at: Any, offset: tuple[float, float] = (6, 0), colour: str = INK
) -> None:
    """Write beside a point, `offset` typographic points away. It saves the eye a legend."""
    right, up = offset
    axes.annotate(
        text,
        (float(at[0]), float(at[1])),
        offset,
        textcoords="offset points",
        color=colour,
        ha="left" if right > 0 else "right" if right < 0 else "center",
        va="bottom" if up > 0 else "top" if up < 0 else "center",
    )


def clear_labels(axes: Axes) -> None:
    """Break the contour lines at each label, with paper laid over them but under the shading."""
    for contour in axes.collections:
        contour.set_zorder(1 if len(contour.get_facecolor()) else 0)  # shading, or a line
    for text in list(axes.texts):
        patch = axes.add_artist(copy.copy(text))
        patch.set(alpha=0, zorder=0.4, bbox={"color": PAPER, "pad": 1.5})


def arrow(axes: Axes, tail: Any, head: Any, colour: str, **style: Any) -> None:
    style = {"arrowstyle": "-|>", "color": colour, "shrinkA": 0, "shrinkB": 0} | style
    axes.annotate("", head, tail, arrowprops=style)


def level(axes: Axes, text: str, height: float, colour: str) -> None:
    """A dashed line right across, named at its end."""
    axes.axhline(height, color=colour, linestyle="--", linewidth=1)
    units: Any = {"xycoords": ("axes fraction", "data"), "textcoords": "offset points"}
    axes.annotate(text, (1, height), (4, 0), color=colour, va="center", **units)


def gaps(axes: Axes, xs: np.ndarray, starts: np.ndarray, ends: np.ndarray, **line: Any) -> None:
    """An upright stroke for each error. One broken line makes a smaller file than many."""
    breaks = np.full(len(xs), np.nan)
    points = np.ravel([xs, xs, breaks], "F"), np.ravel([starts, ends, breaks], "F")
    axes.plot(*points, color=RED, **line)
