"""The plot of points: its axes, its marks, and the field that the shading and boundary are drawn from."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit

import core
from core.arrays import Floats
from core.language import tr
from playground.picture.blocks import Board, Chart, Field, Look, Marks, Trace, pack
from playground.picture.figures import captions, style
from playground.scene import Kind, Scene
from playground.training import sketches
from playground.training.fitting import Hypothesis, Sample, split

GRID_SIZE = 161
RESPONSE_REACH = 10.0
RESPONSE = pack(core.sigmoid(np.linspace(-RESPONSE_REACH, RESPONSE_REACH, 401)))
MOST_DRAWN = 5000


def looks_of(scene: Scene) -> list[Look]:
    if not scene.kind.has_classes:
        return [Look(tr("Point"), *style.SHAPES[0])] * len(scene.classes)
    return style.looks(scene.classes)


def backdrop(scene: Scene, traces: Sequence[Trace] = (), **layout: Any) -> Chart:
    x, y = (style.axis(axis.name, range=[axis.low, axis.high], mirror=True) for axis in scene.axes)
    if scene.kind is Kind.ONE_INPUT:
        y["tickvals"] = [0, 0.5, 1]
    margin = {} if any(trace.get("showlegend") for trace in traces) else {"margin": {"t": 8}}
    return Chart(
        tr("{y} against {x}", y=scene.axes[1].name, x=scene.axes[0].name),
        style.figure(traces, x, y, **margin | layout),
    )


def guides(scene: Scene) -> dict[str, Any]:
    """With one input there is no palette and no boundary, so name the two heights and draw the threshold."""
    if scene.kind is not Kind.ONE_INPUT:
        return {}
    names = [
        captions.label(f"{style.plain(name)} (y = {y})", 0.5, (-0.16, 1.16)[y], xref="paper")
        for y, name in enumerate(scene.classes)
    ]
    threshold = captions.level(scene.threshold) | {
        "label": {"text": " " + tr("threshold"), "textposition": "start", "xanchor": "left"}
    }
    return {"annotations": names, "shapes": [threshold]}


def drawn_rows(count: int) -> NDArray[np.intp]:
    """Every row or, past the limit, an even sample. The newest stay: they may have just been placed."""
    if count <= MOST_DRAWN:
        return np.arange(count)
    newest = MOST_DRAWN // 10
    older = np.linspace(0, count - newest - 1, MOST_DRAWN - newest).astype(np.intp)
    return np.append(older, np.arange(count - newest, count))


def drawn_test_rows(scene: Scene, training: Sample, test: Sample) -> NDArray[np.intp]:
    """The user's own test points, and on request the source's."""
    own = len(scene.points.role) - len(training)
    rows = np.append(drawn_rows(own), np.arange(own, len(test) if scene.show_test else own))
    return rows[:0] if scene.hides_test or (sketches.is_on(scene) and not scene.show_test) else rows


def marks(scene: Scene, training: Sample, test: Sample, wrong: NDArray[np.bool_] | None = None) -> Marks:
    """Training points, then test points. `wrong` is (frames, training points)."""
    own, shown_test = len(scene.points.role) - len(training), drawn_test_rows(scene, training, test)
    shown = drawn_rows(len(training))
    place = np.vstack([training.place[shown], test.place[shown_test]])
    return Marks(
        x=place[:, 0],
        y=place[:, 1],
        label=np.append(training.label[shown], test.label[shown_test]),
        training=len(shown),
        own=len(shown) + int(np.count_nonzero(shown_test < own)),
        looks=looks_of(scene),
        wrong="" if wrong is None else pack(np.packbits(wrong[:, shown], axis=1), np.uint8),
    )


def field(
    scene: Scene,
    features: core.Features,
    thetas: Floats,
    *,
    names: Sequence[str] = ("h",),
    colours: Sequence[str] = style.COLOURS[:2],
    sigmoid: bool = True,
    outlined: bool = True,
    line: dict[str, Any] | None = None,
) -> Field:
    """The field of `thetas`, which is (frames, runs, terms). With one input it is a curve."""
    exponents = features.exponents
    ticks = [np.linspace(axis.low, axis.high, GRID_SIZE) for axis in scene.axes[: exponents.shape[1]]]
    tables = [
        pack(core.polynomial_features(scaled, int(exponents.max())))
        for scaled in features.scaled(np.column_stack(ticks)).T
    ]
    level = float(logit(scene.threshold)) if thetas.shape[1] == 1 else 0.0
    return Field(
        columns=tables[0],
        rows=tables[1] if len(tables) > 1 else None,
        size=GRID_SIZE,
        powers=exponents.tolist(),
        theta=pack(thetas),
        frames=len(thetas),
        names=names,
        colours=colours,
        response=RESPONSE if sigmoid else None,
        reach=RESPONSE_REACH,
        level=level if outlined else None,
        line=line or {},
        shaded=len(tables) > 1,
    )


def fitted_field(fit: Hypothesis, thetas: Floats, line: dict[str, Any] | None = None) -> Field:
    scene = fit.scene
    if not scene.kind.has_classes:
        return field(scene, fit.features, thetas, sigmoid=False, line=line)
    drawn = field(
        scene,
        fit.features,
        thetas,
        names=[f"h ({scene.classes[label]})" for label in fit.run_labels],
        colours=[style.COLOURS[label] for label in fit.labels],
        outlined=not fit.flat or scene.kind.inputs == 1,
        line=line,
    )
    return replace(drawn, shaded=True, softmax=fit.softmax)


def empty_board(scene: Scene) -> Board:
    return Board(backdrop(scene, **guides(scene)), marks(scene, *split(scene)), None)


def fitted_board(fit: Hypothesis, wrong: NDArray[np.bool_] | None) -> Board:
    return Board(
        backdrop(fit.scene, **guides(fit.scene)),
        marks(fit.scene, fit.training, fit.test, wrong),
        fitted_field(fit, fit.thetas),
    )


def thumbnail(scene: Scene, shown: Marks, drawn: Field) -> Board:
    """A small board with a frame and no scales."""
    bare = {"showticklabels": False, "showgrid": False, "mirror": True, "fixedrange": True}
    x, y = ({"range": [axis.low, axis.high], **bare} for axis in scene.axes)
    return Board(
        Chart(tr("A small plot of the fit"), style.figure([], x, y, margin=dict.fromkeys("lrtb", 2))),
        shown,
        drawn,
    )


def class_thumbnail(fit: Hypothesis, run: int) -> Board:
    """One class's own h, against all the others, in grey."""
    scene, label = fit.scene, fit.run_labels[run]
    shown = marks(scene, fit.training, fit.test)
    looks = [
        look if index == label else replace(look, colour=style.GREY) for index, look in enumerate(shown.looks)
    ]
    own = replace(
        fitted_field(fit, fit.thetas),
        only=run,
        colours=[style.GREY, style.COLOURS[label]],
        level=None if fit.flat else 0.0,
    )
    if not fit.softmax:  # Its h needs no other class's θ.
        own = replace(own, only=0, theta=pack(fit.thetas[:, run]), names=own.names[run : run + 1])
    return thumbnail(scene, replace(shown, looks=looks), own)
