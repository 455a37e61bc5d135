"""What the page's technical words mean, for someone who meets them for the first time."""

from core.language import sentences, tr, tr_as
from playground.picture.blocks import Term


# A term's word must stand in the text that it explains, in every language.
def cost() -> Term:
    meaning = tr(
        "The cost: one number for how badly the model fits its own points, plus λ's penalty. "
        "Training makes it as small as it can."
    )
    return Term("J", meaning)


def alpha() -> Term:
    meaning = tr(
        "The learning rate: it sets the length of each step. Too small crawls, and too large overshoots."
    )
    return Term("α", meaning)


def lam() -> Term:
    meaning = tr(
        "Lambda: the penalty on large weights. A wild fit needs large weights, so some λ calms it. "
        "Too much leaves it unable to follow the points."
    )
    return Term("λ", meaning)


def theta() -> Term:
    return Term("θ", tr("The weights: the numbers that the model learns, one for each term."))


def fast_forward() -> Term:
    meaning = tr(
        "Descent can take billions of steps. After the first ones, its path is worked out without taking "
        "each."
    )
    return Term(tr_as("glossary", "fast-forwarded"), meaning)


def testing() -> Term:
    meaning = tr(
        "The score on new points, which the model never trained on. The chart's test loss is about the same "
        "points, but measured as J is, less the penalty."
    )
    return Term(tr_as("glossary", "Test"), meaning)


def validation(score: str = "") -> Term:
    meaning = tr(
        "Hold back a fifth of the training points, fit the rest, and score the fit on that fifth. Repeat for "
        "each fifth. The verdict goes by this, and never by test points."
    )
    return Term(tr_as("glossary", "validation"), sentences(meaning, score))
