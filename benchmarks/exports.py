"""Each way of taking a scene away, through Python, on a small and a large one."""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.report import Row, print_table, seconds
from benchmarks.scenes import generated, worst_scene
from playground.exports import animation, image, script, table
from playground.picture import formula
from playground.scene import links
from playground.training import fitting
from playground.training.fitting import Fit

EXPORTS: dict[str, Callable[[Fit], object]] = {
    "scene file, written and read": lambda fit: links.from_file(links.to_file(fit.scene)),
    "CSV": lambda fit: table.csv(fit.scene),
    "figure for PNG or SVG": lambda fit: image.points_figure(fit.scene),
    "LaTeX": formula.as_latex,
    "HTML animation": lambda fit: animation.page(fit.scene),
    "script": script.with_sklearn,
}


def measure() -> Iterator[Row]:
    for scene in (generated("moons", 200, degree=6, lam=0.01), worst_scene()):
        fit = fitting.fit(scene)
        for name, export in EXPORTS.items():
            yield Row(
                f"Export: {name}; {len(fit.training):,} points", seconds(partial(export, fit), repeats=3)
            )


if __name__ == "__main__":
    print_table(measure())
