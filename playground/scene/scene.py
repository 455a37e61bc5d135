"""The Scene: one frozen, validated value that owns the points and every setting.

Its fields are the saved format (docs/scenes.md), so a change here must still open old links.
"""

import math
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

import core
from core.datasets import DATASETS
from playground.scene import limits
from playground.scene.kinds import Kind
from playground.scene.labels import spelling_key

Name = Annotated[str, Field(min_length=1, max_length=limits.MAX_NAME)]
Coordinate = Annotated[float, Field(ge=-limits.MAX_MAGNITUDE, le=limits.MAX_MAGNITUDE)]
Label = Annotated[int, Field(ge=0, lt=limits.MAX_CLASSES)]
Power = Annotated[int, Field(ge=0, le=limits.MAX_DEGREE)]
Entry = TypeVar("Entry")
# Wrong entries do not count towards a max_length, so a million of them would make a million errors.
Many = Annotated[tuple[Entry, ...], Field(fail_fast=True)]
Column = Annotated[Many[Entry], Field(max_length=limits.MAX_POINTS)]
Term = Annotated[Many[Power], Field(max_length=2)]
Role = Literal[0, 1, 2]
TRAINING: Role = 0
HELD_OUT: Role = 1
TEST: Role = 2

Preset = Literal["underfit", "good", "overfit"]
ViewName = Literal[
    "cost",
    "three",
    "map",
    "pinned",
    "curves",
    "variance",
    "threshold",
    "weights",
    "classes",
    "race",
    "columns",
]
Control = Literal["points", "degree", "lam", "model", "views"]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed, validated like any other."""
        return self.model_validate(dict(self) | changes)


class Points(Frozen):
    """One column per property. In regression x2 is the target."""

    x1: Column[Coordinate] = ()
    x2: Column[Coordinate] = ()
    label: Column[Label] = ()
    role: Column[Role] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not len(self.x1) == len(self.x2) == len(self.label) == len(self.role):
            raise ValueError("the points' columns differ in length")
        return self


class Axis(Frozen):
    name: Name
    low: float = Field(ge=-2 * limits.MAX_MAGNITUDE)
    high: float = Field(le=2 * limits.MAX_MAGNITUDE)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.high - self.low < 1e-100:
            raise ValueError("an axis must end above its start")
        return self


class Source(Frozen):
    """The distribution that the starting points came from, which also supplies the large test set."""

    name: str
    count: int = Field(ge=2, le=limits.MAX_GENERATED_POINTS)
    noise: float = Field(ge=0, le=limits.MAX_NOISE)
    seed: int = Field(ge=0, le=limits.MAX_SEED)

    @field_validator("name")
    @classmethod
    def _check(cls, name: str) -> str:
        if name not in DATASETS:
            raise ValueError(f"the data set must be one of {', '.join(DATASETS)}")
        return name


class Exercise(Frozen):
    question: str = Field(min_length=1, max_length=limits.MAX_QUESTION)
    # The least test accuracy in percent or, for regression, the largest test error.
    target: float | None = Field(default=None, ge=0)
    locked: Many[Control] = Field(default=(), max_length=20)
    hidden: Many[Control] = Field(default=(), max_length=20)
    # Whether the verdict and the test score wait until the student reveals them.
    conceal: bool = False
    revealed: bool = False
    start: "Scene"

    @field_validator("start")
    @classmethod
    def _check(cls, start: "Scene") -> "Scene":
        if start.exercise or start.pinned:
            raise ValueError("an exercise must start from a plain scene")
        return start


class Scene(Frozen):
    version: Literal[2] = 2

    kind: Kind = Kind.CLASSIFICATION
    points: Points = Points()
    axes: tuple[Axis, Axis] = (Axis(name="x₁", low=-3, high=3), Axis(name="x₂", low=-3, high=3))
    classes: Many[Name] = Field(default=("A", "B"), min_length=2, max_length=limits.MAX_CLASSES)
    source: Source | None = None
    holdout: float = Field(default=0, ge=0, le=0.5)
    credit: str = Field(default="", max_length=limits.MAX_QUESTION)

    degree: int = Field(default=1, ge=1, le=limits.MAX_DEGREE)
    lam: float = 0
    penalty: Literal["l2", "l1"] = "l2"
    # How three or more classes are told apart.
    multiclass: Literal["one_vs_all", "softmax"] = "one_vs_all"
    without: Many[Term] = Field(default=(), max_length=90)
    scale: bool = True
    # None is gradient descent, or Newton where descent would be slow.
    optimizer: str | None = None
    alpha: float | None = Field(default=None, ge=limits.MIN_ALPHA, le=limits.MAX_ALPHA)
    max_iter: int | None = Field(default=None, ge=1, le=limits.MAX_ITERATIONS)
    fast_forward: bool = True
    batch_size: int = Field(default=16, ge=1, le=limits.MAX_POINTS)
    threshold: float = Field(default=0.5, gt=0, lt=1)

    preset: Preset | None = None
    view: ViewName = "cost"
    after_edit: Literal["replay", "final", "hold"] = "replay"
    show_test: bool = False
    show_training_loss: bool = False
    racers: Many[str] = Field(default=("gd", "cg", "bfgs", "lbfgs", "newton"), max_length=20)
    pinned: "Scene | None" = None
    exercise: Exercise | None = None
    # A lesson's own sliders.
    knobs: dict[Name, Coordinate] = Field(default={}, max_length=20)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.lam and not limits.MIN_LAMBDA <= self.lam <= limits.MAX_LAMBDA:
            raise ValueError(f"λ must be 0, or from {limits.MIN_LAMBDA:g} to {limits.MAX_LAMBDA:g}")
        if self.optimizer not in (None, *core.OPTIMIZERS):
            raise ValueError(f"the optimiser must be one of {', '.join(core.OPTIMIZERS)}")
        if self.optimizer not in (None, *core.optimizers_for(self.penalty)):
            raise ValueError(f"that optimiser cannot minimise an {self.penalty.upper()} penalty")
        if not set(self.racers) <= set(core.OPTIMIZERS):
            raise ValueError("the race names an unknown optimiser")
        if len(set(map(spelling_key, self.classes))) < len(self.classes):
            raise ValueError("two classes have the same name")
        if max(self.points.label, default=0) >= len(self.classes):
            raise ValueError("a point belongs to a class that has no name")
        for axis, values in zip(self.axes, (self.points.x1, self.points.x2), strict=True):
            if values and not axis.low <= min(values) <= max(values) <= axis.high:
                raise ValueError("the axes must cover every point")
        if any(len(term) != len(self.ranges) or not any(term) for term in self.without):
            raise ValueError("a term that is switched off is not one of the model's")
        if self.source and Kind.of(DATASETS[self.source.name]) != self.kind:
            raise ValueError("the data set is for another kind of model")
        if self.kind is Kind.ONE_INPUT and len(self.classes) > 2:
            raise ValueError("one input can tell only two classes apart")
        if self.kind is Kind.ONE_INPUT and self.points.x2 != self.points.label:
            raise ValueError("with one input, a point's height must be its class")
        if self.pinned and (self.pinned.pinned or self.pinned.exercise):
            raise ValueError("a pinned fit must be a plain scene")
        return self

    @property
    def ranges(self) -> list[tuple[float, float]]:
        """The span of each input. Scaling by the axes keeps λ's meaning as points come and go."""
        return [(axis.low, axis.high) for axis in self.axes[: self.kind.inputs]]

    @property
    def terms(self) -> int:
        """How many terms the model has, with the intercept and without those switched off."""
        inputs = len(self.ranges)
        return math.comb(self.degree + inputs, inputs) - sum(
            sum(term) <= self.degree for term in set(self.without)
        )

    @property
    def concealed(self) -> bool:
        return self.exercise is not None and self.exercise.conceal and not self.exercise.revealed

    def plain(self) -> "Scene":
        """This scene without the scenes nested in it."""
        return self.replace(pinned=None, exercise=None)


Exercise.model_rebuild()
