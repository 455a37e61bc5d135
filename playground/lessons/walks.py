"""A run of descent with every step kept, and what to call it."""

from dataclasses import dataclass

import numpy as np

import core
from core import Stop
from core.arrays import Floats
from core.history import zigzags
from core.language import sentences, tr
from playground.picture.blocks import Readouts, Tone
from playground.picture.notation import number

MOST_STEPS = 100
ON_THE_STAR = 0.1  # This near to its centre in θ, the path ends under the star as it is drawn.
HOPELESS = 1e6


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
    """`stop` is how core's own descent ends, from the same start. Only a run that is just right is good."""
    if stop == Stop.DIVERGED:
        text = tr("The steps overshoot further and further. J ends at {cost}.", cost=number(run.costs[-1]))
        return tr("Diverging."), text, "bad"
    if stop == Stop.OSCILLATING:
        text = tr("The steps leap over the valley, and have not settled after {steps}.", steps=MOST_STEPS)
        return tr("Bouncing."), text, "bad"
    if best.stop != Stop.CONVERGED:
        text = tr("These tumours can be split, so J has no lowest point. Make them overlap.")
        return tr("No bottom."), text, "warn"
    left = np.linalg.norm(run.thetas[-1] - best.theta)
    arrives = left <= ON_THE_STAR
    ending = (
        tr("It reaches the star in {steps} steps.", steps=MOST_STEPS)
        if arrives
        else tr("It has not reached the star in {steps} steps.", steps=MOST_STEPS)
    )
    if zigzags(run.thetas):
        return tr("Zig-zagging."), sentences(tr("The steps overshoot the valley floor."), ending), "warn"
    if arrives:
        return tr("Just right."), tr("It reaches the star within {steps} steps.", steps=MOST_STEPS), "good"
    if left <= 5 * ON_THE_STAR:
        text = tr("After {steps} steps it is still just short of the star's centre.", steps=MOST_STEPS)
        return tr("Nearly there."), text, "warn"
    return tr("Crawling."), sentences(tr("The steps are safe, but small."), ending), "warn"


def worked_step(run: Walk, alpha: float) -> Readouts:
    """The step that leaves each frame, in numbers."""

    def write(value: float) -> str:
        return f"{value:z.3f}".replace("-", "−") if abs(value) < 100 else number(value)

    def line(old: float, slope: float, new: float) -> str:
        factor = f"({write(slope)})" if round(slope, 3) < 0 else write(slope)
        return f"{write(old)} − {alpha:g} × {factor} ≈ {write(new)}"

    after = core.descent_step(run.thetas, run.gradients, alpha)
    so_far = [
        tr("J = {cost} at step {step}", cost=number(J, 4), step=step)
        for step, J in enumerate(run.costs.tolist())
    ]
    return Readouts(
        {tr("So far"): so_far}
        | {
            tr("{weight} − α × slope", weight=name): list(
                map(line, run.thetas[:, j], run.gradients[:, j], after[:, j], strict=True)
            )
            for j, name in enumerate(("θ₀", "θ₁"))
        }
    )
