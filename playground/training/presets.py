"""Underfit, Good fit and Overfit: settings of the real model, found for the points at hand."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from core import Diagnosis, Verdict
from core.arrays import part_of
from core.language import tr
from playground.scene import Preset, Scene, limits, starters
from playground.training import fitting, judging
from playground.training.fitting import Checkpoint

# A preset shows the plain model, whatever was being tried before.
PLAIN_MODEL = ("penalty", "without", "scale", "threshold", "batch_size", *fitting.AUTOMATIC)
GOOD_WHEN_UNCLEAR = (3, 0.01)
# Where a straight line already suits the points, only a heavy penalty can underfit them.
HEAVY_PENALTIES = [(1, 100.0), (1, 1000.0), (1, limits.MAX_LAMBDA)]
FREEST = [(10, 0.0), (limits.MAX_DEGREE, 0.0)]


class Found(NamedTuple):
    scene: Scene
    excuse: str = ""  # Why these points cannot show what the preset is named for, and what would.


def find(scene: Scene, name: Preset, checkpoint: Checkpoint = fitting.unwatched) -> Found:
    plain = scene.replace(preset=name, **{field: Scene.model_fields[field].default for field in PLAIN_MODEL})
    line = plain.replace(degree=1, lam=0)
    first = judging.diagnose(line, part_of(checkpoint, 0, 2))
    best = (first.best_degree, first.best_lam or 0.0) if first.best_degree else GOOD_WHEN_UNCLEAR
    settings: dict[Preset, list[tuple[int, float]]] = {
        "underfit": [(1, 0.0)] if first.verdict != Verdict.GOOD else HEAVY_PENALTIES,
        "good": [best, (best[0], 0.0)],
        "overfit": FREEST,
    }
    scenes = [plain.replace(degree=degree, lam=lam) for degree, lam in settings[name]]
    chosen, found = _plainest(scenes, Verdict(name), part_of(checkpoint, 1, 2))
    return Found(chosen, "" if found.verdict == name and not found.timid else _excuse(chosen, name, found))


def _plainest(scenes: Sequence[Scene], wanted: Verdict, checkpoint: Checkpoint) -> tuple[Scene, Diagnosis]:
    """The first scene that plainly earns the verdict, or else the first that earns it at all."""
    tried = []
    for index, scene in enumerate(scenes):
        found = judging.diagnose(scene, part_of(checkpoint, index, len(scenes)))
        if found.verdict == wanted and not (found.slight or found.timid):
            return scene, found
        tried.append((scene, found))
    return next((each for each in tried if each[1].verdict == wanted), tried[0])


def _excuse(scene: Scene, name: Preset, found: Diagnosis) -> str:
    if found.verdict == Verdict.UNCLEAR:
        return tr("There are too few points to show this. Add more.")
    if found.verdict == Verdict.NO_PATTERN:
        return tr("Showing this takes a pattern. Try other points.")
    if found.blames_wild_points:
        return tr("A far point spoils every fit. Erase it first.")
    if name == "good":
        return tr("These points are too cramped to fit well. Narrow the axes.")
    if name == "underfit":
        return tr("A line already suits these points. To see one miss, arrange them in a curve or a ring.")
    if scene.kind.has_classes:
        return tr(
            "These points are too tidy, or too many, to overfit. "
            "Put some stray points inside another class, or keep fewer points."
        )
    return tr(
        "These points are too tidy, or too many, to overfit. "
        "Put some stray points off the curve, or keep fewer points."
    )


@cache
def opening_scene() -> Scene:
    return find(starters.generated(Scene(), starters.usual_source("moons")), "good").scene
