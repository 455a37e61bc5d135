"""The line that says what the plot is, and the key to its shading."""

from core.language import later, tr
from playground.picture.blocks import Block, Key, Note
from playground.picture.figures import style
from playground.scene import Kind, Scene
from playground.training.fitting import Fit

TASKS = {
    Kind.CLASSIFICATION: later("The model learns a boundary between the classes."),
    Kind.ONE_INPUT: later("The curve, h, is the chance of the upper class."),
    Kind.REGRESSION: later("The model learns a curve through the points."),
}


def task(scene: Scene) -> Note:
    return Note(tr(TASKS[scene.kind]))


def key(fit: Fit) -> list[Block]:
    if not fit.scene.kind.has_classes:
        return []
    colours = [style.COLOURS[label] for label in fit.labels]
    if len(colours) > 2:
        return [Key(tr("Its pick:"), colours, tr("fainter is a closer call"))]
    first, second = (fit.scene.classes[label] for label in fit.labels)
    return [Key(tr("Sure of {name}", name=first), colours, tr("sure of {name}", name=second))]
