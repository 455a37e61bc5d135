import pytest

from core.datasets import DATASETS
from playground import edits
from playground.picture import cures, verdict
from playground.scene import Axis, starters
from playground.training import fitting, judging, presets
from playground.training.scores import final_error
from tests.harness.scenes import from_arrays, generated, posed, random_scene


def offered(scene):
    return {option.text: option for option in cures.options(fitting.fit(scene), fitting.unwatched)}


def pressed(scene, option):
    cured, refusal = edits.apply_all(scene, [option.edit.model_dump(mode="json")])
    assert not refusal
    return cured


def title(scene):
    return verdict.note(fitting.fit(scene)).title


# On the rare class, no fit has fewer errors than guessing.
@pytest.mark.parametrize("name", [name for name in starters.TITLES if name != "screening"])
@pytest.mark.parametrize("preset", ["underfit", "overfit"])
def test_on_the_starting_data_every_cure_helps_and_the_first_is_enough(name, preset):
    scene = presets.find(generated(name), preset).scene
    cured = [pressed(scene, option) for option in offered(scene).values()]
    assert title(cured[0]) == "Good fit"
    before, *after = (final_error(fit, fit.test) for fit in map(fitting.fit, [scene, *cured]))
    assert max(after) < before


@pytest.mark.parametrize("seed", range(60))
def test_a_change_of_setting_ends_on_a_good_fit_so_no_chain_can_loop(seed):
    scene = random_scene(seed, source=None, optimizer=[None, "lbfgs", "momentum"][seed % 3])
    if title(scene) == "No verdict yet":
        scene = pressed(scene, offered(scene)["Finish with Newton"])
    options = offered(scene)
    assert bool(options) == (judging.diagnose(scene).verdict in ("underfit", "overfit"))
    cured = [pressed(scene, option) for option in options.values()]
    assert [offered(each) for each in cured] == [{}] * len(cured)
    assert [judging.diagnose(each).verdict for each in cured] == ["good"] * len(cured)
    losses = [judging.diagnose(each).validation_loss for each in cured]
    assert losses == sorted(losses)


def test_each_cure_names_its_new_value():
    scene = presets.find(generated("circles"), "overfit").scene
    cured = {text: pressed(scene, option) for text, option in offered(scene).items()}
    assert list(cured) == ["More λ (0.01)", "Fewer features (degree 2)", "More data (+1,240)"]
    more_lam, fewer, more_data = cured.values()
    assert (more_lam.lam, fewer.degree, len(more_data.points.x1)) == (0.01, 2, 80 + 1240)
    assert title(more_data) == "Good fit"


def test_where_no_single_change_is_enough_both_are_offered_together():
    assert list(offered(generated("circles", degree=1, lam=1000))) == ["Degree 2, λ = 0.01"]


def test_a_far_point_can_be_erased():
    scene = generated("houses", degree=3, lam=0.1, source=None)
    wide = scene.replace(axes=(scene.axes[0].replace(high=1e5), scene.axes[1]))
    spoilt = edits.Add(spots=[(99999, 300)], label=0).apply(wide, None)
    assert "(99,999; 300)" in verdict.note(fitting.fit(spoilt)).text
    cured = pressed(spoilt, offered(spoilt)["Erase the far point"])
    assert (cured.points, title(cured)) == (scene.points, "Good fit")
    # Here λ is as much to blame, but no λ is a cure while the point stays.
    assert list(offered(spoilt.replace(lam=1e4))) == ["Erase the far point; degree 3, λ = 0.1"]


@pytest.mark.parametrize(
    ("handicap", "text"),
    [
        ({"axes": (Axis(name="x", low=-3, high=3e6),) * 2}, "Zoom in on the points"),
        ({"without": ((2, 0), (0, 2))}, "Switch every term on"),
    ],
)
def test_a_handicap_is_removed(handicap, text):
    scene = generated("circles", degree=2, lam=0.01, **handicap)
    assert title(pressed(scene, offered(scene)[text])) == "Good fit"


@pytest.mark.parametrize(
    "settings",
    [
        {"max_iter": 5},
        {"alpha": 1e6},
        {"alpha": 1e6, "max_iter": 5},
        {"degree": 10, "lam": 0, "max_iter": 1000},
    ],
)
def test_a_run_that_stopped_short_is_not_judged_and_each_way_out_works(settings):
    scene = generated("moons", degree=3, lam=0.01).replace(**settings)
    assert title(scene) == "No verdict yet"
    titles = [title(pressed(scene, option)) for option in offered(scene).values()]
    assert titles
    assert "No verdict yet" not in titles


@pytest.mark.parametrize(("name", "degree"), [("wave", 6), ("circles", 1)])
def test_a_setting_that_would_overflow_is_passed_over(name, degree):
    x, y = DATASETS[name].sample(30, 0.1, seed=0)
    x[0] = 1e14
    scene = from_arrays(x, y, name == "wave", degree=degree, lam=1e4, scale=False)
    assert [title(pressed(scene, option)) for option in offered(scene).values()] == ["Good fit"]


def test_an_assignment_disables_the_cures_that_it_locks():
    start = presets.find(generated("circles"), "overfit").scene
    scene = posed(start, question="?", locked=("degree", "points"))
    assert [option.disabled for option in offered(scene).values()] == [False, True, True]
