"""The views beside the plot. Each is a function of the fit, and a closed one is never called."""

from collections.abc import Callable
from dataclasses import dataclass

from core.language import later
from playground.picture.blocks import Layout, Update
from playground.picture.views import (
    classes,
    columns,
    compare,
    race,
    settings_map,
    threshold,
    validation,
    weights,
)
from playground.scene import ViewName
from playground.training.fitting import Checkpoint, Fit

Draw = Callable[[Fit, Checkpoint], Update]


@dataclass(frozen=True)
class View:
    title: str
    draw: Draw
    layout: Layout = "wide"
    # A slow view follows the boundary rather than holding it up.
    slow: bool = True
    # Whether it gives away how well the model does on points it has not seen.
    judges: bool = True
    sketch: Draw | None = None  # Something to look at while a very slow view is worked out.


VIEWS: dict[ViewName, View] = {
    "three": View(later("Side by side"), compare.draw, layout="full"),
    "map": View(later("Map"), settings_map.draw, sketch=settings_map.sketch),
    "curves": View(later("Error curves"), validation.error_curves),
    "variance": View(later("Variance"), validation.resamples, layout="side", judges=False),
    "threshold": View(later("Threshold"), threshold.draw, slow=False, judges=False),
    "weights": View(later("Weights"), weights.draw, slow=False, judges=False),
    "classes": View(later("Each class"), classes.draw, slow=False, judges=False),
    "race": View(later("Optimisers"), race.draw, judges=False),
    "columns": View(later("Best columns"), columns.draw),
}
