"""`Playground` with no notebook around it."""

import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import core
from playground import Playground
from playground.scene import Kind, links
from tests.harness.kernel import ask
from tests.harness.server import ROOT

X, Y = core.datasets.DATASETS["moons"].sample(count=70, noise=0.16, seed=5)
PETS = pd.DataFrame({"ears": X[:, 0], "tail": X[:, 1], "pet": np.where(Y, "cat", "dog")})


def python(code):
    return subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    "y", [Y, 2 * Y - 1, Y > 0, Y / 2, 0 * Y, np.where(Y, "a", "A"), np.where(Y, "B", "A"), np.arange(70) % 3]
)
def test_points_and_labels_come_back_as_they_were_given(y):
    p = Playground(X, y)
    np.testing.assert_array_equal(p.x, X)
    assert (p.y.tolist(), p.y.dtype.kind) == (y.tolist(), y.dtype.kind)


def test_columns_keep_their_names_and_rows_their_order():
    shuffled = PETS.sample(frac=1, random_state=0)
    p = Playground(shuffled[["tail", "ears"]], shuffled.pet.astype("category"), degree=3, lam=0.01)
    assert p.columns == ["tail", "ears", "pet"]
    assert p.y.tolist() == shuffled.pet.tolist()
    assert np.mean(p.model.predict(p.x) == p.y) > 0.9


def test_in_raw_units_the_model_is_the_one_that_core_fits():
    p = Playground(X, Y, degree=np.int64(2), lam=np.float32(1), scale=False)
    expected = core.fit_classifier(X, Y, degree=2, lam=1, scale=False)
    np.testing.assert_allclose(p.model.theta, expected.theta, atol=1e-5)


@pytest.mark.parametrize(
    ("y", "settings", "kind"),
    [(Y, {}, Kind.ONE_INPUT), (X[:, 1], {}, Kind.REGRESSION), (Y, {"regression": True}, Kind.REGRESSION)],
)
def test_one_input_gives_classes_or_a_curve(y, settings, kind):
    p = Playground(X[:, 0], y, **settings)
    assert (p.kind, p.x.shape, p.y.tolist()) == (kind, (70, 1), y.tolist())


def test_the_verdict_follows_the_settings():
    p = Playground(X, Y)
    for preset in ("underfit", "good", "overfit"):
        p.preset = preset
        assert p.verdict == core.Verdict(preset)
    assert Playground().verdict is core.Verdict.UNCLEAR


def test_a_link_a_scene_file_and_a_table_open(tmp_path):
    p = Playground(PETS[["ears", "tail"]], PETS.pet, degree=4, lam=0.5)
    p.save(tmp_path / "pets.json")
    PETS.to_csv(tmp_path / "pets.csv", index=False, sep=";")
    table = Playground.open(tmp_path / "pets.csv", degree=4, lam=0.5)
    for again in (Playground.open(p.link), Playground.open(str(tmp_path / "pets.json")), table):
        assert (again.degree, again.lam, again.y.tolist()) == (4, 0.5, p.y.tolist())
        np.testing.assert_array_equal(again.x, X)
    assert table.columns == ["ears", "tail", "pet"]


def test_rows_that_a_table_loses_are_told_of(tmp_path):
    PETS.assign(ears=PETS.ears.where(PETS.index != 3)).to_csv(tmp_path / "pets.csv", index=False)
    with pytest.warns(UserWarning, match="Left out 1 row"):
        assert len(Playground.open(tmp_path / "pets.csv").y) == 69


def test_a_link_is_the_same_with_or_without_a_cost():
    assert Playground(X, Y, cost=core.logistic_cost).link == Playground(X, Y).link


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Playground("pets.csv"), "Playground.open"),
        (lambda: Playground(X, Y[:5]), "70 and 5"),
        (lambda: Playground(np.c_[np.ones(70), X], Y), "column of ones"),
        (lambda: Playground(np.c_[X, X], Y), "4 columns"),
        (lambda: Playground(np.where(X > 1, np.nan, X), Y), "NaN"),
        (lambda: Playground(X, np.where(Y, 1, np.nan)), "no value in row 0"),
        (lambda: Playground(X, X[:, 0]), "8 classes"),
        (lambda: Playground(np.zeros(50_001), np.zeros(50_001)), "50,000"),
        (lambda: Playground(X, Y, degree=13), "at most 12"),
        (lambda: Playground(X, Y, lambda_=1), "Did you mean lam"),
        (lambda: Playground(X, Y, optimizer="adam"), "one of gd, momentum"),
        (lambda: Playground(X, Y, cost=(0.7, [0, 0])), "function itself"),
        (lambda: Playground().model, "place some"),
        (lambda: Playground.open("no such file.csv"), "No such file"),
        (lambda: Playground.open("#scene=abc"), "damaged"),
        (lambda: Playground.open(PETS), "in memory"),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_cause(make, words):
    with pytest.raises(ValueError, match=words):
        make()


def test_a_bad_setting_changes_nothing():
    p = Playground(X, Y, lam=1)
    for name, value in (("lam", -1), ("degre", 2)):
        with pytest.raises(ValueError):
            setattr(p, name, value)
    assert (p.degree, p.lam) == (1, 1)


def test_an_edit_from_the_stage_lands_on_what_python_has_set():
    p, other = Playground(X, Y), Playground(X, Y)
    p.degree = 5
    sent = ask(p, {"op": "add", "spots": [[0.5, 0.25]], "label": 1})
    assert (p.x[-1].tolist(), p.y[-1], p.degree, len(other.y)) == ([0.5, 0.25], 1, 5, 70)
    assert sent["picture"]["training_points"] == 71
    assert len(links.from_link(p.link[p.link.index("#") :]).points.x1) == 71


def test_a_class_added_to_numbered_ones_is_the_next_number():
    p = Playground(X, Y)
    ask(p, {"op": "add_class"}, {"op": "add", "spots": [[0, 0]], "label": 2})
    assert p.y.tolist() == [*Y, 2]


def test_a_saved_notebook_holds_neither_plotly_nor_the_points():
    assert len(json.dumps(Playground(X, Y).get_state())) < 5000


def test_without_anywidget_it_says_what_to_install():
    done = python("import sys; sys.modules['anywidget'] = None; from playground import Playground")
    assert "pip install '.[notebook]'" in done.stderr


def test_the_server_loads_no_widget_and_the_widget_no_server():
    loaded = "; import sys; print(*sys.modules)"
    server = python("import playground.app" + loaded).stdout.split()
    notebook = python("from playground import Playground" + loaded).stdout.split()
    watched = {"anywidget", "streamlit", "playground.training.student"}
    assert watched & set(server) == {"streamlit"}
    assert watched & set(notebook) == {"anywidget", "playground.training.student"}
