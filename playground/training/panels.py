"""The scene that a panel of Side by side shows."""

from playground.scene import Panel, Scene
from playground.training import presets
from playground.training.fitting import Checkpoint


def find(scene: Scene, panel: Panel, checkpoint: Checkpoint) -> presets.Found:
    if panel.frozen:
        return presets.Found(panel.frozen)
    if panel.preset:
        return presets.find(scene, panel.preset, checkpoint)
    return presets.Found(scene.replace(**panel.model_dump(exclude_none=True), preset=None))
