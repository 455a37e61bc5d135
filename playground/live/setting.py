"""Which degree and λ? Everyone chooses by training scores alone, and then meets new points."""

from collections import Counter

import numpy as np

from core import UserError
from core.arrays import Floats, Ints, part_of
from core.language import commas, later, tr, tr_as, tr_count
from playground.live.question import Question, Shown, faint, final_fit, points_board, still_board
from playground.picture import controls, notation
from playground.picture.blocks import Block, Chart, Note, Table
from playground.picture.figures import outlines, regions, style
from playground.picture.measures import measure_of
from playground.scene import Scene
from playground.training import grid
from playground.training.fitting import Checkpoint, Fit
from playground.training.scores import final_error

Choices = dict[tuple[int, float], int]  # How many chose each, with the commonest first.


class Setting(Question):
    title = later("Which degree and λ?")
    task = later("Each student chooses, seeing only training scores.")
    steps = (later("Reveal the choices"), later("Try new points"))
    fields = ("degree", "lam")

    def start(self, scene: Scene, student: str) -> Scene:
        return scene.replace(degree=1, lam=0)

    def working(self, own: Scene, checkpoint: Checkpoint) -> Shown:
        fit, measure = final_fit(own, checkpoint), measure_of(own)
        score = tr(
            "Training {measure} {score}",
            measure=measure.name,
            score=measure.write(final_error(fit, fit.training)),
        )
        note = Note(tr("Choose the fit that will do best on new points."), score)
        return Shown(
            still_board(fit), note, [controls.degree_slider(own), controls.lam_slider(own, grid.LAMS)]
        )

    def outcome(self, own: Scene, checkpoint: Checkpoint) -> Note:
        fit, measure = final_fit(own, checkpoint), measure_of(own)
        training, test = (measure.write(final_error(fit, each)) for each in (fit.training, fit.test))
        return Note(
            tr("In training it was {score}.", score=training),
            tr("Your {measure} on new points: {score}", measure=measure.name, score=test),
        )

    def revealed(self, step: int, scene: Scene, answers: list[Scene], checkpoint: Checkpoint) -> Shown:
        choices = dict(Counter((each.degree, each.lam) for each in answers).most_common())
        fits = [
            final_fit(scene.replace(degree=degree, lam=lam), part_of(checkpoint, index, 2 * len(choices)))
            for index, (degree, lam) in enumerate(choices)
        ]
        if step == 1:
            commonest = tr("The commonest is {setting}.", setting=notation.setting(fits[0].scene))
            students = tr_count("{count:,} student", "{count:,} students", len(answers))
            different = tr_count("{count:,} choice", "{count:,} choices", len(choices))
            note = Note(commonest * _has_a_leader(choices), commas([students, different]))
            lines = faint([[outlines.outline(fit)] for fit in fits])
            return Shown(
                points_board(scene, lines), note, view=[_map(scene, choices, part_of(checkpoint, 1, 2))]
            )

        measure, counts = measure_of(scene), np.array(list(choices.values()))
        training, test = np.transpose(
            [[final_error(fit, fit.training), final_error(fit, fit.test)] for fit in fits]
        )
        # Of equals, the commonest comes first.
        picks = [(tr("Best on new points"), test.argmin()), (tr("Best in training"), training.argmin())]
        rows = [
            [name, notation.setting(fits[at].scene), measure.write(training[at]), measure.write(test[at])]
            for name, at in picks
        ]
        fooled = int(counts[(training < training[test.argmin()]) & (test > test.min())].sum())
        said = tr_count(
            "{count:,} student did better than it in training, and worse on new points.",
            "{count:,} students did better than it in training, and worse on new points.",
            fooled,
        )
        best = fits[test.argmin()]
        headings = ["", "", tr("Training"), tr_as("points", "New")]
        return Shown(
            still_board(best),
            Note(
                said * bool(fooled), tr("The class's best: {setting}", setting=notation.setting(best.scene))
            ),
            view=[_scatter(fits, training, test, counts), Table(headings, rows)],
        )


def _has_a_leader(choices: Choices) -> bool:
    return list(choices.values()).count(max(choices.values())) == 1


def _map(scene: Scene, choices: Choices, checkpoint: Checkpoint) -> Block:
    try:
        losses = grid.losses(scene, checkpoint)
    except UserError as advice:
        return Note(str(advice), tr("No map"))
    counts = {"mode": "markers+text", "text": list(choices.values()), "textfont": {"color": "#fff"}}
    marks = regions.mark(
        list(choices), "", size=[22 + 2 * count**0.5 for count in choices.values()], opacity=1
    )
    figure = regions.figure(
        grid.DEGREES, grid.LAMS, losses, grid.verdicts(scene, checkpoint), [marks | counts]
    )
    return Chart(tr("How many chose each degree and λ, on the map of verdicts"), figure)


def _scatter(fits: list[Fit], training: Floats, test: Floats, counts: Ints) -> Chart:
    scene, names = fits[0].scene, {"text": [notation.setting(fit.scene) for fit in fits], "hoverinfo": "text"}
    dots = {"color": style.ACCENT, "size": 7 + 5 * np.sqrt(counts), "opacity": 0.65}
    measure = measure_of(scene).name
    titles = tr("Training {measure}", measure=measure), tr("New points' {measure}", measure=measure)
    if scene.kind.has_classes:
        x, y = 1 - training, 1 - test
        across, up = (style.axis(title, tickformat=".0%") for title in titles)
    else:
        x, y = training.clip(1e-3 * test.min() or 1e-12), test.clip(1e-12)
        across, up = (
            style.log_axis(title, each.min(), each.max()) for title, each in zip(titles, (x, y), strict=True)
        )
    return Chart(
        tr("Each choice's score in training and on new points"),
        style.figure(
            [style.dots(x, y, tr("A choice. Larger dots were chosen more often."), **dots) | names],
            across,
            up,
            showlegend=True,
        ),
    )
