"""The key to a plot's marks. It is text, so that a long name wraps."""

from core.language import tr
from playground.picture.blocks import Board, Legend, Swatch
from playground.picture.figures import style

CIRCLE = style.SHAPES[0][2]
RING = "M1.4 0A1.4 1.4 0 1 1-1.4 0A1.4 1.4 0 1 1 1.4 0Z"
RING_COLOUR, FAINT = "#d61f45", "#c5dcf0"


def classes(board: Board) -> list[Swatch]:
    """Those with a point on the plot. A curve's points have none."""
    marks = board.marks
    looks = [marks.looks[label] for label in sorted(set(marks.label.tolist()))]
    return [Swatch(look.name, look.path, look.colour) for look in looks] * (len(set(marks.looks)) > 1)


def of(board: Board, graded: bool) -> Legend:
    """`graded` says whether the shading shows h, as it does everywhere but in print."""
    marks, field, swatches = board.marks, board.field, classes(board)
    classifies = bool(field and field.response)
    if marks.arrivals:
        swatches.append(Swatch(tr("faint: training point"), CIRCLE, FAINT))
    elif len(marks.x) > marks.training:
        swatches.append(Swatch(tr("hollow: test point"), CIRCLE, outline=style.GREY))
    if marks.arrivals or (marks.wrong and classifies):
        name = tr("ringed: wrong") if classifies else tr("ringed: far from the curve")
        swatches.append(Swatch(name, RING, outline=RING_COLOUR))
    if graded and field and field.shaded:
        swatches.append(Swatch(tr("paler: less sure"), "", ground=FAINT))
    return Legend(swatches)
