"""Marking: each answer is fitted again, and scored on test points that come from the teacher's file."""

import math
import time
from collections import defaultdict
from dataclasses import dataclass

from pydantic import ValidationError

from core import UserError
from core.arrays import part_of
from playground.marking import submissions
from playground.marking.submissions import File
from playground.picture import notation
from playground.picture.measures import measure_of
from playground.scene import TRAINING, Assignment, Scene, assignments, locks, reason
from playground.scene.assignments import HandIn
from playground.training import fitting
from playground.training.fitting import Checkpoint, Hypothesis
from playground.training.scores import final_error

# Of the processor's time, so that one answer of a million literal steps cannot hold up the rest.
MOST_SECONDS_A_FIT = 30


@dataclass(frozen=True)
class Marked:
    """One student's answer to one part. With a problem, it has no fit and no score."""

    text: str
    settings: str = ""
    fit: Hypothesis | None = None
    test_error: float = math.nan
    met: bool = False
    problem: str = ""


@dataclass(frozen=True)
class Row:
    """A student, or a file that belongs to none. With a problem, it has no parts."""

    file: str
    student: str = ""
    parts: tuple[Marked, ...] = ()
    problem: str = ""

    @property
    def problems(self) -> list[str]:
        in_parts = [
            f"Part {number}: {part.problem}" for number, part in enumerate(self.parts, 1) if part.problem
        ]
        return [self.problem] if self.problem else in_parts


def to_mark(scene: Scene) -> Assignment:
    assignment = assignments.saved(scene).blank()
    if not assignment.marked:
        raise UserError("This assignment is for practice, so nothing is handed in.")
    return assignment


def mark(assignment: Assignment, files: list[File], checkpoint: Checkpoint = fitting.unwatched) -> list[Row]:
    """The students by name, and then the files that are nobody's."""
    by_student: dict[str, dict[str, HandIn]] = defaultdict(dict)
    strays, identity = [], assignments.identity(assignment)
    for file in files:
        checkpoint(0)
        try:
            work = submissions.read(file)
        except UserError as error:
            strays.append(Row(file.name, problem=str(error)))
            continue
        if work.assignment_id == identity:
            own = by_student[assignments.student_key(work.student)]
            own[file.name + " (again)" * (file.name in own)] = work
        else:
            other = (
                "another version of this assignment"
                if work.title == assignment.title
                else "another assignment"
            )
            title = f", “{work.title}”" * bool(work.title)
            strays.append(Row(file.name, problem=f"It is {work.student}'s answer to {other}{title}."))
    rows = [
        _student(assignment, by_student[key], part_of(checkpoint, index, len(by_student)))
        for index, key in enumerate(sorted(by_student))
    ]
    return rows + strays


def _student(assignment: Assignment, files: dict[str, HandIn], checkpoint: Checkpoint) -> Row:
    names, (work, *others) = "; ".join(files), files.values()
    if others:
        problem = f"This id is on {len(files)} files, so none was marked. Keep one, and mark again."
        return Row(names, work.student, problem=problem)
    theirs, count = assignment.replace(student=work.student, answers=work.answers), len(assignment.parts)
    parts = (
        _part(theirs.replace(current=index), part_of(checkpoint, index, count)) for index in range(count)
    )
    return Row(names, work.student, tuple(parts))


def _part(work: Assignment, checkpoint: Checkpoint) -> Marked:
    text, start = work.answer(work.current).text, assignments.start(work)
    deadline = time.thread_time() + MOST_SECONDS_A_FIT

    def timed(fraction: float) -> None:
        checkpoint(fraction)
        if time.thread_time() > deadline:
            raise UserError(f"Its fit takes over {MOST_SECONDS_A_FIT} seconds.")

    try:
        timed(0)
        scene = assignments.opened(work)
        if lock := locks.broken_lock(start, scene.replace(preset=None)):
            raise UserError(f"It changes {lock}, which the assignment locks.")
        if fitting.what_is_missing(scene):
            raise UserError("It has too few points to fit.")
        fit = fitting.fit(scene, timed).at()
    except (UserError, ValidationError) as error:
        return Marked(text, problem=reason(error))
    error_on_test, target = final_error(fit, fitting.split(start)[1]), work.part.target
    met = (
        target is not None and math.isfinite(error_on_test) and measure_of(scene).meets(target, error_on_test)
    )
    settings = notation.every_setting(scene, also_hidden=True)
    if scene.points != start.points:
        settings += f", edited points ({scene.points.role.count(TRAINING):,})"
    return Marked(text, settings, fit, error_on_test, met)
