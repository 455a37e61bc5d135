"""Why the run stopped, in words."""

from core import Stop
from core.history import LATE_ROWS, rises
from playground.picture import glossary
from playground.picture.blocks import Note
from playground.picture.figures.board import MOST_DRAWN
from playground.picture.notation import OPTIMIZERS, number
from playground.training.fitting import Fit

STOP_TITLES = {
    Stop.CONVERGED: "Converged",
    Stop.MAX_ITER: "Stopped short",
    Stop.DIVERGED: "Diverged",
    Stop.OSCILLATING: "Oscillating",
    Stop.SEPARABLE: "Separable",
}


def literal_steps(fit: Fit) -> int | None:
    """The iteration after which any of the runs was fast-forwarded."""
    return min((run.literal_steps for run in fit.model.runs if run.literal_steps is not None), default=None)


def _stop(fit: Fit) -> str:
    optimizer, last = OPTIMIZERS[fit.optimizer], number(fit.model.history.iterations[-1], 2)
    match fit.model.stop:
        case Stop.CONVERGED:
            return f"{optimizer} reached the minimum of J at iteration {last}."
        case Stop.DIVERGED:
            return "α is too large: the steps overshoot the minimum, and θ blows up. Make α smaller."
        case Stop.OSCILLATING:
            return f"α is too large: the steps still overshoot at iteration {last}. Make α smaller."
        case Stop.SEPARABLE:
            return f"{_split(fit)}, so J has no minimum and θ grows for ever. Try λ > 0."
    late = fit.costs[-LATE_ROWS:]
    if len(late) == 1:
        return f"{optimizer} could not find a first step that lowers J."
    if rises(late):
        return f"{optimizer} ended at iteration {last}, and not all of its last steps lowered J."
    if late[-1] < late[-2]:
        return f"{optimizer} was still going downhill at iteration {last}."
    return f"{optimizer} had stalled by iteration {last}."


def _split(fit: Fit) -> str:
    if fit.splits.all():
        return "The classes can be split"
    runs = zip(fit.run_labels, fit.model.runs, fit.splits, strict=False)
    names = [
        f"“{fit.scene.classes[label]}”" for label, run, split in runs if run.stop == Stop.SEPARABLE and split
    ]
    if names:
        return f"{' and '.join(names)} can be split from the rest"
    return "Some of the points can be split off, though not all"


def _why_newton(fit: Fit) -> str:
    if fit.descent_gave_up:
        return "Descent ended far from the minimum, so Newton is shown."
    cause = "L1 is slow for descent" if fit.scene.penalty == "l1" and fit.scene.lam else "This scene is large"
    return f"{cause}, so it starts on Newton."


def _why_flat(fit: Fit) -> str:
    scene = fit.scene
    if scene.terms == 1:
        return "Every term is switched off"
    if scene.penalty == "l1" and scene.lam and not fit.thetas[-1, :, 1:].any():
        return "L1 holds every weight at 0"
    if fit.model.stop == Stop.CONVERGED and not scene.lam:
        return "None of these terms tells the classes apart"
    return "The weights are next to 0"


def why_it_stopped(fit: Fit) -> str:
    scene, model = fit.scene, fit.model
    said = [_stop(fit)]
    if (literal := literal_steps(fit)) is not None and model.history.iterations[-1] > literal:
        said.append(f"Iterations after {literal:,} were fast-forwarded.")
    if fit.optimizer == "newton" and not scene.optimizer:
        said.append(_why_newton(fit))
    if scene.threshold != 0.5 and fit.has_threshold:
        said.append(f"The threshold is moved to {scene.threshold:g}.")
    if model.flat and scene.kind.has_classes:
        said.append(f"{_why_flat(fit)}, so there is no boundary.")
    if len(fit.training) > MOST_DRAWN:
        said.append(f"{MOST_DRAWN:,} of the {len(fit.training):,} training points are drawn; all are fitted.")
    return " ".join(said)


def learning_rate(fit: Fit) -> str:
    alpha, optimizer = fit.model.runs[0].alpha, OPTIMIZERS[fit.optimizer]
    if alpha is not None:
        return f"α = {number(alpha)}{' (automatic)' * (fit.scene.alpha is None)}."
    return f"The optimiser is {optimizer}." * (fit.model.stop == Stop.SEPARABLE)


def note(fit: Fit) -> Note:
    stop = fit.model.stop
    return Note(
        f"{why_it_stopped(fit)} {learning_rate(fit)}".strip(),
        STOP_TITLES[stop],
        "bad" if stop in (Stop.DIVERGED, Stop.OSCILLATING) else "quiet",
        terms=[glossary.THETA, glossary.FAST_FORWARD, glossary.ALPHA],
    )
