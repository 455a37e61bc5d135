"""Where is the boundary? Everyone sketches it, and then takes on the machine."""

from dataclasses import replace

import numpy as np

from core import UserError
from core.arrays import Floats
from core.language import later, sentences, tr, tr_as, tr_count
from playground.live.question import Question, Shown, faint, points_board, training_only
from playground.picture import notation, sketch
from playground.picture.blocks import Buttons, Chart, Note
from playground.picture.figures import captions, style
from playground.picture.measures import Accuracy
from playground.picture.playback import Playback
from playground.scene import Scene
from playground.training import fitting, sketches
from playground.training.fitting import Checkpoint, Fit
from playground.training.scores import final_error


class Boundary(Question):
    title = later("Where is the boundary?")
    task = later("Each student sketches it.")
    steps = (later("Reveal the sketches"), later("Run descent"), later("Try new points"))
    fields = ("sketch",)

    def prepared(self, scene: Scene) -> Scene:
        scene = super().prepared(scene)
        if not sketches.can_sketch(scene):
            raise UserError(
                tr("A sketch needs two inputs and two classes. Choose other data, such as Moons.")
            )
        return scene

    def start(self, scene: Scene, student: str) -> Scene:
        return scene.replace(sketch=())

    def is_answered(self, own: Scene) -> bool:
        return bool(sketches.completed(own, own.sketch or ()))

    def working(self, own: Scene, checkpoint: Checkpoint) -> Shown:
        drawn = own.sketch or ()
        again = Buttons(tr("Sketch"), [sketch.start_again(drawn)])
        return Shown(points_board(own, sketch.traces(own, drawn)), Note(tr(sketch.HOW)), [again])

    def outcome(self, own: Scene, checkpoint: Checkpoint) -> Note:
        return sketch.result(fitting.fit(own, checkpoint), own.sketch or ())

    def revealed(self, step: int, scene: Scene, answers: list[Scene], checkpoint: Checkpoint) -> Shown:
        if step == 3:
            return _contest(fitting.fit(scene.replace(show_test=True), checkpoint), answers, checkpoint)
        everyone = faint([sketches.completed(scene, each.sketch or ()) for each in answers])
        if step == 1:
            count = tr_count("{count:,} sketch", "{count:,} sketches", len(answers))
            return Shown(
                points_board(scene, everyone), Note(tr("Where do they differ, and why there?"), count)
            )
        said = tr("It has the same points, with {setting}.", setting=notation.setting(scene))
        playback = Playback.of(fitting.fit(training_only(scene), checkpoint))
        return Shown(
            sketch.under(playback.board(), scene, everyone),
            Note(said, tr("The machine's turn")),
            view=[playback.cost_curve()],
            iterations=playback.iterations,
        )


def _contest(fit: Fit, answers: list[Scene], checkpoint: Checkpoint) -> Shown:
    scene, write = fit.scene, Accuracy().write
    errors = np.zeros(len(answers))
    for index, each in enumerate(answers):
        checkpoint(index / len(answers))
        errors[index] = sketches.mistakes(scene, each.sketch or (), fit.training, fit.test).mean()
    machine = final_error(fit, fit.test)
    winners = sum(error < machine and write(error) != write(machine) for error in errors.tolist())
    said = sentences(
        tr("On {points} the machine gets {score} right.", points=sketch.scored_on(fit), score=write(machine)),
        tr("The best sketch, in purple, gets {score}.", score=write(errors.min())),
        tr("The median is {score}.", score=write(np.median(errors))),
    )
    title = (
        tr("{winners} of {count:,} beat the machine", winners=winners, count=len(answers))
        if winners
        else tr("None of {count:,} beat the machine", count=len(answers))
    )
    drawn = Playback.of(replace(fit, thetas=fit.thetas[-1:])).board()
    best = sketch.traces(scene, answers[errors.argmin()].sketch or ())
    return Shown(
        sketch.under(drawn, scene, best),
        Note(said, title),
        view=[_scores(100 * (1 - errors), 100 * (1 - machine))],
        caption=[Note(tr("The rings are the machine's mistakes."), tone="quiet")],
    )


def _scores(scores: Floats, machine: float) -> Chart:
    """The bars meet at the machine's score, so that none is on both sides of it."""
    bars, counts = np.unique(np.ceil((scores - machine).round(9)), return_counts=True)
    trace = {
        "type": "bar",
        "x": machine + bars - 0.5,
        "y": counts,
        "width": 0.9,
        "marker": {"color": style.ACCENT},
    }
    span = [min(scores.min(), machine) - 3, max(scores.max(), machine) + 3]
    figure = style.figure(
        [trace | {"hoverinfo": "y"}],
        style.axis(tr("New points right (%)"), range=span),
        style.axis(tr_as("how many", "Sketches"), dtick=-(-int(counts.max()) // 5)),
        shapes=[captions.upright(machine, style.TEST_COLOUR)],
        annotations=[
            captions.label(tr("The machine"), machine, 1, style.TEST_COLOUR, yref="paper", yanchor="bottom")
        ],
    )
    return Chart(tr("The sketches' scores on new points"), figure)
