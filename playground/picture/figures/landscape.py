"""A cost over (θ₀, θ₁), as a contour map to click on."""

from collections.abc import Callable, Sequence

import numpy as np

from core.arrays import Floats
from playground.picture.blocks import Chart, Trace, Track
from playground.picture.figures import captions, style

THETA_0 = np.linspace(-8, 4, 41)
THETA_1 = np.linspace(-2, 6, 41)
LEVELS = 11


def heights(cost: Callable[[Floats], Floats]) -> Floats:
    """The cost at every θ of the map: a row per θ₁."""
    return np.array([cost(np.column_stack(np.broadcast_arrays(THETA_0, slope))) for slope in THETA_1])


def contours(costs: Floats) -> Trace:
    # Lines at even heights would crowd the walls and leave the valley floor blank.
    above = costs - costs.min()
    depth = np.log1p(150 * above / (above.max() or 1))
    return {
        "type": "contour",
        "x": THETA_0.round(2),
        "y": THETA_1.round(2),
        "z": (depth / (depth.max() or 1)).round(3),
        "autocontour": False,
        "contours": {"start": 1 / LEVELS, "end": 1 - 0.5 / LEVELS, "size": 1 / LEVELS, "coloring": "lines"},
        "colorscale": [[0, style.ACCENT], [1, "rgba(139,147,161,0.45)"]],
        "line": {"width": 1.3},
        "showscale": False,
        "hovertemplate": "θ = (%{x}, %{y})<extra></extra>",
    }


def star(theta: Floats) -> Trace:
    return style.dots(theta[:1], theta[1:], symbol="star", size=14, color=style.TRAINING_COLOUR)


def path(thetas: Floats, colour: str, width: float = 1.5) -> Trace:
    x, y = thetas.T.round(3)
    return style.line(x, y, colour=colour, width=width) | {
        "mode": "lines+markers",
        "marker": {"size": width + 3.5, "color": colour},
    }


def ring(theta: Floats) -> Trace:
    return style.dots(theta[:1], theta[1:], symbol="circle-open", size=15, line={"width": 2.5})


def growing(trace: int, thetas: Floats, frames: int) -> list[Track]:
    """Tracks that draw a path one step further at each frame. `trace` counts from the first one laid over."""
    return [
        Track(trace + 1, axis, [values[: frame + 1] for frame in range(frames)])
        for axis, values in zip("xy", thetas.T.round(3).tolist(), strict=True)
    ]


def chart(title: str, costs: Floats, over: Sequence[Trace], tracks: Sequence[Track] = ()) -> Chart:
    """A click sets the knobs θ₀ and θ₁."""
    x, y = (
        style.axis(name, range=[ticks[0], ticks[-1]], showgrid=False, mirror=True)
        for name, ticks in (("θ₀", THETA_0), ("θ₁", THETA_1))
    )
    traces = [contours(costs), *(trace | {"hoverinfo": "skip"} for trace in over)]
    figure = style.figure(traces, x, y, margin={"l": 40, "r": 8})
    return captions.titled(Chart("contours over θ₀ and θ₁", figure, tracks, picks=("θ₀", "θ₁")), title)
