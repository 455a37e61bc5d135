"""Its steps and its challenge."""

import core
from core import Verdict
from core.features import term_exponents
from core.language import later
from playground.lessons.l8_over_and_underfitting.figures import (
    HIGHEST_DEGREE,
    controls,
    figures_for,
    linear,
    start,
)
from playground.lessons.lesson import Lesson, text_beside
from playground.lessons.steps import Step
from playground.scene import Scene
from playground.training import judging


def at_degree(degree: int, by_degree: bool = False) -> Scene:
    return start().replace(degree=degree, knobs={"nudge": 0, "by degree": by_degree})


STEPS = (
    Step(
        idea=later(
            "The degree is the highest power in the score. At degree 1 the boundary is a line, too stiff for "
            "these points: it underfits."
        ),
        question=later("How many of these points will degree 10 get wrong?"),
        choices=(later("None"), later("A few"), later("About half")),
        right=0,
        action=later("Slide the degree up to 10."),
        controls=["degree"],
        done=lambda scene: scene.degree == HIGHEST_DEGREE,
        outcome=later("It bends round every one. But a model is only useful on points that it has not seen."),
        start=lambda: at_degree(1),
    ),
    Step(
        idea=later("Keep this boundary, and draw fresh test points from the same source."),
        question=later("How many fresh points will it get wrong?"),
        choices=(later("None"), later("About 1 in 20"), later("About 1 in 5")),
        right=2,
        outcome=later(
            "Its bends followed the accidents of its own points. Good on those and poor on new ones: that is "
            "overfitting."
        ),
        reveals=("board", "view"),
        start=lambda: at_degree(HIGHEST_DEGREE),
    ),
    Step(
        idea=later(
            "Validation needs no fresh points. Hold back a fifth of the training points, fit the rest, and "
            "count the mistakes on that fifth. Repeat for each fifth."
        ),
        question=later("As the degree rises, what will the validation mistakes do?"),
        choices=(later("Keep falling"), later("Fall, then rise"), later("Keep rising")),
        right=1,
        action=later("Slide the degree up to 10, and watch the pink line."),
        controls=["degree"],
        done=lambda scene: scene.degree == HIGHEST_DEGREE,
        outcome=later(
            "It is a lopsided U: underfit on the left, and overfit on the right. Choose the degree at the "
            "bottom. Training mistakes give no warning."
        ),
        reveals=("board", "view"),
        start=lambda: at_degree(1, by_degree=True),
    ),
    Step(
        idea=later(
            "A curve can overfit too, like this one of degree 10. Its weights are huge, and almost cancel."
        ),
        question=later("Change the largest weight by 1%. How far will a predicted price move, at worst?"),
        choices=("1%", "10%", later("Over 50%")),
        right=2,
        action=later("Slide Nudge to either end."),
        controls=["nudge"],
        done=lambda scene: abs(scene.knobs["nudge"]) >= 0.8,
        outcome=later(
            "At the right-hand end the weights no longer cancel, and the curve leaves its old, dotted path. "
            "Such a fragile fit is called ill-conditioned."
        ),
        reveals=("board", "status"),
        start=lambda: linear().replace(degree=HIGHEST_DEGREE, knobs=at_degree(1).knobs),
    ),
    Step(
        idea=later(
            "Back to the overfitted boundary. We could get more data, use fewer features, or regularise, "
            "which shrinks the weights."
        ),
        question=later("How many of the three cures will work?"),
        choices=(later("One"), later("Two"), later("All three")),
        right=2,
        action=later("Press any one of them."),
        controls=["cures"],
        done=lambda scene: judging.diagnose(scene).verdict == Verdict.GOOD,
        outcome=later(
            "More data leaves some wiggles, but little room for them. The other two take the freedom away. "
            "Press Reset to try another."
        ),
        shows=("board", "status", "readouts"),
        start=lambda: at_degree(HIGHEST_DEGREE),
    ),
)


LESSON = Lesson(
    title=later("Over- and underfitting"),
    question=later("Can a model fit too well?"),
    prose=text_beside(__name__),
    steps=STEPS,
    challenge=later("Make degree 10 a good fit, with no regularisation and no nudge."),
    moral=later(
        "Some wiggles remain, but they now cost little. The model was only too free for so few points."
    ),
    needs=["degree", "cures"],
    start=start,
    controls=controls,
    figures=figures_for,
    to_playground=lambda scene: scene.replace(optimizer=None),
    code=[core.linear_cost, term_exponents],
    on_short_route=True,
)
