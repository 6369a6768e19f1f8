"""How a network is trained: choose a rate by a sweep, and stop before it learns the noise."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import jax
import numpy as np

from gdlab.core.descent import descend
from gdlab.core.losses import mlp_loss
from gdlab.core.models import Layer, init_mlp
from gdlab.core.problem import Data, full_precision
from gdlab.core.runs import Run, Status
from gdlab.core.sweeps import sweep
from gdlab.fitting.model import ACTIVATION
from gdlab.fitting.outcome import best_run
from gdlab.fitting.settings import OPTIMIZERS, Settings

BATCH_SIZE = 128
AUDITION_ROUNDS = 8
PATIENCE = 12  # rounds with no gain before the rate is cut
CUTS = (1, 0.3, 0.1, 0.03)
MOST_ROUNDS_PER_CUT = 100

loss = partial(mlp_loss, activation=ACTIVATION)
score = jax.jit(loss)
score_each = jax.jit(jax.vmap(jax.vmap(loss, (0, None)), (0, None)))


class School(NamedTuple):
    """What stays the same through all the runs that train one network."""

    sizes: tuple[int, ...]
    start: list[Layer]
    training: Data
    watched: Data  # never trained on: these rows judge the rate, and when to stop
    key: jax.Array
    optimizer: str
    batch_size: int | None

    @property
    def round_steps(self) -> int:
        """About two passes over the rows."""
        rows = len(self.training[1])
        return int(np.clip(2 * rows // (self.batch_size or rows), 25, 1000))

    def options(self, number: int = 0) -> dict[str, Any]:
        key = jax.random.fold_in(self.key, number)
        return {"optimizer": OPTIMIZERS[self.optimizer], "batch_size": self.batch_size, "key": key}

    def try_rates(self, rates: np.ndarray) -> Run:
        problem = (loss, self.start, self.training)
        steps = AUDITION_ROUNDS * self.round_steps
        return sweep(*problem, learning_rates=rates, steps=steps, record=1, **self.options())

    def audition(self, rates: np.ndarray, starts: int) -> tuple["School", float]:
        """Try every rate from several starts, and go on with the pair that does best."""
        keys = jax.random.split(self.key, starts)
        options: dict[str, Any] = self.options() | {"key": None, "keys": keys, "record": 1}
        start = partial(_random_start, sizes=self.sizes)
        steps = AUDITION_ROUNDS * self.round_steps
        trials = sweep(loss, start, self.training, learning_rates=rates, steps=steps, **options)
        scores = np.asarray(score_each(trials.params, self.watched))
        (_, seed), rate = best_run(trials, scores)
        return self._replace(start=start(keys[seed])), rate


@full_precision  # as inside `sweep`, so that one compilation serves both
@jax.jit(static_argnames="sizes")
def _random_start(key: jax.Array, sizes: tuple[int, ...]) -> list[Layer]:
    return jax.tree.map(lambda part: part.astype("float32"), init_mlp(key, sizes))


def enrol(training: Data, watched: Data, settings: Settings) -> School:
    rows, columns = training[0].shape
    key, sizes = jax.random.key(settings.seed), (columns, *settings.hidden, 1)
    optimizer, batch_size = settings.optimizer or "adam", settings.batch_size
    if (batch_size or 0) > rows:
        raise ValueError(
            f"expected a batch of at most the {rows} rows not held out, got {batch_size}"
        )
    if not settings.is_textbook and rows > 2 * BATCH_SIZE:
        batch_size = BATCH_SIZE
    start = _random_start(key, sizes=sizes)
    return School(sizes, start, training, watched, key, optimizer, batch_size)


def train_until_no_gain(
    school: School, rate: float, on_progress: Callable[..., object]
) -> list[Run]:
    """The rounds that lead to the best network. Whenever gains stop, go back and cut the rate."""
    kept: list[Run] = []
    lowest, number = np.inf, 0
    for stage, cut in enumerate(CUTS):
        rounds = list(kept)
        for count in range(MOST_ROUNDS_PER_CUT):
            number += 1
            rounds.append(_one_round(school, school.training, rounds, rate * cut, number))
            error = float(score(rounds[-1].params, school.watched))
            if error < lowest * 0.9995 or not kept:
                kept, lowest = list(rounds), error
            on_progress((stage + count / MOST_ROUNDS_PER_CUT) / len(CUTS))
            if len(rounds) - len(kept) >= PATIENCE or rounds[-1].status == Status.DIVERGED:
                break
    return kept


def finish_on_all_rows(school: School, data: Data, rounds: list[Run], rate: float) -> list[Run]:
    """Once the network has been judged, let it learn from the rows that judged it too."""
    rounds = list(rounds)
    for cut in np.geomspace(CUTS[1], CUTS[-1] / 3, max(1, len(rounds) // 2)):
        rounds.append(_one_round(school, data, rounds, rate * cut, len(rounds) + 10**6))
    return rounds


def _one_round(school: School, data: Data, earlier: list[Run], rate: float, number: int) -> Run:
    return descend(
        loss,
        earlier[-1].params if earlier else school.start,
        data,
        learning_rate=rate,
        steps=school.round_steps,
        record=5,
        optimizer_state=earlier[-1].optimizer_state if earlier else None,
        **school.options(number),
    )
