"""Find the experiment scripts and run them.

A script opens with a docstring such as "Chapter 6: …" and defines
`experiment(results, setting=default, …)`. Its exercises and exports may stand apart, in a file
of the same name in extras/ that defines `extras(results, setting, …)`. That file names the
settings that it needs, and imports the rest from the script: `from ..two_steps import gradient`.
Its code exercises stand in a file of the same name in coding/, which defines `coding(results)`.
"""

import ast
import difflib
import gc
import multiprocessing
import os
import re
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from gdlab.publishing.places import EXPERIMENTS, PublishingError
from gdlab.publishing.results import Results

MOST_WORKERS = 4  # each one loads JAX


class Experiment(NamedTuple):
    script: Path
    summary: str
    settings: dict[str, Any]
    settings_for_extras: tuple[str, ...] = ()
    own_houses: list[list[float]] | None = None  # in place of the book's three

    @property
    def name(self) -> str:
        return self.script.stem

    @property
    def extras(self) -> Path:
        return self.script.parent / "extras" / self.script.name

    @property
    def coding(self) -> Path:
        return self.script.parent / "coding" / self.script.name


def describe(script: Path) -> Experiment:
    """Read the script without running it, so that listing needs no JAX."""
    summary, function = _read(script, "experiment")
    experiment = Experiment(script, summary, _settings(script, function))
    if not experiment.extras.is_file():
        return experiment
    _, extras = _read(experiment.extras, "extras")
    names = _setting_names(extras)
    if unknown := [name for name in names if name not in experiment.settings]:
        raise PublishingError(
            f"{experiment.extras}, line {extras.lineno}: expected extras() to take only settings "
            f"of experiment() ({', '.join(experiment.settings) or 'it has none'}), got "
            f"{unknown[0]!r}; import anything else with `from ..{experiment.name} import NAME`"
        )
    return experiment._replace(settings_for_extras=names)


def _read(path: Path, name: str) -> tuple[str, ast.FunctionDef]:
    """The first line of a file's docstring, and its function of this name."""
    try:
        module = ast.parse(path.read_bytes())
    except SyntaxError as error:
        raise PublishingError(f"{path}, line {error.lineno}: {error.msg}") from error
    for node in module.body:
        if isinstance(node, ast.FunctionDef) and node.name == name:
            return (ast.get_docstring(module) or "").split("\n")[0], node
    raise PublishingError(f"{path} does not define {name}(results)")


def _setting_names(function: ast.FunctionDef) -> tuple[str, ...]:
    return tuple(argument.arg for argument in function.args.args[1:] + function.args.kwonlyargs)


def _settings(script: Path, function: ast.FunctionDef) -> dict[str, Any]:
    defaults: list[Any] = function.args.defaults + function.args.kw_defaults
    try:
        return dict(zip(_setting_names(function), map(ast.literal_eval, defaults), strict=True))
    except ValueError as error:
        raise PublishingError(
            f"{script}, line {function.lineno}: expected each setting of experiment() to have a "
            "default that is written out, such as 0.25 or (1, 2), with no names or arithmetic"
        ) from error


def choose(names: Sequence[str] = ()) -> list[Experiment]:
    """Experiments by name, chapter number or path; with no names, all in chapter order."""
    book = sorted(map(describe, sorted(EXPERIMENTS.glob("[!_]*.py"))), key=_chapter_number)
    known = {key: each for each in book for key in (each.name, str(_chapter_number(each)))}
    for name in names:
        if name.endswith(".py") and Path(name).is_file():
            known[name] = describe(Path(name).resolve())
        elif name not in known:
            nearest = difflib.get_close_matches(name, known, 1) or ["--list"]
            raise PublishingError(f"there is no experiment {name!r}; try {nearest[0]}")
    return list({known[name].script: known[name] for name in names}.values()) or book


def _chapter_number(experiment: Experiment) -> float:
    """A script that is no chapter, such as the playground's, comes last."""
    chapter = re.match(r"Chapter (\d+)", experiment.summary)
    return int(chapter[1]) if chapter else float("inf")


