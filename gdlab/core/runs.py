"""What a descent hands back."""

import enum
from typing import Any, NamedTuple

import numpy as np

from gdlab.core.checks import is_traced
from gdlab.core.problem import Numbers, Params


class Status(enum.IntEnum):
    """How a run ended. A `Run` holds it as an integer array, so compare with `==`."""

    UNFINISHED = 0
    """It took all its steps. That says nothing of how near the minimum it is."""
    CONVERGED = 1
    """The gradient's norm met the caller's tolerance."""
    DIVERGED = 2
    """The loss or the weights stopped being finite, or the loss grew far past its start."""


class History(NamedTuple):
    """The recorded steps, from step 0. After an early stop, the last entry repeats."""

    step: Numbers
    loss: Numbers
    """With minibatches, the loss on that step's batch; at step 0, on all the data."""
    params: Params
    """The weights at each recorded step if `record_params=True`, otherwise None."""


class OptimizerState(NamedTuple):
    """What a later run needs, besides the weights, to carry on."""

    steps: Numbers  # in all the runs so far, which fixes the place in the shuffle
    optax: Any


class Run(NamedTuple):
    """One descent. From `sweep`, every array has a leading axis of runs.

    To pick out run i, use `jax.tree.map(lambda array: array[i], runs)`.
    """

    params: Params
    """The final weights. After divergence, the last finite ones."""
    loss: Numbers
    """The loss of those weights on all the data."""
    steps: Numbers
    """How many steps led to those weights."""
    status: Numbers
    """A `Status`."""
    history: History
    learning_rate: Numbers
    """The rate of the run, or None for a schedule."""
    optimizer_state: OptimizerState
    """Pass this to `descend` to carry on with the same momentum, schedule and shuffle."""

    def __repr__(self) -> str:
        if is_traced(self) or not hasattr(self.status, "shape"):
            return f"Run{tuple(self)}"
        statuses = np.asarray(self.status)
        if statuses.ndim:
            counts = [f"{np.sum(statuses == status)} {status.name.lower()}" for status in Status]
            return f"<{statuses.size} runs: {', '.join(counts)}{self._best_rate()}>"
        status = Status(int(statuses)).name.lower()
        return f"<Run: {status} after {int(self.steps):,} steps, loss {float(self.loss):.6g}>"

    def _best_rate(self) -> str:
        losses = unless_diverged(self, self.loss).ravel()
        if self.learning_rate is None or not np.isfinite(losses).any():
            return ""
        rate = np.ravel(self.learning_rate)[losses.argmin()]
        return f"; lowest loss {losses.min():.6g}, at rate {rate:.3g}"


def unless_diverged(runs: Run, scores: Numbers) -> np.ndarray:
    """A score for each run, made infinite where it must not count as the lowest."""
    usable = (np.asarray(runs.status) != Status.DIVERGED) & np.isfinite(np.asarray(scores))
    return np.where(usable, scores, np.inf)
