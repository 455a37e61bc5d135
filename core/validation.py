"""Cross-validation: hold some points back, fit the rest, and score the fit on those held back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints, Progress, check_count, part_of
from core.errors import TooFewPoints, UserError
from core.features import Scale, Terms
from core.language import tr
from core.numerics.refit import refit
from core.numerics.tolerances import REFIT_ARRIVED
from core.problem import Problem

FOLDS = 5
FEWEST_POINTS = 10
ENOUGH_HELD_BACK = 2000  # Once this many points have been scored, more folds would change little.


class Folds(NamedTuple):
    """Point indices, fold by fold. Every training set has the same number of each class, so they stack."""

    training: Ints
    validation: list[Ints]
    distinct: int  # How many points there are, with copies counted once.

    @property
    def held_back(self) -> Ints:
        return np.concatenate(self.validation)


def cards(problem: Problem) -> tuple[Ints, Ints]:
    """The points sorted by class and then by x, and the number of the card that each is dealt on.

    Copies of a point share a card, or one would give the other away. Where the same x also comes with
    another y, the repeats are separate measurements, and each has its own.
    """
    y = problem.y[0] if problem.regression else problem.labels
    order = np.lexsort((y, *problem.scaled[::-1]))
    new_x = np.diff(problem.scaled[:, order], prepend=np.inf).any(axis=0)
    new_y = np.diff(y[order], prepend=np.inf) != 0
    spot = np.cumsum(new_x) - 1
    measured_again = np.bincount(spot, new_y & ~new_x) > 0
    card = np.cumsum(new_x | measured_again[spot])
    by_class = np.argsort(problem.labels[order], kind="stable")
    return order[by_class], np.cumsum(np.diff(card[by_class], prepend=0) != 0) - 1


def make_folds(problem: Problem) -> Folds:
    """Deal the sorted points to the folds in turn. Nothing is random, and their order does not matter."""
    deck, card = cards(problem)
    counts = np.bincount(problem.labels[deck[np.diff(card, prepend=-1) != 0]])
    if counts.sum() < FEWEST_POINTS:
        raise TooFewPoints(
            tr(
                "There are too few points to hold some back: it takes {least} that differ.",
                least=FEWEST_POINTS,
            )
        )
    if counts.min() < 2:
        raise TooFewPoints(tr("There are too few points to hold some back: every class needs 2 that differ."))
    hands = [card % FOLDS == fold for fold in range(FOLDS) if fold * counts.sum() / FOLDS < ENOUGH_HELD_BACK]
    training = [deck[~hand] for hand in hands]
    by_class = [
        _evened([rows[problem.labels[rows] == label] for rows in training]) for label in range(len(counts))
    ]
    return Folds(np.hstack(by_class), [deck[hand] for hand in hands], int(counts.sum()))


def _evened(sets: list[Ints]) -> Ints:
    """The sets at one size. One that is short repeats some points from its middle."""
    size = max(map(len, sets))
    return np.array(
        [np.append(rows, np.resize(np.roll(rows, len(rows) // 2), size - len(rows))) for rows in sets]
    )


def fit_folds(
    problem: Problem,
    folds: Folds,
    degrees: Sequence[int],
    lams: Sequence[float],
    penalty: str,
    progress: Progress | None,
    enough: float = REFIT_ARRIVED,
) -> Iterator[tuple[Problem, Floats]]:
    """For each degree, the problem cut down to it, and θ as (λs, folds, runs, terms)."""
    latest = np.zeros((len(lams), len(folds.training), len(problem.y), problem.X.shape[1]))
    for i, degree in enumerate(degrees):
        simpler = problem.up_to(degree)
        # The last degree's fits, with the new terms at 0, are close to this one's.
        thetas = latest[..., : simpler.X.shape[1]]
        thetas[:] = refit(
            simpler, folds.training, lams, penalty, part_of(progress, i, len(degrees)), thetas, enough
        )
        yield simpler, thetas.copy()


def mean_losses(problem: Problem, folds: Folds, thetas: Floats) -> Floats:
    """The training loss and the validation loss for each λ: (2, λs)."""
    pairs = zip(thetas.swapaxes(0, 1), folds.training, strict=True)
    training = [problem.loss(theta @ problem.X[rows].T, rows) for theta, rows in pairs]
    validation = problem.loss(held_back_z(problem, folds, thetas), folds.held_back)
    return np.array([np.mean(training, axis=0), validation])


def held_back_z(problem: Problem, folds: Folds, thetas: Floats) -> Floats:
    """z at each of `folds.held_back`, from the fit that did not see it: (λs, runs, points)."""
    pairs = zip(thetas.swapaxes(0, 1), folds.validation, strict=True)
    return np.concatenate([theta @ problem.X[rows].T for theta, rows in pairs], axis=-1)


@dataclass(frozen=True, eq=False)
class ValidationMap:
    """Mean losses over the folds, with a row per degree and a column per λ."""

    degrees: Ints
    lams: Floats
    training: Floats
    validation: Floats
    error: Floats  # In validation: the share misclassified, or a curve's RMS error.

    @property
    def best(self) -> tuple[int, float]:
        """The degree and λ with the lowest validation loss."""
        row, column = np.unravel_index(self.validation.argmin(), self.validation.shape)
        return int(self.degrees[row]), float(self.lams[column])


def validation_map(
    x: ArrayLike,
    y: ArrayLike,
    degrees: Sequence[int],
    lams: Sequence[float],
    *,
    regression: bool = False,
    scale: Scale = True,
    penalty: str = "l2",
    without: Terms = (),
    multiclass: str = "one_vs_all",
    progress: Progress | None = None,
) -> ValidationMap:
    """Cross-validate every pair of a degree and a λ.

    >>> from core.datasets import DATASETS
    >>> x, y = DATASETS["circles"].sample(count=100, noise=0.14, seed=0)
    >>> validation_map(x, y, degrees=[1, 2], lams=[0.01, 100]).best
    (2, 0.01)
    """
    if len(degrees) == 0 or len(lams) == 0:
        raise UserError(tr("The map needs at least one degree and one λ."))
    for degree in degrees:
        check_count(degree, "degree", least=0)
    problem = Problem.of(x, y, max(degrees), regression, scale, without, multiclass)
    folds = make_folds(problem)
    rows = [
        [*mean_losses(each, folds, thetas), each.error(held_back_z(each, folds, thetas), folds.held_back)]
        for each, thetas in fit_folds(problem, folds, degrees, lams, penalty, progress)
    ]
    return ValidationMap(np.array(degrees), np.array(lams, dtype=float), *np.stack(rows, axis=1))
