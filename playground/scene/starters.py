"""Scenes to start from: a generated data set, or points from a table."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from core.datasets import DATASETS
from core.language import later
from playground.scene import TEST, Axis, Kind, Points, Scene, Source, points, sources
from playground.scene.labels import label_key

TITLES = {
    "moons": later("Moons"),
    "blobs": later("Blobs"),
    "circles": later("Circles"),
    "xor": later("XOR"),
    "spiral": later("Spiral"),
    "weather": later("Weather (4 classes)"),
    "screening": later("Screening (a rare class)"),
    "tumours": later("Tumour size (one input)"),
    "doses": later("Dose (one input)"),
    "wave": later("Wave (regression)"),
    "houses": later("House prices (regression)"),
}
# (count, seed) for each. The seeds were searched for, so that all three presets are plain to see.
# Where a line suits the points the count is odd, or even the largest λ would leave the boundary in place.
SAMPLING = {
    "moons": (70, 169),
    "blobs": (81, 17),
    "circles": (80, 21),
    "xor": (80, 23),
    "spiral": (120, 30),
    "weather": (100, 24),
    "screening": (400, 7),
    "tumours": (25, 3),
    "doses": (40, 17),
    "wave": (20, 6),
    "houses": (20, 19),
}


def usual_source(name: str) -> Source:
    count, seed = SAMPLING[name]
    return Source(name=name, count=count, noise=DATASETS[name].noise, seed=seed)


def generated(scene: Scene, source: Source) -> Scene:
    """The scene's model on freshly drawn points."""
    dataset = DATASETS[source.name]
    return _with_data(
        scene,
        Kind.of(dataset),
        points.from_rows(sources.draw(source)),
        [
            Axis(name=name, low=low, high=high)
            for name, (low, high) in zip(dataset.names, dataset.ranges, strict=True)
        ],
        dataset.classes,
    ).replace(source=source)


def redrawn(scene: Scene, source: Source) -> Scene:
    """Everything but the points stays as it is."""
    drawn = points.hold_out(points.from_rows(sources.draw(source)), scene.holdout)
    axes = [
        axis.replace(low=min(axis.low, *values), high=max(axis.high, *values))
        for axis, values in zip(scene.axes, (drawn.x1, drawn.x2), strict=True)
    ]
    return scene.replace(points=drawn, axes=axes, source=source, preset=None)


def tabulated(
    x: NDArray[np.float64],
    label: NDArray[np.intp],
    test: NDArray[np.bool_],
    axis_names: Sequence[str],
    classes: Sequence[str],
    kind: Kind,
) -> Scene:
    """A scene of points from a table. With one input, the second column of `x` is the label."""
    table = Points(
        x1=x[:, 0].tolist(), x2=x[:, 1].tolist(), label=label.tolist(), role=(test * TEST).tolist()
    )
    return _with_data(Scene(), kind, table, axes_around(table, axis_names, kind), classes)


def axes_around(table: Points, names: Sequence[str], kind: Kind) -> list[Axis]:
    """Axes that leave a small margin around the points."""
    axes = []
    for name, values in zip(names, (table.x1, table.x2), strict=True):
        low, high = min(values), max(values)
        margin = max(0.06 * ((high - low) or abs(high) or 1), 1e-100)
        decimals = 1 - math.floor(math.log10(margin))
        axes.append(Axis(name=name, low=round(low - margin, decimals), high=round(high + margin, decimals)))
    return [axes[0], label_axis(names[1])] if kind is Kind.ONE_INPUT else axes


def label_axis(name: str) -> Axis:
    return Axis(name=name, low=-0.25, high=1.25)


def _with_data(
    scene: Scene, kind: Kind, table: Points, axes: Sequence[Axis], classes: Sequence[str]
) -> Scene:
    spare_names = [name for name in Scene().classes if label_key(name) not in map(label_key, classes)]
    return scene.replace(
        kind=kind,
        points=table,
        axes=axes,
        classes=[*classes, *spare_names][: max(len(classes), 2)],
        without=scene.without if kind == scene.kind else (),
        source=None,
        holdout=0,
        threshold=0.5,
        credit="",
        sketch=None if scene.sketch is None else (),
        preset=None,
    )
