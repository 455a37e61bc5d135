"""Drawing a guess at the boundary."""

from typing import Literal

import numpy as np
from pydantic import Field

from playground.edits.edit import Edit
from playground.scene import Column, Scene, limits
from playground.scene.points import Spot
from playground.training.fitting import Checkpoint


class Draw(Edit):
    """A new line or, from a single click, the next corner of the last one."""

    op: Literal["draw"] = "draw"
    spots: Column[Spot] = Field(min_length=1)

    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        strokes = list(scene.sketch or ())
        line = (*strokes.pop(), *self.spots) if strokes and len(self.spots) == 1 else self.spots
        kept = np.linspace(0, len(line) - 1, min(len(line), limits.MAX_STROKE)).round().astype(int)
        return scene.replace(sketch=[*strokes, [line[index] for index in kept]])
