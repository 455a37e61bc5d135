"""The animation as one HTML file that plays offline, with the stage's own scripts inside it."""

from dataclasses import replace

from playground.picture import home
from playground.picture.blocks import Slot, to_json
from playground.picture.figures import style
from playground.scene import Scene
from playground.stage import assets, standalone
from playground.training.fitting import Checkpoint, unwatched

SLOTS: tuple[Slot, ...] = ("intro", "view", "readouts", "status")


def page(scene: Scene, checkpoint: Checkpoint = unwatched) -> str:
    picture, _ = home.draw(scene.replace(view="cost", sketch=None), checkpoint)
    shown = {name: picture.slots.get(name) for name in SLOTS}
    shown["banner"] = home.credit(scene)
    recording = {
        "picture": replace(picture, slots=shown, tour=()),
        "template": style.template(dark=False, zoom=1.15),
    }
    css = assets.text("stage.css") + assets.text("phone.css")
    return standalone.page({"main.js": assets.text("player.js")}, to_json(recording), css)
