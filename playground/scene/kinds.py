"""The kinds of model that a scene can hold."""

from enum import StrEnum

from core.datasets import Dataset


class Kind(StrEnum):
    CLASSIFICATION = "classification"  # Both axes are inputs.
    ONE_INPUT = "one_input"  # Classification on the first axis alone. A point's height is its label.
    REGRESSION = "regression"  # The second axis is the target.

    @classmethod
    def of(cls, dataset: Dataset) -> Kind:
        if dataset.regression:
            return cls.REGRESSION
        return cls.ONE_INPUT if dataset.one_input else cls.CLASSIFICATION

    @property
    def inputs(self) -> int:
        return 2 if self is Kind.CLASSIFICATION else 1

    @property
    def has_classes(self) -> bool:
        return self is not Kind.REGRESSION
