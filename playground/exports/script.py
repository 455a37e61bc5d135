"""A short Python script that reproduces the fit. Users' text goes in only as string literals."""

import pprint

import numpy as np

from core import Stop
from core.language import later, tr
from playground.training import fitting
from playground.training.fitting import Fit

SHIFTED = later("Under L1, a term's weights may all be shifted from those on screen. That leaves h the same.")
THETA = "np.append(model.intercept_, model.coef_)"
SOFTMAX_THETA = "np.column_stack([model.intercept_, model.coef_])"


def _comment(text: str) -> str:
    return "\n".join(f"# {line}" for line in text.splitlines())


def _noted(code: str, comment: str) -> str:
    return f"{code}  # {comment}"


def _docstring(text: str) -> str:
    return f'"""{text}"""'


def _literal(name: str, value: object) -> str:
    text = pprint.pformat(value, width=96, compact=True, sort_dicts=False)
    return f"{name} = {text}"


def _data(fit: Fit) -> list[str]:
    scene = fit.scene
    lines = [_literal("axes", [axis.name for axis in scene.axes])]
    if scene.kind.has_classes:
        lines.append(_noted(_literal("classes", list(scene.classes)), tr("y counts into this list")))
    lines += [_literal("credit", scene.credit)] * bool(scene.credit)
    return [*lines, _literal("x", fit.training.x.tolist()), _literal("y", fit.training.y.tolist()), ""]


def _printing(fit: Fit) -> str:
    line = 'print("theta:", theta)'
    return (
        _noted(line, tr("for the inputs scaled to ±1, so it differs from the formula's"))
        if fit.scene.scale
        else line
    )


def with_core(fit: Fit) -> str:
    function = fitting.fitter(fit.scene).__name__
    chosen = fitting.options(fit.scene) | {"optimizer": fit.optimizer}
    options = [f"    {name}={value!r}," for name, value in chosen.items()]
    return "\n".join(
        [
            _comment(tr("Install `core` first, with `pip install .` in the playground's folder.")),
            _docstring(tr("The playground's fit, with {library}.", library="`core`")),
            "",
            "import core",
            "",
            *_data(fit),
            f"model = core.{function}(",
            "    x,",
            "    y,",
            *options,
            ")",
            "theta = model.theta",
            'print("stop:", model.stop)',
            _printing(fit),
            "",
        ]
    )


def with_sklearn(fit: Fit) -> str:
    scene, features = fit.scene, fit.features
    estimator = _estimator(fit)
    caveat = tr(
        "scikit-learn goes to the minimum of J. The run on screen did not end at one\n"
        "(its stop was {stop}), so the two θ will differ.",
        stop=repr(fit.model.stop.value),
    )
    off = np.flatnonzero(~features.used[1:]).tolist()
    theta = _noted(SOFTMAX_THETA, tr("softmax: a row for each class")) if fit.softmax else THETA
    return "\n".join(
        [
            _comment(tr("Install scikit-learn first: {command}", command='pip install "scikit-learn>=1.10"')),
            _docstring(tr("The playground's fit, with {library}.", library="scikit-learn")),
            "",
            "import numpy as np",
            f"from sklearn.linear_model import {estimator.partition('(')[0]}",
            "from sklearn.preprocessing import PolynomialFeatures",
            "",
            *_data(fit),
            *([] if fit.model.stop == Stop.CONVERGED else [_comment(caveat)]),
            *[_comment(tr(SHIFTED))] * bool(fit.softmax and scene.penalty == "l1" and scene.lam),
            f"scaled = (np.array(x) - {features.center.tolist()}) / {features.half_range.tolist()}",
            f"X = PolynomialFeatures({scene.degree}, include_bias=False).fit_transform(scaled)",
            *[_noted(f"X[:, {off}] = 0", tr("terms switched off"))] * bool(off),
            "",
            "",
            "def fit(target):",
            f"    model = {estimator}.fit(X, target)",
            f"    return {theta}",
            "",
            "",
            f"theta = {_call(fit)}",
            _printing(fit),
            "",
        ]
    )


def _call(fit: Fit) -> str:
    if fit.softmax or not fit.scene.kind.has_classes:
        return "fit(y)"
    if len(fit.run_labels) == 1:
        return f"fit(np.equal(y, {fit.run_labels[0]}))"
    each = f"np.array([fit(np.equal(y, label)) for label in {fit.run_labels.tolist()}])"
    return _noted(each, tr("one-vs-all"))


def _estimator(fit: Fit) -> str:
    lam, sparse = fit.scene.lam, fit.scene.penalty == "l1"
    if not fit.scene.kind.has_classes:
        if lam and sparse:
            return f"LassoLars(alpha={lam!r} / len(y), max_iter=10_000)"
        return f'Ridge(alpha={lam!r}, solver="svd")' if lam else "LinearRegression(tol=1e-14)"
    if lam and sparse:
        # liblinear would penalise the intercept.
        return f'LogisticRegression(alpha={lam!r}, l1_ratio=1, solver="saga", tol=1e-10, max_iter=1_000_000)'
    return f'LogisticRegression(alpha={lam!r}, solver="newton-cg", tol=1e-12, max_iter=1000)'
