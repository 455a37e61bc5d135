import base64
import gzip
import json
import re

import numpy as np
import pytest

from playground.exports import handout
from playground.picture import home
from playground.picture.blocks import to_json
from playground.scene import Source, starters
from playground.training import fitting, presets
from tests.harness.scenes import generated, placed, posed, with_markup


def pictures(page):
    parts = []
    for line in gzip.decompress(base64.b64decode(re.search('id="given">(.*?)<', page)[1])).splitlines():
        parts.append(json.loads(line, object_hook=lambda part: parts[part["$"]] if "$" in part else part))
    return parts[-1]["pictures"]


def sliders(picture):
    return {each["name"]: each for each in picture["slots"]["controls"] if each["kind"] == "slider"}


def hundred(name, **settings):
    scene = generated(name)
    return starters.generated(scene, Source(**dict(scene.source) | {"count": 100, "seed": 4})).replace(
        **settings
    )


@pytest.mark.parametrize("name", ["moons", "weather", "wave", "doses"])
def test_it_is_under_5_mb_and_each_stop_says_what_the_playground_says(name):
    scene = hundred(name, degree=5, lam=0.03)
    page = handout.page(scene)
    assert len(page.encode()) < 5_000_000
    shown = pictures(page)
    degrees, lams = (each["values"] for each in sliders(shown["start"]).values())
    assert 5 in degrees
    assert 0.03 in lams
    expected = {"start": scene, "overfit": presets.find(scene, "overfit").scene}
    for row, column in ((0, 0), (len(degrees) - 1, 0), (2, 3), (3, len(lams) - 1)):
        expected[f"{row} {column}"] = scene.replace(degree=degrees[row], lam=lams[column])
    assert len(shown) == 4 + len(degrees) * len(lams)
    for key, each in expected.items():
        fit = fitting.fit(each)
        live = json.loads(to_json(home.draw(each)[0]))
        assert shown[key]["slots"]["status"] == live["slots"]["status"]
        assert (
            shown[key]["slots"]["verdict"]
            == json.loads(to_json(home.judge(fit, fitting.unwatched)))["slots"]["verdict"]
        )
        ends = [
            [texts[-1] for texts in one["slots"]["readouts"][0]["values"].values()]
            for one in (shown[key], live)
        ]
        assert ends[0] == ends[1]
        theta = np.frombuffer(base64.b64decode(shown[key]["board"]["field"]["theta"]))[-fit.thetas[-1].size :]
        z = fit.z(fit.training.x)
        drawn = fit.at(theta.reshape(fit.thetas[-1].shape)).z(fit.training.x)
        assert drawn == pytest.approx(z, abs=2e-3 * np.ptp(z))


def test_the_sliders_keep_the_teachers_other_settings_and_say_so():
    shown = pictures(handout.page(placed([(0, 0, 0), (1, 1, 1), (2, 0, 0)], optimizer="newton", lam=1)))
    assert "Newton" in shown["2 3"]["slots"]["status"][0]["text"]
    assert "The sliders keep" in shown["2 3"]["slots"]["extras"][1]["text"]


def test_an_assignment_gives_nothing_away_and_a_large_scene_keeps_its_one_descent():
    (concealed,) = pictures(
        handout.page(posed(generated("moons", degree=9), conceal=True, hidden=["degree"]))
    ).values()
    assert concealed["slots"]["verdict"] == []
    assert "degree" not in json.dumps(concealed["slots"])
    scene = generated("weather")
    large = starters.generated(scene, scene.source.replace(count=5000))
    (only,) = pictures(handout.page(large)).values()
    assert "no sliders" in only["slots"]["extras"][1]["text"]
    assert [each["name"] for each in only["slots"]["extras"][0]["swatches"]] == list(large.classes)
    assert len(only["iterations"]) > 10


def test_users_text_is_nowhere_in_the_pages_markup():
    assert "onerror" not in handout.page(posed(with_markup(generated("moons"))))
