"""What every edit is."""

from playground.scene import (
    Frozen,
    Scene,
)
from playground.training.fitting import Checkpoint


class Edit(Frozen):
    def apply(self, scene: Scene, checkpoint: Checkpoint) -> Scene:
        raise NotImplementedError


class AlwaysAllowed(Edit):
    """An edit that no assignment can lock."""


class Replacement(AlwaysAllowed):
    """An edit that puts a whole scene in this one's place."""
