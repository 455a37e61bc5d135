"""Newton's method: jump to the bottom of the parabola that matches J, θ := θ − (∇²J)⁻¹ ∇J."""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from core.costs import Cost, CostFunction
from core.errors import UserError
from core.history import Run
from core.language import tr
from core.numerics.newton_guard import NewtonGuard
from core.numerics.recorder import may_blow_up
from core.options import DEFAULTS, Options


def newton_steps(cost: Cost, theta: Floats, guard: NewtonGuard) -> Floats:
    """The guard solves for each step without rounding trouble, and knows when to stop."""
    J, gradient = cost(theta)
    while not guard.finished(theta, J):
        step = guard.solve(cost.hessian(theta), gradient)  # (∇²J)⁻¹ ∇J
        # Far from the minimum the parabola misleads, so a step that would raise J is halved.
        theta, J, gradient = guard.halve_until_lower(theta, step)
    return theta


@may_blow_up
def newton(cost: CostFunction, start: ArrayLike, options: Options = DEFAULTS) -> Run:
    if not isinstance(cost, Cost):
        raise UserError(
            tr("Newton needs the Hessian as well as J and ∇J. Pass a LogisticCost or a LinearCost.")
        )
    guard = NewtonGuard(cost, options)
    newton_steps(cost, np.array(start, dtype=float), guard)
    return guard.run()
