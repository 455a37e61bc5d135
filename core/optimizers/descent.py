"""Gradient descent: θ := θ − α ∇J, every entry at once."""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from core.costs import Cost, CostFunction
from core.history import Run
from core.numerics.curvature import safe_alpha
from core.numerics.fast_forward import FastForwardRecorder
from core.numerics.l1 import l1_strengths, soft_threshold
from core.numerics.recorder import StepRecorder, may_blow_up
from core.options import DEFAULTS, Options


def descent_step(theta: Floats, gradient: Floats, alpha: float) -> Floats:
    """One step downhill."""
    return theta - alpha * gradient


@may_blow_up
def gradient_descent(cost: CostFunction, start: ArrayLike, options: Options = DEFAULTS) -> Run:
    """Step downhill until the recorder sees that J is at its minimum, or that the steps are used up."""
    theta = np.array(start, dtype=float)
    alpha = options.alpha or safe_alpha(cost, theta)
    if isinstance(cost, Cost) and cost.l1_lam:
        return descent_with_l1(cost, theta, alpha, options)
    recorder = FastForwardRecorder(cost, alpha, options)

    J, gradient = cost(theta)
    while not recorder.finished(theta, J, gradient):
        theta = descent_step(theta, gradient, alpha)
        J, gradient = cost(theta)
    return recorder.run()


def descent_with_l1(cost: Cost, theta: Floats, alpha: float, options: Options) -> Run:
    """Each step also moves every weight αλ/m towards 0, and stops any that would cross it."""
    recorder = StepRecorder(cost, alpha, options)
    shrinkage = alpha * l1_strengths(cost)

    J, gradient = cost(theta)
    while not recorder.finished(theta, J, gradient):
        theta = soft_threshold(descent_step(theta, gradient, alpha), shrinkage)
        J, gradient = cost(theta)
    return recorder.run()
