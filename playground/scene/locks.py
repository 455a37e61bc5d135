"""What an assignment's locks protect."""

from core.language import later, tr
from playground.scene import TRAINING, Control, Scene, points

# For each control: its name in a sentence, and the fields that it sets.
CONTROLS: dict[Control, tuple[str, tuple[str, ...]]] = {
    "points": (later("the points"), ("points", "kind", "axes", "classes", "source", "holdout")),
    "degree": (later("the degree"), ("degree", "without")),
    "lam": ("λ", ("lam",)),
    "model": (
        later("the model's other settings"),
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
    "views": (later("the other views"), ("view", "panels")),
}
# Whatever else a marked part leaves free, its score has to be on the teacher's problem.
DATA_SET = ("kind", "classes", "source", "holdout")


def is_hidden(scene: Scene, control: Control) -> bool:
    return scene.posed is not None and (control in scene.posed.part.hidden or scene.posed.needs_name)


def is_locked(scene: Scene, control: Control) -> bool:
    return is_hidden(scene, control) or (scene.posed is not None and control in scene.posed.part.locked)


def locks_data_set(scene: Scene) -> bool:
    return scene.for_marks or is_locked(scene, "points")


def allows_presets(scene: Scene) -> bool:
    return not scene.posed or (scene.for_marks and scene.posed.hints and not scene.posed.needs_name)


def allows_panels(scene: Scene) -> bool:
    """A frozen panel leaves the assignment behind, and would show what that hides."""
    return not scene.posed or not (scene.for_marks or scene.posed.part.hidden or is_locked(scene, "views"))


def broken_lock(before: Scene, after: Scene) -> str | None:
    """The name of something locked that differs between the two."""
    if not before.posed:
        return None
    locks = [lock for control, lock in CONTROLS.items() if is_locked(before, control)]
    locks += [(later("the kind of model"), ("kind",))] * (before.posed.part.target is not None)
    locks += [(later("the data set"), DATA_SET)] * before.for_marks
    locks += [(later("the panels of Side by side"), ("panels",))] * (not allows_panels(before))
    for name, fields in locks:
        if any(getattr(before, each) != getattr(after, each) for each in fields):
            return tr(name)
    if before.for_marks and after.preset not in (None, before.preset) and not allows_presets(before):
        return tr("the presets")
    return tr("the test points") if before.for_marks and _test_rows(before) != _test_rows(after) else None


def _test_rows(scene: Scene) -> list[points.Row]:
    return [row for row in points.rows(scene.points) if row[3] != TRAINING]
