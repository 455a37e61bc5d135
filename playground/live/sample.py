"""What if the data were different? Everyone gets a sample of their own, and the same model."""

import numpy as np
from scipy.spatial.distance import pdist

from core import metrics
from core.arrays import part_of
from playground.live.question import Question, Shown, counted, faint, final_fit, points_board, still_board
from playground.picture import controls, notation
from playground.picture.blocks import Note
from playground.picture.figures import outlines
from playground.scene import Scene, sources
from playground.scene.own_points import own_points
from playground.training import fitting
from playground.training.fitting import Checkpoint, Fit


class OwnSample(Question):
    title = "What if the data were different?"
    task = "Each student gets their own sample, fitted with your settings."
    steps = ("Reveal the fits",)
    host_fields = ("degree", "lam")
    needs_test_points = False

    def start(self, scene: Scene, student: str) -> Scene:
        return own_points(scene, student)

    def working(self, own: Scene, checkpoint: Checkpoint) -> Shown:
        said = f"It is fitted with {notation.setting(own)}. Does your neighbour's fit look the same?"
        return Shown(still_board(final_fit(own, checkpoint)), Note(said, "Your own sample"))

    def outcome(self, own: Scene, checkpoint: Checkpoint) -> Note:
        return Note("Your sample is behind one of the lines on the projector.")

    def revealed(self, step: int, scene: Scene, answers: list[Scene], checkpoint: Checkpoint) -> Shown:
        fits = [
            final_fit(each, part_of(checkpoint, index, len(answers))) for index, each in enumerate(answers)
        ]
        whose = "a fresh sample like this one" if sources.untouched(scene) else "four fifths of these points"
        return Shown(
            points_board(scene, faint([[outlines.outline(fit)] for fit in fits])),
            Note(_spread(scene, fits), f"{counted(len(fits), 'fit')} with {notation.setting(scene)}"),
            [controls.degree_slider(scene), controls.lam_slider(scene)],
            caption=[Note(f"Each student's line is fitted to {whose}.", tone="quiet")],
        )


def _spread(scene: Scene, fits: list[Fit]) -> str:
    if len(fits) < 2:
        return "It takes two to compare."
    # A student's own points would flatter their fit, so use the test points if there are any.
    training, test = fitting.split(scene)
    x = (test if len(test) else training).x
    if not scene.kind.has_classes:
        h = np.array([fit.z(x)[0] for fit in fits])
        gap = pdist(h, "cityblock").mean() / len(x)
        return f"On average, two students' curves are {notation.number(gap)} apart."
    called = np.array([fit.labels[metrics.decide(fit.z(x), scene.threshold)] for fit in fits])
    differing = pdist(called, "hamming").mean()
    return f"On average, two students' fits disagree about {differing:.1%} of the points."
