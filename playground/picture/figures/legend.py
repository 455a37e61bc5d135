"""The key to a plot's marks. It is text, so that a long name wraps."""

from core.language import tr
from playground.picture.blocks import Board, Legend, Swatch
from playground.picture.figures import style

CIRCLE = style.SHAPES[0][2]
RING_COLOUR = "#d61f45"


def classes(board: Board) -> list[Swatch]:
    """Those with a point on the plot. A curve's points have none."""
    marks = board.marks
    looks = [marks.looks[label] for label in sorted(set(marks.label.tolist()))]
    return [Swatch(look.name, look.path, look.colour) for look in looks] * (len(set(marks.looks)) > 1)


def of(board: Board) -> Legend:
    marks, swatches = board.marks, classes(board)
    if marks.arrivals:
        swatches.append(Swatch(tr("faint: training point"), CIRCLE, "#c5c9d0"))
    elif len(marks.x) > marks.training:
        swatches.append(Swatch(tr("hollow: test point"), CIRCLE, outline=style.GREY))
    if marks.arrivals or (marks.wrong and board.field and board.field.response):
        swatches.append(
            Swatch(
                tr("ringed: wrong"), "M1.4 0A1.4 1.4 0 1 1-1.4 0A1.4 1.4 0 1 1 1.4 0Z", outline=RING_COLOUR
            )
        )
    return Legend(swatches)
