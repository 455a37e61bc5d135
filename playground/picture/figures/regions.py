"""Degree × λ as a grid of cells, coloured, outlined and named by their verdicts."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from core import Verdict
from core.arrays import Floats
from core.language import tr
from playground.edits import Set
from playground.picture.blocks import Figure, Trace
from playground.picture.figures import captions, style
from playground.picture.figures.validation import lam_axis, lam_position
from playground.picture.notation import number
from playground.picture.verdict import TITLES

# From each region's lowest loss to its highest. Any other verdict is grey.
SHADES: dict[str, tuple[str, str]] = {
    Verdict.UNDERFIT: ("#fdeec0", "#d99a1e"),
    Verdict.GOOD: ("#b9f3d0", "#8db5a0"),
    Verdict.OVERFIT: ("#fbd0d6", "#a81436"),
}
GREYS = ("#eef0f4", "#596273")
INK = "#1b2230"  # The cells keep their colours in either theme.


def title(name: str) -> str:
    """Of the verdict with this value. A cell that is not yet judged has neither."""
    return name and tr(TITLES[Verdict(name)][0])


def depths(losses: Floats) -> Floats:
    """From 0 to 1 on a log scale, since overfits differ by powers of ten."""
    logs = np.log(losses.clip(1e-300, 1e300))
    # A floor under the spread, so that rounding alone makes no pattern.
    return np.asarray((logs - logs.min()) / max(np.ptp(logs), 0.1))


def cells(degrees: Sequence[int], lams: Sequence[float], losses: Floats, names: NDArray[np.str_]) -> Trace:
    """One colour scale, with a stretch for each region."""
    present = np.unique(names).tolist()
    z, scale = np.zeros(losses.shape), []
    for index, name in enumerate(present):
        z[names == name] = index + 0.01 + 0.98 * depths(losses[names == name])
        scale += [[(index + end) / len(present), shade] for end, shade in enumerate(SHADES.get(name, GREYS))]
    texts = [
        [
            f"<b>{title(name)}</b> "
            + tr("degree {degree}, λ = {lam}", degree=degree, lam=number(lam))
            + "<br>"
            + tr("validation loss {loss}", loss=number(loss))
            for degree, name, loss in zip(degrees, row_names, row_losses, strict=True)
        ]
        for lam, row_names, row_losses in zip(lams, names.T.tolist(), losses.T.tolist(), strict=True)
    ]
    return {
        "type": "heatmap",
        "x": degrees,
        "y": [lam_position(lam) for lam in lams],
        "z": z.T.round(3),
        "zmin": 0,
        "zmax": len(present),
        "colorscale": scale,
        "showscale": False,
        "xgap": 1,
        "ygap": 1,
        "customdata": [[Set(values={"degree": degree, "lam": lam}) for degree in degrees] for lam in lams],
        "text": texts,
        "hovertemplate": "%{text}<extra></extra>",
    }


def borders(names: NDArray[np.str_], corner: Floats) -> Trace:
    """A line wherever two neighbours differ, so that the regions need no colour. NaN lifts the pen."""
    ends = np.array([(0.5, 0.5), (0.5, -0.5), (np.nan, np.nan)])
    upright = np.argwhere(names[1:] != names[:-1])[:, None] + ends
    level = np.argwhere(names[:, 1:] != names[:, :-1])[:, None] + ends[:, ::-1]
    x, y = (np.vstack([upright, level]).reshape(-1, 2) + corner).T
    return style.line(x, y, colour=INK, width=2)


def name_tags(names: NDArray[np.str_], corner: Floats, taken: Floats) -> list[dict[str, Any]]:
    """Each name on the cell of its region that is furthest from the region's edge and from the markers."""
    tags = []
    for name in filter(None, np.unique(names).tolist()):
        inside = names == name
        free = np.pad(inside, 1)
        free[tuple((taken - corner).round().astype(int).clip(0, np.subtract(names.shape, 1)).T + 1)] = False
        # A name is about three cells wide and one high.
        room = ndimage.distance_transform_edt(free, sampling=(1, 2))[1:-1, 1:-1] + inside
        roomiest = np.argwhere(room == room.max())
        x, y = roomiest[len(roomiest) // 2] + corner
        tags.append(captions.label(f"<b>{title(name)}</b>", x, y, INK, bgcolor="rgba(255,255,255,0.85)"))
    return tags


def figure(
    degrees: Sequence[int],
    lams: Sequence[float],
    losses: Floats,
    verdicts: Sequence[Sequence[Verdict]] | None,
    marks: Sequence[Trace],
) -> Figure:
    """`losses` and `verdicts` are (degrees, λs)."""
    names = np.array(verdicts) if verdicts else np.full(losses.shape, "")
    corner = np.array([degrees[0], lam_position(lams[0])])
    spots = np.vstack([np.column_stack([trace["x"], trace["y"]]) for trace in marks])
    over = [trace | {"hoverinfo": "skip"} for trace in (borders(names, corner), *marks)]
    bare = {"showgrid": False, "showline": False}
    return style.figure(
        [cells(degrees, lams, losses, names), *over],
        style.axis(tr("Degree"), dtick=1, tickangle=0, range=[degrees[0] - 0.5, degrees[-1] + 0.5], **bare),
        lam_axis(lams) | bare | {"range": [corner[1] - 0.5, lam_position(lams[-1]) + 0.5]},
        annotations=name_tags(names, corner, spots),
    )


def mark(settings: Sequence[tuple[int, float]], name: str, **marker: Any) -> Trace:
    degrees, lams = zip(*settings, strict=True)
    return style.dots(degrees, [lam_position(lam) for lam in lams], name, color=style.ACCENT, **marker)
