"""The Scene: one frozen, validated value that owns the points and every setting.

Its fields are the saved format (docs/scenes.md), so a change here must still open old links.
"""

import math
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, model_validator

import core
from core.datasets import DATASETS
from core.language import listed, tr
from playground.scene import limits
from playground.scene.kinds import Kind
from playground.scene.labels import spelling_key


def _check_lam(lam: float) -> float:
    if lam and not limits.MIN_LAMBDA <= lam <= limits.MAX_LAMBDA:
        raise ValueError(
            tr("λ must be 0, or from {low:g} to {high:g}", low=limits.MIN_LAMBDA, high=limits.MAX_LAMBDA)
        )
    return lam


Lam = Annotated[float, AfterValidator(_check_lam)]
Degree = Annotated[int, Field(ge=1, le=limits.MAX_DEGREE)]
Name = Annotated[str, Field(min_length=1, max_length=limits.MAX_NAME)]
Coordinate = Annotated[float, Field(ge=-limits.MAX_MAGNITUDE, le=limits.MAX_MAGNITUDE)]
Label = Annotated[int, Field(ge=0, lt=limits.MAX_CLASSES)]
Power = Annotated[int, Field(ge=0, le=limits.MAX_DEGREE)]
Entry = TypeVar("Entry")
# Wrong entries do not count towards a max_length, so a million of them would make a million errors.
Many = Annotated[tuple[Entry, ...], Field(fail_fast=True)]
Column = Annotated[Many[Entry], Field(max_length=limits.MAX_POINTS)]
Term = Annotated[Many[Power], Field(max_length=2)]
Stroke = Annotated[Many[tuple[Coordinate, Coordinate]], Field(min_length=1, max_length=limits.MAX_STROKE)]
Sketch = Annotated[Many[Stroke], Field(max_length=limits.MAX_STROKES)]
Role = Literal[0, 1, 2]
TRAINING: Role = 0
HELD_OUT: Role = 1
TEST: Role = 2

