"""The sigmoid itself: as a curve over z, and as a surface over two features."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

import core
from core.arrays import Floats
from core.language import tr
from playground.picture.blocks import Chart, Trace
from playground.picture.figures import captions, style
from playground.scene import Axis

REACH = 8


def by_class(x: Floats, y: Floats, label: NDArray[np.intp]) -> list[Trace]:
    """Dots in the two classes' own colours and shapes."""
    return [
        style.dots(x[label == each], y[label == each], color=colour, symbol=symbol, size=10)
        | {"hoverinfo": "skip", "cliponaxis": False}
        for each, (colour, symbol, _) in enumerate(style.SHAPES[:2])
    ]


def curve(z: Floats, label: NDArray[np.intp], threshold: float) -> Chart:
    """g(z), with each point at its own z."""
    reach = max(REACH, float(np.abs(z).max(initial=0)))
    along = np.linspace(-reach, reach, 121)
    figure = style.figure(
        [style.line(along, core.sigmoid(along)), *by_class(z, core.sigmoid(z), label)],
        style.axis(
            "z = θ₀ + θ₁x", range=[-reach, reach], mirror=True, zeroline=True, zerolinecolor=style.GREY
        ),
        style.axis("g(z)", range=[-0.2, 1.2], tickvals=[0, 0.5, 1], mirror=True),
        shapes=[captions.level(threshold)],
        hovermode=False,
    )
    return captions.titled(Chart(tr("each tumour at its z"), figure), tr("Each tumour on the sigmoid"))


def surface(theta: Floats, axes: Sequence[Axis], x: Floats, label: NDArray[np.intp]) -> Chart:
    """h over two features, with each point at the height of its label."""
    across, along = (np.linspace(axis.low, axis.high, 25) for axis in axes)
    grid = np.stack(np.meshgrid(across, along), axis=-1).reshape(-1, 2)
    sheet = {
        "type": "surface",
        "x": across.round(3),
        "y": along.round(3),
        "z": core.sigmoid(core.polynomial_features(grid, 1) @ theta).reshape(len(along), -1).round(3),
        "cmin": 0,
        "cmax": 1,
        "colorscale": [[0, "#7db7e3"], [0.5, "#eceaf2"], [1, "#f3bd72"]],
        "lighting": {"ambient": 0.9, "diffuse": 0.3},
        "showscale": False,
    }
    dots = {
        "type": "scatter3d",
        "mode": "markers",
        "x": x[:, 0],
        "y": x[:, 1],
        "z": np.where(label == 1, 1.02, 0.02),  # Just clear of the surface, which would half hide them.
        "marker": {"size": 4, "color": [style.COLOURS[each] for each in label]},
    }
    room = {
        "xaxis": {"title": {"text": "x₁"}, "nticks": 5},
        "yaxis": {"title": {"text": "x₂"}, "nticks": 5},
        "zaxis": {"title": {"text": "h"}, "range": [0, 1.05], "tickvals": [0, 0.5, 1]},
        "aspectratio": {"x": 1, "y": 1, "z": 0.6},
        "camera": {"eye": {"x": 0.3, "y": -1.95, "z": 0.65}, "center": {"z": -0.15}},
        "dragmode": "turntable",
        "hovermode": False,
    }
    layout = {"scene": room, "margin": dict.fromkeys("lrb", 0), "showlegend": False}
    return captions.titled(
        Chart(tr("the surface of h"), {"data": [sheet, dots], "layout": layout}), tr("Drag to turn it")
    )
