import base64
import json
import re
import typing

import numpy as np
import plotly.graph_objects as go
import pytest

from playground.picture import home
from playground.picture.blocks import to_json
from playground.picture.figures import board, style
from playground.picture.measures import Accuracy
from playground.scene import Axis, Scene, ViewName, limits
from playground.training import fitting
from tests.harness.scenes import MARKUP, frozen, generated, placed, posed, with_markup

FAR = (Axis(name="x", low=-3, high=1e15), Axis(name="y", low=-3, high=3))
AWKWARD = {
    "no points": (Scene(), "Click on the plot"),
    "one class": (placed([(0, 0, 0), (1, 1, 0)]), "Place some of another class"),
    "one point per class": (placed([(0, 0, 0), (1, 1, 1)]), "Separable"),
    "one class of three apart": (
        placed([(-2, 0, 0), (1, 0, 1), (1, 0, 2), (2, 0, 1), (2, 0, 2)], classes=tuple("ABC")),
        "“A” can be split from the rest",
    ),
    "both labels on one spot": (placed([(1, 1, 0), (1, 1, 1)]), "no boundary"),
    "collinear": (placed([(t / 4, t / 4, t % 3 == 0) for t in range(-10, 10)], degree=4), "iteration"),
    "fewer points than terms": (placed([(0, 0, 0), (1, 1, 1), (2, 0, 0)], degree=12), "Separable"),
    "a far point": (placed([(0, 0, 0), (1, 1, 1), (2, 0, 0), (1e15, 0, 1)], axes=FAR, lam=1), "Converged"),
    "a far point, unscaled": (
        placed([(0, 0, 0), (1e15, 0, 1)], axes=FAR, scale=False, degree=12),
        "overflow",
    ),
    "a huge α": (generated("moons", alpha=limits.MAX_ALPHA, lam=1, degree=3), "α is too large"),
    "a large α": (generated("blobs", alpha=300), "α is too large"),
    "the largest λ": (generated("moons", lam=limits.MAX_LAMBDA, degree=12), "Converged"),
    "an emptied class": (placed([(0, 0, 0), (1, 1, 2), (2, 1, 2)], classes=tuple("ABC"), lam=1), "Converged"),
    "every term off": (generated("moons", without=((1, 0), (0, 1))), "no boundary"),
    "one input": (placed([(0, 0, 0), (1, 1, 1), (2, 0, 0), (3, 1, 1)], kind="one_input"), "Converged"),
    "softmax that splits": (
        placed([(-2, 0, 0), (0, 0, 1), (2, 0, 2)], classes=tuple("ABC"), multiclass="softmax"),
        "The classes can be split",
    ),
    "softmax on one class apart": (
        placed(
            [(-2, 0, 0), (1, 0, 1), (1, 0, 2), (2, 0, 1), (2, 0, 2)],
            classes=tuple("ABC"),
            multiclass="softmax",
        ),
        "Some of the points can be split off",
    ),
    "softmax with a huge α": (generated("weather", multiclass="softmax", alpha=1e9, lam=1), "α is too large"),
    "softmax with every term off": (
        generated("weather", multiclass="softmax", without=((1, 0), (0, 1))),
        "no boundary",
    ),
    "regression on one point": (placed([(1, 1, 0)], kind="regression", degree=5), "Converged"),
    "regression on zeros": (
        placed([(t, 0, 0) for t in np.linspace(-2, 2, 12)], kind="regression"),
        "Converged",
    ),
    "regression with a huge α": (generated("houses", alpha=1e9), "α is too large"),
}
VIEW_NAMES = typing.get_args(ViewName)


def everything(scene):
    """The picture as the browser gets it, with its studies filled in."""
    picture, studies = home.draw(scene)
    drawn = json.loads(to_json(picture))
    for study in studies:
        drawn["slots"] |= json.loads(to_json(study(fitting.unwatched)))["slots"]
    return drawn


def blocks(value, kind):
    if isinstance(value, dict):
        yield from [value] if value.get("kind") == kind else []
        value = list(value.values())
    for item in value if isinstance(value, list) else []:
        yield from blocks(item, kind)


def words(drawn):
    return " ".join(f"{note['title']} {note['text']}" for note in blocks(drawn, "note"))


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_scenes_get_a_picture_and_a_helpful_sentence_in_every_view(case):
    scene, sentence = AWKWARD[case]
    for view in VIEW_NAMES:
        drawn = everything(scene.replace(view=view, panels=frozen(scene)))
        assert sentence in words(drawn)
        assert drawn["board"]["marks"]["x"] == list(scene.points.x1)
        assert None not in drawn["slots"].values()
        assert not re.search(r"\bnan\b", json.dumps(drawn["slots"], ensure_ascii=False), re.IGNORECASE)


