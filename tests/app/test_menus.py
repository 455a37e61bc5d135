import pytest
from streamlit.testing.v1 import AppTest

from playground.scene import links
from playground.shell.component import Outbox
from tests.harness.scenes import generated, posed
from tests.harness.server import ROOT


def page(menu=None, scene=None):
    """The page with a menu open, after the stage has reported its scene."""
    app = AppTest.from_file(ROOT / "playground" / "shell" / "main.py", default_timeout=60)
    app.session_state["outbox"] = Outbox(watch="this opening")
    scene_json = links.to_file(scene or generated("moons")).decode()
    app.session_state["stage"] = {
        "report": {"outbox": "", "done": 0, "watch": "this opening", "scene": scene_json}
    }
    if menu:
        app.session_state[f"menu-{menu}"] = True
    app.run()
    assert not app.exception
    return app


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def test_closed_menus_build_no_widgets():
    app = page()
    assert len(app.get("popover")) == 4
    assert not [*app.selectbox, *app.slider, *app.number_input]


def test_a_widget_sends_an_edit_for_the_stage_to_apply():
    app = page("Model")
    labelled(app.selectbox, "Optimiser").set_value("bfgs").run()
    assert app.session_state["outbox"].waiting == [
        {"number": 1, "edit": {"op": "set", "values": {"optimizer": "bfgs"}}}
    ]


def test_the_optimiser_can_be_left_to_the_playground_again():
    app = page("Model", generated("moons", optimizer="bfgs"))
    labelled(app.selectbox, "Optimiser").set_value("automatic").run()
    assert app.session_state["outbox"].waiting[0]["edit"]["values"] == {"optimizer": None}


def test_only_optimisers_that_can_minimise_l1_are_offered_for_it():
    offered = labelled(page("Model", generated("moons", penalty="l1")).selectbox, "Optimiser").options
    assert "Newton" in offered
    assert "BFGS" not in offered


@pytest.mark.parametrize("name", ["weather", "wave"])
def test_the_data_menu_shows_the_stages_scene(name):
    scene = generated(name)
    app = page("Data", scene)
    assert labelled(app.number_input, "Count").value == scene.source.count
    assert labelled(app.text_input, "Across").value == scene.axes[0].name


def test_an_assignments_locks_reach_the_menus():
    start = generated("moons")
    app = page("Model", posed(start, question="?", locked=("model",)))
    assert labelled(app.selectbox, "Optimiser").disabled
    assert not labelled(app.number_input, "Exact value of λ").disabled


@pytest.mark.parametrize(("hidden", "offered"), [([], True), (["lam"], False)])
def test_the_scripts_and_the_formula_are_not_offered_where_they_would_show_a_hidden_setting(hidden, offered):
    app = page("Share", posed(generated("moons"), hidden=hidden))
    app.session_state["menu-Share"], app.session_state["share en"] = True, "Export"
    labels = {button.label for button in app.run().button}
    assert "Figure (PNG)" in labels
    assert ("Script for core" in labels, "Formula (LaTeX)" in labels) == (offered, offered)
