"""Fitted models, and the two functions that fit them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Labels, Progress, as_numbers, part_of
from core.costs import Cost, sigmoid
from core.errors import UserError
from core.features import Features, Scale, Terms
from core.history import MAX_ROWS, History, Run, Stop, frames
from core.language import tr
from core.metrics import decide, probabilities
from core.numerics.fast_costs import QuickHessianCost, fast_cost
from core.numerics.flatness import is_flat
from core.optimizers import choose_optimizer
from core.options import Options
from core.problem import LARGEST_VALUE, Problem


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A fitted polynomial per run. With several runs (one-vs-all), θ and J gain an axis for the class.

    Softmax is one run with one J, whose θ has that axis.

    `flat` says that θ̃ is only rounding noise, so there is no boundary to draw.
    """

    features: Features
    runs: tuple[Run, ...]
    flat: bool

    def __repr__(self) -> str:
        """
        >>> fit_classifier([1, 2, 3, 4], [0, 1, 0, 1], degree=2, lam=1)
        Classifier(degree 2, 3 terms, J = 0.6573, converged after 3 iterations)
        """
        degree, terms = self.features.exponents.max(), self.features.used.sum()
        runs = f" for each of {len(self.runs)} classes" * (len(self.runs) > 1)
        result = f"J = {np.mean(self.cost):.4g}, {self.stop} after {self.history.iterations[-1]:,} iterations"
        return f"{type(self).__name__}(degree {degree}, {terms} terms{runs}, {result})"

    @property
    def theta(self) -> Floats:
        return self._per_run([run.theta for run in self.runs], axis=0)

    @property
    def raw_theta(self) -> Floats:
        """The same polynomial in the data's own units."""
        return self.features.unscale(self.theta)

    @property
    def cost(self) -> float | Floats:
        return self.runs[0].cost if len(self.runs) == 1 else np.array([run.cost for run in self.runs])

    @property
    def stop(self) -> Stop:
        """The worst of the runs' stops."""
        return max((run.stop for run in self.runs), key=list(Stop).index)

    @cached_property
    def history(self) -> History:
        """All runs at the same iterations. One that stopped early holds its last row."""
        iterations = max((run.history.iterations for run in self.runs), key=lambda steps: steps[-1])
        rows = [run.history.at(iterations) for run in self.runs]
        return History(
            iterations,
            self._per_run([row.theta for row in rows], axis=1),
            self._per_run([row.cost for row in rows], axis=1),
            self._per_run([row.evaluations for row in rows], axis=1),
        )

    def z(self, x: ArrayLike) -> Floats:
        """θᵀx for each run and point: (runs, m)."""
        return np.atleast_2d(self.theta) @ self.features.design(x).T

    @staticmethod
    def _per_run(values: list[Floats], axis: int) -> Floats:
        return values[0] if len(values) == 1 else np.stack(values, axis)


@dataclass(frozen=True, eq=False, repr=False)
class Regressor(Model):
    def predict(self, x: ArrayLike) -> Floats:
        return np.asarray(self.z(x)[0])


@dataclass(frozen=True, eq=False, repr=False)
class Classifier(Model):
    """With two classes, h is the probability of the second of the sorted `classes`."""

    classes: Labels
    softmax: bool = False

    def h(self, x: ArrayLike) -> Floats:
        """(m, 1) for two classes, and otherwise (m, K). For one-vs-all a row does not sum to 1."""
        return self.predict_proba(x) if self.softmax else sigmoid(self.z(x)).T

    def predict(self, x: ArrayLike, threshold: float = 0.5) -> Labels:
        return self.classes[decide(self.z(x), threshold)]

    def predict_proba(self, x: ArrayLike) -> Floats:
        """Each class's h as a share of their sum: (m, K)."""
        return probabilities(self.z(x), self.softmax).T


