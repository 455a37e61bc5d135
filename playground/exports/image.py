"""The axes, points and legend of a saved image. The stage adds the fit as it stands on screen."""

import textwrap

import numpy as np

from playground.picture import notation
from playground.picture.blocks import Figure
from playground.picture.figures import board, style
from playground.scene import Scene
from playground.training import fitting

FOOTNOTE = {
    "xref": "paper",
    "yref": "paper",
    "x": 0,
    "y": 0,
    "yanchor": "top",
    "yshift": -52,
    "showarrow": False,
    "align": "left",
    "font": {"size": 12},
}


def points_figure(scene: Scene) -> Figure:
    marks = board.marks(scene, *fitting.split(scene))
    credit = [style.plain(line) for line in textwrap.wrap(scene.credit, 120)]
    traces, guides = [], board.guides(scene)
    for hollow in (True, False):
        for label, look in enumerate(marks.looks):
            rows = (marks.label == label) & ((np.arange(len(marks.x)) >= marks.training) == hollow)
            # At one size, plotly's circles and squares look larger than its other symbols.
            size = 11 if look.symbol in ("circle", "square") else 14
            marker = (
                {"symbol": f"{look.symbol}-open", "size": 0.65 * size}
                if hollow
                else {"symbol": look.symbol, "size": size, "line": {"color": "white", "width": 1}}
            )
            name = "" if hollow or not scene.kind.has_classes else look.name
            if rows.any():
                traces.append(style.dots(marks.x[rows], marks.y[rows], name, color=look.colour, **marker))
    return board.backdrop(
        scene,
        traces,
        template=style.template(dark=False, zoom=1.2),
        width=800,
        height=800,
        paper_bgcolor="white",
        title={"text": notation.setting(scene), "x": 0.5, "y": 0.98},
        margin={"l": 70, "r": 30, "t": 80, "b": 60 + 16 * len(credit)},
        shapes=guides.get("shapes", []),
        annotations=guides.get("annotations", [])
        + [{"text": "<br>".join(credit), **FOOTNOTE}] * bool(credit),
    ).figure
