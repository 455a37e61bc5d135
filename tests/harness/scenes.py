"""Small scenes for tests."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np

from playground import edits
from playground.scene import TRAINING, Assignment, Kind, Panel, Part, Scene, assignments, points, starters

# Something for every place that reads markup: HTML, plotly, Markdown, LaTeX, Python and a spreadsheet.
MARKUP = "=</script><img src=x onerror=alert(1)><b>b</b> **m** $x$ %{y} &amp; \\input{a} '''\"\"\""[:80]


def placed(rows: Sequence[tuple[float, float, int]], **settings: Any) -> Scene:
    return Scene(points=points.from_rows((*row, TRAINING) for row in rows), **settings)


def generated(name: str, **settings: Any) -> Scene:
    return starters.generated(Scene(), starters.usual_source(name)).replace(**settings)


def posed(start: Scene, question: str = "?", **fields: Any) -> Scene:
    """An assignment of one part, as a student opens it. The fields are the part's or the assignment's."""
    whole = {name: fields.pop(name) for name in fields.keys() & Assignment.model_fields.keys()}
    return assignments.opened(Assignment(parts=(Part(question=question, start=start, **fields),), **whole))


def frozen(scene: Scene) -> tuple[Panel, Panel]:
    """Side by side's panels, with this scene frozen in the first."""
    return Panel(frozen=scene), Panel()


def edited(scene: Scene, *steps: edits.Edit | dict[str, Any]) -> Scene:
    changed, refusal = edits.apply_all(scene, list(steps))
    assert not refusal, refusal
    return changed


def with_markup(scene: Scene) -> Scene:
    axes = [axis.replace(name=f"{MARKUP[:79]}{index}") for index, axis in enumerate(scene.axes)]
    return scene.replace(classes=[f"{MARKUP[:79]}{label}" for label in range(len(scene.classes))], axes=axes)


def from_arrays(x: Any, y: Any, regression: bool = False, **settings: Any) -> Scene:
    """A scene as a file of these points would open."""
    kind = Kind.REGRESSION if regression else Kind.ONE_INPUT if np.ndim(x) == 1 else Kind.CLASSIFICATION
    place = x if kind is Kind.CLASSIFICATION else np.column_stack([x, y])
    label = np.zeros(len(y), int) if regression else np.asarray(y, int)
    classes = [str(each) for each in range(label.max() + 1)]
    scene = starters.tabulated(place, label, np.zeros(len(y), bool), ("x₁", "x₂"), classes, kind)
    return scene.replace(**settings)


def random_scene(seed: int, **settings: Any) -> Scene:
    """Any starting shape, size, noise, degree and λ."""
    pick = random.Random(seed).choice
    source = starters.usual_source(pick(list(starters.TITLES)))
    source = source.replace(count=pick([12, 25, 50, 120]), noise=source.noise * pick([0.3, 1, 2]), seed=seed)
    chosen: dict[str, Any] = {"degree": pick([1, 2, 3, 6, 10]), "lam": pick([0, 0, 1e-4, 0.01, 1, 100])}
    chosen["multiclass"] = pick(["one_vs_all", "softmax"])
    return starters.generated(Scene(), source).replace(**chosen | settings)
