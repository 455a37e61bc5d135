"""What cross-validation found: the map over degree × λ, and error curves."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from playground.edits import Set
from playground.picture.blocks import Figure, Trace
from playground.picture.figures import style
from playground.picture.notation import number

# Light is good, and the scale reads the same in grey.
SCALE = [[0, "#fdf6b2"], [0.15, "#a8dba8"], [0.4, "#3fa7a3"], [0.7, "#33638d"], [1, "#35205e"]]


def lam_position(lam: float) -> float:
    """λ by its power of ten, with 0 one step below the smallest."""
    return float(np.log10(lam)) if lam else -9.0


def lam_axis(lams: Sequence[float]) -> dict[str, Any]:
    return style.axis(
        "λ", tickvals=[lam_position(lam) for lam in lams], ticktext=[number(lam) for lam in lams]
    )


def loss_map(
    degrees: Sequence[int],
    lams: Sequence[float],
    losses: Floats,
    current: tuple[int, float],
    best: tuple[int, float] | None,
) -> Figure:
    # Wild overfits would use up the whole scale, so it stops a little above the simplest model's loss.
    ceiling = max(1.15 * losses[0, -1], 1.5 * losses.min())
    cells = {
        "type": "heatmap",
        "x": degrees,
        "y": [lam_position(lam) for lam in lams],
        "z": losses.T,
        "zmin": losses.min(),
        "zmax": ceiling,
        "colorscale": SCALE,
        "xgap": 2,
        "ygap": 2,
        "customdata": [[Set(values={"degree": degree, "lam": lam}) for degree in degrees] for lam in lams],
        "text": [[f"degree {degree}, λ = {number(lam)}" for degree in degrees] for lam in lams],
        "hovertemplate": "%{text}<br>validation loss %{z:.3g}<extra></extra>",
        "colorbar": {
            "title": {"text": "Validation loss", "side": "right"},
            "thickness": 12,
            "outlinewidth": 0,
        },
    }
    marks = [
        style.dots(
            [current[0]],
            [lam_position(current[1])],
            "Current",
            symbol="circle-open",
            size=22,
            color="#ff5a1f",
            line={"width": 3},
        ),
    ]
    if best:
        marks.append(
            style.dots(
                [best[0]], [lam_position(best[1])], "A good fit", symbol="star", size=15, color="#c2185b"
            )
        )
    bare = {"showgrid": False, "showline": False}
    return style.figure(
        [cells, *(mark | {"hoverinfo": "skip"} for mark in marks)],
        style.axis("Degree", dtick=1, range=[degrees[0] - 0.5, degrees[-1] + 0.5], **bare),
        lam_axis(lams) | bare | {"range": [lam_position(lams[0]) - 0.5, lam_position(lams[-1]) + 0.5]},
        margin={"r": 100},
    )


def error_curves(
    x: ArrayLike,
    training: Floats,
    validation: Floats,
    xaxis: dict[str, Any],
    current: float | None = None,
    edits: Sequence[Set] = (),
    title: str = "Loss",
) -> Figure:
    # A log scale shows a wild overfit and a good fit on one chart. Losses below it point downward.
    lowest = max(min(training.min(), validation.min()), 1e-3 * validation.min(), 1e-300)
    traces: list[Trace] = [
        style.line(x, np.maximum(losses, lowest), name, colour, dash=dash)
        | {
            "mode": "lines+markers",
            "marker": {
                "color": colour,
                "symbol": np.where(losses < lowest, "triangle-down", "circle").tolist(),
                "size": np.where(losses < lowest, 11, 6).tolist(),
            },
            "text": [number(loss) for loss in losses],
            "hovertemplate": "%{text}",
            "customdata": edits,
        }
        for losses, name, colour, dash in (
            (training, "Training", style.TRAINING_COLOUR, "dot"),
            (validation, "Validation", style.TEST_COLOUR, "solid"),
        )
    ]
    yaxis = style.log_axis(title, lowest, max(validation.max(), training.max(), lowest))
    here = {
        "type": "line",
        "x0": current,
        "x1": current,
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "line": {"width": 1.5, "dash": "dash"},
    }
    return style.figure(traces, xaxis, yaxis, shapes=[] if current is None else [here], hovermode="x")
