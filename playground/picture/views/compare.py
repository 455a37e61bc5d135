"""Side by side: two to four fits, each a preset, a setting of the teacher's own, or frozen as it was."""

from dataclasses import replace

from core import UserError
from core.arrays import part_of
from core.language import later, tr, tr_count
from playground.edits import BeforeAndAfter, FreezePanel, Set, SetPanel
from playground.picture import notation, trial, verdict
from playground.picture.blocks import Block, Board, Buttons, Group, Legend, Note, Option, Select, Update
from playground.picture.figures import board, legend
from playground.picture.measures import measure_of
from playground.scene import PRESET_PANELS, Panel, Scene, limits, locks
from playground.training import fitting, panels, presets
from playground.training.fitting import Checkpoint, Fit
from playground.training.scores import final_error, score

ARRANGEMENTS = {
    later("The presets"): PRESET_PANELS,
    later("λ = 0, 0.01, 1"): tuple(Panel(lam=lam) for lam in (0, 0.01, 1)),
    later("λ = 0, 1, 100"): tuple(Panel(lam=lam) for lam in (0, 1, 100)),
    later("Degree 1, 3, 10"): tuple(Panel(degree=degree) for degree in (1, 3, 10)),
}
FOLLOWS = later("As slider")


def draw(fit: Fit, checkpoint: Checkpoint) -> Update:
    scene, count = fit.scene, len(fit.scene.panels)
    columns = [_column(scene, index, part_of(checkpoint, index, count)) for index in range(count)]
    return Update({"view": [*[_arranging(scene)] * locks.allows_panels(scene), Group(columns, "panels")]})


def _arranging(scene: Scene) -> Group:
    ready = [
        Option(tr(text), Set(values={"panels": each}), scene.panels == each)
        for text, each in ARRANGEMENTS.items()
    ]
    ready.append(Option(tr("Before and after"), BeforeAndAfter()))
    count = len(scene.panels)
    add = Option(tr("Add a panel"), SetPanel(index=count, panel=Panel()), disabled=count == limits.MAX_PANELS)
    return Group([Buttons(tr("Compare"), ready, "chips"), Buttons(tr("Panels"), [add], "chips")], "bar")


def _column(scene: Scene, index: int, checkpoint: Checkpoint) -> Group:
    panel = scene.panels[index]
    shown, excuse = panels.find(scene, panel, part_of(checkpoint, 0, 3))
    # The scene on screen says whether new points are being tried, even for a frozen one.
    shown = shown.replace(show_test=scene.show_test)
    setting = notation.every_setting(shown)
    try:
        fit = fitting.fit(shown, part_of(checkpoint, 1, 3))
    except UserError as advice:  # One panel's powers can overflow where the others' do not.
        drawn, findings = board.empty_board(shown), [Note(str(advice))]
    else:
        drawn = _still(fit)
        findings = [_finding(fit, panel, excuse, part_of(checkpoint, 2, 3))]
    earned = panel.preset if not excuse else None
    title = tr(notation.PRESETS[earned]) if earned else tr("Frozen") if panel.frozen else ""
    heading = Note(setting, title) if title else Note("", notation.as_heading(setting))
    own_key: list[Block] = []
    if (shown.classes, shown.kind.has_classes) != (scene.classes, scene.kind.has_classes):
        own_key.append(Legend(legend.classes(drawn)))
    if shown.credit != scene.credit and shown.credit:
        findings.append(Note("", tone="quiet", hint=shown.credit))  # A saved figure has it at its foot.
    controls = Group(_controls(scene, index, shown), "column")
    return Group([heading, drawn, Group([*own_key, *findings], "column"), controls], "column")


def _still(fit: Fit) -> Board:
    last = fit.at()
    drawn = board.fitted_board(last, score(last, fit.training).wrong)
    if not trial.is_on(fit):
        return drawn
    return replace(drawn, marks=trial.marks(last, trial.mistakes(last, fit.test, score(last, fit.test))))


def _finding(fit: Fit, panel: Panel, excuse: str, checkpoint: Checkpoint) -> Note:
    scores = _scores(fit, counted=bool(panel.frozen))
    if panel.preset and not excuse:  # Its title is its verdict.
        return Note(scores)
    judged = verdict.note(fit, checkpoint)
    return Note(scores, tr("{sentence}.", sentence=judged.title), judged.tone, hint=excuse)


def _scores(fit: Fit, counted: bool) -> str:
    measure = measure_of(fit.scene)
    training, test = (measure.write(final_error(fit, sample)) for sample in (fit.training, fit.test))
    points = tr_count("{count:,} point", "{count:,} points", len(fit.training))
    slots = {"measure": measure.name, "training": training, "test": test, "points": points}
    if counted and len(fit.test):
        return tr("Training {measure} {training} on {points}, test {test}.", **slots)
    if counted:
        return tr("Training {measure} {training} on {points}.", **slots)
    if len(fit.test):
        return tr("Training {measure} {training}, test {test}.", **slots)
    return tr("Training {measure} {training}.", **slots)


def _controls(scene: Scene, index: int, shown: Scene) -> list[Block]:
    panel, options = scene.panels[index], []
    if not panel.frozen:
        values = {field: getattr(shown, field) for field in ("degree", "lam", "preset", *presets.PLAIN_MODEL)}
        locked = locks.is_locked(scene, "degree") or locks.is_locked(scene, "lam")
        options.append(Option(tr("Watch it train"), Set(values=values | {"view": "cost"}), disabled=locked))
    name = tr("Panel {number}", number=index + 1)
    if not locks.allows_panels(scene):
        return [Buttons(name, options)]
    as_shown = Panel(degree=shown.degree, lam=shown.lam)
    thaw = Option(tr("Unfreeze"), SetPanel(index=index, panel=as_shown))
    options.append(thaw if panel.frozen else Option(tr("Freeze"), FreezePanel(index=index)))
    options += [Option(tr("Remove"), SetPanel(index=index, panel=None))] * (len(scene.panels) > 2)
    if panel.frozen:
        return [
            Buttons(name, options),
            Note("", hint=tr("It keeps these points and settings through every edit."), tone="quiet"),
        ]
    own = as_shown if panel.preset else panel
    lists = [
        _list(index, own, tr("Degree"), "degree", list(range(1, limits.MAX_DEGREE + 1))),
        _list(index, own, "λ", "lam", sorted({*limits.LAM_STOPS, shown.lam})),
    ]
    return [Group(lists), Buttons(name, options)]


def _list(index: int, panel: Panel, caption: str, field: str, values: list[float]) -> Select:
    options = [
        Option(
            tr(FOLLOWS) if value is None else notation.number(value),
            SetPanel(index=index, panel=panel.replace(**{field: value})),
            getattr(panel, field) == value,
        )
        for value in (None, *values)
    ]
    return Select(
        tr("{setting} of panel {number}", setting=caption, number=index + 1), options, caption=caption
    )
