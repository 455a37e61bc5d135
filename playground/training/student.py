"""Fitting a scene with a student's own cost function, and with ours in just the same way."""

from dataclasses import dataclass, replace

import numpy as np

import core
from core import UserError
from core.arrays import Floats, part_of
from core.language import tr
from core.models import for_playback
from core.numerics.curvature import safe_alpha
from core.numerics.flatness import is_flat
from core.problem import Problem
from core.student_code import StudentCost, call
from playground.scene import Scene
from playground.training import fitting
from playground.training.fitting import Checkpoint, Fit

STEPS = 1000  # Each one is a call of the student's function, which may be written with loops.
# The others need more than J and ∇J.
OPTIMIZERS = ("gd", "momentum", "cg", "bfgs", "lbfgs")


@dataclass(frozen=True)
class Attempt:
    theirs: Fit
    ours: Fit
    fault: str  # Why their function failed part of the way through, if it did.


def attempt(scene: Scene, cost: StudentCost, checkpoint: Checkpoint = fitting.unwatched) -> Attempt:
    """A UserError if the function cannot even start."""
    if advice := fitting.what_is_missing(scene) or _beyond_one_function(scene):
        raise UserError(advice)
    scene = scene.replace(optimizer=scene.optimizer or "gd")
    faults: list[str] = []

    def guarded(theta: Floats, X: Floats, y: Floats, lam: float) -> tuple[float, Floats]:
        try:
            return call(cost, theta, X, y, lam)
        except UserError as fault:
            if not theta.any():
                raise
            # Descent ends at a NaN, and keeps the steps that led to it. A line search backs away from it.
            faults[:] = faults or [str(fault)]
            return np.nan, np.full_like(theta, np.nan)

    theirs = _fit(scene, guarded, part_of(checkpoint, 0, 2))
    ours = core.logistic_cost if scene.kind.has_classes else core.linear_cost
    return Attempt(theirs, _fit(scene, ours, part_of(checkpoint, 1, 2)), "".join(faults))


def _beyond_one_function(scene: Scene) -> str:
    if scene.penalty == "l1":
        return tr("Your cost brings its own penalty, so set `penalty` to “l2”.")
    if scene.multiclass == "softmax" and scene.kind.has_classes and len(set(scene.points.label)) > 2:
        return tr("Your cost tells two classes apart, so choose One-vs-all.")
    if scene.optimizer not in (None, *OPTIMIZERS):
        return tr("This optimiser needs more than your J and ∇J. Choose Descent or BFGS.")
    return ""


def _fit(scene: Scene, cost: StudentCost, checkpoint: Checkpoint) -> Fit:
    training, test = fitting.split(scene)
    regression, scale = not scene.kind.has_classes, fitting.family(scene)["scale"]
    problem = Problem.of(training.x, training.y, scene.degree, regression, scale, scene.without)
    X, start = np.ascontiguousarray(problem.X), np.zeros(problem.X.shape[1])
    # α comes from our cost, so that a slip in theirs changes their steps and nothing else.
    known = (core.LinearCost if regression else core.LogisticCost)(X, problem.y[0], scene.lam)
    options = core.Options(
        scene.alpha or safe_alpha(known, start), scene.max_iter or STEPS, fast_forward=False
    )
    minimize = core.OPTIMIZERS[fitting.optimizer_of(scene)]

    def run(index: int) -> core.Run:
        y, progress = problem.y[index], part_of(checkpoint, index, len(problem.y))
        return minimize(
            lambda theta: cost(theta, X, y, scene.lam), start, replace(options, progress=progress)
        )

    runs = for_playback([run(index) for index in range(len(problem.y))], problem.features)
    parts = problem.features, runs, is_flat(problem, runs)
    model = core.Regressor(*parts) if regression else core.Classifier(*parts, problem.classes)
    return Fit.of(scene, training, test[:0] if scene.hides_test else test, model)
