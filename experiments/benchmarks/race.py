"""Time gdlab and its peers on the same work, and check that they reach the same answer."""

import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

import jax
import numpy as np

from gdlab.engine.programs import forget_programs

MOST_ROUNDS = 5
SECONDS_PER_TURN = 0.3
SECONDS_PER_RUNNER = 15

Runners: TypeAlias = Mapping[str, Any]  # functions by name; each returns its answer


class Race(NamedTuple):
    title: str
    runners: Runners  # gdlab first
    tolerance: float = 1e-9  # on the answers, relative to the largest number in them
    also: tuple[str, ...] = ()  # the peers to report besides the fastest


class Time(NamedTuple):
    first: float
    warm: float


class Outcome(NamedTuple):
    title: str
    times: dict[str, Time]
    also: tuple[str, ...]


def regression(rows: int, columns: int, dtype: Any = float) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(0)
    X = random.standard_normal((rows, columns), dtype)
    return X, X @ random.standard_normal(columns, dtype) + random.standard_normal(rows, dtype) / 2


def run(prepare: Callable[[], Race]) -> Outcome:
    firsts: dict[str, list[float]] = defaultdict(list)
    warm: dict[str, list[float]] = defaultdict(list)
    answers = {}

    def is_due(name: str) -> bool:
        """A peer that is far behind the others gets only one turn, unless it is to be shown."""
        peers = [min(times) for peer, times in warm.items() if times and peer != "gdlab"]
        is_shown = name in ("gdlab", *race.also)
        is_behind = not is_shown and warm[name] and min(warm[name]) > 2 * min(peers)
        return not is_behind and sum(firsts[name] + warm[name]) < SECONDS_PER_RUNNER

    # Taking turns spreads any slow spell of the machine over all the runners.
    for _ in range(MOST_ROUNDS):
        race = prepare()  # afresh, since a runner may keep what it has compiled
        for name in filter(is_due, race.runners):
            jax.clear_caches()
            forget_programs()
            seconds, answers[name] = timed(race.runners[name])
            firsts[name].append(seconds)
            enough = sum(warm[name]) + SECONDS_PER_TURN
            while sum(warm[name]) < enough:
                warm[name].append(timed(race.runners[name])[0])
        _require_agreement(race, answers)
    times = {name: Time(min(firsts[name]), min(warm[name])) for name in answers}
    return Outcome(race.title, times, race.also)


def timed(runner: Callable[[], Any]) -> tuple[float, np.ndarray]:
    began = time.perf_counter()
    answer = np.asarray(runner())  # this waits for JAX to finish
    return time.perf_counter() - began, answer


def _require_agreement(race: Race, answers: dict[str, np.ndarray]) -> None:
    ours = answers["gdlab"].astype(float)
    for name, answer in answers.items():
        gap = abs(answer - ours).max() / abs(ours).max()
        if answer.shape != ours.shape or not gap <= race.tolerance:
            raise AssertionError(f"{race.title}: gdlab gives {ours}, but {name} gives {answer}")
