"""Made-up sources of points. The verdict's thresholds were set on TUNING, so UNSEEN is the fair test."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats, Labels
from core.datasets import DATASETS

Random = np.random.RandomState
# (count, noise, random) -> (x, y). A noise of 1 is the shape's usual amount.
Draw = Callable[[int, float, Random], tuple[Floats, Labels]]


@dataclass(frozen=True)
class Shape:
    draw: Draw
    regression: bool = False
    multiclass: str = "one_vs_all"


def starter(name: str) -> Shape:
    dataset = DATASETS[name]
    return Shape(
        lambda count, noise, random: dataset.sample(count, noise * dataset.noise, random.randint(2**31)),
        dataset.regression,
    )


def clouds(centres: Sequence[tuple[float, float]], spreads: Sequence[float], labels: Sequence[int]) -> Shape:
    """Equal Gaussian clouds. Giving several the same label makes that class larger."""

    def draw(count: int, noise: float, random: Random) -> tuple[Floats, Labels]:
        cloud = np.arange(count) % len(centres)
        blur = noise * np.take(spreads, cloud)[:, None] * random.normal(size=(count, 2))
        return np.array(centres)[cloud] + blur, np.take(labels, cloud)

    return Shape(draw)


def regions(label: Callable[[Floats, Floats], Labels], blur: float = 0.12, flips: float = 0.0) -> Shape:
    """Points all over a square, labelled by a blurred copy of their place. `flips` are plain mislabelled."""

    def draw(count: int, noise: float, random: Random) -> tuple[Floats, Labels]:
        x = random.uniform(-1, 1, (count, 2))
        y = label(*(x + random.normal(0, noise * blur, x.shape)).T).astype(int)
        return x, np.where(random.uniform(size=count) < flips, 1 - y, y)

    return Shape(draw)


def curve(height: Callable[[Floats], Floats], blur: float, even: bool = False) -> Shape:
    def draw(count: int, noise: float, random: Random) -> tuple[Floats, Labels]:
        x = np.linspace(-1, 1, count) if even else random.uniform(-1, 1, count)
        return x, height(x) + random.normal(0, noise * blur, count)

    return Shape(draw, regression=True)


def chance(z: Callable[[Floats], Floats]) -> Shape:
    """One input, whose class is 1 with probability g(z / noise)."""

    def draw(count: int, noise: float, random: Random) -> tuple[Floats, Labels]:
        x = random.uniform(-1, 1, count)
        return x, (z(x) + noise * random.logistic(size=count) > 0).astype(int)

    return Shape(draw)


STARTERS = ("blobs", "moons", "circles", "xor", "spiral", "weather", "wave", "houses")
TUNING = {name: starter(name) for name in STARTERS} | {
    "apart": clouds([(-1, -0.5), (1, 0.5)], [0.45, 0.45], [0, 1]),
    "one in five": clouds([(0, 0)] * 4 + [(1.3, 1)], [0.6] * 4 + [0.4], [0, 0, 0, 0, 1]),
    "three in a row": clouds([(-1.2, -1), (0, 0), (1.2, 1)], [0.45] * 3, [0, 1, 2]),
    "slope": regions(lambda a, b: b > 0.6 * a, blur=0.25),
    "parabola": regions(lambda a, b: b > 1.6 * a**2 - 0.6),
    "ripple": regions(lambda a, b: b > 0.55 * np.sin(4 * a), flips=0.03),
    "spot": regions(lambda a, b: np.hypot(a - 0.2, b) < 0.55, blur=0.08),
    "line": curve(lambda x: 0.8 * x, 0.2),
    "bowl": curve(lambda x: x**2 + 0.3 * x, 0.12),
    "bell": curve(lambda x: np.exp(-6 * x**2), 0.1, even=True),
    "growth": curve(lambda x: np.exp(1.5 * x), 0.25, even=True),
    "tight and loose": clouds([(0, 0), (0.8, 0.3)], [0.3, 0.9], [0, 1]),
    "overlapping": clouds([(-0.5, 0.4), (0.5, -0.4)], [0.55, 0.55], [0, 1]),
    "sandwich": clouds([(-1.2, 0.3), (0, 0), (1.2, -0.3)], [0.35] * 3, [0, 1, 0]),
    "one in seven": clouds([(-0.4, 0), (0, 0.5)] * 3 + [(1, -0.7)], [0.45] * 7, [0] * 6 + [1]),
    "triangle": clouds([(0, 1), (-0.9, -0.5), (0.9, -0.5)], [0.5, 0.4, 0.6], [0, 1, 2]),
    "five": clouds([(0, 0), (1, 1), (-1, 1), (-1, -1), (1, -1)], [0.35] * 5, range(5)),
    "corner": regions(lambda a, b: (a > -0.2) & (b > -0.1)),
    "cubic": regions(lambda a, b: b > 3 * a**3 - 1.8 * a),
    "band": regions(lambda a, b: np.abs(a + b) < 0.6, flips=0.04),
    "wedge": regions(lambda a, b: a > 1.5 * np.abs(b) - 0.7),
    "saddle": regions(lambda a, b: a**2 - b**2 > 0.1, blur=0.1),
    "target": regions(lambda a, b: np.digitize(np.hypot(a, b), [0.55, 0.9]), blur=0.07),
    "mislabelled line": regions(lambda a, b: a > 0.3 * b + 0.2, blur=0.05, flips=0.08),
    "falling": curve(lambda x: 2 - 1.5 * x, 0.5, even=True),
    "root": curve(lambda x: np.sqrt(x + 1.02), 0.05),
    "step": curve(lambda x: np.tanh(4 * x), 0.15),
    "two humps": curve(lambda x: np.cos(5 * x), 0.25, even=True),
    "twist": curve(lambda x: 2 * x**3 - x, 0.15),
    "vee": curve(lambda x: np.abs(x - 0.2), 0.08, even=True),
}

UNSEEN = {
    "big and small": clouds([(-0.4, -0.2), (0.9, 0.6)], [0.8, 0.35], [0, 1]),
    "well apart": clouds([(-0.7, 0.8), (0.7, -0.8)], [0.5, 0.4], [0, 1]),
    "chequers": clouds([(-1, -1), (1, -1), (1, 1), (-1, 1)], [0.55] * 4, [0, 1, 0, 1]),
    "one in four": clouds([(-1, 0), (0, 1), (1, 0), (0, -0.3)], [0.4] * 4, [0, 0, 0, 1]),
    "four in an arc": clouds([(-1.5, 0), (-0.6, 1), (0.6, 1), (1.5, 0)], [0.35] * 4, range(4)),
    "uneven three": clouds([(0, 0), (0.2, 0.3), (1.5, 0), (0, 1.7)], [0.45] * 4, [0, 0, 1, 2]),
    "oval": regions(lambda a, b: (a + b) ** 2 / 2 + 2 * (a - b) ** 2 < 1),
    "hill": regions(lambda a, b: b < 1.3 * np.exp(-4 * a**2) - 0.6, blur=0.1),
    "zed": regions(lambda a, b: a > 0.6 * np.tanh(5 * b) - 0.3 * b),
    "hyperbola": regions(lambda a, b: (a + 1) * (b + 1) > 0.7, flips=0.05),
    "bow tie": regions(lambda a, b: np.abs(b) > np.abs(a - 0.1), blur=0.09),
    "three slices": regions(lambda a, b: np.digitize(b - a**2, [-0.7, 0.1]), blur=0.1),
    "rising": curve(lambda x: 3 * x, 0.7),
    "decay": curve(lambda x: np.exp(-2 * x), 0.4),
    "arch": curve(lambda x: np.cos(2 * x + 0.4), 0.12, even=True),
    "sway": curve(lambda x: np.sin(3.5 * x) + 0.5 * x, 0.2),
    "plateau": curve(lambda x: (x + 1) / (x + 1.4), 0.04, even=True),
    "two dips": curve(lambda x: 4 * x**4 - 3 * x**2, 0.15),
}

ONE_INPUT = {
    "centred": chance(lambda x: 6 * x),
    "late": chance(lambda x: 8 * x - 3),
    "window": chance(lambda x: 3.5 - 14 * x**2),
    "stripes": chance(lambda x: 4.5 * np.sin(4.5 * x)),
}
SOFTMAX = {
    f"{name}, softmax": replace(UNSEEN[name], multiclass="softmax")
    for name in ("four in an arc", "uneven three", "three slices")
}
SETS = {"unseen": UNSEEN, "tuning": TUNING, "one-input": ONE_INPUT, "softmax": SOFTMAX}
SHAPES = {name: shape for shapes in SETS.values() for name, shape in shapes.items()}
