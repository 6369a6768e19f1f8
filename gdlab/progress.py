"""`descend` and `sweep` as users call them: the core's own, with a bar once a run proves long."""

import contextlib
import functools
import time
from collections.abc import Callable, Iterator
from typing import Any

from gdlab.engine.descent import descend as quiet_descend
from gdlab.engine.sweeps import sweep as quiet_sweep
from gdlab.inputs.problem import Arguments, Result

QUIET_SECONDS = 2.0


def _with_bar(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    @functools.wraps(function)
    def watched(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with _patient_bar(function.__name__) as show:
            kwargs.setdefault("on_progress", show)
            return function(*args, **kwargs)

    return watched


@contextlib.contextmanager
def _patient_bar(title: str) -> Iterator[Callable[[float], None]]:
    began: float | None = None
    bar: Any = None

    def show(fraction: float) -> None:
        nonlocal began, bar
        began = began or time.monotonic()  # from the first report, so that compiling is not timed
        if bar is None and time.monotonic() - began >= QUIET_SECONDS:
            from rich.console import Console
            from rich.progress import Progress

            console = Console(stderr=True)
            watching = console.is_terminal or console.is_jupyter
            bar = Progress(
                console=console, transient=True, disable=not watching, redirect_stdout=False
            )
            bar.add_task(title, total=1)
            cleanup.enter_context(bar)
        if bar is not None:
            bar.update(bar.task_ids[0], completed=fraction)

    with contextlib.ExitStack() as cleanup:
        yield show


descend = _with_bar(quiet_descend)
sweep = _with_bar(quiet_sweep)
