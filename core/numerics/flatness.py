"""Telling a model with no boundary from one whose boundary is faint."""

import numpy as np

from core.history import Run
from core.numerics import tolerances
from core.problem import Problem


def is_flat(problem: Problem, runs: tuple[Run, ...]) -> bool:
    """Whether θ̃ is only rounding noise."""
    X, y = problem.X, problem.y
    unit = np.abs(y).max()
    spread = max(np.ptp(run.theta[..., problem.features.used] @ X.T) for run in runs)
    if spread > tolerances.SMALL_SPREAD * unit:
        return False
    # A huge λ also leaves little spread, but its boundary is real: some term does vary with y.
    signal = np.abs((y - y.mean(axis=1, keepdims=True)) @ X)
    no_signal = (signal <= tolerances.NO_SIGNAL * unit * np.abs(X).sum(axis=0)).all()
    return bool(spread <= tolerances.NO_SPREAD * unit or no_signal)
