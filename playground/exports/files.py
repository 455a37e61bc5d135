"""Every file that can be saved from a scene, by the name that it is saved under."""

from collections.abc import Callable

from playground.exports import handout, latex, script, table
from playground.scene import Scene, assignments, links
from playground.training import fitting
from playground.training.fitting import Checkpoint, Fit

Writer = Callable[[Scene, Checkpoint], bytes]


def _of_fit(write: Callable[[Fit], str]) -> Writer:
    return lambda scene, checkpoint: write(fitting.fit(scene, checkpoint)).encode()


FILES: dict[str, Writer] = {
    "scene.json": lambda scene, checkpoint: links.to_file(assignments.for_sharing(scene)),
    "assignment.json": lambda scene, checkpoint: links.to_file(assignments.handed_out(scene)),
    "answers.json": lambda scene, checkpoint: assignments.HandIn.of(scene).model_dump_json().encode(),
    "points.csv": lambda scene, checkpoint: table.csv(scene),
    "handout.html": lambda scene, checkpoint: handout.page(scene, checkpoint).encode(),
    "formula.tex": _of_fit(latex.formula_of),
    "fit_with_core.py": _of_fit(script.with_core),
    "fit_with_sklearn.py": _of_fit(script.with_sklearn),
}
# These are to be read, so their names are translated. The rest hold the scene as it is.
FOR_READING = ("handout.html", "formula.tex")
