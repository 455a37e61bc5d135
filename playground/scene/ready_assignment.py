"""An assignment that is ready to hand out, or to change."""

from core.datasets import DATASETS
from core.language import tr
from playground.scene import Assignment, Part, Scene, starters
from playground.scene.assignments import opened


def _start(name: str, count: int, noise: float, degree: int) -> Scene:
    source = starters.usual_source(name).replace(count=count, noise=noise)
    return starters.generated(Scene(degree=degree), source)


def ready_assignment() -> Scene:
    """In the current language: once it is open, its words are the teacher's own."""
    parts = (
        Part(
            question=tr(
                "A line cannot follow these points. With {setting}, choose a degree that can.",
                setting=r"$\lambda = 0.01$",
            ),
            target=90,
            locked=("lam", "model"),
            hidden=("points",),
            start=_start("circles", 120, 0.14, degree=1).replace(lam=0.01),
        ),
        Part(
            question=tr(
                "Degree 12 has learnt the noise. Cure it with the penalty, {penalty}. "
                "What became of the training accuracy, and why is that no loss?",
                penalty=r"$\frac{\lambda}{2m}\sum_{j \ge 1}\theta_j^2$",
            ),
            target=84,
            written=True,
            locked=("degree", "model"),
            hidden=("points",),
            start=_start("moons", 200, 0.22, degree=12),
        ),
        Part(
            question=tr(
                "Slide {lam} to its largest value. What does the curve predict there? "
                "Explain that from the fact that {intercept} is not penalised.",
                lam=r"$\lambda$",
                intercept=r"$\theta_0$",
            ),
            written=True,
            locked=("degree", "model"),
            hidden=("points",),
            start=_start("wave", 20, DATASETS["wave"].noise, degree=9),
        ),
    )
    return opened(Assignment(title=tr("Underfitting and overfitting"), parts=parts, marked=True))
