"""Starting data's names in the reader's language. A scene keeps the English, so it is the same in all."""

from contextlib import suppress

from pydantic import ValidationError

from core.language import tr_as
from playground.scene import Scene

SENSE = "data"


def shown(scene: Scene) -> Scene:
    """For drawing only. The first axis tells whether the names are the playground's own, or the user's."""
    if scene.frozen_fits:
        scene = scene.replace(
            panels=[each.replace(frozen=each.frozen and shown(each.frozen)) for each in scene.panels]
        )
    if tr_as(SENSE, scene.axes[0].name) != scene.axes[0].name:
        with suppress(ValidationError):  # The user has added a class of the same name.
            axes = [axis.replace(name=tr_as(SENSE, axis.name)) for axis in scene.axes]
            return scene.replace(axes=axes, classes=[tr_as(SENSE, name) for name in scene.classes])
    return scene
