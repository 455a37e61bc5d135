"""A shortcut to the Hessian's Xᵀ diag(w) X when the terms are powers of two inputs.

The product of two terms is again some x₁ᵃx₂ᵇ, so each entry is a moment Σ w x₁ᵃx₂ᵇ, and most entries repeat.
At degree 12, a 25 × 25 table of moments holds all 91 × 91 of them.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.numerics.terms import all_terms

FEWEST_TERMS = 15  # Below this the plain product is as fast.
BLOCK = 2048  # Points to sum at once, which fits the processor's cache.


@dataclass(frozen=True, eq=False)
class Moments:
    first: Floats  # Powers of x₁: (power, m).
    second: Floats
    places: Ints  # (n, n): where each entry is in the flattened table.

    @classmethod
    def of(cls, scaled: Floats, exponents: Ints) -> Moments | None:
        """For scaled inputs (2, m), or None where there is nothing to gain."""
        if len(scaled) != 2 or len(exponents) < FEWEST_TERMS:
            return None
        size = 2 * int(exponents.max()) + 1
        place = size * exponents[:, 0] + exponents[:, 1]
        return cls(
            all_terms(scaled[:1], size - 1).T, all_terms(scaled[1:], size - 1).T, place[:, None] + place
        )

    def product(self, weights: Floats) -> Floats:
        """Xᵀ diag(weights) X"""
        if len(weights) <= BLOCK:
            return (self.first * weights).dot(self.second.T).take(self.places)
        blocks = (slice(start, start + BLOCK) for start in range(0, len(weights), BLOCK))
        return np.sum([(self.first[:, at] * weights[at]) @ self.second[:, at].T for at in blocks], 0).take(
            self.places
        )

    def of_rows(self, rows: Ints) -> Moments:
        return Moments(self.first.take(rows, axis=1), self.second.take(rows, axis=1), self.places)
