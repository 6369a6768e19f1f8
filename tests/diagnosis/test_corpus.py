"""Score `diagnose` on planted faults and healthy problems. The labels are model-labelled.

The `blind_` files were written without sight of the detectors. One case of each kind runs with
the other tests, and `pytest -m corpus` runs the rest.
"""

import importlib
from collections import Counter
from pathlib import Path

import jax
import pytest
from diagnosis.corpus.case import CASES

import gdlab
from gdlab.causes import CAUSES

for file in sorted(Path(__file__).with_name("corpus").glob("*.py")):
    importlib.import_module(f"diagnosis.corpus.{file.stem}")

QUICK = {
    *("column_of_logits_inside_jit", "log_of_zero_on_the_way", "dead_relus_under_weight_decay"),
    *("constant_start", "saturated_tanh", "recurrence_too_large", "schedule_that_runs_out"),
    *("raw_columns", "far_from_zero", "one_layer_climbs", "separable_classes"),
    *("likelihood_not_negated", "more_columns_than_rows", "own_step_too_long"),
    *("square_table", "ranking_by_pairs", "batch_norm", "already_converged"),
}
SLOW = (pytest.mark.corpus, pytest.mark.optimised)


@pytest.mark.parametrize(
    "case",
    [pytest.param(x, id=x.name, marks=() if x.name in QUICK else SLOW) for x in CASES],
)
def test_the_first_finding_is_the_planted_fault(case):
    with jax.enable_x64(case.x64), jax.numpy_rank_promotion("allow"):
        diagnosis = gdlab.diagnose(**case.build())
    first = [finding.kind for finding in diagnosis.findings[:1]]
    assert first == ([case.kind] if case.kind else []), diagnosis
    assert all(all(finding) for finding in diagnosis.findings)


def test_the_corpus_covers_every_kind():
    counts = Counter(case.kind for case in CASES)
    assert counts[None] >= 30 and counts.total() - counts[None] >= 60
    assert {case.kind for case in CASES if case.name in QUICK} == {None, *CAUSES} == set(counts)
    assert len({case.name for case in CASES}) == len(CASES)