Preset = Literal["underfit", "good", "overfit"]
ViewName = Literal[
    "cost",
    "three",
    "map",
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
            raise ValueError(tr("the points' columns differ in length"))
        return self


class Axis(Frozen):
    name: Name
    low: float = Field(ge=-2 * limits.MAX_MAGNITUDE)
    high: float = Field(le=2 * limits.MAX_MAGNITUDE)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.high - self.low < 1e-100:
            raise ValueError(tr("an axis must end above its start"))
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
            raise ValueError(tr("the data set must be one of {names}", names=listed(DATASETS)))
        return name


class Panel(Frozen):
    """One fit of Side by side. Whatever it leaves as None, it takes from the scene on screen."""

    preset: Preset | None = None
    degree: Degree | None = None
    lam: Lam | None = None
    frozen: Scene | None = None  # Its own points and settings, which no edit changes.

    @model_validator(mode="after")
    def _check(self) -> Self:
        if bool(self.preset) + bool(self.frozen) + ((self.degree, self.lam) != (None, None)) > 1:
            raise ValueError(tr("a panel is a preset, a setting or a frozen fit, and only one of them"))
        if self.frozen and not self.frozen.is_plain:
            raise ValueError(tr("a frozen fit must be a plain scene"))
        return self


class Part(Frozen):
    question: str = Field(default="", max_length=limits.MAX_QUESTION)
    # The least test accuracy in percent or, for regression, the largest test error.
    target: float | None = Field(default=None, ge=0)
    written: bool = False  # It asks for an answer in words.
    locked: Many[Control] = Field(default=(), max_length=20)
    hidden: Many[Control] = Field(default=(), max_length=20)
    start: Scene

    @field_validator("start")
    @classmethod
    def _check(cls, start: Scene) -> Scene:
        if not start.is_plain:
            raise ValueError(tr("a part must start from a plain scene"))
        return start


class Answer(Frozen):
    changes: dict[Name, Any] = Field(default={}, max_length=40)  # The fields that differ from the start's.
    text: str = Field(default="", max_length=limits.MAX_ANSWER)


class Assignment(Frozen):
    title: str = Field(default="", max_length=limits.MAX_NAME)
    parts: Many[Part] = Field(min_length=1, max_length=limits.MAX_PARTS)
    marked: bool = False  # It is handed in. Otherwise it is practice, and scores itself.
    hints: bool = False  # If marked: presets, the verdict and its cures, and the views that judge.
    conceal: bool = False  # If not: the verdict and the test score wait until the student reveals them.

    # Where its user has got to. The open part's scene is the one that holds the assignment.
    mode: Literal["writing", "trying", "working"] = "working"
    current: int = Field(default=0, ge=0)
    student: str = Field(default="", max_length=limits.MAX_NAME)
    answers: Many[Answer] = Field(default=(), max_length=limits.MAX_PARTS)
    revealed: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.current >= len(self.parts):
            raise ValueError(tr("the assignment has no such part"))
        if sum(len(part.start.points.x1) for part in self.parts) > limits.MAX_POINTS:
            raise ValueError(
                tr("an assignment's parts can have {most:,} points between them", most=limits.MAX_POINTS)
            )
        return self

    @property
    def part(self) -> Part:
        return self.parts[self.current]

    @property
    def needs_name(self) -> bool:
        return self.marked and self.mode != "writing" and not self.student

    def answer(self, index: int) -> Answer:
        return self.answers[index] if index < len(self.answers) else Answer()

    def with_part(self, **changes: Any) -> Self:
        parts = list(self.parts)
        parts[self.current] = self.part.replace(**changes)
        return self.replace(parts=parts)

    def with_answer(self, **changes: Any) -> Self:
        answers = [self.answer(index) for index in range(len(self.parts))]
        answers[self.current] = answers[self.current].replace(**changes)
        return self.replace(answers=answers if any(each != Answer() for each in answers) else ())

    def blank(self) -> Self:
        """As it is handed out."""
        return self.replace(mode="working", current=0, student="", answers=(), revealed=False)


class Scene(Frozen):
    version: Literal[2] = 2

    kind: Kind = Kind.CLASSIFICATION
    points: Points = Points()
    axes: tuple[Axis, Axis] = (Axis(name="x₁", low=-3, high=3), Axis(name="x₂", low=-3, high=3))
    classes: Many[Name] = Field(default=("A", "B"), min_length=2, max_length=limits.MAX_CLASSES)
    source: Source | None = None
    holdout: float = Field(default=0, ge=0, le=0.5)
    credit: str = Field(default="", max_length=limits.MAX_QUESTION)

    degree: Degree = 1
    lam: Lam = 0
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
    sketch: Sketch | None = None  # The user's guess at the boundary, while they are making one.
    panels: Many[Panel] = Field(
        default_factory=lambda: PRESET_PANELS, min_length=2, max_length=limits.MAX_PANELS
    )
    assignment: Assignment | None = None
    # A lesson's own sliders.
    knobs: dict[Name, Coordinate] = Field(default={}, max_length=20)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.optimizer not in (None, *core.OPTIMIZERS):
            raise ValueError(tr("the optimiser must be one of {names}", names=listed(core.OPTIMIZERS)))
        if self.optimizer not in (None, *core.optimizers_for(self.penalty)):
            raise ValueError(
                tr("that optimiser cannot minimise an {penalty} penalty", penalty=self.penalty.upper())
            )
        if not set(self.racers) <= set(core.OPTIMIZERS):
            raise ValueError(tr("the race names an unknown optimiser"))
        if len(set(map(spelling_key, self.classes))) < len(self.classes):
            raise ValueError(tr("two classes have the same name"))
        if max(self.points.label, default=0) >= len(self.classes):
            raise ValueError(tr("a point belongs to a class that has no name"))
        for axis, values in zip(self.axes, (self.points.x1, self.points.x2), strict=True):
            if values and not axis.low <= min(values) <= max(values) <= axis.high:
                raise ValueError(tr("the axes must cover every point"))
        if any(len(term) != len(self.ranges) or not any(term) for term in self.without):
            raise ValueError(tr("a term that is switched off is not one of the model's"))
        if self.source and Kind.of(DATASETS[self.source.name]) != self.kind:
            raise ValueError(tr("the data set is for another kind of model"))
        if self.kind is Kind.ONE_INPUT and len(self.classes) > 2:
            raise ValueError(tr("one input can tell only two classes apart"))
        if self.kind is Kind.ONE_INPUT and self.points.x2 != self.points.label:
            raise ValueError(tr("with one input, a point's height must be its class"))
        if sum(len(each.points.x1) for each in self.frozen_fits) > limits.MAX_POINTS:
            raise ValueError(
                tr("the frozen panels can have {most:,} points between them", most=limits.MAX_POINTS)
            )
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
    def posed(self) -> Assignment | None:
        """The assignment, unless it is still being written."""
        return self.assignment if self.assignment and self.assignment.mode != "writing" else None

    @property
    def for_marks(self) -> bool:
        return self.posed is not None and self.posed.marked

    @property
    def hides_test(self) -> bool:
        return self.for_marks or (self.posed is not None and self.posed.conceal and not self.posed.revealed)

    @property
    def hides_verdict(self) -> bool:
        return not self.posed.hints if self.posed and self.for_marks else self.hides_test

    @property
    def frozen_fits(self) -> list[Scene]:
        return [panel.frozen for panel in self.panels if panel.frozen]

    @property
    def is_plain(self) -> bool:
        return not (self.assignment or self.frozen_fits)

    def plain(self) -> Scene:
        """This scene without the scenes nested in it."""
        live = [panel for panel in self.panels if not panel.frozen]
        return self.replace(panels=live + [Panel()] * (2 - len(live)), assignment=None)


Panel.model_rebuild()
Part.model_rebuild()
Assignment.model_rebuild()
PRESET_PANELS: tuple[Panel, ...] = tuple(Panel(preset=name) for name in get_args(Preset))
