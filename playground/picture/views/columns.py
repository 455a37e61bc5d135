"""Every choice of an imported table's columns, ranked by its validation score."""

from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

import core
from core import UserError
from core.arrays import part_of
from core.language import all_of, tr, tr_count
from playground.edits import UseColumns
from playground.picture import notation
from playground.picture.blocks import Block, Buttons, Group, Note, Option, Update
from playground.picture.measures import measure_of
from playground.scene import Kind, Scene
from playground.scene.table import GONE, Table, with_columns
from playground.training import fitting
from playground.training.fitting import Checkpoint, Fit

MOST_LISTED = 10


class Ranked(NamedTuple):
    error: float
    loss: float  # Settles ties, which are common among accuracies.
    columns: tuple[str, ...]
    points: int


def ranking(scene: Scene, table: Table, checkpoint: Checkpoint) -> list[Ranked]:
    """Best first. A regression keeps its target."""
    now, columns = table.in_use(scene), table.columns()
    choices: list[tuple[str, ...]] = list(combinations(table.names, scene.kind.inputs))
    if scene.kind is Kind.REGRESSION:
        choices = [(name, now[1]) for name in table.names if name != now[1]]
    ranked = []
    for index, chosen in enumerate(choices):
        chosen = now if set(chosen) == set(now) else chosen
        report = part_of(checkpoint, index, len(choices))
        with suppress(UserError):  # Too few rows have both columns, or their powers overflow.
            tried = with_columns(scene, table, columns, chosen)
            found = fitting.study(
                core.validation_map, tried, report, degrees=[scene.degree], lams=[scene.lam]
            )
            ranked.append(Ranked(found.error[0, 0], found.validation[0, 0], chosen, len(tried.points.x1)))
    return sorted(ranked)


def draw(fit: Fit, checkpoint: Checkpoint) -> Update:
    scene, table = fit.scene, fit.table
    if not (table and (now := table.in_use(scene))):
        raise UserError(tr(GONE))
    if not (ranked := ranking(scene, table, checkpoint)):
        raise UserError(tr("There are too few rows to hold some back, so the columns cannot be ranked."))
    measure, uneven = measure_of(scene), len({each.points for each in ranked}) > 1
    heading = Note(
        tr("by validation {measure}, at {setting}.", measure=measure.name, setting=notation.setting(scene)),
        tr_count("The only pair", "The best of {count:,} pairs", len(ranked))
        if scene.kind.inputs == 2
        else tr_count("The only input", "The best of {count:,} inputs", len(ranked)),
        hint=tr("Click one to try it."),
    )
    rows: list[Block] = []
    for place, each in enumerate(ranked, start=1):
        if place <= MOST_LISTED or each.columns == now:
            names = all_of(each.columns[: scene.kind.inputs])
            choice = Option(f"{place}. {names}", UseColumns(columns=each.columns), each.columns == now)
            score = Note(
                tr("on {count:,} rows", count=each.points) * uneven, measure.write(each.error), "quiet"
            )
            rows.append(Group([Buttons(names, [choice], "chips"), score], "bar"))
    return Update({"view": [heading, Group(rows, "list")]})
