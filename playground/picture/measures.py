"""How each kind of model's error is shown: as an accuracy, or as an RMS error."""

import math

from core.language import tr
from playground.picture.notation import number
from playground.scene import Scene


class RmsError:
    highest_target = math.inf

    @property
    def name(self) -> str:
        return tr("RMS error")

    @property
    def short_name(self) -> str:
        return tr("error")

    @property
    def target_name(self) -> str:
        return tr("test RMS error of at most")

    def write(self, error: float) -> str:
        return "–" if math.isnan(error) else number(error)

    def goal(self, target: float) -> str:
        return tr("test RMS error of {target:g} or less", target=target)

    def score(self, error: float) -> float:
        """The number that `write` shows."""
        return float(f"{error:.0f}" if 1e3 <= error < 1e6 else f"{error:.3g}")

    def meets(self, target: float, error: float) -> bool:
        return self.score(error) <= target

    def clearly_better(self, error: float, than: float) -> bool:
        return error < 0.9 * than


class Accuracy:
    highest_target = 100.0

    @property
    def name(self) -> str:
        return tr("accuracy")

    @property
    def short_name(self) -> str:
        return self.name

    @property
    def target_name(self) -> str:
        return tr("test accuracy of at least (%)")

    def write(self, error: float) -> str:
        """Only a perfect score reads 100%.

        >>> Accuracy().write(0), Accuracy().write(1e-5), Accuracy().write(0.25)
        ('100%', '99.9%', '75%')
        """
        return (
            "–" if math.isnan(error) else f"{min(1 - error, 0.999) if error else 1:.1%}".replace(".0%", "%")
        )

    def goal(self, target: float) -> str:
        return tr("test accuracy of {target:g}% or more", target=target)

    def score(self, error: float) -> float:
        return float(self.write(error).removesuffix("%"))

    def meets(self, target: float, error: float) -> bool:
        """By the score as it is shown, so that it never looks equal to a target that it misses."""
        return self.score(error) >= target

    def clearly_better(self, error: float, than: float) -> bool:
        return error < than - 0.02


def measure_of(scene: Scene) -> Accuracy | RmsError:
    return Accuracy() if scene.kind.has_classes else RmsError()
