"""How each kind of model's error is shown: as an accuracy, or as an RMS error."""

import math

from playground.picture.notation import number
from playground.scene import Scene


class RmsError:
    name, short_name = "RMS error", "error"
    target_name = "test RMS error of at most"
    highest_target = math.inf

    def write(self, error: float) -> str:
        return "–" if math.isnan(error) else number(error)

    def goal(self, target: float) -> str:
        return f"test RMS error of {target:g} or less"

    def score(self, error: float) -> float:
        """The number that `write` shows."""
        return float(f"{error:.0f}" if 1e3 <= error < 1e6 else f"{error:.3g}")

    def meets(self, target: float, error: float) -> bool:
        return self.score(error) <= target

    def clearly_better(self, error: float, than: float) -> bool:
        return error < 0.9 * than


class Accuracy:
    name = short_name = "accuracy"
    target_name = "test accuracy of at least (%)"
    highest_target = 100.0

    def write(self, error: float) -> str:
        """Only a perfect score reads 100%.

        >>> Accuracy().write(0), Accuracy().write(1e-5), Accuracy().write(0.25)
        ('100%', '99.9%', '75%')
        """
        return (
            "–" if math.isnan(error) else f"{min(1 - error, 0.999) if error else 1:.1%}".replace(".0%", "%")
        )

    def goal(self, target: float) -> str:
        return f"test accuracy of {target:g}% or more"

    def score(self, error: float) -> float:
        return float(self.write(error).removesuffix("%"))

    def meets(self, target: float, error: float) -> bool:
        """By the score as it is shown, so that it never looks equal to a target that it misses."""
        return self.score(error) >= target

    def clearly_better(self, error: float, than: float) -> bool:
        return error < than - 0.02


def measure_of(scene: Scene) -> Accuracy | RmsError:
    return Accuracy() if scene.kind.has_classes else RmsError()
