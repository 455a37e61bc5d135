"""`logistic-playground mark` on a class's answers to the ready assignment."""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.report import Row
from playground.scene import Answer, assignments, links
from playground.scene.limits import LAM_STOPS
from playground.scene.ready_assignment import ready_assignment

STUDENTS = 80


def _answers() -> list[Answer]:
    """Any stop of each slider, so that many are slow overfits."""
    degree = Answer(changes={"degree": random.randint(1, 12)})
    return [degree, *(Answer(changes={"lam": random.choice(LAM_STOPS)}) for _ in range(2))]


def measure() -> Iterator[Row]:
    ready = ready_assignment()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "assignment.json").write_bytes(links.to_file(ready))
        (folder / "in").mkdir()
        for student in random.sample(range(10**8), STUDENTS):
            work = assignments.saved(ready).replace(student=str(student), answers=_answers())
            handed_in = assignments.HandIn.of(assignments.opened(work))
            (folder / "in" / f"{student}.json").write_text(handed_in.model_dump_json())
        command = [sys.executable, "-m", "playground", "mark", "assignment.json", "in"]
        started = time.perf_counter()
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        yield Row(
            f"Marking {STUDENTS} students' three parts, with start-up", time.perf_counter() - started, goal=10
        )
