"""`Playground`: the stage in a notebook's cell, answered by the kernel."""

import difflib
import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import MethodType
from typing import Any
from uuid import uuid4

from numpy.typing import ArrayLike

import core
from core import UserError
from core.arrays import Floats, Labels
from core.language import sentences, tr
from core.student_code import StudentCost
from playground import answer, edits
from playground.cell import data, kernel
from playground.picture import home
from playground.picture import student as student_picture
from playground.scene import Kind, Scene, links
from playground.training import fitting, judging, student
from playground.training.fitting import Checkpoint

try:
    from anywidget import AnyWidget
    from traitlets import Dict, Unicode
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        tr(
            "Playground needs anywidget. Run `pip install anywidget`, or `pip install '.[notebook]'` in the "
            "playground's folder, and then restart the notebook's server."
        ),
        name=missing.name,
    ) from None

SETTINGS = tuple(name for name in Scene.model_fields if name not in ("version", "points", "source", "knobs"))
ADDRESS = "http://localhost:8501/"  # Where `logistic-playground` opens.


class _OnTheClass:
    """A class method that leaves the instances' inherited method alone: ipywidgets has its own `open`."""

    def __init__(self, method: Any) -> None:
        self.method = method

    def __get__(self, instance: AnyWidget | None, owner: type) -> Any:
        return MethodType(self.method, owner) if instance is None else MethodType(AnyWidget.open, instance)


class Playground(AnyWidget):
    """The playground on the points x and y, or on none. Each setting is also an attribute.

    >>> p = Playground([1, 2, 3, 4], ["fail", "pass", "fail", "pass"], lam=0.1)
    >>> p.degree = 2
    >>> p.model.predict([4]).tolist()
    ['pass']
    """

    _esm = kernel.web_file("frame.js")
    # Whoever changes the scene changes this, so that every view of it asks again.
    _change = Unicode().tag(sync=True)
    _texts: Any = Dict().tag(sync=True)

    def __init__(
        self,
        x: ArrayLike | None = None,
        y: ArrayLike | None = None,
        *,
        cost: StudentCost | None = None,
        regression: bool = False,
        **settings: Any,
    ) -> None:
        settings = {"kind": Kind.REGRESSION} | settings if regression else settings
        kind = _changed(Scene(), {"kind": settings["kind"]}).kind if "kind" in settings else None
        self._start(data.from_arrays(x, y, kind), cost, settings)

    @_OnTheClass
    def open(
        cls: Any, source: str | os.PathLike[str], *, cost: StudentCost | None = None, **settings: Any
    ) -> Any:
        """From a link, or from the path of a scene file or a table."""
        playground = cls.__new__(cls)
        playground._start(data.from_source(source), cost, settings)
        return playground

    def _start(self, given: data.Data, cost: StudentCost | None, settings: dict[str, Any]) -> None:
        self._data, self._scene, self._cost = given, _changed(given.scene, settings), _checked(cost)
        super().__init__(_texts=kernel.frame_texts())
        self.on_msg(kernel.Answerer(self._answer))

    def _answer(self, ask: answer.Ask, send: answer.Send, checkpoint: Checkpoint) -> list[answer.Study]:
        order = answer.edit(ask.model_copy(update={"table": self._data.table}), send, checkpoint, self._scene)
        self._scene = Scene.model_validate_json(order.scene)
        draw = partial(student_picture.draw, self._cost) if self._cost else home.draw
        return answer.draw(order, send, checkpoint, draw)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._scene, name) if name in SETTINGS else object.__getattribute__(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_") or hasattr(type(self), name):
            super().__setattr__(name, value)
        elif (scene := _changed(self._scene, {name: value})) != self._scene:
            self._scene, self._change = scene, uuid4().hex

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *SETTINGS]

    def __repr__(self) -> str:
        return f"Playground({len(self.y):,} points, degree={self.degree}, lam={self.lam:g})"

    @property
    def cost(self) -> StudentCost | None:
        """Your `cost(theta, X, y, lam)`, which returns J and ∇J. With None, the playground uses its own."""
        return self._cost

    @cost.setter
    def cost(self, cost: StudentCost | None) -> None:
        self._cost, self._change = _checked(cost), uuid4().hex

    @property
    def x(self) -> Floats:
        """The training points now on screen: a row for each, and a column for each input."""
        return fitting.training_points(self._scene).x

    @property
    def y(self) -> Labels:
        """Their labels, or their targets. The classes A and B are 0 and 1."""
        y = fitting.training_points(self._scene).y
        return self._data.labels_of(self._scene, y) if self._scene.kind.has_classes else y

    @property
    def columns(self) -> list[str]:
        """The inputs' names, then the label's."""
        return self._data.columns_of(self._scene)

    @property
    def model(self) -> core.Model:
        """The fit on screen. It predicts the same labels as `y` holds."""
        tried = student.attempt(self._scene, self._cost) if self._cost else None
        if tried and tried.fault:
            raise UserError(tried.fault)
        model = (tried.theirs if tried else fitting.fit(self._scene)).model
        if isinstance(model, core.Classifier):
            return replace(model, classes=self._data.labels_of(self._scene, model.classes))
        return model

    @property
    def verdict(self) -> core.Verdict:
        """What validation makes of this degree and λ, at the minimum of the course's J."""
        if fitting.what_is_missing(self._scene):
            return core.Verdict.UNCLEAR
        return judging.diagnose(self._scene).verdict

    @property
    def link(self) -> str:
        """It holds the points and every setting, and never any code."""
        if link := links.to_link(self._scene):
            return ADDRESS + link
        raise UserError(tr('This scene is too large for a link. Use save("scene.json") instead.'))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the scene file, which `Playground.open` and the app's Share menu both read."""
        Path(path).write_bytes(links.to_file(self._scene))


def _checked(cost: StudentCost | None) -> StudentCost | None:
    if cost is not None and not callable(cost):
        raise UserError(tr("Pass the function itself, as in cost=my_cost, and not its result."))
    return cost


def _changed(scene: Scene, settings: dict[str, Any]) -> Scene:
    """By the same edits as the stage's own controls make. A preset comes first, for the rest to amend."""
    for name in settings.keys() - set(SETTINGS):
        near = difflib.get_close_matches(name, SETTINGS, 1, 0.5)
        guesses = [tr("Did you mean {name}?", name=each) for each in near]
        raise UserError(sentences(tr("There is no setting called {name}.", name=name), *guesses))
    values = dict(settings)
    steps = [{"op": "switch_model", "kind": values.pop("kind")}] if "kind" in values else []
    steps += [{"op": "preset", "name": values.pop("preset")}] if values.get("preset") else []
    changed, refusal = edits.apply_all(scene, [*steps, {"op": "set", "values": values}])
    if refusal:
        raise UserError(refusal)
    return changed
