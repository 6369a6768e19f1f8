"""Write measurements into the docs' speed page, each table between its own two comments."""

import os
import platform
import re
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path

from experiments.benchmarks.race import Outcome
from gdlab.publishing.places import BOOK

SPEED = BOOK / "docs" / "guide" / "speed.md"


def fill(name: str, text: str, path: Path = SPEED) -> None:
    """Replace the part of this name. A new one goes at the foot of the page."""
    start, end, page = f"<!-- {name} -->", f"<!-- end of {name} -->", path.read_text("utf-8")
    before, found, rest = page.partition(start)
    before, after = (before, rest.partition(end)[2]) if found else (page + "\n", "\n")
    path.write_text(f"{before}{start}\n\n{text}\n\n{end}{after}", "utf-8")


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> str:
    rule = [":--" if i < text_columns else "--:" for i in range(len(headings))]
    return "\n".join(f"| {' | '.join(row)} |" for row in [headings, rule, *rows])


def ratios(outcomes: Iterable[Outcome]) -> str:
    rows = [row for outcome in outcomes for row in _against_peers(outcome)]
    return table(["Work", "Against", "Warm", "First call"], rows, text_columns=2)


def _against_peers(outcome: Outcome) -> list[list[str]]:
    """The fastest peer comes first."""
    peers = dict(sorted(outcome.times.items(), key=lambda item: item[1].warm))
    ours = peers.pop("gdlab")
    rows = [
        ["", name, _ratio(time.warm / ours.warm), _ratio(time.first / ours.first)]
        for place, (name, time) in enumerate(peers.items())
        if place == 0 or name in outcome.also
    ] or [["", "no peer", "", ""]]
    rows[0][0] = f"{outcome.title}: {duration(ours.warm)}, or {duration(ours.first)} at first"
    return rows


def all_times(outcome: Outcome) -> str:
    rows = [[name, *map(duration, time)] for name, time in outcome.times.items()]
    return table([outcome.title, "First call", "Warm"], rows).replace("&nbsp;", " ")


def machine(packages: Sequence[str]) -> str:
    info = Path("/proc/cpuinfo")
    names = re.findall(r"model name\s*: (.*)", info.read_text() if info.exists() else "")
    versions = ", ".join(f"{name} {version(name)}" for name in packages)
    processor = f"{os.cpu_count()} cores of {names[0] if names else platform.processor()}"
    return f"Measured on {processor}, with Python {platform.python_version()}, {versions}."


def duration(seconds: float) -> str:
    return f"{seconds:.3g}&nbsp;s" if seconds >= 0.9995 else f"{1000 * seconds:.3g}&nbsp;ms"


def _ratio(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 10 else f"{ratio:.2f}×" if ratio >= 0.1 else f"{ratio:.2g}×"
