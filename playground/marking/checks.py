"""What a teacher should know before handing an assignment out."""

import math
from itertools import product

from core.arrays import part_of
from core.language import tr, tr_as
from core.validation import FEWEST_POINTS
from playground.picture.measures import measure_of
from playground.scene import Assignment, Scene, assignments, locks
from playground.training import fitting
from playground.training.fitting import Checkpoint
from playground.training.scores import final_error

TRIAL_IDS = 20
DEGREES = (1, 2, 3, 4, 6, 9)
LAMS = (0.01, 0.001, 0.1, 0, 1, 10)


def fault(assignment: Assignment) -> str:
    """The first thing that would stop a part from being done or marked."""
    for index, part in enumerate(assignment.parts):
        name = (
            tr("Part {number}", number=index + 1)
            if len(assignment.parts) > 1
            else tr_as("the assignment", "It")
        )
        start = assignments.start(assignment.replace(current=index, student="anyone" * assignment.marked))
        if not part.question.strip():
            return tr("{part} needs a question.", part=name)
        if assignment.marked and part.target is None and not part.written:
            return tr("{part} needs a target or a written answer.", part=name)
        if part.target is not None and not len(fitting.split(start)[1]):
            return tr(
                "{part} has a target, so it needs test points. Hold some out in the Data menu.", part=name
            )
        cross_validated = assignment.marked and part.target is not None and not start.source
        if cross_validated and len(fitting.training_points(start)) < FEWEST_POINTS:
            return tr(
                "{part} leaves each student too few points for a validation score. Add more.", part=name
            )
        if (part.target or 0) > measure_of(start).highest_target:
            return tr("{part} has a target that no fit can meet: it is over 100%.", part=name)
    return ""


def _meets(scene: Scene, target: float, checkpoint: Checkpoint) -> bool:
    error = final_error(fitting.fit(fitting.without_playback(scene), checkpoint), fitting.split(scene)[1])
    return math.isfinite(error) and measure_of(scene).meets(target, error)


def fairness(assignment: Assignment, checkpoint: Checkpoint) -> str:
    """Each id draws other points, so a target that suits the teacher's may be out of a student's reach."""
    target, at_once, reachable = assignment.part.target or 0, 0, 0
    for index in range(TRIAL_IDS):
        start = assignments.start(assignment.replace(mode="working", student=f"trial {index}"))
        progress = part_of(checkpoint, index, TRIAL_IDS)
        degrees = () if locks.is_locked(start, "degree") else DEGREES
        lams = () if locks.is_locked(start, "lam") else LAMS
        settings = product((start.degree, *degrees), (start.lam, *lams))
        at_once += _meets(start, target, progress)
        reachable += any(
            _meets(start.replace(degree=degree, lam=lam), target, progress) for degree, lam in settings
        )
    return tr(
        "Of {ids} made-up ids, {at_once} meet this target at the start, "
        "and {reachable} with one of the degrees and λ that were tried.",
        ids=TRIAL_IDS,
        at_once=at_once,
        reachable=reachable,
    )
