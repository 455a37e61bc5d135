"""Descent with momentum: each step keeps most of the one before, and so gathers speed along valleys."""

import numpy as np
from numpy.typing import ArrayLike

from core.costs import CostFunction
from core.history import Run
from core.numerics.curvature import safe_alpha
from core.numerics.l1 import refuse_l1
from core.numerics.recorder import StepRecorder, may_blow_up
from core.optimizers.descent import descent_step
from core.options import DEFAULTS, Options

BETA = 0.9  # The share of the last step that is kept.


@may_blow_up
def momentum(cost: CostFunction, start: ArrayLike, options: Options = DEFAULTS) -> Run:
    refuse_l1(cost, "Momentum")
    theta = np.array(start, dtype=float)
    alpha = options.alpha or safe_alpha(cost, theta)
    recorder = StepRecorder(cost, alpha, options, momentum=BETA)

    velocity = np.zeros_like(theta)
    J, gradient = cost(theta)
    while not recorder.finished(theta, J, gradient):
        velocity = BETA * velocity + gradient
        theta = descent_step(theta, velocity, alpha)
        J, gradient = cost(theta)
    return recorder.run()
