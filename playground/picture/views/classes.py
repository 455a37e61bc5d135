"""Each class against the rest, with its own h, and under one-vs-all its own cost."""

from core import UserError
from core.language import tr
from playground.picture.blocks import Block, Chart, Group, Note, Update
from playground.picture.figures import board, costs, style
from playground.training.fitting import Checkpoint, Fit


def softmax_note() -> Note:
    return Note(
        tr(
            "Its classes are trained together, on one cost. Their h add up to 1, so no two can both pass 0.5."
        ),
        "Softmax",
    )


def thumbnails(fit: Fit) -> list[Block]:
    return [
        Group([Note(tr("or not"), fit.scene.classes[label]), board.class_thumbnail(fit, run)], "column")
        for run, label in enumerate(fit.run_labels)
    ]


def own_costs(fit: Fit) -> Chart:
    history = fit.model.history
    curves = [
        (fit.scene.classes[label], style.COLOURS[label], history.iterations, history.cost[:, run])
        for run, label in enumerate(fit.run_labels)
    ]
    return costs.playing(
        tr("Each classifier's cost"), costs.several_costs(curves, tr("Iteration")), history.iterations
    )


def draw(fit: Fit, checkpoint: Checkpoint) -> Update:
    if len(fit.run_labels) == 1:
        raise UserError(tr("This view needs two inputs and three or more classes, as the weather data has."))
    last = softmax_note() if fit.softmax else own_costs(fit)
    return Update({"view": [Group([*thumbnails(fit), last], "grid")]})
