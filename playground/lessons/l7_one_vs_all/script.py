"""Its steps and its challenge."""

from core import metrics, softmax_cost
from core.language import later
from playground.lessons.l7_one_vs_all.figures import (
    controls,
    figures_for,
    start,
)
from playground.lessons.lesson import Lesson, text_beside
from playground.lessons.steps import Step
from playground.scene import Scene
from playground.training import fitting


def on_the_day(temperature: float, humidity: float) -> Scene:
    return start().replace(knobs={"temperature": temperature, "humidity": humidity})


def two_say_yes(scene: Scene) -> bool:
    h = fitting.fit(scene).h([(scene.knobs["temperature"], scene.knobs["humidity"])])
    return bool((h >= 0.5).sum() > 1)


STEPS = (
    Step(
        idea=later(
            "A sigmoid answers yes or no, but the weather can be overcast (blue), sunny (orange), rain "
            "(green) or snow (pink). So ask several questions, such as “snow, or anything else?”"
        ),
        question=later("How many such classifiers does that take?"),
        choices=("2", "4", "6"),
        right=1,
        outcome=later(
            "One for each class, with all the others in grey: one-vs-all. The forecast for the day at the "
            "cross is the class whose h is largest."
        ),
        reveals=("board", "view"),
    ),
    Step(
        idea=later("Each of the four was trained by itself. It says yes when its h reaches 0.5."),
        question=later("Can two of them say yes to the same day?"),
        choices=(later("Yes"), later("No")),
        right=0,
        action=later("Slide the temperature up to 30 °C."),
        controls=["temperature"],
        done=two_say_yes,
        outcome=later(
            "They know nothing of each other, so their h need not add up to 1. The largest still wins."
        ),
        shows=("view", "status"),
        start=lambda: on_the_day(15, 50),
    ),
    Step(
        idea=later("Softmax trains all four together instead, and shares one whole out among them."),
        question=later("Can two of them still be over 0.5?"),
        choices=(later("Yes"), later("No")),
        right=1,
        action=later("Choose Softmax."),
        controls=["multiclass"],
        done=lambda scene: scene.multiclass == "softmax",
        outcome=later("Its four h always add up to 1, so more for one class means less for the others."),
        shows=("view", "status"),
        start=lambda: on_the_day(35, 50),
    ),
)


LESSON = Lesson(
    title=later("One-vs-all"),
    question=later("What if there are more than two classes?"),
    prose=text_beside(__name__),
    steps=STEPS,
    challenge=later("Find a day that nobody wants: one for which every classifier's h is below 0.25."),
    moral=later(
        "Every classifier says no, yet there is a forecast. The arg max only asks which h is largest."
    ),
    needs=["temperature", "humidity"],
    start=start,
    controls=controls,
    figures=figures_for,
    to_playground=lambda scene: scene.replace(optimizer=None, view="classes"),
    code=[metrics.targets, metrics.decide, softmax_cost],
)
