"""The Scene, and what belongs to it: its points, limits, saved forms, starters and exercises."""

from playground.scene.kinds import Kind
from playground.scene.reasons import reason
from playground.scene.scene import (
    HELD_OUT,
    TEST,
    TRAINING,
    Axis,
    Column,
    Control,
    Exercise,
    Frozen,
    Label,
    Many,
    Points,
    Preset,
    Role,
    Scene,
    Source,
    Term,
    ViewName,
)

__all__ = [
    "HELD_OUT",
    "TEST",
    "TRAINING",
    "Axis",
    "Column",
    "Control",
    "Exercise",
    "Frozen",
    "Kind",
    "Label",
    "Many",
    "Points",
    "Preset",
    "Role",
    "Scene",
    "Source",
    "Term",
    "ViewName",
    "reason",
]