@pytest.mark.parametrize("name", ["moons", "weather", "wave"])
@pytest.mark.parametrize("view", VIEW_NAMES)
def test_every_view_draws_figures_that_plotly_accepts(name, view):
    scene = generated(name, degree=3, lam=0.01, view=view)
    drawn = everything(scene)
    inapplicable = {
        "threshold": name != "moons",
        "classes": name != "weather",
        "variance": True,
        "columns": True,
    }
    assert bool(list(blocks(drawn["slots"]["view"], "chart"))) != inapplicable.get(view, False)
    for chart in blocks(drawn, "chart"):
        go.Figure(chart["figure"]).update_layout(template=style.template(dark=True, zoom=1))


def test_the_field_multiplies_out_to_the_models_own_z():
    fit = fitting.fit(generated("weather", degree=5, lam=1e-4))
    field = board.fitted_field(fit, fit.thetas[-1:])
    columns, rows = (
        np.frombuffer(base64.b64decode(t)).reshape(field.size, -1) for t in (field.columns, field.rows)
    )
    theta = np.frombuffer(base64.b64decode(field.theta)).reshape(4, -1)
    a, b = np.transpose(field.powers)
    # Column 40 of 160 is 25% along the temperature axis, and row 120 is 75% up the humidity axis.
    assert theta @ (columns[40, a] * rows[120, b]) == pytest.approx(fit.model.z([[-2.5, 75]])[:, 0])


def test_readouts_follow_the_frame_and_end_on_the_models_own_figures():
    scene = generated("moons", degree=3, lam=0.01, threshold=0.8)
    fit, drawn = fitting.fit(scene), everything(scene)
    values = drawn["slots"]["readouts"][0]["values"]
    right = np.mean(fit.model.predict(fit.test.x, threshold=0.8) == fit.test.y)
    assert {len(texts) for texts in values.values()} == {len(drawn["iterations"])}
    assert (values["Cost J"][0], values["Test accuracy"][-1]) == ("0.693", Accuracy().write(1 - right))


def test_the_chart_opens_with_two_curves_and_rings_the_lowest_test_loss():
    def traces(scene):
        return everything(scene)["slots"]["view"][0]["figure"]["data"]

    scene = generated("moons", degree=10)
    cost, test, ring = traces(scene)
    assert [cost["name"], test["name"]] == ["Cost J", "Test loss"]
    assert (ring["x"], ring["y"]) == ([test["x"][np.argmin(test["y"])]], [min(test["y"])])
    assert traces(scene.replace(show_training_loss=True))[2]["name"] == "Training loss"
    assert len(traces(scene.replace(source=None))) == 1


def test_a_large_scene_starts_on_newton_and_draws_a_stated_sample_of_what_it_fits():
    x = np.random.default_rng(0).uniform(-3, 3, (8000, 2))
    scene = placed([(a, b, int(a > b)) for a, b in x], degree=6, lam=1)
    drawn = json.loads(to_json(home.draw(scene)[0]))
    assert (len(drawn["board"]["marks"]["x"]), drawn["fitted_points"]) == (5000, 8000)
    assert "starts on Newton" in words(drawn)
    assert "5,000 of the 8,000" in words(drawn)


def test_the_boundary_waits_for_no_cross_validation(monkeypatch):
    monkeypatch.setattr("core.validation_map", None)
    monkeypatch.setattr("core.Judge", None)
    picture, studies = home.draw(generated("moons", view="map"))
    assert (picture.slots["view"], picture.slots["verdict"], len(studies)) == (None, None, 4)
    assert len(home.draw(generated("moons"))[1]) == 2


@pytest.mark.parametrize("view", VIEW_NAMES)
def test_a_concealed_assignment_gives_nothing_away(view):
    start = generated("moons", degree=10, view=view, show_test=True)
    scene = posed(start, question="Is it good?", target=90, conceal=True)
    drawn = everything(scene.replace(panels=frozen(start)))
    shown = json.dumps(drawn["slots"])
    assert len(drawn["board"]["marks"]["x"]) == 70
    assert not re.search("Overfit|Test loss|Validation|Target met|Target not met|test points|77\\.6%", shown)


@pytest.mark.parametrize("view", VIEW_NAMES)
@pytest.mark.parametrize("name", ["moons", "weather"])
def test_users_text_reaches_plotly_escaped(name, view):
    drawn = everything(with_markup(generated(name, lam=1, view=view)))
    figures = json.dumps([chart["figure"] for chart in blocks(drawn, "chart")])
    assert "&lt;/script&gt;" in figures
    assert MARKUP[1:10] not in figures
