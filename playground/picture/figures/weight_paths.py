"""Every weight against λ."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from core.language import tr
from playground.picture.blocks import Chart
from playground.picture.figures import captions, style, validation
from playground.picture.notation import number


def weight_paths(lams: Sequence[float], thetas: Floats, current: float, unit: float) -> Chart:
    """`thetas` has a row per λ. The scale is even within `unit` of 0 and logarithmic beyond."""
    x = np.array([validation.lam_position(lam) for lam in lams])
    heights = np.arcsinh(thetas / unit).round(3)
    reach = 1.08 * max(np.abs(heights).max(), 3)
    decades = int(np.log10(np.sinh(reach)))
    sizes = unit * 10.0 ** np.arange(1, decades + 1, max(1, -(-decades // 2)))
    ticks = np.concatenate([-sizes, [0], sizes])

    # One trace with gaps draws far faster than a trace per weight.
    gapped = np.pad(heights[:, 1:].T, ((0, 0), (0, 1)), constant_values=np.nan)
    others = style.line(np.resize(np.append(x, np.nan), gapped.size), gapped.ravel(), "θ₁, θ₂, …")
    figure = style.figure(
        [
            others | {"line": {"color": "rgba(139,147,161,0.75)", "width": 1.2}},
            style.line(x, heights[:, 0], "θ₀", style.ACCENT, width=3.5),
        ],
        validation.lam_axis(lams[::3]) | {"range": [x[0], x[-1]]},
        style.axis(
            "",
            range=[-reach, reach],
            tickvals=np.arcsinh(ticks / unit),
            ticktext=[number(tick) for tick in ticks],
        ),
        shapes=[captions.upright(validation.lam_position(current))],
        hovermode=False,
    )
    return Chart(tr("each weight against λ"), figure)
