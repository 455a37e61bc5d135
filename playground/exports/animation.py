"""The animation as one HTML file that plays offline, with the stage's own scripts inside it."""

import base64
import re
from dataclasses import replace

from playground.picture import home
from playground.picture.blocks import Slot, to_json
from playground.picture.figures import style
from playground.scene import Scene
from playground.stage import assets
from playground.training.fitting import Checkpoint, unwatched

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Logistic regression playground</title>
<style>body {{ margin: 0 }} {css}</style>
{markup}
<script type="application/json" id="recording">{recording}</script>
<script type="importmap">{imports}</script>
<script type="module">import "plotly.min.js"; import "player.js";</script>
</html>
"""
SLOTS: tuple[Slot, ...] = ("intro", "view", "readouts", "status")
IMPORT = re.compile(r'(?<=from ")\./(?=\w+\.js")')


def page(scene: Scene, checkpoint: Checkpoint = unwatched) -> str:
    picture, _ = home.draw(scene.replace(view="cost"), checkpoint)
    shown = {name: picture.slots.get(name) for name in SLOTS}
    shown["banner"] = home.credit(scene)
    recording = {
        "picture": replace(picture, slots=shown, tour=()),
        "template": style.template(dark=False, zoom=1.15),
    }
    return PAGE.format(
        css=assets.text("stage.css"),
        markup=assets.text("stage.html"),
        # With no "<" in it, users' text cannot end the script element.
        recording=to_json(recording).decode().replace("<", "\\u003c"),
        imports=to_json(
            {"imports": {name: _data_url(source) for name, source in assets.scripts().items()}}
        ).decode(),
    )


def _data_url(source: str) -> str:
    # A data URL has no folder, so the modules import each other by bare name through the import map.
    return "data:text/javascript;base64," + base64.b64encode(IMPORT.sub("", source).encode()).decode()
