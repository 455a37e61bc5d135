"""A run of descent with every step kept, and what to call it."""

from dataclasses import dataclass

import numpy as np

import core
from core import Stop
from core.arrays import Floats
from core.history import zigzags
from playground.picture.blocks import Readouts, Tone
from playground.picture.notation import number

MOST_STEPS = 100
ON_THE_STAR = 0.1  # This near to its centre in θ, the path ends under the star as it is drawn.
HOPELESS = 1e6
JUST_RIGHT = "Just right."


@dataclass(frozen=True)
class Walk:
    """Every step, where a fitted model would keep only some."""

    thetas: Floats
    costs: Floats
    gradients: Floats


def walk(cost: core.Cost, theta: Floats, alpha: float, steps: int = MOST_STEPS) -> Walk:
    rows = []
    for _ in range(steps + 1):
        J, slope = cost(theta)
        rows.append((theta, J, slope))
        if J > HOPELESS:
            break
        theta = core.descent_step(theta, slope, alpha)
    return Walk(*map(np.array, zip(*rows, strict=True)))


def behaviour(run: Walk, stop: Stop, best: core.Model) -> tuple[str, str, Tone]:
    """`stop` is how core's own descent ends, from the same start."""
    if stop == Stop.DIVERGED:
        return (
            "Diverging.",
            f"The steps overshoot further and further. J ends at {number(run.costs[-1])}.",
            "bad",
        )
    if stop == Stop.OSCILLATING:
        return "Bouncing.", f"The steps leap over the valley, and have not settled after {MOST_STEPS}.", "bad"
    if best.stop != Stop.CONVERGED:
        return (
            "No bottom.",
            "These tumours can be split, so J has no lowest point. Make them overlap.",
            "warn",
        )
    left = np.linalg.norm(run.thetas[-1] - best.theta)
    arrives = left <= ON_THE_STAR
    ending = "It reaches the star" if arrives else "It has not reached the star"
    if zigzags(run.thetas):
        return (
            "Zig-zagging.",
            f"The steps overshoot the valley floor. {ending} in {MOST_STEPS} steps.",
            "warn",
        )
    if arrives:
        return JUST_RIGHT, f"{ending} within {MOST_STEPS} steps.", "good"
    if left <= 5 * ON_THE_STAR:
        return (
            "Nearly there.",
            f"After {MOST_STEPS} steps it is still just short of the star's centre.",
            "warn",
        )
    return "Crawling.", f"The steps are safe, but small. {ending} in {MOST_STEPS} steps.", "warn"


def worked_step(run: Walk, alpha: float) -> Readouts:
    """The step that leaves each frame, in numbers."""

    def write(value: float) -> str:
        return f"{value:z.3f}".replace("-", "−") if abs(value) < 100 else number(value)

    def line(old: float, slope: float, new: float) -> str:
        factor = f"({write(slope)})" if round(slope, 3) < 0 else write(slope)
        return f"{write(old)} − {alpha:g} × {factor} ≈ {write(new)}"

    after = core.descent_step(run.thetas, run.gradients, alpha)
    return Readouts(
        {"So far": [f"J = {number(J, 4)} at step {step}" for step, J in enumerate(run.costs.tolist())]}
        | {
            f"{name} − α × slope": list(map(line, run.thetas[:, j], run.gradients[:, j], after[:, j]))
            for j, name in enumerate(("θ₀", "θ₁"))
        }
    )
