"""A caller's points, checked and turned into the X and y of the formulas."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints, Labels, as_classes, as_column, as_inputs, as_numbers
from core.errors import TooFewPoints, UserError
from core.features import Features, Scale, Terms
from core.language import tr
from core.metrics import decide, log_loss, softmax_loss, squared_loss, targets
from core.numerics.moments import Moments

LARGEST_VALUE = 1e40  # In y or θ. The cost squares them, and multiplies them by terms as large as 10¹⁰⁰.


@dataclass(frozen=True, eq=False)
class Problem:
    """`scaled` is (inputs, m), X is (m, terms in use) and y is (runs, m).

    `labels` are indices into `classes`. Regression has no classes, and all of its labels are 0.
    """

    features: Features
    scaled: Floats
    X: Floats
    y: Floats
    classes: Labels
    labels: Ints
    softmax: bool = False

    @classmethod
    def of(
        cls,
        x: ArrayLike,
        y: ArrayLike,
        degree: int,
        regression: bool,
        scale: Scale,
        without: Terms,
        multiclass: str = "one_vs_all",
    ) -> Problem:
        if multiclass not in ("one_vs_all", "softmax"):
            raise UserError(
                tr(
                    "Unknown multiclass {multiclass!r}. Choose from one_vs_all, softmax.",
                    multiclass=multiclass,
                )
            )
        inputs = np.asfortranarray(as_inputs(x))
        column = as_column(y, len(inputs))
        if len(inputs) == 0:
            raise TooFewPoints(tr("There are no points to fit."))
        features = Features.of(inputs, degree, scale, without)
        scaled = features.scaled(inputs).T
        X = features.terms(scaled)
        if not features.used.all():
            X = X[:, features.used]
        if regression:
            values = as_numbers(column, "y")
            if np.abs(values).max() > LARGEST_VALUE:
                raise UserError(tr("y is too large to square safely. Use larger units."))
            return cls(features, scaled, X, values[None], np.array([]), np.zeros(len(X), np.intp))
        classes, labels = as_classes(column)
        if len(classes) < 2:
            raise TooFewPoints(
                tr("y has only one class, {label!r}. A classifier needs two.", label=classes.tolist()[0])
            )
        softmax = multiclass == "softmax" and len(classes) > 2  # With two, one sigmoid is the same model.
        return cls(features, scaled, X, targets(labels, len(classes)), classes, labels, softmax)

    @property
    def regression(self) -> bool:
        return len(self.classes) == 0

    @property
    def targets(self) -> Floats:
        """The y of each run. Softmax has one run, for all of the rows at once."""
        return self.y[None] if self.softmax else self.y

    def moments(self) -> Moments | None:
        """None where they would not help."""
        return (
            None if self.regression else Moments.of(self.scaled, self.features.exponents[self.features.used])
        )

    def up_to(self, degree: int) -> Problem:
        """The same problem with only the terms up to a lower degree, which are the first ones."""
        used = self.features.used & (self.features.exponents.sum(axis=1) <= degree)
        return replace(self, features=replace(self.features, used=used), X=self.X[:, : used.sum()])

    def loss(self, z: Floats, rows: Ints) -> Floats:
        """The loss of z (..., runs, rows) on these points, averaged over the runs."""
        if self.softmax:
            return softmax_loss(z, self.y[:, rows])
        return np.asarray((squared_loss if self.regression else log_loss)(z, self.y[:, rows]).mean(axis=-1))

    def error(self, z: Floats, rows: Ints) -> Floats:
        """The share of these points that z misclassifies, or a curve's RMS error."""
        if self.regression:
            return np.sqrt(2 * self.loss(z, rows))
        return np.asarray(np.mean(decide(z) != self.labels[rows], axis=-1))
