"""Everyone's boundaries and written answers on one page, which needs no script and prints well."""

from html import escape
from typing import Any

import numpy as np

from core.arrays import Floats
from core.language import current, tr
from playground.marking import table
from playground.marking.marks import Marked, Row
from playground.picture import maths
from playground.picture.figures import outlines, style
from playground.picture.measures import measure_of
from playground.scene import Assignment, Part
from playground.training.fitting import Hypothesis

PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{tab}</title>
<style>
body {{ margin: 1.5em; font: 14px/1.35 system-ui, sans-serif; color: #1b2230 }}
section {{ display: grid; gap: 1.2em; grid-template-columns: repeat(auto-fill, minmax(13em, 1fr)) }}
figure {{ margin: 0; break-inside: avoid; overflow-wrap: anywhere }}
figure > svg {{ border: 1px solid #d5d9e2 }}
figcaption > * {{ display: block }}
q, p {{ white-space: pre-line }} q {{ margin-top: 0.3em; font-style: italic }}
.met {{ color: #0a7350 }} .missed {{ color: #c0233f }}
</style>
<svg width="0" height="0"><defs>{shapes}</defs></svg>
<h1>{title}</h1>
<p>{summary}</p>
{parts}
</html>
"""
SIDE = 200
MOST_DOTS = 200


def html(assignment: Assignment, rows: list[Row]) -> bytes:
    shapes = (
        f'<path id="s{label}" fill="{colour}" d="{path}" transform="scale(2.6)"/>'
        for label, (colour, _, path) in enumerate(style.SHAPES)
    )
    parts = (_section(index, part, rows) for index, part in enumerate(assignment.parts))
    title = assignment.title or tr("Assignment")
    return PAGE.format(
        language=current().replace("_", "-"),
        tab=escape(tr("{title}: marks", title=title)),
        title=escape(title),
        shapes="".join(shapes),
        summary=escape("\n".join(table.summary(rows))),
        parts="\n".join(parts),
    ).encode(errors="replace")


def _markup(piece: Any) -> str:
    if isinstance(piece, str):
        return escape(piece)
    tag, attributes, children = piece
    written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{written}>{''.join(map(_markup, children))}</{tag}>"


def _section(index: int, part: Part, rows: list[Row]) -> str:
    question = "".join(map(_markup, maths.pieces(part.question)))
    lines = [question]
    if part.target is not None:
        lines.append(escape(tr("Target: {goal}.", goal=measure_of(part.start).goal(part.target))))
    if part.start.credit:
        lines.append(escape(tr("Data: {credit}", credit=part.start.credit)))
    heading, text = tr("Part {number}", number=index + 1), "\n".join(lines)
    figures = "".join(_figure(row.student, part, row.parts[index]) for row in rows if row.parts)
    return f"<h2>{escape(heading)}</h2><p>{text}</p><section>{figures}</section>"


def _figure(student: str, part: Part, marked: Marked) -> str:
    measure = measure_of(part.start)
    tone = "met" if marked.met else "missed" if marked.problem or part.target is not None else ""
    score = tr("Test {measure} {score}", measure=measure.name, score=measure.write(marked.test_error))
    if tone:
        score = tr("{score}: met", score=score) if marked.met else tr("{score}: missed", score=score)
    return (
        f"<figure>{_plot(marked.fit) if marked.fit else ''}<figcaption><b>{escape(student)}</b>"
        f'<span class="{tone}">{escape(marked.problem or score)}</span><span>{escape(marked.settings)}</span>'
        + f"<q>{escape(marked.text)}</q>" * bool(marked.text)
        + "</figcaption></figure>"
    )


def _plot(fit: Hypothesis) -> str:
    def pixels(places: Floats) -> list[list[float]]:
        across, up = fit.scene.axes
        scaled = (places - (across.low, up.high)) / (across.high - across.low, up.low - up.high)
        return list((SIDE * scaled).round(1).tolist())

    shown = fit.training[np.unique(np.linspace(0, len(fit.training) - 1, MOST_DOTS).astype(int))]
    labels = shown.label * fit.scene.kind.has_classes
    dots = (
        f'<use href="#s{label}" x="{x}" y="{y}"/>'
        for label, (x, y) in zip(labels, pixels(shown.place), strict=True)
    )
    steps = "M" + " ".join("M" if np.isnan(x + y) else f"{x},{y}" for x, y in pixels(outlines.outline(fit)))
    line = f'<path d="{steps.removesuffix("M")}" fill="none" stroke="currentColor" stroke-width="1.5"/>'
    label = escape(tr("The fit"))
    return f'<svg viewBox="0 0 {SIDE} {SIDE}" role="img" aria-label="{label}">{"".join(dots)}{line}</svg>'
