"""The polynomial terms with one multiplication each, which is many times faster than raising to powers."""

import math

import numpy as np

from core.arrays import Floats


def all_terms(inputs: Floats, degree: int) -> Floats:
    """The design matrix (m, n), from inputs given as rows: (d, m)."""
    terms = np.empty((math.comb(degree + len(inputs), degree), inputs.shape[1]))
    terms[0] = 1
    # Each degree's terms are the last degree's times x₁, then those without x₁ times x₂, and so on.
    starts, end = [0] * len(inputs), 1
    for _ in range(degree):
        filled = end
        for i, values in enumerate(inputs):
            lower, starts[i] = terms[starts[i] : end], filled
            np.multiply(lower, values, out=terms[filled : filled + len(lower)])
            filled += len(lower)
        end = filled
    return terms.T
