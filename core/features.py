"""From inputs x to the design matrix X: scale each input, then take products of powers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import comb

from core.arrays import Bools, Floats, Ints, as_inputs, as_numbers, check_count
from core.errors import UserError
from core.language import tr
from core.numerics.terms import all_terms

Scale = bool | ArrayLike
Terms = Iterable[Sequence[int]]

LARGEST_TERM = 1e100  # The Hessian squares the terms, and floats end near 1e308.


@lru_cache(maxsize=64)
def term_exponents(inputs: int, degree: int) -> Ints:
    """A row of powers per term, by total degree and with the power of x₁ falling.

    >>> term_exponents(inputs=2, degree=2).tolist()
    [[0, 0], [1, 0], [0, 1], [2, 0], [1, 1], [0, 2]]
    """
    exponents = np.array(
        [
            [factors.count(i) for i in range(inputs)]
            for total in range(degree + 1)
            for factors in combinations_with_replacement(range(inputs), total)
        ]
    )
    exponents.flags.writeable = False  # Every caller shares this array.
    return exponents


@dataclass(frozen=True, eq=False)
class Features:
    """The terms of a polynomial in (x − center) / half_range. `used` is False for those switched off."""

    exponents: Ints
    center: Floats
    half_range: Floats
    used: Bools

    @classmethod
    def of(cls, x: ArrayLike, degree: int, scale: Scale = True, without: Terms = ()) -> Features:
        """Choose the terms and the scaling for the training inputs x."""
        inputs = as_inputs(x)
        check_count(degree, "degree", least=0)
        exponents = term_exponents(inputs.shape[1], degree)
        low, high = _ranges(inputs, scale)
        half_range = high / 2 - low / 2
        half_range[half_range == 0] = 1  # A constant input becomes 0.
        return cls(exponents, low / 2 + high / 2, half_range, _used_terms(exponents, without))

    def scaled(self, x: ArrayLike) -> Floats:
        """The inputs on the model's scale: (m, d)."""
        inputs = as_inputs(x)
        if inputs.shape[1] != len(self.center):
            raise UserError(
                tr(
                    "x needs one column per input, {wanted}, but has {count}.",
                    wanted=len(self.center),
                    count=inputs.shape[1],
                )
            )
        return (np.asfortranarray(inputs) - self.center) / self.half_range

    def design(self, x: ArrayLike) -> Floats:
        """The design matrix X, (m, n), with a column for every term, used or not."""
        return self.terms(self.scaled(x).T)

    def terms(self, scaled: Floats) -> Floats:
        """The design matrix from inputs that are already scaled, given as rows: (d, m)."""
        degree = int(self.exponents[-1, -1])
        if np.abs(scaled).max(initial=0) > LARGEST_TERM ** (1 / max(degree, 1)):
            raise UserError(tr("The powers of x would overflow. Scale the inputs, or lower the degree."))
        return all_terms(scaled, degree)  # np.prod(scaled.T[:, None] ** self.exponents, axis=-1), faster.

    def unscale(self, theta: Floats, origin: Floats | float = 0) -> Floats:
        """Rewrite θ as a polynomial in x − origin, in the data's own units, by the binomial theorem."""
        old, new = self.exponents[:, None], self.exponents[None, :]
        shift = ((origin - self.center) / self.half_range) ** np.maximum(old - new, 0)
        return np.asarray(theta @ np.prod(comb(old, new) * shift / self.half_range**new, axis=-1))

    def with_zeros(self, theta: Floats) -> Floats:
        """Widen θ from the terms in use to all terms."""
        full = np.zeros((*theta.shape[:-1], len(self.used)))
        full[..., self.used] = theta
        return full


def polynomial_features(x: ArrayLike, degree: int) -> Floats:
    """The unscaled design matrix: 1, x₁, x₂, x₁², x₁x₂, x₂², …

    >>> polynomial_features([[2, 3]], degree=2).tolist()
    [[1.0, 2.0, 3.0, 4.0, 6.0, 9.0]]
    """
    return Features.of(x, degree, scale=False).design(x)


def _ranges(inputs: Floats, scale: Scale) -> tuple[Floats, Floats]:
    """The low and high value of each input, which are mapped to −1 and 1."""
    count = inputs.shape[1]
    if isinstance(scale, bool | np.bool_):
        columns = np.asfortranarray(inputs)  # Reducing a column is far faster when it is contiguous.
        return (columns.min(axis=0), columns.max(axis=0)) if scale else (-np.ones(count), np.ones(count))
    ranges = np.atleast_2d(as_numbers(scale, "scale"))
    if ranges.shape != (count, 2) or (ranges[:, 0] >= ranges[:, 1]).any():
        raise UserError(
            tr("scale must be True, False, or {count} (low, high) pairs with low below high.", count=count)
        )
    return ranges[:, 0], ranges[:, 1]


def _used_terms(exponents: Ints, without: Terms) -> Bools:
    used = np.ones(len(exponents), dtype=bool)
    for term in without:
        if np.shape(term) != exponents.shape[1:]:
            raise UserError(
                tr("without needs one exponent per input in each term, which {term!r} lacks.", term=term)
            )
        used &= (exponents != term).any(axis=1)
    if not used[0]:
        raise UserError(tr("without names the intercept, which cannot be switched off."))
    return used
