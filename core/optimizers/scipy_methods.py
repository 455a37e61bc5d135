"""Conjugate gradient, BFGS and L-BFGS, from SciPy. They need nothing but a function giving J and ∇J."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize

from core.costs import CostFunction
from core.history import Run
from core.numerics.l1 import refuse_l1
from core.numerics.recorder import ScipyRecorder, may_blow_up
from core.options import DEFAULTS, Options


def conjugate_gradient(cost: CostFunction, start: ArrayLike, options: Options = DEFAULTS) -> Run:
    return scipy_minimize("CG", cost, start, options.limit(500), options)


def bfgs(cost: CostFunction, start: ArrayLike, options: Options = DEFAULTS) -> Run:
    return scipy_minimize("BFGS", cost, start, options.limit(800), options)


def lbfgs(cost: CostFunction, start: ArrayLike, options: Options = DEFAULTS) -> Run:
    return scipy_minimize("L-BFGS-B", cost, start, options.limit(1600), options)


@may_blow_up
def scipy_minimize(method: str, cost: CostFunction, start: ArrayLike, max_iter: int, options: Options) -> Run:
    """Minimise as MATLAB's fminunc does: from a cost function, a start and an iteration limit."""
    refuse_l1(cost, method)
    theta = np.array(start, dtype=float)
    recorder = ScipyRecorder(cost, max_iter, options)
    if not recorder.finished(theta, *cost(theta)):
        minimize(
            recorder.counted_cost,
            theta,
            jac=True,  # The cost function returns ∇J along with J.
            method=method,
            tol=0,  # The default tolerance reports success far from the minimum.
            options={"maxiter": max_iter},
            callback=recorder.after_iteration,
        )
    return recorder.run()
