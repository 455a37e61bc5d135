"""Costs against the iteration, on a log axis with a cursor."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from core.language import tr
from playground.picture.blocks import Chart, Figure, Trace
from playground.picture.figures import style
from playground.picture.notation import power_of_ten

# A log axis has no 0, so the start is drawn a little before 1.
START = 0.4


def along(counts: ArrayLike) -> Floats:
    return np.asarray(counts, dtype=float).clip(min=START)


def count_axis(title: str, last: float) -> dict[str, Any]:
    decades = np.log10(max(last, 2))
    stride = int(np.ceil((decades + 1) / 6))
    powers = range(0 if stride == 1 else stride, int(decades) + 1, stride)
    ticks = (
        {count: str(count) for count in (1, 3, 10, 30)}
        if decades < 2
        else {10**power: power_of_ten(power) for power in powers}
    )
    return style.axis(
        title,
        type="log",
        range=[np.log10(START), decades],
        tickvals=[START, *ticks],
        ticktext=["0", *ticks.values()],
        tickangle=0,
    )


def cost_axis(title: str, costs: Floats, others: Floats, log: bool) -> dict[str, Any]:
    """Room for all of `costs`. The `others` may leave through the top, or they would flatten the rest."""
    values = np.append(costs, others)
    values = values[np.isfinite(values)]
    start, top = costs.flat[0], np.nanmax(costs)
    if (log or top > 20 * start) and top > 0:
        return style.log_axis(title, max(values.min(), 1e-6 * (start or top)), min(values.max(), 100 * top))
    return style.axis(title, range=[0, 1.06 * max(top, min(values.max(), 2.2 * start)) or 1])


def against_count(
    traces: Sequence[Trace], title: str, last: float, yaxis: dict[str, Any], literal_steps: int | None = None
) -> Figure:
    layout: dict[str, Any] = {"hovermode": "x unified", "showlegend": True}
    if literal_steps is not None:
        layout["shapes"] = [
            {
                "type": "rect",
                "x0": literal_steps,
                "x1": last,
                "yref": "paper",
                "y0": 0,
                "y1": 1,
                "fillcolor": "rgba(139,147,161,0.1)",
                "line": {"width": 0},
                "layer": "below",
                "label": {"text": tr("fast-forwarded"), "textposition": "top right"},
            }
        ]
    xaxis = count_axis(title, last) | {"hoverformat": ",.0f"}
    return style.figure(traces, xaxis, yaxis | {"hoverformat": ".4g"}, **layout)


def playing(label: str, figure: Figure, iterations: ArrayLike) -> Chart:
    """The figure with a cursor that follows the playback."""
    low, high = figure["layout"]["xaxis"]["range"]
    return Chart(
        label, figure, cursor=np.round((np.log10(along(iterations)) - low) / (high - low), 4).tolist()
    )


def lowest(x: Floats, losses: Floats, figure: Figure) -> Trace:
    """A ring on the lowest point of the test curve, named on the side where there is room."""
    row = int(np.nanargmin(losses))
    (left, right), yaxis = figure["layout"]["xaxis"]["range"], figure["layout"]["yaxis"]
    bottom, top = yaxis["range"]
    height = np.log10(losses[row] or 1e-300) if yaxis.get("type") == "log" else losses[row]
    across, up = (np.log10(x[row]) - left) / (right - left), (height - bottom) / (top - bottom)
    side = "left" if across > 0.8 else "right" if across < 0.2 else "center"
    ring = style.dots(
        x[[row]], losses[[row]], symbol="circle-open", size=11, color=style.TEST_COLOUR, line={"width": 2.5}
    )
    return ring | {
        "mode": "markers+text",
        "text": [tr("lowest")],
        "textposition": f"{'bottom' if up > 0.1 else 'top'} {side}",
        "textfont": {"color": style.TEST_COLOUR, "weight": 600},
        "cliponaxis": False,
        "hoverinfo": "skip",
    }


def cost_curve(
    iterations: ArrayLike,
    cost: Floats,
    training_loss: Floats | None,
    test_loss: Floats | None,
    literal_steps: int | None,
    log: bool,
    title: str,
) -> Chart:
    x = along(iterations)
    traces = [style.line(x, cost, tr("Cost J"))]
    if test_loss is not None:
        traces.append(style.line(x, test_loss, tr("Test loss"), style.TEST_COLOUR))
    if training_loss is not None:
        traces.append(style.line(x, training_loss, tr("Training loss"), style.TRAINING_COLOUR, dash="dot"))
    drawn = np.concatenate([trace["y"] for trace in traces])
    figure = against_count(traces, tr("Iteration"), x[-1], cost_axis(title, cost, drawn, log), literal_steps)
    if test_loss is not None and np.isfinite(test_loss).any():
        figure["data"].append(lowest(x, test_loss, figure))
    return playing(tr("The cost and the losses at each iteration"), figure, iterations)


def several_costs(
    curves: Sequence[tuple[str, str, ArrayLike, Floats]], title: str, log: bool = False
) -> Figure:
    """One line for each (name, colour, counts, costs), ending in a dot."""
    traces = []
    for name, colour, counts, costs in curves:
        x = along(counts)
        traces.append(style.line(x, costs, name, colour))
        traces.append(
            style.dots(x[-1:], costs[-1:], color=colour, size=9) | {"hoverinfo": "skip", "cliponaxis": False}
        )
    costs = np.concatenate([costs for *_, costs in curves])
    last = max(trace["x"][-1] for trace in traces)
    figure = against_count(traces, title, last, cost_axis(tr("Cost J"), costs, costs, log))
    figure["layout"] |= {"hovermode": "closest", "showlegend": False}
    return figure
