"""A fresh run of the book, made at most once however many workers ask for it."""

import fcntl
import subprocess
import sys
from functools import partial

import jax

from gdlab.publishing import runner, store
from gdlab.publishing.places import BOOK

BUILD = """
import pathlib, sys
from gdlab.publishing import website
website.build(*map(pathlib.Path, sys.argv[1:]))
"""


class FreshBook:
    def __init__(self, folder, environment):
        """`environment` is what the notebooks run in."""
        self.folder, self.environment = folder, environment

    def results(self, *names):
        """The folder of results, once it holds the named experiments, or else all of them."""

        def reproduce(experiment, folder):
            with jax.numpy_rank_promotion("allow"):  # as for a reader
                store.save(runner.run(experiment, "svg", "cpu"), folder)

        for each in runner.choose(names):
            self._once(f"results/{each.name}", partial(reproduce, each))
        return self.folder / "results"

    def site(self, results):
        """A strict build. It sets up logging and the environment, so it has its own process."""

        def build(folder):
            command = [sys.executable, "-c", BUILD, folder, results]
            built = subprocess.run(
                command, cwd=BOOK, env=self.environment, capture_output=True, text=True
            )
            assert built.returncode == 0, built.stderr

        return self._once("site", build)

    def _once(self, name, make):
        """`make` must create its folder only if it succeeds."""
        folder = self.folder / name
        with (self.folder / f"{folder.name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not folder.exists():
                make(folder)
        return folder
