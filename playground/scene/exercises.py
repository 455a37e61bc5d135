"""What an exercise's locks protect."""

from playground.scene import Control, Scene

# For each control: its name in a sentence, and the fields that it sets.
CONTROLS: dict[Control, tuple[str, tuple[str, ...]]] = {
    "points": ("the points", ("points", "kind", "axes", "classes", "source", "holdout")),
    "degree": ("the degree", ("degree", "without")),
    "lam": ("λ", ("lam",)),
    "model": (
        "the model's other settings",
        (
            "multiclass",
            "penalty",
            "scale",
            "optimizer",
            "alpha",
            "max_iter",
            "fast_forward",
            "batch_size",
            "threshold",
        ),
    ),
    "views": ("the other views", ("view", "pinned")),
}


def is_hidden(scene: Scene, control: Control) -> bool:
    return scene.exercise is not None and control in scene.exercise.hidden


def is_locked(scene: Scene, control: Control) -> bool:
    return scene.exercise is not None and control in scene.exercise.locked + scene.exercise.hidden


def broken_lock(before: Scene, after: Scene) -> str | None:
    """The name of a locked control that differs between the two."""
    for control, (name, fields) in CONTROLS.items():
        if is_locked(before, control) and any(
            getattr(before, each) != getattr(after, each) for each in fields
        ):
            return name
    return None
