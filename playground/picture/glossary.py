"""What the page's technical words mean, for someone who meets them for the first time."""

from playground.picture.blocks import Term

J = Term(
    "J",
    "The cost: one number for how badly the model fits its own points, plus λ's penalty. "
    "Training makes it as small as it can.",
)
ALPHA = Term(
    "α", "The learning rate: it sets the length of each step. Too small crawls, and too large overshoots."
)
LAM = Term(
    "λ",
    "Lambda: the penalty on large weights. A wild fit needs large weights, so some λ calms it. "
    "Too much leaves it unable to follow the points.",
)
THETA = Term("θ", "The weights: the numbers that the model learns, one for each term.")
FAST_FORWARD = Term(
    "fast-forwarded",
    "Descent can take billions of steps. After the first ones, its path is worked out without taking each.",
)
TEST = Term(
    "Test",
    "The score on new points, which the model never trained on. The chart's test loss is about the same "
    "points, but measured as J is, less the penalty.",
)


def validation(score: str = "") -> Term:
    return Term(
        "validation",
        "Hold back a fifth of the training points, fit the rest, and score the fit on that fifth. Repeat for "
        f"each fifth. The verdict goes by this, and never by test points. {score}".strip(),
    )
