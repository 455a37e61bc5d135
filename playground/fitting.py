"""From a scene to `core`: its training and test points, its options, and the fitted model."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from threading import Lock
from typing import Any

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

import core
from playground import sources
from playground.scene import TRAINING, Scene

Progress = Callable[[float], None]
Floats = NDArray[np.float64]

# Past this many points × terms × classifiers, following descent takes seconds.
MOST_WORK_FOR_DESCENT = 200_000
# A run is as good as finished when the minimum would lower its J by less than this share.
NEGLIGIBLE = 0.07
# The optimiser's settings, all left to the playground.
AUTOMATIC: dict[str, Any] = {"optimizer": None, "alpha": None, "max_iter": None, "fast_forward": True}


def unwatched(fraction: float) -> None:
    """The progress callback for work that nobody watches."""


def part(progress: Progress, index: int, count: int) -> Progress:
    """Progress through one of `count` equal pieces of work."""
    return lambda fraction: progress((index + fraction) / count)


@dataclass(frozen=True)
class Sample:
    """Points as they are drawn (`place`, `label`) and as `core` takes them (`x`, `y`)."""

    place: Floats
    label: NDArray[np.intp]
    regression: bool

    def __len__(self) -> int:
        return len(self.label)

    def __getitem__(self, rows: Any) -> "Sample":
        return Sample(self.place[rows], self.label[rows], self.regression)

    @property
    def x(self) -> Floats:
        return self.place[:, :1] if self.regression else self.place

    @property
    def y(self) -> NDArray[Any]:
        return self.place[:, 1] if self.regression else self.label


def _own_points(scene: Scene, training: bool) -> Sample:
    table = scene.points
    own = Sample(
        np.column_stack([table.x1, table.x2]), np.array(table.label, dtype=np.intp), scene.regression
    )
    return own[(np.array(table.role) == TRAINING) == training]


def training_points(scene: Scene) -> Sample:
    return _own_points(scene, training=True)


def split(scene: Scene) -> tuple[Sample, Sample]:
    """(training, test). The test points are the scene's own, then its source's."""
    test = _own_points(scene, training=False)
    if source := sources.in_use(scene):
        place, label = sources.fresh_points(source, sources.TEST)
        test = Sample(np.vstack([test.place, place]), np.append(test.label, label), scene.regression)
    return training_points(scene), test


def optimizer_of(scene: Scene) -> str:
    """The optimiser that a fit tries first."""
    if scene.optimizer:
        return scene.optimizer
    classes = len(set(scene.points.label))
    work = scene.points.role.count(TRAINING) * scene.terms * (classes if classes > 2 else 1)
    # Descent cannot be fast-forwarded under L1, and would stop long before the weights reached 0.
    slow = work > MOST_WORK_FOR_DESCENT or (scene.penalty == "l1" and scene.lam > 0)
    return "newton" if slow and scene.alpha is None else "gd"


def family(scene: Scene) -> dict[str, Any]:
    """The options that stay the same while the degree and λ are varied."""
    return {
        "scale": scene.ranges if scene.scale else False,
        "penalty": scene.penalty,
        "without": scene.without,
    }


def options(scene: Scene) -> dict[str, Any]:
    """Every keyword for `core.fit_classifier` or `core.fit_regressor`."""
    settings = ("degree", "lam", "alpha", "max_iter", "fast_forward", "batch_size")
    return (
        {name: getattr(scene, name) for name in settings} | family(scene) | {"optimizer": optimizer_of(scene)}
    )


def study(work: Callable[..., Any], scene: Scene, progress: Progress, **more: Any) -> Any:
    """Call one of `core`'s cross-validation functions on the training points alone."""
    training = training_points(scene)
    return work(
        training.x, training.y, regression=scene.regression, progress=progress, **family(scene), **more
    )


