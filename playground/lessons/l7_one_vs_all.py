"""Four kinds of weather, four classifiers, the arg max that joins them, and softmax beside them."""

from dataclasses import replace
from functools import cache

import numpy as np

from core import metrics, softmax_cost
from playground.lessons import knobs
from playground.lessons.boards import titled_board
from playground.lessons.lesson import Figures, Lesson
from playground.picture import notation
from playground.picture.blocks import Block, Board, Group, Look, Marks, Note, Readouts, Table
from playground.picture.controls import multiclass_switch
from playground.picture.figures import board, captions, style
from playground.picture.measures import Accuracy
from playground.scene import Scene, starters
from playground.training import fitting
from playground.training.fitting import Checkpoint
from playground.training.scores import final_error

PROSE = r"""
A sigmoid answers yes or no, but the weather can be overcast, sunny, rain or snow. So ask four questions,
such as *snow, or anything else?*

That is **one-vs-all**. For each class $k$, relabel its days as 1 and all the others as 0, and train an
ordinary classifier:

$$
h^{(k)}(x) = g\big(\theta^{(k)T} x\big)
$$

Each small plot is one of them, with *anything else* in grey. To forecast a new day, ask all four and
believe the most confident:

$$
\text{prediction} = \arg\max_k \; h^{(k)}(x)
$$

It is the *arg* max because we want the class, not its value of $h$.

**Move the sliders** to choose a day, marked by the cross. The four were trained apart, so their answers
**need not add up to 1**. Two may both say yes, or all four may say no. The largest still wins.

**Choose Softmax** to train all four together instead, and compare the two in the table. Its answers always
add up to 1:

$$
h^{(k)}(x) = e^{\theta^{(k)T} x} \big/ \textstyle\sum_j e^{\theta^{(j)T} x}
$$
"""

UNCLAIMED = 0.25
CROSS = Look("The day", style.ACCENT, "cross", "M-.5-3.5h1v3h3v1h-3v3h-1v-3h-3v-1h3Z")


@cache
def start() -> Scene:
    weather = starters.generated(Scene(), starters.usual_source("weather").replace(count=80, seed=0))
    return weather.replace(lam=0.05, optimizer="newton", knobs={"temperature": 27, "humidity": 55})


def controls(scene: Scene) -> list[Block]:
    day = [
        knobs.knob(scene, label, label.lower(), knobs.steps(axis.low, axis.high, 1), write=write)
        for label, axis, write in (
            ("Temperature", scene.axes[0], lambda value: f"{value:g} °C".replace("-", "−")),
            ("Humidity", scene.axes[1], lambda value: f"{value:g}%"),
        )
    ]
    return [*day, multiclass_switch(scene)]


def crossed(drawn: Board, day: tuple[float, float]) -> Board:
    cross = [captions.upright(day[0], style.ACCENT), captions.level(day[1], style.ACCENT)]
    figure = drawn.backdrop.figure
    lined = figure | {"layout": figure["layout"] | {"shapes": cross}}
    return replace(drawn, backdrop=replace(drawn.backdrop, figure=lined))


def marked(drawn: Board, day: tuple[float, float]) -> Board:
    """The cross as one more point, which is far cheaper to move than lines on four figures."""
    old = drawn.marks
    new = Marks(
        x=np.insert(old.x, old.training, day[0]),
        y=np.insert(old.y, old.training, day[1]),
        label=np.insert(old.label, old.training, len(old.looks)),
        training=old.training + 1,
        own=old.own + 1,
        looks=[*old.looks, CROSS],
    )
    return replace(drawn, marks=new)


def comparison(scene: Scene, day: tuple[float, float], checkpoint: Checkpoint) -> Table:
    rows = []
    for multiclass, name in notation.MULTICLASS.items():
        fit = fitting.fit(scene.replace(multiclass=multiclass), checkpoint)
        h = fit.h([day])
        rows.append([name, f"{h.max():.2f}", f"{h.sum():.2f}", Accuracy().write(final_error(fit, fit.test))])
    return Table(["", "Largest h", "Sum of the h", "Test accuracy"], rows)


def figures_for(scene: Scene, checkpoint: Checkpoint) -> Figures:
    fit = fitting.fit(scene, checkpoint).at()
    day = (scene.knobs["temperature"], scene.knobs["humidity"])
    z = fit.z([day])
    h = fit.h([day])[:, 0]
    winner = fit.labels[metrics.decide(z)[0]]
    panels = [
        Group(
            [
                Note(f"h = {h[run]:.2f}" + "  ← largest" * int(label == winner), scene.classes[label]),
                marked(board.class_thumbnail(fit, run), day),
            ],
            "column",
        )
        for run, label in enumerate(fit.run_labels)
    ]
    several = len(panels) > 1
    saying_yes = int((h >= 0.5).sum())
    return Figures(
        board=crossed(titled_board(fit, "Together: the largest h wins"), day),
        view=[Group(panels, "grid")]
        if several
        else [Note("Two classes need only one classifier. Add days of a third kind to see one-vs-all.")],
        status=Readouts(
            {"Forecast at the cross": [scene.classes[winner]], "Saying yes (h ≥ 0.5)": [str(saying_yes)]}
        ),
        readouts=comparison(scene, day, checkpoint)
        if several
        else Note("With two, softmax is the same model."),
        met=several and not fit.softmax and h.max() < UNCLAIMED,
        so_far=f"Under softmax the largest h is at least 1/{len(h)}. Go back to One-vs-all." * fit.softmax,
    )


LESSON = Lesson(
    title="One-vs-all",
    question="What if there are more than two classes?",
    prose=PROSE,
    challenge=f"Find a day that nobody wants: one for which every classifier's h is below {UNCLAIMED}.",
    moral="Every classifier says no, yet there is a forecast. The arg max only asks which h is largest.",
    start=start,
    controls=controls,
    figures=figures_for,
    to_playground=lambda scene: scene.replace(optimizer=None, view="classes"),
    code=[metrics.targets, metrics.decide, softmax_cost],
)
