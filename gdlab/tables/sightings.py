"""Where in a table something was seen, remembered briefly enough for a note."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from gdlab.wording import SHOWN, listed


@dataclass
class Sightings:
    """How often something was seen, on which lines first, and one example."""

    count: int = 0
    lines: list[int] = field(default_factory=list)
    example: str = ""

    def add(self, lines: np.ndarray, example: str = "") -> None:
        self.count += len(lines)
        self.lines += lines[: SHOWN - len(self.lines)].tolist()
        self.example = self.example or example

    def where(self, unit: str) -> str:
        return f"{unit}{'s' * (self.count > 1)} {listed(self.lines, self.count)}"


def by_column(opening: str, seen: Mapping[str, Sightings], unit: str) -> list[str]:
    """Write one note for all the columns where something was seen, or none if it never was."""
    names = [name for name, each in seen.items() if each.count]
    places = [
        f"{name} ({each.example + ', ' if each.example else ''}{each.where(unit)})"
        for name, each in ((name, seen[name]) for name in names[:SHOWN])
    ] + names[SHOWN:]
    return [f"{opening}: {listed(places, most=4 * SHOWN)}."] if places else []
