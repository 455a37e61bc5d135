"""What is on screen as a figure for a slide: without its controls, and with a title, a key and the credit."""

import html
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from core.language import tr
from playground.exports import gif, greyscale
from playground.picture import home, notation
from playground.picture.blocks import (
    Block,
    Board,
    Buttons,
    Chart,
    Group,
    Legend,
    Note,
    Picture,
    Readouts,
    Sheet,
    Slider,
    Table,
    Tally,
    within,
)
from playground.picture.figures import legend, style
from playground.picture.views import VIEWS
from playground.scene import Frozen, Scene
from playground.scene.table import Table as ImportedTable
from playground.training.fitting import Checkpoint

WIDE, NARROW = 1280, 760
ZOOM, CROWDED_ZOOM = 1.2, 1.0
# More of a table or a formula would dwarf the figure. Each has an export of its own.
MOST_ROWS, MOST_CHARACTERS = 12, 600
LETTER_WIDTH = 13  # In pixels of a plot's width, for its axes' titles.


class Wanted(Frozen):
    part: Literal["all", "plot", "view"] = "all"
    greyscale: bool = False
    moving: bool = False
    held: bool = False  # The fit is being held back, so there are only the points to see.


def of_scene(scene: Scene, table: ImportedTable | None, wanted: Wanted, checkpoint: Checkpoint) -> Sheet:
    if wanted.moving:  # It is always the boundary and the cost curve.
        wanted = wanted.replace(part="all", held=False)
    if wanted.moving or (wanted.part == "plot" and scene.view != "variance"):
        scene = scene.replace(view="cost")
    picture = home.with_its_view(scene, checkpoint, table)
    setting = notation.every_setting(scene)
    if picture.layout == "full":
        return _sheet(picture, Note(""), [scene, *scene.frozen_fits], wanted)
    if not picture.fitted_points or wanted.held:
        return _sheet(picture, Note(""), [scene], wanted.replace(held=True))
    title = Note("", notation.as_heading(setting))
    if wanted.part == "view" and scene.view in VIEWS:
        title = Note(setting, tr(VIEWS[scene.view].title))
    counts = [each for each in picture.slots.get("intro") or () if isinstance(each, Tally)]
    return _sheet(picture, title, [scene], wanted, [*counts, *(picture.slots.get("readouts") or ())[:1]])


def of_lesson(picture: Picture, question: str, scene: Scene, wanted: Wanted) -> Sheet:
    status, readouts = list(picture.slots.get("status") or ()), list(picture.slots.get("readouts") or ())
    if wanted.moving:  # A note may tell how the run ends, which is not yet true of its first frames.
        status = [each for each in status if not isinstance(each, Note) or each.frames]
    below = status + readouts
    if picture.layout == "both":
        # Each figure has its own numbers under it. A table with colours names the lines in both.
        keys: list[Block] = [each for each in readouts if isinstance(each, Table) and each.colours]
        both: list[Block] = [Group([Group(status, "column"), Group(readouts, "column")])]
        below = {"all": both, "plot": status + keys, "view": readouts}[wanted.part]
    return _sheet(picture, Note("", question), [scene], wanted, below)


def _sheet(
    picture: Picture, title: Note, sources: Sequence[Scene], wanted: Wanted, below: Sequence[Block] = ()
) -> Sheet:
    figures, board = _figures(picture, wanted)
    charts = sum(isinstance(each, Chart | Board) for each in within(figures))
    width = WIDE if len(figures.blocks) > 1 or (picture.layout in ("full", "view") and charts > 1) else NARROW
    footnotes: dict[str, int] = {}
    blocks = [
        *_without_controls([title]),
        _with_short_titles(figures, width, footnotes),
        *[legend.of(board, graded=not wanted.greyscale)]
        * any(isinstance(each, Board) for each in within(figures)),
        *_without_controls(below),
        *(Note(f"{notation.superscript(number)} {name}", tone="quiet") for name, number in footnotes.items()),
        *(note for each in {each.credit: each for each in sources}.values() for note in home.credit(each)),
    ]
    zoom = CROWDED_ZOOM if charts > 2 and picture.layout != "full" else ZOOM
    sheet = Sheet(blocks, width, style.template(dark=False, zoom=zoom, font=style.SAVED_FONT))
    if wanted.moving:
        sheet = replace(sheet, frames=gif.frames_of(len(picture.iterations)))
    return greyscale.sheet(sheet, board) if wanted.greyscale else sheet


def _figures(picture: Picture, wanted: Wanted) -> tuple[Group, Board]:
    """The plot and the view in a row, and the plot that the key is about. A lone figure is always saved."""
    board, layout = picture.board, picture.layout
    part = {"full": "view", "view": "view", "board": "plot"}.get(layout, wanted.part)
    if wanted.held and layout != "full":
        part = "plot"
        board = replace(board, field=None, bundle=None, marks=replace(board.marks, wrong="", arrivals=()))
    # Variance is its lines on the plot, and its view only says how to read them.
    plot = [Group([board], "column")] * (part != "view" or board.bundle is not None)
    view = _without_controls(picture.slots.get("view") or ())
    return Group(plot + [Group(view, "row" if layout == "view" else "column")] * (part != "plot")), board


def _without_controls(blocks: Sequence[Block], in_list: bool = False) -> list[Block]:
    kept: list[Block] = []
    for block in blocks:
        match block:
            case Note() if block.title + block.text and len(block.text) <= MOST_CHARACTERS:
                kept.append(replace(block, hint="", terms=()))
            case Slider():
                kept.append(Note(block.text, block.label))
            case Buttons() if in_list:  # There they name the rows, and the chosen one is on the plot.
                kept += [Note("", each.text) if each.chosen else Note(each.text) for each in block.options]
            case Group() if block.style != "extra" and not any(map(_is_long_table, block.blocks)):
                inner = _without_controls(block.blocks, in_list or block.style == "list")
                kept += [replace(block, blocks=inner)] * bool(inner)
            case Board() | Chart() | Legend() | Readouts() | Table() | Tally():
                kept.append(block)
    return kept


def _is_long_table(block: Block) -> bool:
    return isinstance(block, Table) and len(block.rows) > MOST_ROWS


def _with_short_titles(block: Block, width: float, footnotes: dict[str, int]) -> Block:
    """An axis's name that is too long for it is given whole in a footnote."""
    if isinstance(block, Group):
        share = width / (len(block.blocks) if block.style in ("row", "panels") else 1)
        return replace(block, blocks=[_with_short_titles(each, share, footnotes) for each in block.blocks])
    if not isinstance(block, Board):
        return block
    layout = dict(block.backdrop.figure["layout"])
    for axis in ("xaxis", "yaxis"):
        name = html.unescape(layout[axis].get("title", {}).get("text", ""))
        widths = np.cumsum([2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in name])
        if (room := int(np.searchsorted(widths, width / LETTER_WIDTH, "right"))) < len(name):
            mark = notation.superscript(footnotes.setdefault(name, len(footnotes) + 1))
            layout[axis] = layout[axis] | {"title": {"text": style.plain(f"{name[: room - 2]}… {mark}")}}
    return replace(block, backdrop=replace(block.backdrop, figure=block.backdrop.figure | {"layout": layout}))
