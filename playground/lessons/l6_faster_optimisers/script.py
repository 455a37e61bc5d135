"""Its steps and its challenge."""

import core
from core.language import later
from playground.lessons.l6_faster_optimisers.figures import (
    MOST_ITERATIONS,
    RACERS,
    controls,
    figures_for,
    start,
)
from playground.lessons.lesson import Lesson, text_beside
from playground.lessons.steps import Step

STEPS = (
    Step(
        idea=later(
            "Descent (pink) knows only the slope under its feet. Conjugate gradient, BFGS and L-BFGS "
            "remember the slopes that they have met, and choose their own stride."
        ),
        question=later(
            "After 20 iterations descent is still far from the star. How many of the others are there?"
        ),
        choices=(later("None"), later("One"), later("All three")),
        right=2,
        action=later("Slide the iteration limit up to 20 or more."),
        controls=["max_iter"],
        done=lambda scene: (scene.max_iter or 0) >= 20,
        outcome=later(
            "They all set off the same way. Then descent creeps along the narrow valley, while the others "
            "learn its shape."
        ),
        shows=("view",),
        start=lambda: start().replace(max_iter=1),
    ),
    Step(
        idea=later(
            "The real work is in evaluating J and its gradient. Descent does so once at the start, and once "
            "in each iteration."
        ),
        question=later("Do the fast methods get by on one evaluation in each iteration?"),
        choices=(later("Yes"), later("No")),
        right=1,
        outcome=later(
            "They sometimes try several strides before taking one, so compare evaluations too. In return "
            "there is no α to tune."
        ),
        shows=("view",),
        reveals=("view", "readouts"),
        start=lambda: start().replace(max_iter=MOST_ITERATIONS),
    ),
)


LESSON = Lesson(
    title=later("Faster optimisers"),
    question=later("Is there a quicker way down?"),
    prose=text_beside(__name__),
    steps=STEPS,
    challenge=later("Find the smallest iteration limit at which all three fast methods have converged."),
    moral=later("All three have arrived, with no α to tune. Look how far descent still has to go."),
    needs=["max_iter"],
    start=start,
    controls=controls,
    figures=figures_for,
    view_first=True,
    to_playground=lambda scene: scene.replace(max_iter=None, view="race", racers=tuple(RACERS)),
    code=[core.scipy_minimize],
)
