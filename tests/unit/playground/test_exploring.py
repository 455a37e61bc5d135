"""Real data on the stage: other columns, the scores that imbalance needs, and θ to compare with homework."""

import base64

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from playground import answer, edits
from playground.files import columns, kept_table
from playground.files.samples import SAMPLES
from playground.picture import home, notation, verdict
from playground.picture.blocks import Buttons, Chart, Copy, Readouts, Select
from playground.picture.views import columns as ranking_view
from playground.scene import Kind, limits, links, starters
from playground.training import fitting, judging
from playground.training.fitting import unwatched
from tests.harness.scenes import generated, placed, with_markup


def imported(frame, choice=None):
    choice = choice or columns.suggest(frame)
    found = columns.extract(frame, choice)
    scene = starters.tabulated(found.x, found.label, found.test, found.axis_names, found.classes, choice.kind)
    return scene, *kept_table.keep(frame, choice, found)


def sample(name):
    return imported(SAMPLES[name].load(), SAMPLES[name].choice)[:2]


def used(scene, table, *names):
    return edits.UseColumns(columns=names, table=table).apply(scene, unwatched)


def shown(scene, slot, kind, table=None):
    def walk(blocks):
        for block in blocks:
            yield from walk(block.blocks) if hasattr(block, "blocks") else [block]

    return [each for each in walk(home.draw(scene, table=table)[0].slots[slot]) if isinstance(each, kind)]


def patchy():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(40, 3)), columns=[*"abc"]).assign(
        id=range(40), label=[*"xy"] * 20
    )
    frame.loc[:2, "a"] = frame.loc[5:9, "c"] = np.nan
    return frame


def test_another_pair_is_what_importing_it_would_give_and_keeps_the_model():
    scene, table = sample("iris")
    pair = ("Sepal width (cm)", "Petal length (cm)")
    wanted = imported(SAMPLES["iris"].load(), columns.Choice(Kind.CLASSIFICATION, pair, "Species"))[0]
    assert used(scene.replace(degree=4, lam=1), table, *pair) == wanted.replace(degree=4, lam=1)


def test_a_row_that_lacked_one_column_comes_back_with_others_and_the_list_counts_the_gaps():
    scene, table, _ = imported(patchy(), columns.Choice(Kind.CLASSIFICATION, ("a", "b"), "label"))
    counts = [len(each.points.x1) for each in (scene, used(scene, table, "b", "c"), used(scene, table, "b"))]
    assert counts == [37, 35, 40]
    across, up = shown(scene, "pickers", Select, table)
    assert [option.text for option in across.options] == ["a (3 missing)", "b", "c (5 missing)"]
    assert [option.edit.columns for option in up.options] == [("b", "a"), ("a", "b"), ("a", "c"), ("a",)]


def test_a_removed_class_stays_away_and_the_hold_out_stays():
    scene, table = sample("iris")
    scene = edits.apply_all(scene, [edits.RemoveClass(label=0), edits.Set(values={"holdout": 0.2})])[0]
    after = used(scene, table, "Sepal length (cm)")
    assert (after.kind, after.classes) == (Kind.ONE_INPUT, ("versicolor", "virginica"))
    assert (after.points.x1[0], after.points.label.count(0), sum(after.points.role)) == (7, 50, 20)


@pytest.mark.parametrize("name", SAMPLES)
def test_each_pairs_rank_is_by_the_score_that_the_verdict_then_gives(name):
    scene, table = sample(name)
    ranked = ranking_view.ranking(scene.replace(lam=0.1), table, unwatched)
    then = [judging.diagnose(used(scene.replace(lam=0.1), table, *each.columns)) for each in ranked]
    assert [1 - each.error for each in ranked] == [each.validation_accuracy for each in then]
    assert len(ranked) == 6 and ranked[0].error < ranked[-1].error


def test_a_regression_ranks_its_inputs_and_keeps_its_target():
    frame = patchy().assign(target=lambda each: 3 * each.b)
    scene, table, _ = imported(frame, columns.Choice(Kind.REGRESSION, ("a",), "target"))
    assert ranking_view.ranking(scene, table, unwatched)[0].columns == ("b", "target")


def test_neither_link_nor_file_carries_the_rest_of_the_table():
    scene, table = sample("penguins")
    sent = {}
    for file in ("scene.json", "handout.html", "points.csv", "fit_with_core.py"):
        order = answer.edit(answer.Ask(scene=scene.model_dump(), table=table, file=file), sent.__setitem__)
        answer.draw(order, sent.__setitem__)
        assert b"Flipper" not in base64.b64decode(sent["file"])
    assert links.from_link(sent["edited"]["link"]) == scene


