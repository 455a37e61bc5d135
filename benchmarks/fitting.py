"""Time `core` beside its peers: python -m benchmarks.fitting [seed]. With no seed, the data is new."""

import secrets
import sys
import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures
from threadpoolctl import threadpool_limits

import core
from benchmarks.report import Row, print_table, seconds
from core.arrays import Floats, Labels
from core.problem import Problem
from core.validation import make_folds

Data = tuple[Floats, Labels]

SOLVERS = ("newton-cholesky", "lbfgs", "newton-cg")  # liblinear penalises θ₀, so it has another minimum.
SAME_ACCURACY = 1e-6  # A peer's J may be this far above the minimum.
SHAPES = ("moons", "circles", "xor", "blobs")
DEGREES = range(1, 13)
LAMS = (0.0, *(10.0**power for power in range(-8, 5)))


def measure(seed: int | None = None) -> Iterator[Row]:
    random = np.random.default_rng(secrets.randbits(32) if seed is None else seed)

    def sample(count: int, name: str = "moons") -> Data:
        dataset = core.datasets.DATASETS[name]
        return dataset.sample(count, dataset.noise, int(random.integers(2**31)))

    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        yield million_steps(*sample(200))
        for count, degree in [
            (100, 2),
            (200, 6),
            (400, 10),
            (2_000, 6),
            (10_000, 3),
            (50_000, 6),
            (50_000, 12),
        ]:
            yield single_fit([sample(count, shape) for shape in SHAPES], degree)
        for count, degree in [(100, 1), (100, 2), (200, 6), (400, 10), (10_000, 3)]:
            yield single_fit([sample(count, "weather") for _ in SHAPES], degree)
        for count in (100, 200):
            yield whole_map([sample(count, shape) for shape in SHAPES])

        edit = partial(core.fit_classifier, *sample(200), 6, 0.01, optimizer="gd")
        yield Row("gd with its history, 200 points, degree 6", seconds(edit), goal=0.01)
        hard = sample(400)
        for name in core.OPTIMIZERS:
            fits = [partial(core.fit_classifier, *hard, 12, lam, optimizer=name) for lam in (0, 1e-6, 0.01)]
            yield Row(
                f"{name}, 400 points, degree 12, slowest λ", max(seconds(fit, 1) for fit in fits), goal=0.3
            )
        for count in (70, 200):
            verdict = partial(core.diagnose, *sample(count), 6, 0.01)
            yield Row(f"diagnose, {count} points, degree 6", seconds(verdict), goal=0.04)

        x = random.uniform(-1, 1, (50_000, 2))
        sector = (np.arctan2(*(x + random.normal(0, 0.1, x.shape)).T) * 4 / np.pi % 8).astype(int)
        for work in (core.fit_classifier, core.diagnose):
            taken = seconds(partial(work, x, sector, 12, 0.01), 1, warm_up=False)
            yield Row(f"{work.__name__}, 50,000 points, degree 12, 8 classes", taken)


def million_steps(x: Floats, y: Labels, degree: int = 6, lam: float = 1e-4, steps: int = 10**6) -> Row:
    fit = partial(core.fit_classifier, x, y, degree, lam, optimizer="gd", max_iter=steps)
    model = fit()
    X, alpha, target = model.features.design(x), model.runs[0].alpha or 0, y.astype(float)
    theta = np.zeros(X.shape[1])
    shrink = np.r_[1, np.full(len(theta) - 1, 1 - alpha * lam / len(y))]

    def plain_loop() -> None:
        for _ in range(steps):
            theta[:] = theta * shrink - alpha / len(y) * (X.T @ (1 / (1 + np.exp(-(X @ theta))) - target))

    peer = seconds(plain_loop, 1, warm_up=False)
    if np.linalg.norm(model.theta - theta) > 0.01 * np.linalg.norm(theta):
        raise AssertionError("The fast-forwarded run and the plain loop ended in different places.")
    return Row("a million steps of descent, 200 points, degree 6", seconds(fit), peer, 500, "a plain loop")


def _fit(x: Floats, y: Labels, degree: int, lam: float) -> core.Classifier:
    """Softmax for over two classes, which is what the peer does."""
    return core.fit_classifier(x, y, degree, lam, multiclass="softmax")


def single_fit(samples: list[Data], degree: int, lam: float = 0.01) -> Row:
    """Mean times over the samples. For each, the peer gets its fastest solver and its loosest tolerance."""
    count = len(samples[0][1])
    repeats = 15 if count <= 2_000 else 3
    ours, peers = [], []
    for x, y in samples:
        peers.append(min(_peer_seconds(x, y, degree, lam, solver, repeats) for solver in SOLVERS))
        ours.append(seconds(partial(_fit, x, y, degree, lam), repeats))
    classes = len(set(samples[0][1]))
    name = "fit_classifier" if classes == 2 else f"softmax, {classes} classes"
    work = f"{name}, {count:,} points, degree {degree}"
    goal = 4 if count <= 400 and classes == 2 else 2
    return Row(work, float(np.mean(ours)), float(np.mean(peers)), goal, "scikit-learn")


def _peer_seconds(x: Floats, y: Labels, degree: int, lam: float, solver: str, repeats: int) -> float:
    model = _fit(x, y, degree, lam)

    def fit(tolerance: float) -> Any:
        peer = LogisticRegression(alpha=lam, solver=solver, tol=tolerance, max_iter=10_000)
        return peer.fit(_peer_features(x, degree), y)

    for tolerance in (1e-3, 1e-4, 1e-5, 1e-6, 1e-8):
        peer = fit(tolerance)
        J = log_loss(y, peer.predict_proba(_peer_features(x, degree))) + lam / (2 * len(y)) * np.sum(
            peer.coef_**2
        )
        if model.cost + SAME_ACCURACY >= J:
            return seconds(partial(fit, tolerance), repeats, warm_up=False)
    return np.inf


def _peer_features(x: Floats, degree: int) -> Any:
    low, high = x.min(axis=0), x.max(axis=0)
    return PolynomialFeatures(degree, include_bias=False).fit_transform((2 * x - low - high) / (high - low))


def whole_map(samples: list[Data]) -> Row:
    ours, peer = np.mean([_map_seconds(x, y) for x, y in samples], axis=0)
    return Row(f"the degree × λ map, {len(samples[0][1])} points", ours, peer, 12, "LogisticRegressionCV")


def _map_seconds(x: Floats, y: Labels) -> tuple[float, float]:
    """The peer keeps its default tolerance and iteration limit, though they stop it early at a small λ."""
    folds = list(zip(*make_folds(Problem.of(x, y, 1, False, True, ()))[:2], strict=True))

    def peer(solver: str) -> None:
        for degree in DEGREES:
            LogisticRegressionCV(
                alphas=LAMS[::-1],
                l1_ratios=(0,),
                cv=folds,
                solver=solver,
                scoring="neg_log_loss",
                refit=False,
                use_legacy_attributes=False,
            ).fit(_peer_features(x, degree), y)

    ours = seconds(partial(core.validation_map, x, y, DEGREES, LAMS), 3)
    return ours, min(seconds(partial(peer, solver), 1, warm_up=False) for solver in SOLVERS[:2])


if __name__ == "__main__":
    print_table(measure(int(sys.argv[1]) if sys.argv[1:] else None))
