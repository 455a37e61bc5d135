"""The picture of a student's own cost function at work, with ours drawn faintly beside it."""

import re
from dataclasses import replace
from functools import partial

import numpy as np

import core
from core import UserError
from core.arrays import Floats
from core.history import rises
from core.language import later, sentences, tr, tr_count
from core.student_code import StudentCost
from playground.edits import Set
from playground.picture import controls, glossary, home
from playground.picture.blocks import Buttons, Chart, Note, Option, Picture, Slots, Update
from playground.picture.figures import board, costs, style
from playground.picture.notation import OPTIMIZERS, number
from playground.scene import Scene
from playground.scene.table import Table
from playground.training import fitting, student
from playground.training.fitting import Checkpoint, Fit
from playground.training.student import Attempt

FAINT = "rgba(139,147,161,0.5)"
FAINT_WIDTH = 8  # Wider than theirs, so that both can be seen where they agree.
MEND = later("Mend your cost, then run its cell and this one again.")
METHODS = {"gd": later("Descent"), "bfgs": "BFGS"}


def draw(
    cost: StudentCost, scene: Scene, checkpoint: Checkpoint, table: Table | None
) -> tuple[Picture, list[home.Study]]:
    """As home.draw. The views and the tour are left out, because they would show our fits as theirs."""
    scene = scene.replace(view="cost", sketch=None)
    report = core.check_cost(cost, regression=not scene.kind.has_classes, penalty=scene.lam > 0)
    if report.ok:  # The title takes the place of the report's "Right:".
        check = Note(re.sub(r"^\w+[:：] ?", "", str(report)), tr("Your cost is right."), "good")
    elif scene.kind.has_classes:
        check = Note(str(report), tr("Your cost for logistic regression is not right yet."), "bad")
    else:
        check = Note(str(report), tr("Your cost for linear regression is not right yet."), "bad")
    try:
        tried = student.attempt(scene, cost, checkpoint)
    except UserError as advice:
        said = tr(MEND) if str(advice) == str(report) else str(advice)
        return _amended(home.unfitted(scene, said, table), scene, check), []

    fit = replace(tried.theirs, table=table)
    picture, _ = home.fitted(fit, checkpoint)
    ours = tried.ours.model.history.at(fit.model.history.iterations)
    thetas = ours.theta.reshape(fit.thetas.shape)
    beside = board.fitted_field(tried.ours, thetas, {"color": FAINT, "width": FAINT_WIDTH})
    slots: Slots = {
        "view": [_cost_curves(fit, ours.cost.reshape(len(thetas), -1).mean(axis=1))],
        "status": [_status(tried)],
    }
    studies: list[home.Study] = []
    if tried.fault:
        slots |= {"verdict": [Note(tried.fault, tr("Your cost failed on the way"), "bad")], "cures": []}
    elif not report.ok:
        advice_note = Note(tr("A fit is judged once your cost is right."), tr("No verdict yet"), "quiet")
        slots |= {"verdict": [advice_note], "cures": []}
    elif not scene.hides_test:
        studies = [partial(_judge, fit)]
    picture = replace(
        picture,
        board=replace(picture.board, beside=beside),
        slots=picture.slots | slots,
        key=f"{picture.key} {fit.costs[-1]}",
    )
    return _amended(picture, scene, check), studies


def _amended(picture: Picture, scene: Scene, check: Note) -> Picture:
    methods = [
        Option(tr(title), Set(values={"optimizer": name}), (scene.optimizer or "gd") == name)
        for name, title in METHODS.items()
    ]
    slots: Slots = {
        "banner": [*(picture.slots["banner"] or ()), check],
        "controls": [*(picture.slots["controls"] or ()), Buttons(tr("Optimiser"), methods, "joined")],
        "extras": [*controls.scene_controls(scene), *home.credit(scene)],
        "tabs": [],
    }
    return replace(picture, slots=picture.slots | slots, tour=())


def _cost_curves(fit: Fit, ours: Floats) -> Chart:
    iterations = fit.model.history.iterations
    x = costs.along(iterations)
    traces = [
        style.line(x, ours, tr("Ours"), FAINT, width=FAINT_WIDTH),
        style.line(x, fit.costs, tr("Your J")),
    ]
    both = np.append(ours, fit.costs)
    title, log = tr("Cost (lower is better)"), not fit.scene.kind.has_classes
    # A wrong J may be below 0.
    axis = style.axis(title) if both.min() < 0 else costs.cost_axis(title, both, both, log)
    return costs.playing(
        tr("Your cost and ours at each iteration"),
        costs.against_count(traces, tr("Iteration"), x[-1], axis),
        iterations,
    )


def _status(tried: Attempt) -> Note:
    fit = tried.theirs
    steps, alpha = int(fit.model.history.iterations[-1]), fit.model.runs[0].alpha
    optimizer = tr(OPTIMIZERS[fit.optimizer])
    if alpha:
        took = tr_count(
            "{optimizer} took {count:,} step on your J and ∇J, with α = {alpha}.",
            "{optimizer} took {count:,} steps on your J and ∇J, with α = {alpha}.",
            steps,
            optimizer=optimizer,
            alpha=number(alpha),
        )
    else:
        took = tr_count(
            "{optimizer} took {count:,} step on your J and ∇J.",
            "{optimizer} took {count:,} steps on your J and ∇J.",
            steps,
            optimizer=optimizer,
        )
    said = [took]
    if rises(fit.costs):
        said.append(
            tr("Your J rose and so did ours, so make α smaller.")
            if rises(tried.ours.costs)
            else tr("Your J rose, and ours did not.")
        )
    return Note(sentences(*said, tr("The faint line is ours.")), tone="quiet", terms=[glossary.alpha()])


def _judge(fit: Fit, checkpoint: Checkpoint) -> Update:
    """The usual cures are left out, because they are tried with fast-forward, which needs more than ∇J."""
    short = fit.optimizer == "gd" and fitting.missed_minimum(fit, checkpoint)
    faster = Buttons(tr("Cures"), [Option(tr("Run it with BFGS"), Set(values={"optimizer": "bfgs"}))])
    return Update(home.judge(fit, checkpoint).slots | {"cures": [faster] if short else []})
