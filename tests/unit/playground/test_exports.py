import re

import numpy as np
import pytest

from playground.edits import Add
from playground.exports import script, table
from playground.files import columns, tables
from playground.picture import formula
from playground.scene import starters
from playground.training import fitting
from tests.harness.scenes import generated, with_markup

SCENES = {
    "two classes": generated("moons", degree=4, lam=0.01),
    "no penalty": generated("blobs"),
    "one-vs-all": generated("weather", degree=2, lam=0.1),
    "softmax": generated("weather", degree=2, lam=0.1, multiclass="softmax"),
    "one input": generated("doses", degree=3, lam=0.1),
    "L1 with a term off": generated("circles", degree=3, lam=0.5, penalty="l1", without=((0, 2),)),
    "unscaled": generated("weather", scale=False, lam=1, optimizer="newton"),
    "regression": generated("houses", degree=5, lam=0.001),
    "least squares": generated("wave", degree=6),
    "lasso": generated("wave", degree=6, lam=0.1, penalty="l1"),
}


def run(source):
    names = {}
    exec(source, names)
    return names


@pytest.mark.parametrize("case", SCENES)
def test_both_scripts_reproduce_theta_and_keep_users_text_as_text(case):
    scene = with_markup(SCENES[case])
    fit = fitting.fit(scene)
    ours, theirs = run(script.with_core(fit)), run(script.with_sklearn(fit))
    assert np.array_equal(ours["theta"], fit.model.theta)
    assert theirs["theta"] == pytest.approx(fit.model.theta, abs=2e-3 * np.abs(fit.model.theta).max())
    assert ours["axes"] == theirs["axes"] == [axis.name for axis in scene.axes]


def test_the_scikit_learn_script_warns_when_the_run_on_screen_is_not_at_a_minimum():
    assert "will differ" in script.with_sklearn(fitting.fit(generated("moons", max_iter=3)))
    assert "will differ" not in script.with_sklearn(fitting.fit(generated("moons")))


@pytest.mark.parametrize("name", ["weather", "houses", "doses"])
def test_the_csv_reads_back_the_same(name):
    scene = Add(spots=[(30.1 + 0.2, 0)], label=0, test=True).apply(with_markup(generated(name)), None)
    data = table.csv(scene)
    frame = tables.read_table(data, "points.csv")
    found = columns.extract(frame, columns.suggest(frame))
    back = starters.tabulated(found.x, found.label, found.test, found.axis_names, found.classes, scene.kind)
    assert back.points == scene.points
    assert [axis.name for axis in back.axes] == [axis.name for axis in scene.axes]
    assert not re.search(rb'(^|[,\n])"?=', data)


@pytest.mark.parametrize(
    ("write", "needs"), [(script.with_core, "pip install ."), (script.with_sklearn, "scikit-learn>=")]
)
def test_a_scripts_first_line_says_what_to_install(write, needs):
    assert needs in write(fitting.fit(generated("moons"))).splitlines()[0]


def test_l1_zeros_and_terms_switched_off_are_left_out_of_the_formula():
    fit = fitting.fit(generated("circles", degree=2, lam=2, penalty="l1", without=((1, 1),)))
    assert re.findall(r"x\S*?(?=[ )])", formula.as_text(fit)[-1]) == ["x₁²", "x₂²"]