def test_a_wide_table_keeps_what_there_is_room_for_and_says_so():
    frame = (
        pd.DataFrame(np.random.default_rng(0).normal(size=(20, 70))).add_prefix("c").assign(y=[*"ab"] * 10)
    )
    _, table, note = imported(frame, columns.Choice(Kind.CLASSIFICATION, ("c0", "c69"), "y"))
    assert (len(table.names), table.names[-1]) == (limits.MAX_KEPT_COLUMNS, "c69")
    assert "60 of the 70" in note


def test_columns_without_their_table_are_refused_and_change_nothing():
    scene, table = sample("iris")
    for each in (None, table.replace(cells=""), table.replace(cells="AAAA")):
        after, refusal = edits.apply_all(scene, [edits.UseColumns(columns=table.names[:2], table=each)])
        assert after == scene and "has no table" in refusal


@pytest.mark.parametrize("threshold", [0.03, 0.1, 0.25])
def test_the_threshold_views_scores_and_curve_are_scikit_learns(threshold):
    scene = generated("screening", lam=0.1, threshold=threshold, view="threshold")
    fit = fitting.fit(scene)
    y, h = fit.test.label, fit.h(fit.test.x)[0]
    values = {name: texts[-1] for name, texts in shown(scene, "view", Readouts)[0].values.items()}
    expected = metrics.precision_recall_fscore_support(y, h >= threshold, average="binary")[:3]
    assert [float(values[name][:-1]) / 100 for name in ("Precision", "Recall", "F1")] == pytest.approx(
        expected, abs=6e-4
    )
    assert values["AUC"] == f"{metrics.roc_auc_score(y, h):.3f}"
    precision, recall, _ = metrics.precision_recall_curve(y, h)
    drawn = shown(scene, "view", Chart)[1].figure["data"][1]
    gaps = np.hypot(drawn["x"][1:, None] - recall, drawn["y"][1:, None] - precision)
    assert gaps.min(axis=1).max() < 1e-3


def test_with_nobody_called_ill_there_is_no_precision_and_guessing_scores_the_same():
    scene = generated("screening", lam=0.1, view="threshold")
    values = shown(scene, "view", Readouts)[0].values
    assert [values[name][-1] for name in ("Precision", "Recall", "F1")] == ["–", "0%", "0%"]
    readouts, guessing = home.draw(scene)[0].slots["readouts"]
    assert readouts.values["Training accuracy"][-1] == "95%"
    assert guessing.text == "Always guessing “Healthy” scores 95%."


def test_scaling_shows_beside_lambda_only_where_it_matters():
    def labels(scene):
        return [each.label for each in shown(scene, "controls", Buttons)]

    assert labels(generated("moons")) == labels(placed([(0, 0, 0)])) == ["Presets"]
    assert labels(generated("moons", scale=False)) == ["Presets", "Scaling"]
    assert labels(sample("iris")[0]) == ["Presets", "Scaling", "Method"]


def test_theta_is_copied_in_full_and_no_cell_of_it_is_a_formula():
    scene = with_markup(generated("weather", lam=1, view="weights", multiclass="softmax"))
    header, *rows = (line.split("\t") for line in shown(scene, "view", Copy)[0].text.splitlines())
    assert [cell[0] for cell in header] == [*"Tθθθθ"]
    assert (
        np.array([row[1:] for row in rows], float).T.tolist() == fitting.fit(scene).model.raw_theta.tolist()
    )


def test_softmax_with_very_many_weights_starts_on_newton():
    scene = generated("weather", degree=12)
    assert [fitting.optimizer_of(scene.replace(multiclass=each)) for each in notation.MULTICLASS] == [
        "gd",
        "newton",
    ]


def test_own_points_move_between_one_input_and_a_line_through_their_labels():
    scene = generated("tumours", source=None)
    line = edits.apply_all(scene, [edits.SwitchModel(kind=Kind.REGRESSION)])[0]
    assert edits.apply_all(line, [edits.SwitchModel(kind=Kind.ONE_INPUT)]) == (scene, "")
    flat = edits.apply_all(placed([(1, 2, 0), (2, -2, 1)]), [edits.SwitchModel(kind=Kind.ONE_INPUT)])[0]
    assert (flat.points.x1, flat.points.x2) == ((1, 2), (0, 1))
    assert edits.apply_all(flat, [edits.SwitchModel(kind=Kind.CLASSIFICATION)])[0].points.x2 == (0, 0)


@pytest.mark.parametrize(("name", "cause"), [("weather", "only two classes"), ("wave", "no classes")])
def test_points_that_cannot_be_put_on_one_input_are_left_alone(name, cause):
    scene = generated(name, source=None)
    after, refusal = edits.apply_all(scene, [edits.SwitchModel(kind=Kind.ONE_INPUT)])
    assert after == scene and cause in refusal


def test_with_the_threshold_moved_the_verdict_says_first_that_it_is_about_another():
    said = verdict.note(fitting.fit(generated("screening", lam=0.1, threshold=0.05))).text
    assert said.startswith("At a threshold of 0.5: It does no better")
