"""Made-up data to learn from. Each set is a distribution, so it can also give any number of test points."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.language import later_as

# RandomState, unlike Generator, promises the same numbers in every NumPy release, and saved scenes need that.
Random = np.random.RandomState
Floats = NDArray[np.float64]
Labels = NDArray[np.int64]


@dataclass(frozen=True)
class Dataset:
    """A clean shape in the square [−1, 1]², blurred by noise and then stretched to its own units.

    >>> x, y = DATASETS["moons"].sample(count=70, noise=0.2, seed=0)
    >>> x.shape, y[:4].tolist()
    ((70, 2), [0, 1, 0, 1])
    """

    shape: Callable[[Labels, Random], Floats]
    noise: float
    classes: tuple[str, ...] = ("A", "B")
    names: tuple[str, str] = ("x₁", "x₂")
    ranges: tuple[tuple[float, float], tuple[float, float]] = ((-3, 3), (-3, 3))
    one_input: bool = False  # The classes are told apart by x₁ alone, and the second axis is for y.
    rarity: int = 0  # If not 0, one point in this many is of the second class.

    @property
    def regression(self) -> bool:
        return not self.classes

    def sample(self, count: int, noise: float, seed: int) -> tuple[Floats, Floats | Labels]:
        """Return (x, y): the inputs and a class index, or for regression one input and a target."""
        random = Random(seed)
        labels = np.arange(count) % max(len(self.classes), 1)
        if self.rarity:
            labels = (np.arange(count) % self.rarity == 1).astype(np.int64)
        blur = random.normal(0, noise, (count, 2))
        if self.regression:
            blur[:, 0] = 0
        square = _fold_inside(self.shape(labels, random) + blur)
        low, high = np.transpose(self.ranges)
        points = np.round(low + (square + 1) / 2 * (high - low), 3)
        if self.regression:
            return points[:, 0], points[:, 1]
        return points[:, 0] if self.one_input else points, labels


def _fold_inside(points: Floats, edge: float = 0.97) -> Floats:
    """Mirror strays back at the edges. Clipping would line them up along the border."""
    return np.asarray(edge - np.abs((points + edge) % (4 * edge) - 2 * edge))


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def blobs(labels: Labels, random: Random) -> Floats:
    return np.array([[-0.25, -0.2], [0.25, 0.2]])[labels]


def moons(labels: Labels, random: Random) -> Floats:
    upper_moon = _polar(1, random.uniform(0, np.pi, len(labels))) - [0.5, 0.25]
    return np.where(labels[:, None] == 0, upper_moon, -upper_moon) * [0.5, 0.72]


def circles(labels: Labels, random: Random) -> Floats:
    return _polar(np.where(labels == 0, 0.68, 0.22), random.uniform(0, 2 * np.pi, len(labels)))


def xor(labels: Labels, random: Random) -> Floats:
    sign = random.choice([-1, 1], len(labels))
    quadrant = np.column_stack([sign, np.where(labels == 0, sign, -sign)])
    return np.asarray(quadrant * random.uniform(0.08, 0.8, (len(labels), 2)))


def spiral(labels: Labels, random: Random) -> Floats:
    outward = np.sqrt(random.uniform(0.02, 1, len(labels)))
    return _polar(0.88 * outward, 2.5 * np.pi * outward + np.pi * labels)


def weather(labels: Labels, random: Random) -> Floats:
    return np.array([[-0.15, -0.1], [0.5, -0.5], [0.3, 0.55], [-0.6, 0.5]])[labels]


def screening(labels: Labels, random: Random) -> Floats:
    return np.array([[-0.08, -0.08], [0.14, 0.14]])[labels]


def doses(labels: Labels, random: Random) -> Floats:
    """Too little fails, and so does too much. No plain sigmoid can say that."""
    failing = random.choice([-0.62, 0.66], len(labels), p=[0.7, 0.3])
    return np.column_stack([np.where(labels == 1, 0.06, failing), np.zeros(len(labels))])


def _curve(height: Callable[[Floats], Floats]) -> Callable[[Labels, Random], Floats]:
    def shape(labels: Labels, random: Random) -> Floats:
        # One point in each equal strip, so that a small sample leaves no wide gap.
        strips = random.permutation(len(labels)) + random.uniform(size=len(labels))
        x = 0.94 * (2 * strips / len(labels) - 1)
        return np.column_stack([x, height(x)])

    return shape


DATASETS = {
    "blobs": Dataset(blobs, noise=0.26),
    "moons": Dataset(moons, noise=0.16),
    "circles": Dataset(circles, noise=0.14),
    "xor": Dataset(xor, noise=0.12),
    "spiral": Dataset(spiral, noise=0.08),
    "weather": Dataset(
        weather,
        noise=0.25,
        classes=(
            later_as("data", "Overcast"),
            later_as("data", "Sunny"),
            later_as("data", "Rain"),
            later_as("data", "Snow"),
        ),
        names=(later_as("data", "Temperature (°C)"), later_as("data", "Humidity (%)")),
        ranges=((-15, 35), (0, 100)),
    ),
    "screening": Dataset(
        screening,
        noise=0.27,
        classes=(later_as("data", "Healthy"), later_as("data", "Sick")),
        names=(later_as("data", "Marker A"), later_as("data", "Marker B")),
        ranges=((0, 10), (0, 10)),
        rarity=20,
    ),
    "tumours": Dataset(
        blobs,
        noise=0.24,
        classes=(later_as("data", "Benign"), later_as("data", "Malignant")),
        names=(later_as("data", "Tumour size (cm)"), later_as("data", "Malignant")),
        ranges=((0, 5), (-0.25, 1.25)),
        one_input=True,
    ),
    "doses": Dataset(
        doses,
        noise=0.2,
        classes=(later_as("data", "Sick"), later_as("data", "Well")),
        names=(later_as("data", "Dose (mg)"), later_as("data", "Well after a week")),
        ranges=((0, 100), (-0.25, 1.25)),
        one_input=True,
    ),
    "wave": Dataset(_curve(lambda x: -0.55 * np.sin(np.pi * x)), noise=0.14, classes=(), names=("x", "y")),
    "houses": Dataset(
        _curve(lambda x: 0.6 - 1.3 * np.exp(-1.8 * (x + 1))),
        noise=0.1,
        classes=(),
        names=(later_as("data", "Size (m²)"), later_as("data", "Price (thousands)")),
        ranges=((20, 220), (0, 600)),
    ),
}
