import numpy as np
import pytest

from playground import edits
from playground.picture import notation, verdict
from playground.scene import starters
from playground.training import fitting, judging, presets
from playground.training.scores import final_error, score
from tests.harness.scenes import generated, placed, random_scene


def fits(scene):
    return [fitting.fit(presets.find(scene, name).scene) for name in notation.PRESETS]


def clean_clusters():
    spots = np.random.default_rng(1).normal(0, 0.4, (30, 2)) + np.tile([[-1.5, -1], [1.5, 1]], (15, 1))
    return placed([(*spot, index % 2) for index, spot in enumerate(spots)])


def test_the_opening_scene_shows_all_three_stories():
    under, good, over = fits(presets.opening_scene())
    assert under.scene.points == good.scene.points == over.scene.points
    assert good.scene == presets.opening_scene()
    assert final_error(over, over.training) <= 0.02
    assert final_error(over, over.test) >= final_error(good, good.test) + 0.08
    test_loss = score(over, over.test).loss
    assert test_loss[-1] > 2 * test_loss[0] > 4 * test_loss.min()


@pytest.mark.parametrize("name", [name for name in starters.TITLES if name != "screening"])
def test_each_preset_earns_its_name_on_every_starting_data_set(name):
    three = fits(generated(name))
    assert [verdict.note(fit).title for fit in three] == ["Underfit", "Good fit", "Overfit"]
    under, good, over = (final_error(fit, fit.test) for fit in three)
    assert min(under, over) > (1.4 * good if three[0].scene.kind == "regression" else good + 0.05)


def test_on_the_rare_class_95_percent_catches_nobody_until_the_threshold_comes_down():
    under, good, over = fits(generated("screening"))
    titles = [verdict.note(fit).title for fit in (under, good, over)]
    assert titles == ["Underfit", "No better than guessing", "Overfit"]
    assert final_error(good, good.training) == final_error(good, good.test) == 0.05
    h = good.h(good.test.x[good.test.label == 1])
    assert (h < 0.5).all() and (h > 0.05).mean() > 0.6


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("name", notation.PRESETS)
def test_a_preset_earns_its_name_or_says_why_not(name, seed):
    scene, excuse = presets.find(random_scene(seed, optimizer="sgd", alpha=50, max_iter=3), name)
    found, note = judging.diagnose(scene), verdict.note(fitting.fit(scene))
    assert note.title != "No verdict yet"
    assert bool(excuse) == (found.verdict != name or found.timid)
    assert excuse in note.text or note.title in ("No pattern", "Too few points to say")


def test_clean_clusters_cannot_be_overfitted_until_stray_points_are_added():
    scene, excuse = presets.find(clean_clusters(), "overfit")
    assert "stray points" in excuse
    strays = edits.apply_all(scene, [edits.Add(spots=[(-1.4, -0.9), (-1.8, -1.2)], label=1)])[0]
    assert verdict.note(fits(strays)[2]).title.startswith("Overfit")


def test_where_a_line_suits_the_points_underfit_says_that_only_h_suffers():
    note = verdict.note(fits(clean_clusters())[0])
    assert note.title == "Underfit"
    assert "The boundary is right" in note.text
    assert "A line already suits these points" in note.text


@pytest.mark.parametrize("seed", range(6))
def test_overfit_gets_a_verdict_where_descent_cannot_finish(seed):
    source = starters.usual_source("moons").replace(count=300, seed=seed)
    over = fits(starters.generated(generated("moons"), source))[2]
    assert verdict.note(over).title != "No verdict yet"
