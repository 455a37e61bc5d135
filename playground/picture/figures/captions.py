"""Titles, labels and guide lines to lay over a figure."""

from dataclasses import replace
from typing import Any

from core.language import tr
from playground.picture.blocks import Chart
from playground.picture.figures import style

TITLE_HEIGHT = 26


def label(text: str, x: float, y: float, colour: str | None = None, **placing: Any) -> dict[str, Any]:
    font = {"color": colour} if colour else {}
    return {"text": text, "x": x, "y": y, "showarrow": False, "font": font, **placing}


def titled(chart: Chart, title: str) -> Chart:
    layout = chart.figure["layout"]
    heading = label(
        f"<b>{style.plain(title)}</b>", 0, 1, xref="paper", yref="paper", xanchor="left", yanchor="bottom"
    )
    changes = {
        "annotations": [*layout.get("annotations", ()), heading | {"font": {"size": 15}}],
        "margin": layout.get("margin", {}) | {"t": TITLE_HEIGHT},
        "legend": {"x": 1, "xanchor": "right"},
    }
    name = tr("{title}: {label}", title=title, label=chart.label) if title else chart.label
    return replace(chart, label=name, figure=chart.figure | {"layout": layout | changes})


def level(y: float, colour: str = style.GREY) -> dict[str, Any]:
    """A dashed line across the figure."""
    stroke = {"color": colour, "width": 1.5, "dash": "dash"}
    return {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": y, "y1": y, "line": stroke}


def upright(x: float, colour: str = style.GREY) -> dict[str, Any]:
    """A dashed line up the figure."""
    return level(0, colour) | {"xref": "x", "x0": x, "x1": x, "yref": "paper", "y1": 1}


def band(low: float, high: float, colour: str) -> dict[str, Any]:
    """A tint over a stretch of the x-axis."""
    fill = {"fillcolor": colour, "opacity": 0.13, "line": {"width": 0}, "layer": "below"}
    return {"type": "rect", "x0": low, "x1": high, "yref": "paper", "y0": 0, "y1": 1, **fill}
