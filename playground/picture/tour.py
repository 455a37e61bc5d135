"""Show me: the story of overfitting, told on the real controls."""

from playground.edits import Set, Slide, StartTour, UsePreset
from playground.picture import trial
from playground.picture.blocks import Beat

CURE = 0.01

BEATS = (
    Beat("The model must tell the blue points from the orange ones.", "Starting data", StartTour(), 3.5),
    Beat(
        "At degree 1 its boundary is a straight line, which misses the pattern. That is underfitting.",
        "Underfit",
        UsePreset(name="underfit"),
        7.5,
    ),
    Beat(
        "Degree 10 can bend almost anywhere. Watch it get every point right. Perfect?",
        "Overfit",
        UsePreset(name="overfit"),
        8,
        suspense=True,
    ),
    Beat(
        "No. New points arrive, and each red ring is a mistake. It had bent round a few stray points: that "
        "is overfitting.",
        "New points",
        Set(values={"show_test": True}),
        9,
    ),
    Beat(
        "A little λ penalises wild bends. It is still degree 10, but most of those mistakes are gone.",
        "λ",
        Slide(name="lam", value=CURE),
        9,
    ),
    Beat(
        f"Now place your own: choose A or B, and click the plot. Then press Overfit, and “{trial.TRY}”.",
        "Class to place",
        Set(values={"show_test": False}),
        9,
    ),
)