def with_settings(experiments: list[Experiment], changes: Sequence[str]) -> list[Experiment]:
    """Apply `name=value` changes to every experiment that has a setting of that name."""
    for change in changes:
        name, equals, text = (part.strip() for part in change.partition("="))
        known = sorted({setting for each in experiments for setting in each.settings})
        if not equals or name not in known:
            raise PublishingError(
                f"cannot set {change!r}: expected NAME=VALUE with a name from {', '.join(known)}"
            )
        experiments = [
            each._replace(settings=each.settings | {name: _like(each.settings[name], text, name)})
            if name in each.settings
            else each
            for each in experiments
        ]
    return experiments


def with_houses(experiments: list[Experiment], houses: list[list[float]]) -> list[Experiment]:
    """Those experiments that use the three houses, with these in their place."""
    users = [each for each in experiments if b"three_houses" in each.script.read_bytes()]
    if not users:
        names = " or ".join(each.name for each in experiments)
        raise PublishingError(f"--data replaces the three houses, which are not used in {names}")
    return [each._replace(own_houses=houses) for each in users]


def _like(default: Any, text: str, name: str) -> Any:
    """Read `text` as the same kind of thing as the default."""
    if isinstance(default, tuple):
        return tuple(_like(default[0], part, name) for part in text.strip("()[]").split(","))
    try:
        number = float(text)
        if abs(number) < float("inf") and type(default)(number) == number:
            return type(default)(number)
    except ValueError:
        pass
    kind = "a whole number" if isinstance(default, int) else "a number"
    raise PublishingError(f"expected {kind} such as {default} for {name}, got {text!r}")


def find_device(kind: str) -> Any:
    from gdlab.engine import devices

    # Left alone, the first worker would take most of a GPU's memory.
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    return devices.find_device(kind, needs_float64=True)


def run(experiment: Experiment, figure_format: str, device: str) -> dict[str, bytes]:
    """Run one experiment in float64, and return its files."""
    import jax

    from gdlab.datasets.houses import THREE_HOUSES, standing_in
    from gdlab.plotting import book_style

    own = {"own_houses": experiment.own_houses} if experiment.own_houses else {}
    results = Results(experiment.settings | own, figure_format)
    houses = standing_in(experiment.own_houses or THREE_HOUSES)
    with jax.enable_x64(True), jax.default_device(find_device(device)), book_style(), houses:
        package = _package_for(experiment.script.parent)
        _load(experiment.script, package).experiment(results, **experiment.settings)
        if experiment.extras.is_file():
            settings = {name: experiment.settings[name] for name in experiment.settings_for_extras}
            _load(experiment.extras, f"{package}.extras").extras(results, **settings)
        if experiment.coding.is_file():
            _load(experiment.coding, f"{package}.coding").coding(results)
    return results.files()


def _package_for(folder: Path) -> str:
    """Make the folder a package, so that relative imports work wherever it is."""
    package = ModuleType(f"scripts_{abs(hash(folder))}")  # a worker may run several folders
    package.__path__ = [str(folder)]
    sys.modules.setdefault(package.__name__, package)
    return package.__name__


def _load(path: Path, package: str) -> ModuleType:
    """Like an import, but it allows any file name and leaves no bytecode beside the file."""
    module = ModuleType(f"{package}.{path.stem}")
    module.__file__, module.__package__ = str(path), package
    sys.modules[module.__name__] = module
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


def run_all(
    experiments: list[Experiment], figure_format: str, device: str
) -> Iterator[tuple[Experiment, dict[str, bytes] | Exception]]:
    """Each experiment with its files, or with the error that stopped it, as they finish.

    Most of their time goes on compiling, which uses one core, so they run side by side.
    """
    workers = min(len(experiments), os.cpu_count() or 1, MOST_WORKERS)
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(workers, context, initializer=_start_worker) as pool:
        # Later chapters take longer, so they start first.
        jobs = {
            pool.submit(run, each, figure_format, device): each for each in reversed(experiments)
        }
        try:
            for job in as_completed(jobs):
                try:
                    yield jobs[job], job.result()
                except Exception as error:
                    yield jobs[job], error
        finally:
            for worker in multiprocessing.active_children():
                worker.terminate()


def _start_worker() -> None:
    """It ends with its parent, which has no chance to stop it if killed outright."""

    gc.set_threshold(200_000)  # as the command itself does

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
