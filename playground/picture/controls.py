"""The controls that stand on the stage itself, because they must answer at once."""

import math
from collections.abc import Sequence
from typing import Any

from core.language import later, tr
from playground.edits import Generate, Set, UsePreset
from playground.picture import glossary, notation
from playground.picture.blocks import Block, Buttons, Group, Note, Option, Pen, Select, Slider, slider
from playground.picture.figures.board import looks_of
from playground.picture.views import VIEWS
from playground.scene import Kind, Scene, ViewName, limits, sources, starters
from playground.scene.locks import allows_presets, is_hidden, is_locked, locks_data_set

LAM_TEXTS = {lam: notation.number(lam) for lam in limits.LAM_STOPS}
AFTER_EDIT = {
    "replay": later("Replay the descent"),
    "final": later("Show the final fit"),
    "hold": later("Hold the fit back"),
}
TABS: dict[ViewName, str] = {"cost": later("Cost"), "three": VIEWS["three"].title, "map": VIEWS["map"].title}


def degree_slider(scene: Scene, degrees: Sequence[int] = range(1, limits.MAX_DEGREE + 1)) -> Slider:
    stops = {float(degree): str(degree) for degree in degrees}
    hint = tr("How freely it can bend: {count} terms", count=scene.terms)
    return slider(
        tr("Degree"),
        "degree",
        scene.degree,
        stops,
        str(scene.degree),
        hint=hint,
        disabled=is_locked(scene, "degree"),
    )


def lam_slider(scene: Scene, stops: Sequence[float] = limits.LAM_STOPS) -> Slider:
    hint = tr("Penalty on large weights (L1)") if scene.penalty == "l1" else tr("Penalty on large weights")
    return slider(
        "λ",
        "lam",
        scene.lam,
        {lam: LAM_TEXTS.get(lam) or notation.number(lam) for lam in stops},
        notation.number(scene.lam),
        hint=hint,
        disabled=is_locked(scene, "lam"),
        terms=[glossary.lam()],
    )


def preset_buttons(scene: Scene) -> Buttons:
    locked = is_locked(scene, "degree") or is_locked(scene, "lam")
    presets = [
        Option(tr(title), UsePreset(name=name), scene.preset == name, name[0], locked)
        for name, title in notation.PRESETS.items()
    ]
    return Buttons(tr("Presets"), presets, "joined", name="presets")


def model_controls(scene: Scene) -> list[Block]:
    blocks: list[Block] = [preset_buttons(scene)] if allows_presets(scene) else []
    if not is_hidden(scene, "degree"):
        blocks.append(degree_slider(scene))
    if not is_hidden(scene, "lam"):
        blocks.append(lam_slider(scene))
    if not is_hidden(scene, "model"):
        # Homework is on the data's own units, and the same λ means something else there.
        if not scene.scale or not (scene.source or scene.axes == Scene().axes):
            texts = {True: tr("Scaled to ±1"), False: tr("Raw units")}
            blocks.append(switch(scene, tr("Scaling"), "scale", texts))
        if scene.kind.has_classes and len(scene.classes) > 2:
            blocks.append(multiclass_switch(scene))
    return blocks


def switch(scene: Scene, label: str, field: str, texts: dict[Any, str]) -> Buttons:
    locked = is_locked(scene, "model")
    options = [
        Option(text, Set(values={field: value}), getattr(scene, field) == value, disabled=locked)
        for value, text in texts.items()
    ]
    return Buttons(label, options, "joined", name=field)


def multiclass_switch(scene: Scene) -> Buttons:
    texts = {name: tr(title) for name, title in notation.MULTICLASS.items()}
    return switch(scene, tr("Method"), "multiclass", texts)


def scene_controls(scene: Scene) -> list[Block]:
    # Once it is edited a data set is no longer the chosen one, so choosing it again brings it back.
    source = sources.in_use(scene)
    current = source.name if source and sources.untouched(scene) else None
    if source:
        title = tr(starters.TITLES[source.name])
        otherwise = tr("{name}, edited", name=title)
    else:
        otherwise = tr("Real data") if scene.credit else tr("Your own points")
    data = [
        Option(tr(title), Generate(source=starters.usual_source(name)), name == current)
        for name, title in starters.TITLES.items()
    ]
    modes = [
        Option(tr(text), Set(values={"after_edit": mode}), scene.after_edit == mode, undoable=False)
        for mode, text in AFTER_EDIT.items()
    ]
    after_edit = Group([Select(tr("After an edit"), modes)], "extra")
    if locks_data_set(scene):
        return [after_edit]
    blocks: list[Block] = [Select(tr("Starting data"), data, otherwise, name="data"), after_edit]
    if source and not current:
        blocks.insert(1, Note(tr("Its test points do not follow your edits."), tone="quiet"))
    return blocks


def training_loss_switch(scene: Scene) -> Group:
    shown = scene.show_training_loss
    option = Option(tr("Training loss"), Set(values={"show_training_loss": not shown}), shown, undoable=False)
    return Group([Buttons(tr("Curves"), [option], "chips")], "extra")


def tabs(scene: Scene, has_table: bool) -> list[Block]:
    if is_locked(scene, "views"):
        return []

    def tab(view: ViewName, title: str) -> Option:
        return Option(tr(title), Set(values={"view": view}), scene.view == view, undoable=False)

    # Reveal will never open these.
    shut = {view for view, each in VIEWS.items() if each.judges and scene.for_marks and scene.hides_verdict}
    first = [tab(view, title) for view, title in TABS.items() if view not in shut]
    main = Buttons(tr("Views"), first, "tabs")
    unlisted = {*TABS, *shut} | (set() if has_table or scene.view == "columns" else {"columns"})
    others = [tab(view, each.title) for view, each in VIEWS.items() if view not in unlisted]
    return [Group([main, Select(tr("More views"), others, tr("More…"), caption="")], "bar")]


def pen(scene: Scene, in_lesson: bool = False) -> Pen:
    # A click is kept to about a ten-thousandth of the axis: finer than a pixel, and short in a link.
    x, y = (4 - math.ceil(math.log10(axis.high - axis.low)) for axis in scene.axes)
    return Pen(
        looks=looks_of(scene)[: None if scene.kind.has_classes else 1],
        decimals=(x, y),
        can_add_class=not (in_lesson or scene.for_marks)
        and scene.kind is Kind.CLASSIFICATION
        and len(scene.classes) < limits.MAX_CLASSES,
        can_clear=not locks_data_set(scene),
        can_place_test=not (in_lesson or scene.hides_test),
        locked=is_locked(scene, "points"),
        hidden=is_hidden(scene, "points"),
        rails=(0, 1) if scene.kind is Kind.ONE_INPUT else (),
    )
