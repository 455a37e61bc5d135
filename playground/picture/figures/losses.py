"""What single points cost, and how a cost changes along one weight."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit

import core
from core import metrics
from core.arrays import Floats
from core.language import tr
from playground.picture.blocks import Chart, Trace
from playground.picture.figures import captions, style
from playground.picture.figures.sigmoid import by_class


def curves(z: Floats, label: NDArray[np.intp], losses: Floats, sure: Sequence[float] = ()) -> Chart:
    """The loss against h for each label, with every point on its curve, and mistakes this `sure` named."""
    top = max(5.0, 1.1 * losses.max())
    along = np.concatenate([[-top], logit(np.linspace(0.02, 0.98, 49)), [top]])
    lines = [
        style.line(core.sigmoid(along), metrics.log_loss(along[:, None], y), colour=style.COLOURS[y], width=2)
        for y in (0, 1)
    ]
    names = [
        captions.label("y = 1: −log h", 0.07, 0.7 * top, style.COLOURS[1], xanchor="left"),
        captions.label("y = 0: −log(1 − h)", 0.93, 0.7 * top, style.COLOURS[0], xanchor="right"),
    ]
    for each in sure:
        cost, pointing = -np.log(1 - each), {"showarrow": True, "ax": 30, "ay": 0, "xanchor": "left"}
        text = tr("{share:.0%} sure, and wrong: {cost:.1f}", share=each, cost=cost)
        names.append(captions.label(text, 1 - each, cost) | pointing)
    figure = style.figure(
        [*lines, *by_class(core.sigmoid(z), losses, label)],
        style.axis("h", range=[-0.02, 1.02]),
        style.axis(tr("Cost"), range=[0, top]),
        annotations=names,
        hovermode=False,
    )
    return captions.titled(Chart(tr("the two curves"), figure), tr("What each tumour costs"))


def _bars(x: Floats, label: NDArray[np.intp], heights: Floats, largest: float) -> Trace:
    colours = [style.COLOURS[each] for each in label]
    return {"type": "bar", "x": x, "y": heights, "width": largest / 70, "marker": {"color": colours}}


def shares(x: Floats, label: NDArray[np.intp], share: Floats, title: str, largest: float) -> Chart:
    hover = tr("{share} of J", share="%{y:.1%}")
    bars = _bars(x, label, share, largest) | {"hovertemplate": f"{hover}<extra></extra>"}
    top = max(0.3, 1.1 * share.max())
    figure = style.figure(
        [bars], style.axis(title, range=[0, largest]), style.axis("", range=[0, top], tickformat=".0%")
    )
    return captions.titled(Chart(tr("a bar for each tumour"), figure, short=True), tr("Its share of J"))


def errors(x: Floats, label: NDArray[np.intp], error: Floats, title: str, largest: float) -> Chart:
    figure = style.figure(
        [_bars(x, label, error, largest) | {"hovertemplate": "%{y:.2f}<extra></extra>"}],
        style.axis(title, range=[0, largest]),
        style.axis("", range=[-1.05, 1.05], dtick=1, zeroline=True, zerolinecolor=style.GREY),
    )
    return captions.titled(Chart(tr("a bar for each tumour"), figure), tr("The errors, h − y"))


def cut(title: str, along: Floats, costs: Floats, here: float, cost_here: float) -> Chart:
    """A cost against θ₁ alone."""
    figure = style.figure(
        [
            style.line(along, costs.round(4), colour=style.ACCENT),
            style.dots([here], [cost_here], symbol="circle-open", size=15, line={"width": 2.5})
            | {"cliponaxis": False},
        ],
        style.axis("θ₁", range=[along[0], along[-1]]),
        style.axis("", range=[0, 1.1 * costs.max()], nticks=4),
        margin={"l": 40, "r": 8},
        hovermode=False,
    )
    return captions.titled(Chart(tr("the cost against θ₁"), figure), title)
