"""The audit itself: it must be able to tell a right verdict from a wrong one."""

import pytest

from audit import trial, truth
from core import Diagnosis, Verdict
from core.datasets import DATASETS
from tests.harness.scenes import from_arrays


@pytest.mark.parametrize(
    ("name", "count", "seed", "good"), [("circles", 80, 21, (2, 0.01)), ("wave", 14, 2, (3, 0.01))]
)
def test_the_truth_of_textbook_cases(name, count, seed, good):
    dataset = DATASETS[name]
    scene = from_arrays(*dataset.sample(count, dataset.noise, seed), dataset.regression)
    truths = dict(
        zip(truth.SETTINGS, truth.truths(scene, *dataset.sample(2000, dataset.noise, 9)), strict=True)
    )
    assert [truths[setting] for setting in [(1, 0), good, (12, 0)]] == ["underfit", "good", "overfit"]


def test_it_notices_a_verdict_that_is_always_good(monkeypatch):
    def share_right():
        found = trial.outcomes("oval", 100, seed=0)
        return sum(each.truth == each.verdict for each in found) / len(found)

    assert share_right() > 0.95
    monkeypatch.setattr("playground.training.judging.diagnose", lambda *args: Diagnosis(Verdict.GOOD))
    assert share_right() < 0.7
