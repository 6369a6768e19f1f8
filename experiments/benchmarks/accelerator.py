"""Try gdlab on an accelerator: the book's results, the core's tests, and races against its peers.

The outcome goes on the speed page, under the device's name. It needs neither polars nor MkDocs.
"""

import argparse
import os
import subprocess
import sys
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path

import jax

from experiments.benchmarks import page, race
from experiments.benchmarks.race import Race
from gdlab.engine.devices import describe
from gdlab.publishing.places import BOOK

BAD_INPUT = 2  # the exit status of `gdlab reproduce` when the device is absent
# The usual options check shapes with a package that such a machine may lack.
PYTEST = ["pytest", "--override-ini", "addopts=--import-mode=importlib", "-q"]


def races() -> list[Callable[[], Race]]:
    from experiments.benchmarks import descents, networks  # importing these claims the device

    hidden = [[12], [64, 64], [256, 256], [1024, 1024]]
    return [
        partial(descents.three_houses, 10_000),
        partial(descents.compressed, 8_000_000, 37),
        partial(descents.many_rates, 1_000_000, 100, record=1),
        *(partial(networks.minibatches, [7, *widths, 1]) for widths in hidden),
        partial(networks.many_networks, 16_384, [7, 12, 1]),
        partial(descents.landscape, 1024, 20_000),
    ]


def checks(kind: str) -> dict[str, bool]:
    """Whether each passed. They run before this process claims the device."""
    book = _python("gdlab", "reproduce", "--check", "--device", kind)
    if book == BAD_INPUT:
        sys.exit(BAD_INPUT)
    # Without a default device, gdlab would keep the tests' tiny problems on the CPU.
    tests = _python(*PYTEST, "tests/core", "tests/engine", JAX_DEFAULT_DEVICE=kind)
    return {"`gdlab reproduce --check`": book == 0, "The core's tests": tests == 0}


def _python(*command: str, **environment: str) -> int:
    done = subprocess.run([sys.executable, "-m", *command], cwd=BOOK, env=os.environ | environment)
    return done.returncode


def report(passed: dict[str, bool], entries: list[Callable[[], Race]], path: Path) -> bool:
    """Run the races, and say whether all was well. One that fails does not cost the others."""
    outcomes, device = [], describe(jax.devices()[0])
    for number, prepare in enumerate(entries, 1):
        try:
            with jax.default_matmul_precision("highest"):  # as gdlab and PyTorch do unasked
                outcome = race.run(prepare)
        except Exception:
            traceback.print_exc()
            passed = passed | {f"Race {number}": False}
        else:
            print(page.all_times(outcome), end="\n\n", flush=True)
            outcomes.append(outcome._replace(also=("PyTorch", "PyTorch, CUDA graph")))
    verdicts = " ".join(
        f"{name} {'passed' if ok else '**failed**'}." for name, ok in passed.items()
    )
    machine = page.machine(["jax", "optax", "torch"])
    page.fill(device, f"### On {device}\n\n{verdicts}\n{machine}\n\n{page.ratios(outcomes)}", path)
    print(verdicts, f"The table is in {path}", sep="\n")
    return all(passed.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("device", nargs="?", choices=["gpu", "tpu"], default="gpu")
    kind = parser.parse_args().device
    # Left alone, JAX would take most of a GPU's memory, and leave PyTorch none.
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    sys.exit(not report(checks(kind), races(), page.SPEED))
