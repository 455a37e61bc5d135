import json
import re

import pytest

from playground import edits
from playground.scene import HELD_OUT, TEST, TRAINING, Panel, Scene, assignments, limits, points
from playground.stage import assets
from playground.training import fitting
from tests.harness.scenes import edited, frozen, generated, placed, posed


def add(x, y, label=0, **more):
    return {"op": "add", "spots": [[x, y]], "label": label, **more}


def test_points_are_added_moved_and_erased_by_their_place():
    scene = edited(
        Scene(),
        add(0, 0),
        add(1, 1, 1),
        add(2, 2, test=True),
        {"op": "move", "spot": [0, 0], "label": 0, "to": None},
        {"op": "move", "spot": [2, 2], "label": 0, "to": [-1, 2]},
    )
    assert points.rows(scene.points) == [(1, 1, 1, TRAINING), (-1, 2, 0, TEST)]


def test_of_two_labels_on_one_spot_only_the_named_one_moves():
    scene = edited(placed([(0, 0, 0), (0, 0, 1)]), {"op": "move", "spot": [0, 0], "label": 0, "to": [1, 1]})
    assert points.rows(scene.points) == [(1, 1, 0, TRAINING), (0, 0, 1, TRAINING)]


def test_a_point_keeps_its_role_as_others_are_added():
    scene = edited(generated("moons"), {"op": "set", "values": {"holdout": 0.2}})
    assert scene.points.role.count(HELD_OUT) == 14
    grown = edited(scene, *(add(step / 20, 0, step % 2) for step in range(30)))
    assert grown.points.role[:70] == scene.points.role
    assert grown.points.role.count(HELD_OUT) == 20


def test_holding_out_nothing_leaves_placed_test_points_alone():
    scene = edited(generated("moons"), add(0, 0, test=True), {"op": "slide", "name": "holdout", "value": 0.5})
    roles = edited(scene, {"op": "slide", "name": "holdout", "value": 0}).points.role
    assert roles == (TRAINING,) * 70 + (TEST,)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (add(9, 0), "axes must cover"),
        (add(0, 0, label=5), "class that has no name"),
        ({"op": "slide", "name": "degree", "value": 13}, "12"),
        ({"op": "slide", "name": "lam", "value": 1e-9}, "λ must be 0, or from"),
        ({"op": "set", "values": {"classes": ["a", "a "]}}, "same name"),
        ({"op": "set", "values": {"classes": ["a b", "ab"]}}, "same name"),
        ({"op": "set", "values": {"penalty": "l1", "optimizer": "bfgs"}}, "cannot minimise an L1"),
        ({"op": "open_link", "link": "#scene=abc"}, "damaged"),
    ],
)
def test_a_refused_edit_names_its_cause_and_the_next_still_applies(edit, cause):
    scene, refusal = edits.apply_all(placed([(1, 1, 0)]), [edit, add(2, 2)])
    assert cause in refusal
    assert scene == placed([(1, 1, 0), (2, 2, 0)])


def test_a_full_scene_takes_no_more_points():
    full = placed([(0, 0, 0)] * limits.MAX_POINTS)
    assert edits.apply_all(full, [add(1, 1)]) == (full, "There can be at most 50,000 points.")


def test_classes_stop_at_eight():
    scene, refusal = edits.apply_all(Scene(), [{"op": "add_class"}] * 7)
    assert scene.classes == tuple("ABCDEFGH")
    assert "at most 8" in refusal


def test_removing_a_class_keeps_the_others_points_under_their_names():
    scene = edited(
        placed([(0, 0, 0), (1, 1, 1), (2, 2, 2)], classes=tuple("ABC")), edits.RemoveClass(label=1)
    )
    assert scene == placed([(0, 0, 0), (2, 2, 1)], classes=("A", "C"))


def test_choosing_l1_drops_an_optimiser_that_cannot_minimise_it():
    assert edited(Scene(optimizer="bfgs"), edits.Set(values={"penalty": "l1"})).optimizer is None


