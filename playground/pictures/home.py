"""The playground's own picture: the boundary first, then the slower view and the verdict."""

from collections.abc import Callable, Sequence
from functools import partial

from playground import cures, fitting, sentences, verdict
from playground.blocks import Block, Buttons, Note, Picture, Slot, Update
from playground.figures import board
from playground.fitting import Fit, NothingToFit, Progress
from playground.pictures import controls, exercise
from playground.pictures.playback import Playback
from playground.scene import TRAINING, Scene
from playground.views import EXTRAS

Study = Callable[[Progress], Update]
CONCEALED = Note("Decide what you think, then press Reveal.", "Hidden for now", "quiet")


def draw(scene: Scene, progress: Progress = fitting.unwatched) -> tuple[Picture, list[Study]]:
    """The picture, and the studies that fill its pending slots."""
    slots: dict[Slot, Sequence[Block] | None] = {
        "controls": controls.model_controls(scene),
        "extras": [*controls.scene_controls(scene), *credit(scene)],
        "tabs": controls.tabs(scene),
    }
    picture = partial(
        Picture,
        pen=controls.pen(scene),
        slots=slots,
        after_edit=scene.after_edit,
        training_points=scene.points.role.count(TRAINING),
    )
    try:
        fit = fitting.fit(scene, progress)
    except NothingToFit as advice:
        slots |= {"banner": exercise.banner(scene), "view": [Note(str(advice), "Nothing to fit yet")]}
        return picture(board=board.empty_board(scene), layout="side"), []

    playback = Playback.of(fit)
    test_quality = playback.test.quality[-1] if playback.test else None
    slots |= {
        "banner": exercise.banner(scene, playback.training.quality[-1], test_quality),
        "readouts": [playback.readouts()],
        "status": [playback.status()],
        "verdict": [CONCEALED] if scene.concealed else None,
        "cures": [] if scene.concealed else None,
    }
    studies: list[Study] = [] if scene.concealed else [partial(_verdict, fit), partial(_cures, fit)]
    extra = EXTRAS.get(scene.view)
    if not extra:
        slots["view"] = [playback.cost_curve()]
    elif extra.judges and scene.concealed:
        slots["view"] = [CONCEALED]
    elif extra.slow:
        slots["view"] = None
        studies.append(partial(_view, fit))
    else:
        slots |= _view(fit, progress).slots
    return picture(
        board=playback.board(),
        layout=extra.layout if extra else "side",
        fitted_points=len(fit.training),
        key=fitting.fit_key(scene, fit.training),
        iterations=playback.iterations,
        caption=sentences.learning_rate(fit),
        view=scene.view,
    ), studies


def credit(scene: Scene) -> list[Block]:
    return [Note(scene.credit, "Data:", "quiet")] if scene.credit else []


def _view(fit: Fit, progress: Progress) -> Update:
    try:
        return EXTRAS[fit.scene.view].draw(fit, progress)
    except ValueError as advice:
        return Update({"view": [Note(str(advice))]})


def _verdict(fit: Fit, progress: Progress) -> Update:
    try:
        return Update({"verdict": [verdict.note(fit, progress)]})
    except ValueError as advice:
        return Update({"verdict": [Note(str(advice), "No verdict", "quiet")]})


def _cures(fit: Fit, progress: Progress) -> Update:
    options = cures.options(fit, progress)
    return Update({"cures": [Buttons("Cures", options)] if options else []})
