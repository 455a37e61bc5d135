"""From a scene to `core`: its training and test points, its options, and the fitted model."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from threading import Lock
from typing import Any

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import ArrayLike, NDArray

import core
from core import UserError
from core.arrays import Floats
from core.history import History, frames
from core.language import tr
from core.numerics.tolerances import SEPARATED_COST
from playground.scene import TRAINING, Kind, Scene, sources
from playground.scene.table import Table

# Long work calls this often, with the fraction done. It may pause the work, or raise to cancel it.
Checkpoint = Callable[[float], None]

# Past this many points × terms × classifiers, following descent takes seconds.
MOST_WORK_FOR_DESCENT = 200_000
MOST_WEIGHTS_FOR_DESCENT = 300  # So it does past this many in one run, which only softmax can have.
# A run is as good as finished when the minimum would lower its J by less than this share.
NEGLIGIBLE = 0.07
# The optimiser's settings, all left to the playground.
AUTOMATIC: dict[str, Any] = {"optimizer": None, "alpha": None, "max_iter": None, "fast_forward": True}


def unwatched(fraction: float) -> None:
    """The checkpoint for work that nobody watches."""


@dataclass(frozen=True)
class Sample:
    """Points as they are drawn (`place`, `label`) and as `core` takes them (`x`, `y`)."""

    place: Floats
    label: NDArray[np.intp]
    kind: Kind

    def __len__(self) -> int:
        return len(self.label)

    def __getitem__(self, rows: Any) -> Sample:
        return Sample(self.place[rows], self.label[rows], self.kind)

    @property
    def x(self) -> Floats:
        return self.place[:, : self.kind.inputs]

    @property
    def y(self) -> NDArray[Any]:
        return self.label if self.kind.has_classes else self.place[:, 1]


def _own_points(scene: Scene, training: bool) -> Sample:
    table = scene.points
    own = Sample(np.column_stack([table.x1, table.x2]), np.array(table.label, dtype=np.intp), scene.kind)
    return own[(np.array(table.role) == TRAINING) == training]


def training_points(scene: Scene) -> Sample:
    return _own_points(scene, training=True)


def split(scene: Scene) -> tuple[Sample, Sample]:
    """(training, test). The test points are the scene's own, then its source's."""
    test = _own_points(scene, training=False)
    if source := sources.in_use(scene):
        place, label = sources.fresh_points(source, sources.TEST)
        test = Sample(np.vstack([test.place, place]), np.append(test.label, label), scene.kind)
    return training_points(scene), test


def optimizer_of(scene: Scene) -> str:
    """The optimiser that a fit tries first."""
    if scene.optimizer:
        return scene.optimizer
    classes = len(set(scene.points.label))
    work = scene.points.role.count(TRAINING) * scene.terms * (classes if classes > 2 else 1)
    weights = scene.terms * (classes if scene.multiclass == "softmax" and scene.kind.has_classes else 1)
    large = work > MOST_WORK_FOR_DESCENT or weights > MOST_WEIGHTS_FOR_DESCENT
    # Descent cannot be fast-forwarded under L1, and would stop long before the weights reached 0.
    slow = large or (scene.penalty == "l1" and scene.lam > 0)
    return "newton" if slow and scene.alpha is None else "gd"


def family(scene: Scene) -> dict[str, Any]:
    """The options that stay the same while the degree and λ are varied."""
    return {
        "scale": scene.ranges if scene.scale else False,
        "penalty": scene.penalty,
        "without": scene.without,
    } | ({"multiclass": scene.multiclass} if scene.kind.has_classes and len(scene.classes) > 2 else {})


def options(scene: Scene) -> dict[str, Any]:
    """Every keyword for `core.fit_classifier` or `core.fit_regressor`."""
    settings = ("degree", "lam", "alpha", "max_iter", "fast_forward", "batch_size")
    return (
        {name: getattr(scene, name) for name in settings} | family(scene) | {"optimizer": optimizer_of(scene)}
    )


def study(work: Callable[..., Any], scene: Scene, checkpoint: Checkpoint, **more: Any) -> Any:
    """Call one of `core`'s cross-validation functions on the training points alone."""
    training = training_points(scene)
    return work(
        training.x,
        training.y,
        regression=not scene.kind.has_classes,
        progress=checkpoint,
        **family(scene),
        **more,
    )


def fitter(scene: Scene) -> Callable[..., core.Model]:
    return core.fit_classifier if scene.kind.has_classes else core.fit_regressor


def train(scene: Scene, training: Sample, checkpoint: Checkpoint) -> core.Model:
    return fitter(scene)(training.x, training.y, progress=checkpoint, **options(scene))


def fit_key(scene: Scene, training: Sample) -> str:
    """Equal for two scenes exactly when they give the same fit."""
    settings = repr((scene.kind, options(scene))).encode()
    return hashlib.sha256(settings + training.place.tobytes() + training.label.tobytes()).hexdigest()


# Changing the view or the threshold should not fit again. Losing this cache loses nothing.
_train_once = cached(
    LRUCache(maxsize=20_000_000, getsizeof=lambda model: 3 * model.history.theta.nbytes + 20_000),
    key=lambda scene, training, checkpoint: fit_key(scene, training),
    lock=Lock(),
)(train)