def test_switching_to_regression_keeps_points_that_the_user_touched():
    touched = edited(generated("moons"), add(0, 0))
    assert edited(touched, edits.SwitchModel(kind="regression")).points == touched.points
    assert edited(generated("moons"), edits.SwitchModel(kind="regression")).source.name == "wave"


def test_more_data_keeps_the_old_points_and_draws_none_from_the_test_set():
    scene = generated("moons")
    training, test = fitting.split(edited(scene, edits.MoreData()))
    assert training.place[:70, 0].tolist() == list(scene.points.x1)
    assert len(training) == 280
    assert not set(map(tuple, training.place)) & set(map(tuple, test.place))


@pytest.fixture
def assignment():
    start = generated("moons", degree=10)
    return posed(start, question="Cure it.", locked=("degree",), hidden=("points",), conceal=True)


@pytest.mark.parametrize(
    "edit", [add(0, 0), edits.Clear(), edits.UsePreset(name="good"), edits.ToggleTerm(powers=(1, 0))]
)
def test_an_assignment_refuses_whatever_would_change_a_locked_control(assignment, edit):
    scene, refusal = edits.apply_all(assignment, [edit])
    assert scene == assignment
    assert refusal.startswith("This assignment locks")


def test_an_assignment_resets_to_its_start_and_hides_the_test_score_again(assignment):
    tried = edited(assignment, edits.Slide(name="lam", value=0.1), edits.Reveal())
    assert (tried.lam, len(fitting.fit(tried).test), len(fitting.fit(assignment).test)) == (0.1, 1000, 0)
    assert edited(tried, edits.Restart()) == assignment


@pytest.mark.parametrize(("each", "share", "held"), [(4, 0.2, 2), (1, 0.5, 0), (7, 0.25, 4)])
def test_each_class_holds_out_the_nearest_whole_number_but_never_its_only_point(each, share, held):
    scene = placed([(step / 4, label, label) for step in range(each) for label in (0, 1)])
    assert edited(scene, edits.Slide(name="holdout", value=share)).points.role.count(HELD_OUT) == held


def test_a_new_seed_changes_only_the_points():
    axes = [axis.replace(name=name) for axis, name in zip(Scene().axes, "uv", strict=True)]
    start = generated("moons", classes=("In", "Out"), axes=axes, threshold=0.3, degree=4)
    before = edited(start, {"op": "set", "values": {"holdout": 0.2}})
    after = edited(before, {"op": "redraw", "source": before.source.replace(seed=1)})
    assert after.points.x1 != before.points.x1
    assert after.points.role.count(HELD_OUT) == 14
    assert after.replace(points=before.points, source=before.source) == before


def test_an_import_keeps_the_stage_as_it_was_arranged_but_not_the_old_model():
    before = generated("moons", after_edit="hold", view="map", degree=9, panels=frozen(generated("xor")))
    after = edited(before, {"op": "import", "scene": placed([(0, 0, 0)])})
    assert after == placed([(0, 0, 0)], after_edit="hold", view="map", panels=before.panels)


def test_the_stage_knows_every_edit_that_replaces_the_scene():
    listed = json.loads(re.search(r"REPLACING = (\[.*?\])", assets.text("edits.js"))[1])
    replacing = [
        *edits.Replacement.__subclasses__(),
        edits.Clear,
        edits.Generate,
        edits.Redraw,
        edits.SwitchModel,
    ]
    assert sorted(listed) == sorted(edit.model_fields["op"].default for edit in replacing)


def test_an_assignment_keeps_the_teachers_panels_and_a_students_frozen_one():
    own = (Panel(lam=1), Panel(lam=100))
    draft = generated("moons", panels=(Panel(frozen=generated("xor")), *own))
    assert draft.plain().panels == own
    work = edited(posed(draft.plain()), edits.BeforeAndAfter())
    assert assignments.opened(assignments.saved(work)).frozen_fits == work.frozen_fits != []
