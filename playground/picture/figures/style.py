"""Colours, shapes and the frame that every figure shares.

A figure that names no colour for its text, grid or lines gets the theme's, from a template.
"""

import html
import math
from collections.abc import Sequence
from typing import Any

from playground.picture.blocks import Figure, Look, Trace
from playground.picture.notation import number, power_of_ten

# After Okabe and Ito's colour-blind-safe palette, shaded to hold on both light and dark paper.
SHAPES = (
    ("#1f7fc8", "circle", "M1 0A1 1 0 1 1-1 0A1 1 0 1 1 1 0Z"),
    ("#e88a0c", "triangle-up", "M0-1.3L1.25.85H-1.25Z"),
    ("#009e73", "square", "M-.9-.9H.9V.9H-.9Z"),
    ("#cc6fa5", "diamond", "M0-1.3L1.2 0L0 1.3L-1.2 0Z"),
    ("#56c4e9", "cross", "M-.45-1.2h.9v.75h.75v.9h-.75v.75h-.9v-.75h-.75v-.9h.75Z"),
    ("#d5450f", "triangle-down", "M0 1.3L1.25-.85H-1.25Z"),
    ("#bdb520", "star", "M0-1.45L.43-.53L1.4-.42L.68.27L.87 1.25L0 .77L-.87 1.25L-.68.27L-1.4-.42L-.43-.53Z"),
    ("#8a7f9c", "hourglass", "M-1-1.1H1L.25 0L1 1.1H-1L-.25 0Z"),
)
COLOURS = tuple(colour for colour, _, _ in SHAPES)
TRAINING_COLOUR = "#0f9d8f"
TEST_COLOUR = "#e0457b"
ACCENT = "#7264ee"
GREY = "#8b93a1"
CLEAR = "rgba(0,0,0,0)"
FONT = '"Source Sans", "Source Sans Pro", sans-serif'
# A saved figure cannot take the page's font with it. These are everywhere, and have the same widths.
SAVED_FONT = 'Arial, Helvetica, "Liberation Sans", sans-serif'


def looks(names: Sequence[str]) -> list[Look]:
    return [Look(name, *shape) for name, shape in zip(names, SHAPES, strict=False)]


def plain(text: str) -> str:
    """Users' text, made safe for plotly, which reads tags and entities in every label."""
    return html.escape(text, quote=False)


def axis(title: str, **more: Any) -> dict[str, Any]:
    return {"title": {"text": plain(title)}, "fixedrange": True, **more}


def log_axis(title: str, lowest: float, highest: float) -> dict[str, Any]:
    low, high = math.log10(lowest) - 0.12, math.log10(highest) + 0.12
    steps = (1,) if high - low > 2 else (1, 2, 5) if high - low > 0.8 else (1, 1.5, 2, 3, 4, 5, 7)
    powers = range(math.floor(low), math.ceil(high), math.ceil((high - low) / 6))
    ticks = [step * 10.0**power for power in powers for step in steps]
    # "10,000" would run into the axis's title.
    texts = [
        power_of_ten(round(math.log10(tick))) if tick >= 1e4 and steps == (1,) else number(tick)
        for tick in ticks
    ]
    return axis(title, type="log", range=[low, high], tickvals=ticks, ticktext=texts)


def line(x: Any, y: Any, name: str = "", colour: str | None = None, **style: Any) -> Trace:
    stroke = style | ({"color": colour} if colour else {})
    return {
        "type": "scatter",
        "mode": "lines",
        "x": x,
        "y": y,
        "name": plain(name),
        "showlegend": bool(name),
        "line": stroke,
    }


def dots(x: Any, y: Any, name: str = "", **marker: Any) -> Trace:
    return {
        "type": "scatter",
        "mode": "markers",
        "x": x,
        "y": y,
        "name": plain(name),
        "showlegend": bool(name),
        "marker": marker,
    }


def figure(traces: Sequence[Trace], xaxis: dict[str, Any], yaxis: dict[str, Any], **layout: Any) -> Figure:
    return {"data": list(traces), "layout": {"xaxis": xaxis, "yaxis": yaxis, **layout}}


def template(dark: bool, zoom: float, font: str = FONT) -> dict[str, Any]:
    ink, soft, grid, paper = (
        ("#eef1f6", "#b3bbc9", "rgba(255,255,255,0.09)", "#14171f")
        if dark
        else ("#1b2230", "#4d576a", "rgba(27,34,48,0.08)", "#ffffff")
    )
    axes = {
        "gridcolor": grid,
        "linecolor": GREY,
        "zeroline": False,
        "showline": True,
        "title": {"standoff": 4, "font": {"size": 14 * zoom}},
    }
    stroke = {"color": ink, "width": 2.5 * zoom}
    axes_3d = {"gridcolor": GREY, "showbackground": False}
    return {
        "layout": {
            "font": {
                "family": font,
                "size": 13 * zoom,
                "color": soft,
            },
            "paper_bgcolor": CLEAR,
            "plot_bgcolor": CLEAR,
            # Fixed margins let the stage lay its own layers exactly over the plotting area.
            "margin": {"l": 54 * zoom, "r": 14, "t": 30 * zoom, "b": 42 * zoom, "autoexpand": False},
            "xaxis": axes,
            "yaxis": axes,
            "scene": {"xaxis": axes_3d, "yaxis": axes_3d, "zaxis": axes_3d},
            "legend": {
                "orientation": "h",
                "x": 0,
                "y": 1,
                "yanchor": "bottom",
                "font": {"color": ink},
            },
            "hoverlabel": {"bgcolor": paper, "bordercolor": GREY, "font": {"color": ink}},
            "shapedefaults": {"line": {"color": ink}},
            "dragmode": False,
        },
        "data": {"scatter": [{"line": stroke, "marker": {"color": ink}}], "contour": [{"line": stroke}]},
    }


def templates() -> dict[str, list[dict[str, Any]]]:
    """For each theme, one for each size of type, from a desk's to a hall's."""
    return {
        theme: [template(theme == "dark", zoom) for zoom in (1, 1.15, 1.3, 1.6)]
        for theme in ("light", "dark")
    }
