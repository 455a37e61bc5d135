"""Mini-batch stochastic gradient descent: each step looks at only a few of the points."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Ints
from core.costs import Cost, CostFunction
from core.errors import UserError
from core.history import Run
from core.language import tr
from core.numerics.curvature import safe_batch_alpha
from core.numerics.l1 import refuse_l1
from core.numerics.recorder import StepRecorder, may_blow_up
from core.optimizers.descent import descent_step
from core.options import DEFAULTS, Options


@may_blow_up
def sgd(cost: CostFunction, start: ArrayLike, options: Options = DEFAULTS) -> Run:
    """An iteration is one batch. A hand-set α stays fixed. The automatic one fades, so the jitter dies."""
    if not isinstance(cost, Cost):
        raise UserError(
            tr("SGD needs the points, to draw batches from. Pass a LogisticCost or a LinearCost.")
        )
    refuse_l1(cost, "SGD")
    size = min(options.batch_size, cost.m)
    theta = np.array(start, dtype=float)
    alpha = options.alpha or safe_batch_alpha(cost, size)
    recorder = StepRecorder(cost, alpha, options)

    for iteration, rows in enumerate(batches(cost.m, size, options.seed)):
        if recorder.finished_batches(iteration, theta, share=size / cost.m):
            break
        fade = 1 if options.alpha else min(1, 2 * (1 - iteration / recorder.limit))
        theta = descent_step(theta, cost.batch_gradient(theta, rows), alpha * fade)
    return recorder.run()


def batches(m: int, size: int, seed: int) -> Iterator[Ints]:
    """Shuffle the points, deal them out in full batches, and repeat."""
    random = np.random.RandomState(seed)
    while True:
        yield from random.permutation(m)[: m - m % size].reshape(-1, size)
