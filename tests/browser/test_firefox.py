import pytest

from playground.scene import links
from playground.training import presets
from tests.harness.firefox import firefox
from tests.harness.programs import require

STAGE = "document.querySelector('.stApp [data-testid=stage]')"
PLOT = "document.querySelector('[data-testid=plot]')"
VERDICT = "document.querySelector('[data-testid=verdict]')"


def button(text):
    named = f"(each) => each.checkVisibility() && each.innerText.trim().startsWith('{text}')"
    return f"[...document.querySelectorAll('button')].find({named})"


def await_fit(tab, points):
    tab.wait_for(
        f"{STAGE}?.matches('[data-settled=true][data-kept=true]"
        f'[data-points="{points}"][data-fitted-points="{points}"]\')'
    )


@pytest.fixture
def fox(server, tmp_path):
    with firefox(require("firefox-esr", "firefox"), tmp_path) as tab:
        tab.open(server.url)
        yield tab
        assert tab.errors == []


def test_the_main_path(fox):
    opening = len(presets.opening_scene().points.x1)
    await_fit(fox, opening)
    fox.wait_for(f"{VERDICT}.innerText.includes('Good fit')")

    fox.click(button("Overfit"))
    fox.wait_for(f"{VERDICT}.innerText.includes('Overfit')")
    fox.wait_for(f"{STAGE}.dataset.playing === 'false' && {STAGE}.dataset.iteration > 1000")

    fox.click(button("Clear"))
    await_fit(fox, 0)
    fox.click(PLOT, 0.25, 0.25)
    fox.press("2")
    fox.click(PLOT, 0.75, 0.75)
    fox.click(PLOT, 0.9, 0.5)
    await_fit(fox, 3)
    fox.press("z")
    await_fit(fox, 2)

    fox.drag(PLOT, (0.75, 0.75), (0.6, 0.75), (0.5, 0.75))
    await_fit(fox, 2)
    fox.reload()
    await_fit(fox, 2)
    scene = links.from_link(fox.evaluate("location.hash"))
    across = scene.axes[0]
    assert scene.points.label == (0, 1)
    fractions = [(x - across.low) / (across.high - across.low) for x in scene.points.x1]
    assert fractions == pytest.approx([0.25, 0.5], abs=0.01)

    fox.click(button("Share"))
    assert (
        links.from_link(fox.wait_for("document.querySelector('code')?.textContent.match(/#.*/)[0]")) == scene
    )
