"""Why the run stopped, in words."""

from core import Stop
from core.history import LATE_ROWS, rises
from core.language import all_of, later, sentences, tr
from playground.picture import glossary
from playground.picture.blocks import Note
from playground.picture.figures.board import MOST_DRAWN
from playground.picture.notation import OPTIMIZERS, number
from playground.training.fitting import Fit

STOP_TITLES = {
    Stop.CONVERGED: later("Converged"),
    Stop.MAX_ITER: later("Stopped short"),
    Stop.DIVERGED: later("Diverged"),
    Stop.OSCILLATING: later("Oscillating"),
    Stop.SEPARABLE: later("Separable"),
}


def literal_steps(fit: Fit) -> int | None:
    """The iteration after which any of the runs was fast-forwarded."""
    return min((run.literal_steps for run in fit.model.runs if run.literal_steps is not None), default=None)


def _stop(fit: Fit) -> str:
    slots = {"optimizer": tr(OPTIMIZERS[fit.optimizer]), "last": number(fit.model.history.iterations[-1], 2)}
    match fit.model.stop:
        case Stop.CONVERGED:
            return tr("{optimizer} reached the minimum of J at iteration {last}.", **slots)
        case Stop.DIVERGED:
            return tr("α is too large: the steps overshoot the minimum, and θ blows up. Make α smaller.")
        case Stop.OSCILLATING:
            return tr(
                "α is too large: the steps still overshoot at iteration {last}. Make α smaller.", **slots
            )
        case Stop.SEPARABLE:
            return sentences(_split(fit), tr("Try λ > 0."))
    late = fit.costs[-LATE_ROWS:]
    if len(late) == 1:
        return tr("{optimizer} could not find a first step that lowers J.", **slots)
    if rises(late):
        return tr("{optimizer} ended at iteration {last}, and not all of its last steps lowered J.", **slots)
    if late[-1] < late[-2]:
        return tr("{optimizer} was still going downhill at iteration {last}.", **slots)
    return tr("{optimizer} had stalled by iteration {last}.", **slots)


def _split(fit: Fit) -> str:
    if fit.splits.all():
        return tr("The classes can be split, so J has no minimum and θ grows for ever.")
    runs = zip(fit.run_labels, fit.model.runs, fit.splits, strict=False)
    names = all_of(
        f"“{fit.scene.classes[label]}”" for label, run, split in runs if run.stop == Stop.SEPARABLE and split
    )
    if names:
        return tr(
            "{names} can be split from the rest, so J has no minimum and θ grows for ever.", names=names
        )
    return tr(
        "Some of the points can be split off, though not all, so J has no minimum and θ grows for ever."
    )


def _why_newton(fit: Fit) -> str:
    if fit.descent_gave_up:
        return tr("Descent ended far from the minimum, so Newton is shown.")
    if fit.scene.penalty == "l1" and fit.scene.lam:
        return tr("L1 is slow for descent, so it starts on Newton.")
    return tr("This scene is large, so it starts on Newton.")


def _why_flat(fit: Fit) -> str:
    scene = fit.scene
    if scene.terms == 1:
        return tr("Every term is switched off, so there is no boundary.")
    if scene.penalty == "l1" and scene.lam and not fit.thetas[-1, :, 1:].any():
        return tr("L1 holds every weight at 0, so there is no boundary.")
    if fit.model.stop == Stop.CONVERGED and not scene.lam:
        return tr("None of these terms tells the classes apart, so there is no boundary.")
    return tr("The weights are next to 0, so there is no boundary.")


def why_it_stopped(fit: Fit) -> str:
    scene, model = fit.scene, fit.model
    said = [_stop(fit)]
    if (literal := literal_steps(fit)) is not None and model.history.iterations[-1] > literal:
        said.append(tr("Iterations after {count:,} were fast-forwarded.", count=literal))
    if fit.optimizer == "newton" and not scene.optimizer:
        said.append(_why_newton(fit))
    if scene.threshold != 0.5 and fit.has_threshold:
        said.append(tr("The threshold is moved to {threshold:g}.", threshold=scene.threshold))
    if model.flat and scene.kind.has_classes:
        said.append(_why_flat(fit))
    if len(fit.training) > MOST_DRAWN:
        said.append(
            tr(
                "{drawn:,} of the {count:,} training points are drawn; all are fitted.",
                drawn=MOST_DRAWN,
                count=len(fit.training),
            )
        )
    return sentences(*said)


def learning_rate(fit: Fit) -> str:
    alpha, optimizer = fit.model.runs[0].alpha, tr(OPTIMIZERS[fit.optimizer])
    if alpha is None:
        return tr("The optimiser is {optimizer}.", optimizer=optimizer) * (fit.model.stop == Stop.SEPARABLE)
    if fit.scene.alpha is None:
        return tr("α = {alpha} (automatic).", alpha=number(alpha))
    return tr("α = {alpha}.", alpha=number(alpha))


def note(fit: Fit) -> Note:
    stop = fit.model.stop
    return Note(
        sentences(why_it_stopped(fit), learning_rate(fit)),
        tr(STOP_TITLES[stop]),
        "bad" if stop in (Stop.DIVERGED, Stop.OSCILLATING) else "quiet",
        terms=[glossary.theta(), glossary.fast_forward(), glossary.alpha()],
    )