@dataclass(frozen=True)
class Hypothesis:
    """θ at one or more frames, with the points that it is about. That is enough to draw and score it."""

    scene: Scene
    training: Sample
    test: Sample
    features: core.Features
    thetas: Floats  # (frames, runs, terms), for any kind of model
    flat: bool  # There is no boundary to draw.

    @property
    def labels(self) -> NDArray[np.intp]:
        """The classes that have training points, in the model's order."""
        return np.unique(self.training.label)

    @property
    def run_labels(self) -> NDArray[np.intp]:
        """The class that each θ of a frame stands for."""
        return self.labels[-self.thetas.shape[1] :]

    @property
    def has_threshold(self) -> bool:
        """Whether one h decides between two classes."""
        return self.scene.kind.has_classes and self.thetas.shape[1] == 1

    @property
    def softmax(self) -> bool:
        """Whether several θ share one h between them."""
        return self.scene.multiclass == "softmax" and self.thetas.shape[1] > 1

    def h(self, x: ArrayLike) -> Floats:
        """A classifier's h at the last frame: (runs, points)."""
        return (
            core.metrics.probabilities(self.z(x), softmax=True) if self.softmax else core.sigmoid(self.z(x))
        )

    def z(self, x: ArrayLike) -> Floats:
        """θᵀx at the last frame: (runs, points)."""
        return np.asarray(self.thetas[-1] @ self.features.design(x).T)

    def at(self, theta: Floats | None = None) -> Hypothesis:
        """A single frame: the last one, or a θ that was set by hand."""
        thetas = self.thetas[-1:] if theta is None else np.atleast_2d(theta)[None]
        flat = self.flat if theta is None else not thetas[..., 1:].any()
        return Hypothesis(self.scene, self.training, self.test, self.features, thetas, flat)


@dataclass(frozen=True)
class Fit(Hypothesis):
    """The frames of a real run."""

    model: core.Model
    history: History  # The model's, or some of its rows.
    # Descent ended far from the minimum, so this is Newton's fit.
    descent_gave_up: bool = False
    table: Table | None = None  # That the points came from, for the view that ranks its columns.

    @classmethod
    def of(cls, scene: Scene, training: Sample, test: Sample, model: core.Model) -> Fit:
        history = model.history
        thetas = history.theta.reshape(len(history.iterations), -1, len(model.features.used))
        return cls(scene, training, test, model.features, thetas, model.flat, model, history)

    def thinned(self, most: int) -> Fit:
        """The same run, in about this many frames."""
        history = self.history.at(frames([self.history], most))
        return replace(self, history=history, thetas=history.theta.reshape(-1, *self.thetas.shape[1:]))

    @property
    def optimizer(self) -> str:
        return "newton" if self.descent_gave_up else optimizer_of(self.scene)

    @property
    def splits(self) -> NDArray[np.bool_]:
        """For each run, whether every training point is on its own side."""
        if self.softmax:
            return np.array(
                [(self.labels[self.z(self.training.x).argmax(axis=0)] == self.training.label).all()]
            )
        sides = (self.z(self.training.x) >= 0) == (self.training.label == self.run_labels[:, None])
        return np.asarray(sides.all(axis=1))

    @property
    def costs(self) -> Floats:
        """J at every frame, averaged over the one-vs-all classifiers."""
        return np.asarray(self.history.cost.reshape(len(self.thetas), -1).mean(axis=1))


def what_is_missing(scene: Scene) -> str:
    """What to do first, if there is nothing to fit."""
    present = np.unique(training_points(scene).label)
    if not len(present):
        return tr("Click on the plot to place some training points.")
    if len(present) < 2 and scene.kind.has_classes:
        return tr(
            "Every training point is “{name}”. Place some of another class.", name=scene.classes[present[0]]
        )
    return ""


def fit(scene: Scene, checkpoint: Checkpoint = unwatched) -> Fit:
    if advice := what_is_missing(scene):
        raise UserError(advice)
    training, test = split(scene)
    model = _train_once(scene, training, checkpoint)
    first = Fit.of(scene, training, test[:0] if scene.hides_test else test, model)
    if is_automatic(scene) and (better := missed_minimum(first, checkpoint)):
        return replace(Fit.of(scene, training, first.test, better), descent_gave_up=True)
    return first


def is_automatic(scene: Scene) -> bool:
    return all(getattr(scene, name) == value for name, value in AUTOMATIC.items())


def without_playback(scene: Scene) -> Scene:
    """Where only the end of a run is shown, Newton gets there soonest."""
    return scene.replace(optimizer="newton") if is_automatic(scene) else scene


def missed_minimum(fit: Fit, checkpoint: Checkpoint) -> core.Model | None:
    """Newton's model, if this run stopped well short of it."""
    stops = [run.stop for run in fit.model.runs]
    if set(stops) == {core.Stop.CONVERGED}:
        return None
    # Separable points have no minimum, and a run that has split them has gone as far as matters.
    pairs = zip(stops, fit.splits, strict=True)
    if all(stop == core.Stop.CONVERGED or (stop == core.Stop.SEPARABLE and split) for stop, split in pairs):
        return None
    newton = _train_once(fit.scene.replace(**AUTOMATIC | {"optimizer": "newton"}), fit.training, checkpoint)
    reached, least = float(np.mean(fit.model.cost)), float(np.mean(newton.cost))
    return (
        newton if reached - least > NEGLIGIBLE * least + SEPARATED_COST * fit.scene.kind.has_classes else None
    )
