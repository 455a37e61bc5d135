"""The controls that lessons share."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from core.arrays import Floats
from core.language import tr
from playground.edits import Load, Slide
from playground.picture.blocks import Buttons, Option, Slider, slider
from playground.picture.figures import landscape
from playground.picture.notation import SUBSCRIPTS, number
from playground.scene import Scene

Control = Slider | Buttons
ALPHAS = (0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.45, 0.5, 0.7, 1, 1.5, 2, 2.5, 3, 4, 5, 7, 10)


def steps(low: float, high: float, step: float) -> list[float]:
    """
    >>> steps(-0.1, 0.2, 0.1)
    [-0.1, 0.0, 0.1, 0.2]
    """
    return [round(low + index * step, 6) + 0.0 for index in range(round((high - low) / step) + 1)]


def knob(
    scene: Scene,
    label: str,
    name: str,
    values: Sequence[float],
    hint: str = "",
    write: Callable[[float], str] = number,
) -> Slider:
    """A slider for one of the scene's knobs or settings."""
    value = scene.knobs[name] if name in scene.knobs else getattr(scene, name)
    return slider(label, name, value, {stop: write(stop) for stop in values}, write(value), hint=hint)


def threshold(scene: Scene) -> Slider:
    return knob(scene, tr("Threshold"), "threshold", steps(0.05, 0.95, 0.05), tr("Predict 1 from here up"))


def theta_name(index: int) -> str:
    return f"θ{index}".translate(SUBSCRIPTS)


def theta_knobs(*theta: float) -> dict[str, float]:
    return {theta_name(index): value for index, value in enumerate(theta)}


def theta_of(scene: Scene) -> Floats:
    """The θ that the reader has set by hand."""
    return np.array([value for name, value in sorted(scene.knobs.items()) if name.startswith("θ")])


def theta_knob(scene: Scene, index: int, values: Sequence[float], hint: str = "") -> Slider:
    return knob(scene, theta_name(index), theta_name(index), values, hint)


def start_knobs(scene: Scene) -> list[Slider]:
    return [
        theta_knob(scene, index, steps(ticks[0], ticks[-1], 0.1), tr("At the start"))
        for index, ticks in enumerate((landscape.THETA_0, landscape.THETA_1))
    ]


def switch(scene: Scene, label: str, name: str, texts: Sequence[str]) -> Buttons:
    """Buttons that set a knob to 0, 1, … to choose what is shown."""
    options = [
        Option(text, Slide(name=name, value=value), scene.knobs[name] == value, undoable=False)
        for value, text in enumerate(texts)
    ]
    return Buttons(label, options, "joined", name)


def examples(label: str, scenes: Mapping[str, Scene], current: int) -> Buttons:
    """Buttons that each load one of a lesson's scenes."""
    options = [
        Option(text, Load(scene=scene), index == current)
        for index, (text, scene) in enumerate(scenes.items())
    ]
    return Buttons(label, options, "joined", "example")
