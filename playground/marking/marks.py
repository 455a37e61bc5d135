"""Marking: each answer is fitted again, and scored on test points that come from the teacher's file."""

import math
import time
from collections import defaultdict
from dataclasses import dataclass

from pydantic import ValidationError

from core import UserError
from core.arrays import part_of
from core.language import commas, tr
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
            tr("Part {number}: {problem}", number=number, problem=part.problem)
            for number, part in enumerate(self.parts, 1)
            if part.problem
        ]
        return [self.problem] if self.problem else in_parts


def to_mark(scene: Scene) -> Assignment:
    assignment = assignments.saved(scene).blank()
    if not assignment.marked:
        raise UserError(tr("This assignment is for practice, so nothing is handed in."))
    return assignment


def mark(assignment: Assignment, files: list[File], checkpoint: Checkpoint = fitting.unwatched) -> list[Row]:
    """The students by name, and then the files that are nobody's."""
    by_student: dict[str, list[tuple[str, HandIn]]] = defaultdict(list)
    strays, identity = [], assignments.identity(assignment)
    for file in files:
        checkpoint(0)
        try:
            work = submissions.read(file)
        except UserError as error:
            strays.append(Row(file.name, problem=str(error)))
            continue
        if work.assignment_id == identity:
            by_student[assignments.student_key(work.student)].append((file.name, work))
        else:
            strays.append(Row(file.name, problem=_misplaced(work, assignment)))
    rows = [
        _student(assignment, by_student[key], part_of(checkpoint, index, len(by_student)))
        for index, key in enumerate(sorted(by_student))
    ]
    return rows + strays


def _misplaced(work: HandIn, assignment: Assignment) -> str:
    if work.title == assignment.title:
        titled = tr(
            "It is {student}'s answer to another version of this assignment, “{title}”.",
            student=work.student,
            title=work.title,
        )
        untitled = tr("It is {student}'s answer to another version of this assignment.", student=work.student)
    else:
        titled = tr(
            "It is {student}'s answer to another assignment, “{title}”.",
            student=work.student,
            title=work.title,
        )
        untitled = tr("It is {student}'s answer to another assignment.", student=work.student)
    return titled if work.title else untitled


def _student(assignment: Assignment, files: list[tuple[str, HandIn]], checkpoint: Checkpoint) -> Row:
    called, (work, *others) = zip(*files, strict=True)
    names = "; ".join(
        tr("{file} (again)", file=name) if name in called[:index] else name
        for index, name in enumerate(called)
    )
    if others:
        problem = tr(
            "This id is on {count} files, so none was marked. Keep one, and mark again.", count=len(files)
        )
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
            raise UserError(tr("Its fit takes over {most} seconds.", most=MOST_SECONDS_A_FIT))

    try:
        timed(0)
        scene = assignments.opened(work)
        if lock := locks.broken_lock(start, scene.replace(preset=None)):
            raise UserError(tr("It changes {setting}, which the assignment locks.", setting=lock))
        if fitting.what_is_missing(scene):
            raise UserError(tr("It has too few points to fit."))
        fit = fitting.fit(scene, timed).at()
    except (UserError, ValidationError) as error:
        return Marked(text, problem=reason(error))
    error_on_test, target = final_error(fit, fitting.split(start)[1]), work.part.target
    met = (
        target is not None and math.isfinite(error_on_test) and measure_of(scene).meets(target, error_on_test)
    )
    settings = notation.every_setting(scene, also_hidden=True)
    if scene.points != start.points:
        edited = tr("edited points ({count:,})", count=scene.points.role.count(TRAINING))
        settings = commas([settings, edited])
    return Marked(text, settings, fit, error_on_test, met)
