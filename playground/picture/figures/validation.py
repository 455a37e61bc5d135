"""Error curves, and the axis of λ that they share with the map."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from core.language import tr
from playground.edits import Set
from playground.picture.blocks import Figure, Trace
from playground.picture.figures import style
from playground.picture.notation import number


def lam_position(lam: float) -> float:
    """λ by its power of ten, with 0 one step below the smallest."""
    return float(np.log10(lam)) if lam else -9.0


def lam_axis(lams: Sequence[float]) -> dict[str, Any]:
    return style.axis(
        "λ", tickvals=[lam_position(lam) for lam in lams], ticktext=[number(lam) for lam in lams]
    )


def error_curves(
    x: ArrayLike,
    training: Floats,
    validation: Floats,
    xaxis: dict[str, Any],
    current: float | None = None,
    edits: Sequence[Set] = (),
    title: str = "",
    shares: bool = False,
) -> Figure:
    """With `shares` the errors are fractions of the points, and are drawn on an even scale."""
    # A log scale shows a wild overfit and a good fit on one chart. Losses below it point downward.
    lowest = 0 if shares else max(min(training.min(), validation.min()), 1e-3 * validation.min(), 1e-300)
    traces: list[Trace] = [
        style.line(x, np.maximum(losses, lowest), name, colour, dash=dash)
        | {
            "mode": "lines+markers",
            "marker": {
                "color": colour,
                "symbol": np.where(losses < lowest, "triangle-down", "circle").tolist(),
                "size": np.where(losses < lowest, 11, 6).tolist(),
            },
            "text": [f"{loss:.0%}" if shares else number(loss) for loss in losses],
            "hovertemplate": "%{text}",
            "customdata": edits,
            "cliponaxis": False,
        }
        for losses, name, colour, dash in (
            (training, tr("Training"), style.TRAINING_COLOUR, "dot"),
            (validation, tr("Validation"), style.TEST_COLOUR, "solid"),
        )
    ]
    title = title or tr("Loss")
    highest = max(validation.max(), training.max(), lowest)
    even = style.axis(title, range=[0, 1.1 * highest or 1], tickformat=".0%")
    yaxis = even if shares else style.log_axis(title, lowest, highest)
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
