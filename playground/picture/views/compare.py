"""Fits side by side: the textbook's three panels, and a pinned fit beside the live one."""

from core.arrays import part_of
from playground.edits import Pin, Set
from playground.picture import notation, trial
from playground.picture.blocks import Block, Board, Buttons, Group, Note, Option, Table, Update
from playground.picture.figures import board
from playground.picture.measures import measure_of
from playground.scene import locks
from playground.training import fitting, presets
from playground.training.fitting import Checkpoint, Fit
from playground.training.scores import final_error, score


def _still(fit: Fit) -> Board:
    last = fit.at()
    if trial.is_on(fit):
        marks = trial.marks(last, trial.mistakes(last, fit.test, score(last, fit.test)))
    else:
        marks = board.marks(fit.scene, fit.training, fit.test, score(last, fit.training).wrong)
    return board.thumbnail(fit.scene, marks, board.fitted_field(fit, fit.thetas[-1:]))


def _qualities(fit: Fit) -> list[str]:
    return [measure_of(fit.scene).write(final_error(fit, sample)) for sample in (fit.training, fit.test)]


def three_panels(fit: Fit, checkpoint: Checkpoint) -> Update:
    scene = fit.scene
    measure = measure_of(scene).name
    locked = locks.is_locked(scene, "degree") or locks.is_locked(scene, "lam")
    panels: list[Block] = []
    for index, name in enumerate(notation.PRESETS):
        tuned, excuse = presets.find(scene, name, part_of(checkpoint, 2 * index, 6))
        each = fitting.fit(tuned, part_of(checkpoint, 2 * index + 1, 6))
        training, test = _qualities(each)
        use = Set(
            values={
                field: getattr(tuned, field) for field in ("degree", "lam", "preset", *presets.PLAIN_MODEL)
            }
            | {"view": "cost"}
        )
        blocks = [
            Note(notation.setting(tuned), notation.PRESETS[name]),
            _still(each),
            Note(
                f"Training {measure} {training}"
                + (f", test {test}" if len(each.test) else "")
                + f". {excuse}"
            ),
            Buttons(notation.PRESETS[name], [Option("Watch it train", use, disabled=locked)]),
        ]
        panels.append(Group(blocks, "column"))
    return Update({"view": [Group(panels)]})


def pinned(fit: Fit, checkpoint: Checkpoint) -> Update:
    scene = fit.scene
    if not scene.pinned:
        invitation = Note("Pin this fit, then change the points, the degree or λ, and see both at once.")
        return Update({"view": [invitation, Buttons("Pinning", [Option("Pin this fit", Pin())])]})
    old = fitting.fit(scene.pinned, checkpoint)
    # The two may be different kinds of model, so each row names its own score.
    rows = [
        [
            name,
            notation.setting(each.scene),
            f"{len(each.training):,}",
            measure_of(each.scene).name,
            *_qualities(each),
        ]
        for name, each in (("Now", fit), ("Pinned", old))
    ]
    header = ["Final fit", "Setting", "Points", "Score", "Training", "Test"]
    unpin = Option("Unpin", Set(values={"pinned": None, "view": "cost"}))
    actions = Buttons("Pinning", [Option("Pin the current fit instead", Pin()), unpin])
    heading = Group([Note(notation.setting(old.scene), "Pinned"), actions], "bar")
    return Update({"view": [heading, _still(old), Table(header, rows)]})
