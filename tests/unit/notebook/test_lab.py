"""The lab runs with a worked solution filled in, and does what its text says that it will."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from tests.harness.lab import LAB, solved_lab
from tests.harness.server import ROOT


@pytest.fixture(scope="module")
def printed():
    lab = nbformat.from_dict(solved_lab())
    NotebookClient(lab, resources={"metadata": {"path": ROOT}}).execute()
    outputs = [output for cell in lab.cells for output in cell.get("outputs", [])]
    return "\n".join(output.get("text") or output.data["text/plain"] for output in outputs)


def test_the_lab_is_handed_out_unsolved():
    lab = nbformat.read(LAB, as_version=4)
    nbformat.validate(lab)
    cells = [cell for cell in lab.cells if cell.cell_type == "code"]
    assert sum("NotImplementedError" in cell.source for cell in cells) == 6
    assert not any(cell.outputs for cell in cells)


def test_each_check_passes(printed):
    assert len(re.findall(r"^Right[.:]", printed, re.MULTILINE)) == 5
    assert "Warning" not in printed


def test_one_learning_rate_is_too_small_and_one_too_large(printed):
    smallest, small, right, large = map(float, re.findall(r"J = (\S+)", printed))
    assert right < small < smallest < 0.693 < large


def test_no_penalty_is_best_in_training_and_not_in_validation(printed):
    scores = [tuple(map(float, row)) for row in re.findall(r"training (\S+)%, validation (\S+)%", printed)]
    best = max(validation for _, validation in scores)
    assert scores[0][0] == 100
    assert scores[0][1] + 5 < best > scores[-1][1] + 5
    assert float(re.search(r"(\S+)% on the test seeds", printed)[1]) > 85
