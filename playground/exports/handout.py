"""A handout: one HTML file with a fit for every stop of its two sliders, and the stage to show them."""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from core import UserError
from core.arrays import Floats, part_of
from core.history import EARLY_ROWS, MAX_ROWS
from core.language import current, sentences, tr
from playground.picture import controls, home, notation, status
from playground.picture.blocks import Block, Legend, Note, Picture, Slots, to_json
from playground.picture.figures import board, legend, style
from playground.scene import Scene, limits
from playground.stage import assets, standalone, words
from playground.training import fitting, grid, presets
from playground.training.fitting import Checkpoint, Fit, unwatched

MOST_NUMBERS = 330_000  # Over all of the fits' frames, which keeps the file under 5 MB.
PRECISION = 2e-4  # Of each term's share of z.


class Stops(NamedTuple):
    degrees: Sequence[int]
    lams: Sequence[float]


# Slower fits get fewer stops, so that the wait stays about the same. See _effort.
STOPS_UP_TO = {
    2: Stops(grid.DEGREES, limits.LAM_DECADES),
    7: Stops((1, 2, 3, 4, 6, 8, 10), (0, 1e-4, 0.01, 1, 100)),
    40: Stops((1, 3, 6), (0, 0.01, 1)),
}


def _effort(fit: Fit) -> float:
    """Roughly how long a fit and its verdict take, where 1 is a few points in two classes."""
    classes = len(fit.run_labels) ** (1.65 if fit.softmax else 1)
    return float(classes * (1 + len(fit.training) / 400) * (1 if _is_plain(fit.scene) else 3))


def _is_plain(scene: Scene) -> bool:
    return all(getattr(scene, name) == Scene.model_fields[name].default for name in presets.PLAIN_MODEL)


def page(scene: Scene, checkpoint: Checkpoint = unwatched) -> str:
    scene = scene.replace(view="cost", sketch=None, show_test=False, after_edit="replay")
    own = fitting.fit(scene, part_of(checkpoint, 0, 50))
    effort = _effort(own)
    # Sliders would give an assignment away.
    usual = (
        None if scene.posed else next((each for most, each in STOPS_UP_TO.items() if effort <= most), None)
    )
    scenes, stops = {"start": scene}, None
    if usual:
        scenes |= {
            name: presets.find(scene, name, part_of(checkpoint, 1, 50)).scene for name in notation.PRESETS
        }
        stops = Stops(
            sorted({*usual.degrees, *(each.degree for each in scenes.values())}),
            sorted({*usual.lams, *(each.lam for each in scenes.values())}),
        )
        for (row, degree), (column, lam) in product(*map(enumerate, stops)):
            scenes[f"{row} {column}"] = scene.replace(degree=degree, lam=lam, preset=None)

    # A frame has its θ, a few scores, and a bit for each point.
    each_frame = sum(
        each.terms * len(own.run_labels) + 4 + len(own.training) / 100 for each in scenes.values()
    )
    frames = int(np.clip(MOST_NUMBERS / each_frame, EARLY_ROWS + 4, MAX_ROWS))
    # The buttons that name the classes in the playground are gone.
    key = Legend(legend.classes(board.empty_board(scene)))
    footer = {"extras": [key, *_remarks(scene, stops), *home.credit(scene)]}
    pictures = {}
    for index, (name, each) in enumerate(scenes.items()):
        picture = _picture(each, frames, part_of(checkpoint, 2 + index, 2 + len(scenes)))
        slots: Any = picture.slots | footer | {"controls": _controls(each, stops), "banner": [], "trial": []}
        pictures[name] = replace(picture, slots=slots, tour=())
    recording = _without_repeats(
        {
            "pictures": pictures,
            "code": current(),
            "language": words.of(current()),
            "template": style.template(dark=False, zoom=1, font=style.SAVED_FONT),
        }
    )
    css = assets.text("stage.css") + assets.text("phone.css")
    return standalone.page({"main.js": assets.text("handout.js")}, recording, css)


def _controls(scene: Scene, stops: Stops | None) -> list[Block]:
    if not stops:
        return [Note(notation.every_setting(scene))]
    degree, lam = controls.degree_slider(scene, stops.degrees), controls.lam_slider(scene, stops.lams)
    return [controls.preset_buttons(scene), degree, lam]


def _remarks(scene: Scene, stops: Stops | None) -> list[Block]:
    if not stops:
        why = (
            tr("This handout has no sliders, because it is from an assignment.")
            if scene.posed
            else tr(
                "This handout has no sliders, because these points take too long to fit at every setting."
            )
        )
        return [Note(why, tone="quiet")]
    said = tr("Each fit here was worked out beforehand, so the points cannot be moved.")
    if not _is_plain(scene):
        opening = tr("It opened on {setting}.", setting=notation.every_setting(scene))
        said = sentences(said, opening, tr("The sliders keep those other settings, and the presets do not."))
    return [Note(said, tone="quiet")]


def _picture(scene: Scene, frames: int, checkpoint: Checkpoint) -> Picture:
    try:
        fit = fitting.fit(scene, part_of(checkpoint, 0, 2))
    except UserError as advice:
        return home.unfitted(scene, str(advice), None)
    shown = fit.thinned(frames)
    picture, _ = home.fitted(shown, checkpoint)
    slots: Slots = {
        "view": (picture.slots["view"] or ())[:1],
        "status": [status.note(fit)],  # It is about the run's last steps, which thinning drops.
        "cures": [],
        "tabs": [],
    }
    slots["verdict"] = (
        [] if scene.hides_verdict else home.judge(fit, part_of(checkpoint, 1, 2)).slots["verdict"]
    )
    drawn = replace(picture.board, field=board.fitted_field(shown, _coarse(shown)))
    return replace(picture, board=drawn, slots=picture.slots | slots)


def _coarse(fit: Fit) -> Floats:
    """θ with zeros for the bits that no pixel would show, so that it compresses."""
    sizes = np.abs(fit.features.design(np.abs(fit.scene.ranges).max(axis=1)[None]))[0].clip(min=1)
    reach = 1.0 if fit.scene.kind.has_classes else fit.scene.axes[1].high - fit.scene.axes[1].low
    # A heavy penalty leaves tiny weights, which still decide where the boundary is.
    largest = np.abs(fit.thetas * sizes)[..., 1:].max(axis=(1, 2), keepdims=True, initial=0)
    unit = 2.0 ** np.floor(np.log2(PRECISION * largest.clip(1e-200, reach) / sizes).clip(min=-1000))
    with np.errstate(over="ignore"):
        coarse = np.round(fit.thetas / unit) * unit
    return np.where(np.isfinite(coarse), coarse, fit.thetas)


def _without_repeats(value: Any) -> bytes:
    """Lines of JSON. Each large part has one, and {"$": its number} stands for it. The last is the whole."""
    places: dict[str, int] = {}

    def shared(part: Any) -> Any:
        if isinstance(part, dict):
            part = {key: shared(each) for key, each in part.items()}
        elif isinstance(part, list) and part and isinstance(part[0], dict):
            part = [shared(each) for each in part]
        elif not isinstance(part, list | str):
            return part
        text = json.dumps(part, separators=(",", ":"))
        return {"$": places.setdefault(text, len(places))} if len(text) > 200 else part

    whole = json.dumps(shared(json.loads(to_json(value))))
    return "\n".join([*places, whole]).encode()
