"""What the three questions share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core import UserError
from core.arrays import Floats
from core.language import tr
from playground.picture import sketch
from playground.picture.blocks import Block, Board, Note, Trace
from playground.picture.figures import board, outlines
from playground.scene import TRAINING, Scene, limits, points
from playground.training import fitting
from playground.training.fitting import Checkpoint, Fit
from playground.training.scores import score

MOST_POINTS = 2_000


@dataclass(frozen=True)
class Shown:
    """A question's share of a student's screen, or of the projector."""

    board: Board
    note: Note
    controls: Sequence[Block] = ()
    view: Sequence[Block] = ()
    caption: Sequence[Block] = ()
    iterations: Sequence[int] = ()


class Question:
    title: str
    task: str  # What each student is to do.
    steps: tuple[str, ...]  # The teacher's buttons, in turn.
    fields: tuple[str, ...] = ()  # Of the scene: those that a student's answer sets.
    host_fields: tuple[str, ...] = ()  # Those that the teacher can change on the projector.
    needs_test_points = True

    def prepared(self, scene: Scene) -> Scene:
        """The teacher's scene as the room keeps it, or a UserError if it will not do."""
        if scene.posed:
            raise UserError(tr("Leave the assignment first."))
        if len(scene.points.x1) > MOST_POINTS:
            raise UserError(tr("A question can have at most {most:,} points.", most=MOST_POINTS))
        scene = scene.plain().replace(sketch=None, show_test=False)
        if self.needs_test_points and not len(fitting.split(scene)[1]):
            share = limits.TRIAL_SHARE
            scene = scene.replace(holdout=share, points=points.hold_out(scene.points, share))
        if advice := fitting.what_is_missing(scene):
            raise UserError(advice)
        if self.needs_test_points and not len(fitting.split(scene)[1]):
            raise UserError(tr("There are too few points to keep some back as new ones. Add more."))
        return scene

    def start(self, scene: Scene, student: str) -> Scene:
        """A student's scene, before they have answered."""
        raise NotImplementedError

    def is_answered(self, own: Scene) -> bool:
        return True

    def working(self, own: Scene, checkpoint: Checkpoint) -> Shown:
        """A student's screen, which gives away nothing about new points."""
        raise NotImplementedError

    def outcome(self, own: Scene, checkpoint: Checkpoint) -> Note:
        """What a student is told once everything is revealed."""
        raise NotImplementedError

    def revealed(self, step: int, scene: Scene, answers: list[Scene], checkpoint: Checkpoint) -> Shown:
        raise NotImplementedError


def training_only(scene: Scene) -> Scene:
    rows = (row for row in points.rows(scene.points) if row[3] == TRAINING)
    return scene.replace(points=points.from_rows(rows), source=None, holdout=0)


def final_fit(scene: Scene, checkpoint: Checkpoint) -> Fit:
    return fitting.fit(fitting.without_playback(scene), checkpoint)


def still_board(fit: Fit) -> Board:
    last = replace(fit.at(), scene=training_only(fit.scene), test=fit.test[:0])
    return board.fitted_board(last, score(last, last.training).wrong)


def points_board(scene: Scene, lines: Sequence[Trace] = ()) -> Board:
    return sketch.under(board.empty_board(training_only(scene)), scene, list(lines))


def faint(lines: Sequence[list[Floats]]) -> list[Trace]:
    """A trace for each student, so that the ink darkens where many agree."""
    ink = f"rgba(114,100,238,{min(0.8, max(0.14, 2.2 / len(lines) ** 0.5)):.2f})"
    return [outlines.trace(each, ink, width=2) for each in lines]
