"""A cost over (θ₀, θ₁), as a contour map to click on."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy import ndimage

from core.arrays import Floats
from core.language import tr
from playground.picture.blocks import Chart, Trace, Track
from playground.picture.figures import captions, style

THETA_0 = np.linspace(-8, 4, 41)
THETA_1 = np.linspace(-2, 6, 41)
# Each contour is about this much further above the lowest point than the last.
RISES = np.geomspace(0.006, 0.9, 10)
UNCLIPPED = {"cliponaxis": False}
LABEL_SPACING = 0.06  # As a share of the map.


def heights(cost: Callable[[Floats], Floats]) -> Floats:
    """The cost at every θ of the map: a row per θ₁."""
    return np.array([cost(np.column_stack(np.broadcast_arrays(THETA_0, slope))) for slope in THETA_1])


def levels(costs: Floats) -> Floats:
    """Round heights. Even ones would crowd the walls and leave the valley floor blank."""
    low, high = costs.min(), costs.max()
    rounded = np.unique([float(f"{level:.2g}") for level in low + RISES * (high - low)])
    return np.asarray(rounded[(low < rounded) & (rounded < high)])


def contours(costs: Floats) -> Trace:
    # plotly spaces its lines evenly, so each height is given as its place among the levels.
    stops = np.concatenate([[costs.min()], levels(costs), [costs.max()]])
    return {
        "type": "contour",
        "x": THETA_0.round(2),
        "y": THETA_1.round(2),
        "z": np.interp(costs, stops, np.arange(len(stops))).round(3),
        "autocontour": False,
        "contours": {"start": 1, "end": len(stops) - 1.5, "size": 1, "coloring": "lines"},
        "colorscale": [[0, style.ACCENT], [1, "rgba(139,147,161,0.6)"]],
        "line": {"width": 1.3},
        "showscale": False,
        "hoverinfo": "skip",
    }


def labels(costs: Floats) -> list[dict[str, Any]]:
    """The contours' heights, along a line from the lowest point to the corner where no path starts."""
    corner = np.subtract(costs.shape, 1)
    lowest = np.array(np.unravel_index(costs.argmin(), costs.shape))
    line = np.linspace(lowest, 0.04 * corner, 200)
    climb = np.maximum.accumulate(ndimage.map_coordinates(costs, line.T, order=1))
    written, last = [], lowest
    for level in levels(costs)[levels(costs) < climb[-1]]:
        spot = line[np.searchsorted(climb, level)]
        if np.hypot(*(spot - last) / corner) > LABEL_SPACING:
            y, x = (
                np.interp(at, range(len(ticks)), ticks)
                for at, ticks in zip(spot, (THETA_1, THETA_0), strict=True)
            )
            written.append(captions.label(f"{level:g}", x, y) | {"font": {"shadow": "auto"}})
            last = spot
    return written


def star(theta: Floats) -> Trace:
    return style.dots(theta[:1], theta[1:], symbol="star", size=14, color=style.TRAINING_COLOUR)


def path(thetas: Floats, colour: str, width: float = 1.5) -> Trace:
    x, y = thetas.T.round(3)
    return style.line(x, y, colour=colour, width=width) | {
        "mode": "lines+markers",
        "marker": {"size": width + 3.5, "color": colour},
    }


def ring(theta: Floats) -> Trace:
    return style.dots(theta[:1], theta[1:], symbol="circle-open", size=15, line={"width": 2.5}) | UNCLIPPED


def arrow(theta: Floats, step: Floats, name: str) -> Trace:
    """Near the map's edge it is cut short, so that its head still shows."""
    low, high = np.transpose([ticks[[0, -1]] for ticks in (THETA_0, THETA_1)])
    room = np.where(step > 0, high - theta, theta - low) / np.abs(step).clip(min=1e-9)
    x, y = np.transpose([theta, theta + step * room.min().clip(0.05, 1)])
    head = min(15, 25 * np.hypot(*step))  # A head longer than its arrow would seem to point back.
    return style.line(x, y, colour=style.COLOURS[5], width=3) | {
        "mode": "lines+markers+text",
        "marker": {"symbol": "arrow", "angleref": "previous", "size": [0, head], "color": style.COLOURS[5]},
        "text": ["", name],
        "textposition": "middle right" if step[0] >= 0 else "middle left",
        "textfont": {"color": style.COLOURS[5], "size": 17, "weight": 600},
        "cliponaxis": False,
    }


def growing(trace: int, thetas: Floats) -> list[Track]:
    """Tracks that draw a path one step further at each frame. `trace` counts from the first one laid over."""
    return [
        Track(trace + 1, axis, values, True) for axis, values in zip("xy", thetas.T.round(3), strict=True)
    ]


def chart(
    title: str, costs: Floats, over: Sequence[Trace], tracks: Sequence[Track] = (), small: bool = False
) -> Chart:
    """A click sets the knobs θ₀ and θ₁. A small map has no room for labels."""
    x, y = (
        style.axis(name, range=[ticks[0], ticks[-1]], showgrid=False, mirror=True)
        for name, ticks in (("θ₀", THETA_0), ("θ₁", THETA_1))
    )
    traces = [contours(costs), *(trace | {"hoverinfo": "skip"} for trace in over)]
    figure = style.figure(traces, x, y, margin={"l": 40, "r": 8}, annotations=[] if small else labels(costs))
    return captions.titled(Chart(tr("contours over θ₀ and θ₁"), figure, tracks, picks=("θ₀", "θ₁")), title)