def train(scene: Scene, training: Sample, progress: Progress) -> core.Model:
    fit_model = core.fit_regressor if scene.regression else core.fit_classifier
    return fit_model(training.x, training.y, progress=progress, **options(scene))


def fit_key(scene: Scene, training: Sample) -> str:
    """Equal for two scenes exactly when they give the same fit."""
    settings = repr((scene.regression, options(scene))).encode()
    return hashlib.sha256(settings + training.place.tobytes() + training.label.tobytes()).hexdigest()


# Changing the view or the threshold should not fit again. Losing this cache loses nothing.
_train_once = cached(
    LRUCache(maxsize=20_000_000, getsizeof=lambda model: 3 * model.history.theta.nbytes + 20_000),
    key=lambda scene, training, progress: fit_key(scene, training),
    lock=Lock(),
)(train)


class NothingToFit(ValueError):
    """Says what the user should do before there can be a fit."""


@dataclass(frozen=True)
class Fit:
    scene: Scene
    training: Sample
    test: Sample
    model: core.Model
    # Descent ended far from the minimum, so this is Newton's fit.
    descent_gave_up: bool = False

    @property
    def optimizer(self) -> str:
        return "newton" if self.descent_gave_up else optimizer_of(self.scene)

    @property
    def splits(self) -> NDArray[np.bool_]:
        """For each run, whether every training point is on its own side."""
        sides = (self.model.z(self.training.x) >= 0) == (self.training.label == self.run_labels[:, None])
        return np.asarray(sides.all(axis=1))

    @property
    def labels(self) -> NDArray[np.intp]:
        """The classes that have training points, in the model's order."""
        return np.unique(self.training.label)

    @property
    def run_labels(self) -> NDArray[np.intp]:
        """The class that each of the model's θ stands for."""
        return self.labels[-len(self.model.runs) :]

    @property
    def thetas(self) -> Floats:
        """θ at every frame, as (frames, runs, terms) for any kind of model."""
        history = self.model.history
        return history.theta.reshape(len(history.iterations), len(self.model.runs), -1)

    @property
    def costs(self) -> Floats:
        """J at every frame, averaged over the one-vs-all classifiers."""
        history = self.model.history
        return np.asarray(history.cost.reshape(len(history.iterations), -1).mean(axis=1))


def fit(scene: Scene, progress: Progress = unwatched) -> Fit:
    training, test = split(scene)
    present = np.unique(training.label)
    if not len(training):
        raise NothingToFit("Click on the plot to place some training points.")
    if len(present) < 2 and not scene.regression:
        raise NothingToFit(
            f"Every training point is “{scene.classes[present[0]]}”. Place some of another class."
        )
    try:
        model = _train_once(scene, training, progress)
    except ValueError as error:
        raise NothingToFit(str(error)) from error
    first = Fit(scene, training, test[:0] if scene.concealed else test, model)
    if is_automatic(scene) and (better := missed_minimum(first, progress)):
        return replace(first, model=better, descent_gave_up=True)
    return first


def is_automatic(scene: Scene) -> bool:
    return all(getattr(scene, name) == value for name, value in AUTOMATIC.items())


def missed_minimum(fit: Fit, progress: Progress) -> core.Model | None:
    """Newton's model, if this run stopped well short of it."""
    stops = [run.stop for run in fit.model.runs]
    if set(stops) == {core.Stop.CONVERGED}:
        return None
    # Separable points have no minimum, and a run that has split them has gone as far as matters.
    pairs = zip(stops, fit.splits, strict=True)
    if all(stop == core.Stop.CONVERGED or (stop == core.Stop.SEPARABLE and split) for stop, split in pairs):
        return None
    newton = _train_once(fit.scene.replace(**AUTOMATIC | {"optimizer": "newton"}), fit.training, progress)
    reached, least = float(np.mean(fit.model.cost)), float(np.mean(newton.cost))
    return newton if reached - least > NEGLIGIBLE * least + (0 if fit.scene.regression else 1e-3) else None
