"""Fit one problem again and again, on subsets of its points, with each fit starting from the last."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats, Ints, Progress, check_lam
from core.costs import Cost
from core.numerics import tolerances
from core.numerics.fast_costs import fast_cost, ridge_solutions
from core.numerics.newton_guard import NewtonGuard, well_conditioned
from core.numerics.recorder import may_blow_up
from core.numerics.stacked import MOST_ENTRIES, Stack
from core.optimizers.newton import newton_steps
from core.options import Options
from core.problem import Problem


@may_blow_up
def refit(
    problem: Problem,
    subsets: Ints,
    lams: Sequence[float],
    penalty: str,
    progress: Progress | None,
    guesses: Floats | None = None,
    enough: float = tolerances.REFIT_ARRIVED,
) -> Floats:
    """θ for each λ and each row of point indices in `subsets`: (λs, subsets, runs, terms in use).

    `guesses`, of the same shape, only save steps. `enough` is the tolerance of stacked fits.
    """
    for lam in lams:
        check_lam(lam)
    shape = len(lams), len(subsets), len(problem.y), problem.X.shape[1]
    # A run's θ is one vector, even where it stands for every class.
    thetas = np.empty(shape).reshape(*shape[:2], len(problem.targets), -1)
    guesses = None if guesses is None else guesses.reshape(thetas.shape)
    done, count = 0, thetas[..., 0].size
    options = Options(progress=progress and (lambda fraction: progress((done + fraction) / count)))
    # Where the penalty is too weak for this, Newton can stall near a guess, or only seem to arrive.
    easy = well_conditioned(np.multiply(lams, penalty == "l2") / subsets.shape[1], problem.X)
    direct = easy & problem.regression
    by_newton = sorted(np.flatnonzero(~direct).tolist(), key=lambda i: -lams[i])
    latest, all_moments = np.zeros(thetas.shape[1:]), problem.moments()
    if _worth_stacking(problem, subsets) and easy.any():
        stack = Stack(problem, subsets, all_moments)
        while by_newton and easy[i := by_newton[0]]:
            starts = [latest] if guesses is None else [latest, guesses[i]]
            if (found := stack.minima(lams[i], starts, enough, options.progress)) is None:
                break
            thetas[by_newton.pop(0)] = latest = found
            done += found[..., 0].size
        if not by_newton:
            if progress:
                progress(1)
            return thetas

    for s, rows in enumerate(subsets):
        X, moments = problem.X.T.take(rows, axis=1).T, all_moments and all_moments.of_rows(rows)
        for run, y in enumerate(problem.targets[..., rows]):
            if direct.any():
                thetas[direct, s, run] = ridge_solutions(X, y, np.compress(direct, lams))
            theta = latest[s, run]
            for i in by_newton:
                cost = fast_cost(problem.regression, X, y, lams[i], penalty, moments)
                guess = guesses[i, s, run] if guesses is not None and easy[i] else None
                tolerance = tolerances.REFIT_ARRIVED if easy[i] else tolerances.NEWTON_ARRIVED
                guard = NewtonGuard(cost, options, tolerance, trusted=bool(easy[i]))
                thetas[i, s, run] = theta = newton_steps(cost, _start(cost, theta, guess), guard)
                done += 1
    return thetas.reshape(shape)


def _worth_stacking(problem: Problem, subsets: Ints) -> bool:
    entries = subsets.size * len(problem.y) * problem.X.shape[1]
    return not (problem.regression or problem.softmax) and len(subsets) > 1 and entries <= MOST_ENTRIES


def _start(cost: Cost, last: Floats, guess: Floats | None) -> Floats:
    if cost.lam == 0:
        return np.zeros_like(last)  # The answer may depend on the path, so take an ordinary fit's.
    return guess if guess is not None and cost(last)[0] > cost(guess)[0] else last
