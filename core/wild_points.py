"""Points that lie far outside all the others, as a typing slip or a code like 99999 does."""

import numpy as np

from core.arrays import Bools, Floats
from core.problem import Problem

# One point is wild beyond a gap this many times the range of the rest. It takes k times that for k points.
WILD_GAP = 1.5
MOST_WILD = 0.2  # A larger share of the points is a cluster.


def wild_points(problem: Problem) -> Bools:
    """Which points are wild in an input or, in regression, in y."""
    columns = [*problem.scaled, *(problem.y if problem.regression else ())]
    wild = np.any([_far_above(column) | _far_above(-column) for column in columns], axis=0)
    # Most of a class, far from the others, is the pattern itself.
    whole_class = 2 * np.bincount(problem.labels, wild) >= np.bincount(problem.labels)
    return np.asarray(wild & ~whole_class[problem.labels])


def _far_above(values: Floats) -> Bools:
    """
    >>> _far_above(np.array([3, 1, 4, 99999, 5, 9, 2, 6.0])).nonzero()[0].tolist()
    [3]
    """
    rising = np.sort(values)
    k = np.arange(1, int(MOST_WILD * len(values)) + 1)
    # The rest leaves out the lowest k too, which may be as wild.
    gap, rest = rising[-k] - rising[-k - 1], rising[-k - 1] - rising[k]
    return np.asarray(values >= rising[-k[(rest > 0) & (gap > WILD_GAP * k * rest)]].min(initial=np.inf))