def fit_classifier(
    x: ArrayLike,
    y: ArrayLike,
    degree: int = 1,
    lam: float = 0.0,
    scale: Scale = True,
    penalty: str = "l2",
    optimizer: str = "newton",
    alpha: float | None = None,
    max_iter: int | None = None,
    fast_forward: bool = True,
    *,
    multiclass: str = "one_vs_all",
    without: Terms = (),
    batch_size: int = 16,
    seed: int = 0,
    start: ArrayLike | None = None,
    progress: Progress | None = None,
) -> Classifier:
    """Fit logistic regression on polynomial terms. Over two classes take one-vs-all, or "softmax".

    >>> model = fit_classifier([1, 2, 3, 4, 5, 6], ["fail", "fail", "pass", "fail", "pass", "pass"])
    >>> model.predict([1.5, 5.5]).tolist(), model.raw_theta.round(2).tolist(), str(model.stop)
    (['fail', 'pass'], [-4.25, 1.21], 'converged')
    """
    problem = Problem.of(x, y, degree, False, scale, without, multiclass)
    options = Options(alpha, max_iter, fast_forward, batch_size, seed, progress, len(problem.targets))
    runs = _minimize(problem, lam, penalty, optimizer, start, options)
    return Classifier(problem.features, runs, is_flat(problem, runs), problem.classes, problem.softmax)


def fit_regressor(
    x: ArrayLike,
    y: ArrayLike,
    degree: int = 1,
    lam: float = 0.0,
    scale: Scale = True,
    penalty: str = "l2",
    optimizer: str = "newton",
    alpha: float | None = None,
    max_iter: int | None = None,
    fast_forward: bool = True,
    *,
    without: Terms = (),
    batch_size: int = 16,
    seed: int = 0,
    start: ArrayLike | None = None,
    progress: Progress | None = None,
) -> Regressor:
    """Fit linear regression on polynomial terms.

    >>> fit_regressor([0, 1, 2, 3], [1, 4, 11, 22], degree=2).raw_theta.round(6).tolist()
    [1.0, 1.0, 2.0]
    """
    problem = Problem.of(x, y, degree, True, scale, without)
    options = Options(alpha, max_iter, fast_forward, batch_size, seed, progress)
    runs = _minimize(problem, lam, penalty, optimizer, start, options)
    return Regressor(problem.features, runs, is_flat(problem, runs))


def _minimize(
    problem: Problem, lam: float, penalty: str, optimizer: str, start: ArrayLike | None, options: Options
) -> tuple[Run, ...]:
    """One run per target. That is all there is to one-vs-all."""
    minimize = choose_optimizer(optimizer, penalty)
    costs = _costs(problem, lam, penalty, optimizer)
    runs = []
    for i, (cost, theta) in enumerate(zip(costs, _starts(problem, start), strict=True)):
        report = part_of(options.progress, i, len(costs))
        runs.append(minimize(cost, theta, replace(options, progress=report) if report else options))
    if options.progress:
        options.progress(1.0)
    if problem.softmax:
        path = runs[0].history
        runs = [
            replace(
                runs[0],
                history=replace(path, theta=path.theta.reshape(-1, len(problem.y), problem.X.shape[1])),
            )
        ]
    return for_playback(runs, problem.features)


def _costs(problem: Problem, lam: float, penalty: str, optimizer: str) -> list[Cost]:
    """Descent runs on the formulas as they are written. The other methods get equal ones that are faster."""
    X, moments = problem.X, problem.moments()
    if optimizer == "gd" and not (problem.regression or problem.softmax):
        return [QuickHessianCost(X, y, lam, penalty, moments) for y in problem.y]
    return [fast_cost(problem.regression, X, y, lam, penalty, moments) for y in problem.targets]


def _starts(problem: Problem, start: ArrayLike | None) -> Floats:
    used = problem.features.used
    shape = (len(problem.y), len(used))
    if start is None:
        return np.zeros((len(problem.y), problem.X.shape[1])).reshape(len(problem.targets), -1)
    theta = as_numbers(start, "start")
    if theta.shape not in (shape, shape[1:]) or np.abs(theta).max() > LARGEST_VALUE:
        raise UserError(
            tr("start must hold one number of ordinary size for each of the {count} terms.", count=len(used))
        )
    return np.broadcast_to(theta, shape)[:, used].reshape(len(problem.targets), -1)


def for_playback(runs: list[Run], features: Features) -> tuple[Run, ...]:
    """Thin the histories to the same few iterations, and put back the terms that were switched off."""
    histories = [run.history for run in runs]
    if len(runs) > 1 or len(histories[0].iterations) > MAX_ROWS:
        shown = frames(histories)
        histories = [history.at(np.unique(shown.clip(max=history.iterations[-1]))) for history in histories]
    elif features.used.all():
        return tuple(runs)
    return tuple(
        replace(run, history=replace(history, theta=features.with_zeros(history.theta)))
        for run, history in zip(runs, histories, strict=True)
    )
