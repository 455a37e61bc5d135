"""What if the data were different? Everyone gets a sample of their own, and the same model."""

import numpy as np
from scipy.spatial.distance import pdist

from core import metrics
from core.arrays import part_of
from core.language import later, tr, tr_count
from playground.live.question import Question, Shown, faint, final_fit, points_board, still_board
from playground.picture import controls, notation
from playground.picture.blocks import Note
from playground.picture.figures import outlines
from playground.scene import Scene, sources
from playground.scene.own_points import own_points
from playground.training import fitting
from playground.training.fitting import Checkpoint, Fit


class OwnSample(Question):
    title = later("What if the data were different?")
    task = later("Each student gets their own sample, fitted with your settings.")
    steps = (later("Reveal the fits"),)
    host_fields = ("degree", "lam")
    needs_test_points = False

    def start(self, scene: Scene, student: str) -> Scene:
        return own_points(scene, student)

    def working(self, own: Scene, checkpoint: Checkpoint) -> Shown:
        said = tr(
            "It is fitted with {setting}. Does your neighbour's fit look the same?",
            setting=notation.setting(own),
        )
        return Shown(still_board(final_fit(own, checkpoint)), Note(said, tr("Your own sample")))

    def outcome(self, own: Scene, checkpoint: Checkpoint) -> Note:
        return Note(tr("Your sample is behind one of the lines on the projector."))

    def revealed(self, step: int, scene: Scene, answers: list[Scene], checkpoint: Checkpoint) -> Shown:
        fits = [
            final_fit(each, part_of(checkpoint, index, len(answers))) for index, each in enumerate(answers)
        ]
        caption = (
            tr("Each student's line is fitted to a fresh sample like this one.")
            if sources.untouched(scene)
            else tr("Each student's line is fitted to four fifths of these points.")
        )
        title = tr_count(
            "{count:,} fit with {setting}",
            "{count:,} fits with {setting}",
            len(fits),
            setting=notation.setting(scene),
        )
        return Shown(
            points_board(scene, faint([[outlines.outline(fit)] for fit in fits])),
            Note(_spread(scene, fits), title),
            [controls.degree_slider(scene), controls.lam_slider(scene)],
            caption=[Note(caption, tone="quiet")],
        )


def _spread(scene: Scene, fits: list[Fit]) -> str:
    if len(fits) < 2:
        return tr("It takes two to compare.")
    # A student's own points would flatter their fit, so use the test points if there are any.
    training, test = fitting.split(scene)
    x = (test if len(test) else training).x
    if not scene.kind.has_classes:
        h = np.array([fit.z(x)[0] for fit in fits])
        gap = pdist(h, "cityblock").mean() / len(x)
        return tr("On average, two students' curves are {gap} apart.", gap=notation.number(gap))
    called = np.array([fit.labels[metrics.decide(fit.z(x), scene.threshold)] for fit in fits])
    differing = pdist(called, "hamming").mean()
    return tr("On average, two students' fits disagree about {share:.1%} of the points.", share=differing)
