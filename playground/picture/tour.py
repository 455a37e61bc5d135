"""Show me: the story of overfitting, told on the real controls."""

from core.language import later
from playground.edits import Set, Slide, StartTour, UsePreset
from playground.picture.blocks import Beat

CURE = 0.01

BEATS = (
    Beat(later("The model must tell the blue points from the orange ones."), "data", StartTour(), 3.5),
    Beat(
        later("At degree 1 its boundary is a straight line, which misses the pattern. That is underfitting."),
        "presets 0",
        UsePreset(name="underfit"),
        7.5,
    ),
    Beat(
        later("Degree 10 can bend almost anywhere. Watch it get every point right. Perfect?"),
        "presets 2",
        UsePreset(name="overfit"),
        8,
        suspense=True,
    ),
    Beat(
        later(
            "No. New points arrive, and each red ring is a mistake. It had bent round a few stray points: "
            "that is overfitting."
        ),
        "trial",
        Set(values={"show_test": True}),
        9,
    ),
    Beat(
        later("A little λ penalises wild bends. It is still degree 10, but most of those mistakes are gone."),
        "lam",
        Slide(name="lam", value=CURE),
        9,
    ),
    Beat(
        later(
            "Now place your own: choose A or B, and click the plot. Then press Overfit, and "
            "“Try it on new points”."
        ),
        "classes",
        Set(values={"show_test": False}),
        9,
    ),
)
