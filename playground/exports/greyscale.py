"""The print style. Whatever only a colour told apart gets a grey, a dash or a pattern of its own."""

import html
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from PIL import ImageColor

from playground.picture.blocks import (
    Block,
    Board,
    Chart,
    Figure,
    Group,
    Legend,
    Sheet,
    Swatch,
    Table,
    Trace,
    within,
)
from playground.picture.figures import style

BLACK, PALE, WHITE = "#000000", "#b8b8b8", "#ffffff"
# Lengths of ink and gap, in pixels: one for each of style.COLOURS.
DASHES = ((), (9, 4), (2, 3), (10, 3, 2, 3), (5, 5), (18, 5), (2, 7), (8, 3, 2, 3, 2, 3))
DASH_OF = dict(zip(style.COLOURS, DASHES, strict=True)) | {style.TEST_COLOUR: DASHES[1]}
PATTERN_OF = dict(zip(style.COLOURS, ("", "/", ".", "x", "-", "\\", "|", "+"), strict=True))
SWATCH_PIXELS = 34


def sheet(coloured: Sheet, main: Board) -> Sheet:
    grounds = _grounds(main.field.colours) if main.field and main.field.shaded else {}
    blocks = [_block(each, grounds) for each in coloured.blocks]
    if lines := _named_by_colour(coloured):
        key = Legend([Swatch(name, _dashed(DASH_OF[colour]), BLACK) for name, colour in lines.items()])
        blocks.insert(1 + next(index for index, each in enumerate(blocks) if isinstance(each, Group)), key)
    return replace(coloured, blocks=blocks, template=_greys(coloured.template), greyscale=True)


def _named_by_colour(coloured: Sheet) -> dict[str, str]:
    """The lines that have no legend, because a table's colours name them, or the plot's."""
    lines: dict[str, str] = {}
    for block in within(Group(coloured.blocks)):
        if isinstance(block, Table):
            lines |= {row[0]: colour for row, colour in zip(block.rows, block.colours, strict=False)}
        elif isinstance(block, Chart) and block.figure["layout"].get("showlegend") is False:
            named = [trace for trace in block.figure["data"] if trace.get("name") and "line" in trace]
            lines |= {html.unescape(trace["name"]): trace["line"].get("color") for trace in named}
    return {name: colour for name, colour in lines.items() if colour in DASH_OF}


def _grounds(colours: Sequence[str]) -> dict[str, str]:
    """For each class, the grey of its region: evenly from white, and darker only if there are many."""
    levels = np.linspace(255, max(255 - 42 * (len(colours) - 1), 115), len(colours)).astype(int)
    return {colour: "#" + f"{level:02x}" * 3 for colour, level in zip(colours, levels, strict=True)}


def _mark(colour: str) -> tuple[str, str]:
    """Its fill and its outline. Each class has a shape of its own too."""
    if colour not in style.COLOURS:
        return _grey(colour), ""
    return PALE if style.COLOURS.index(colour) % 2 else BLACK, BLACK


def _block(block: Block, grounds: dict[str, str]) -> Block:
    match block:
        case Group():
            return replace(block, blocks=[_block(each, grounds) for each in block.blocks])
        case Board():
            return _board(block)
        case Chart():
            return _chart(block)
        case Table():
            return replace(block, colours=())
        case Legend():
            return Legend([_swatch(each, grounds) for each in block.swatches])
    return block


def _swatch(swatch: Swatch, grounds: dict[str, str]) -> Swatch:
    fill, outline = _mark(swatch.fill)
    return replace(
        swatch, fill=fill, outline=outline or _grey(swatch.outline), ground=grounds.get(swatch.fill, "none")
    )


def _board(board: Board) -> Board:
    looks = []
    for look in board.marks.looks:
        fill, outline = _mark(look.colour)
        looks.append(replace(look, colour=fill, outline=outline))
    field, beside, bundle = (
        each
        and replace(each, colours=list(_grounds(each.colours).values()), solid=True, line=_greys(each.line))
        for each in (board.field, board.beside, board.bundle)
    )
    return Board(_chart(board.backdrop), replace(board.marks, looks=looks), field, beside, bundle)


def _chart(chart: Chart) -> Chart:
    figure: Figure = chart.figure | {"data": [_trace(each) for each in chart.figure["data"]]}
    if sum(trace["type"] == "bar" and "name" in trace for trace in figure["data"]) > 1:
        margin = {side: size for side, size in figure["layout"].get("margin", {}).items() if side != "t"}
        figure["layout"] = figure["layout"] | {"showlegend": True, "margin": margin}
    # A lesson tints each class's side of its plot.
    tints = {style.COLOURS[0]: WHITE, style.COLOURS[1]: BLACK}
    shapes = [
        each | {"fillcolor": tints[each["fillcolor"]]} if each.get("fillcolor") in tints else each
        for each in figure["layout"].get("shapes", ())
    ]
    return replace(chart, figure=_greys(figure | {"layout": figure["layout"] | {"shapes": shapes}}))


def _trace(trace: Trace) -> Trace:
    line, fill = trace.get("line", {}), trace.get("marker", {}).get("color")
    if trace["type"] == "bar" and isinstance(fill, str) and fill in PATTERN_OF:
        pattern = {"shape": PATTERN_OF[fill], "fgcolor": BLACK, "bgcolor": WHITE, "size": 5}
        return trace | {"marker": {"color": BLACK, "pattern": pattern, "line": {"color": BLACK, "width": 1}}}
    if trace["type"] == "scatter" and line.get("color") in DASH_OF and "dash" not in line:
        dash = ",".join(f"{length}px" for length in DASH_OF[line["color"]]) or "solid"
        return trace | {"line": line | {"color": BLACK, "dash": dash}}
    return trace


def _dashed(dashes: Sequence[int]) -> str:
    """A stretch of the line, as a swatch's path."""
    edges = np.cumsum([0, *list(dashes or (SWATCH_PIXELS, 0)) * 8]).clip(max=SWATCH_PIXELS)
    ends = (4.4 * edges / SWATCH_PIXELS - 2.2)[:-1].reshape(-1, 2)
    return "".join(f"M{start:.2f} -.2H{end:.2f}V.2H{start:.2f}Z" for start, end in ends if start < end)


def _greys(value: Any, is_colour: bool = False) -> Any:
    """A part of a plotly figure, with each colour turned to the grey that is as light."""
    if isinstance(value, dict):
        return {key: _greys(each, "color" in key) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_greys(each, is_colour) for each in value]
    return _grey(value) if is_colour and isinstance(value, str) else value


def _grey(colour: str) -> str:
    if colour.startswith("rgba("):
        channels, opacity = colour.removeprefix("rgba(").rsplit(",", 1)
        level = ImageColor.getcolor(f"rgb({channels})", "L")
        return f"rgba({level},{level},{level},{opacity}"
    return "#" + f"{ImageColor.getcolor(colour, 'L'):02x}" * 3 if colour.startswith("#") else colour
