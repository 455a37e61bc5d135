"""Cures for a misfit. Each is tried first, and a setting is offered only if it ends on a good fit."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

from core import Diagnosis, UserError, Verdict
from core.language import tr, tr_count
from playground.edits import MoreData, Set, Tuning, ZoomIn
from playground.picture import notation
from playground.picture.blocks import Option
from playground.scene import Scene, limits, locks, sources
from playground.training import fitting, judging
from playground.training.fitting import Checkpoint, Fit, Sample
from playground.training.scores import final_error

MOST_TRIES = 4  # For each kind of cure.
NEWTON_STEPS = 40  # Enough to tell whether more data helps.
WORTH_MORE_DATA = 0.9  # It must cut the error to this share.


class Cure(NamedTuple):
    text: str
    edit: Tuning


def options(fit: Fit, checkpoint: Checkpoint) -> list[Option]:
    """The buttons under the verdict, best first."""
    scene = fit.scene
    unfinished = fitting.missed_minimum(fit, checkpoint)
    cures = _ways_to_finish(scene, checkpoint) if unfinished else find(scene, checkpoint)
    return [
        Option(text, edit, disabled=locks.broken_lock(scene, edit.apply(scene, checkpoint)) is not None)
        for text, edit in cures
    ]


def _ways_to_finish(scene: Scene, checkpoint: Checkpoint) -> list[Cure]:
    ways = [Cure(tr("Finish with Newton"), Set(values=fitting.AUTOMATIC | {"optimizer": "newton"}))]
    automatic = Set(values={"alpha": None})
    if scene.alpha is not None and _finishes(automatic.apply(scene, checkpoint), checkpoint):
        ways.insert(0, Cure(tr("Automatic α"), automatic))
    return ways


def _finishes(scene: Scene, checkpoint: Checkpoint) -> bool:
    if fitting.is_automatic(scene):
        return True
    return not fitting.missed_minimum(fitting.fit(scene, checkpoint), checkpoint)


def find(scene: Scene, checkpoint: Checkpoint = fitting.unwatched) -> list[Cure]:
    found = judging.diagnose(scene, checkpoint)
    if found.verdict not in (Verdict.UNDERFIT, Verdict.OVERFIT):
        return []
    working = partial(_working, scene, checkpoint)
    if found.blames_wild_points and (erasing := working(_erasing(scene, found, checkpoint))):
        return erasing
    single = working(_other_degrees(scene, found), _other_lams(scene, found))
    settings = single or working(_larger_changes(scene, found, checkpoint))
    return settings + _more_data(scene, found, checkpoint)


def _working(scene: Scene, checkpoint: Checkpoint, *kinds: Iterable[Cure]) -> list[Cure]:
    """The first cure of each kind that ends on a good fit, from the lowest validation loss up."""
    good = []
    for kind in kinds:
        for cure in islice(kind, MOST_TRIES):
            cured = cure.edit.apply(scene, checkpoint)
            try:
                after = judging.diagnose(cured, checkpoint)
            except UserError:
                continue  # Unscaled powers can overflow at a higher degree.
            if after.verdict == Verdict.GOOD:
                good.append((after.validation_loss or 0, _sure_to_finish(cure, cured, checkpoint)))
                break
    return [cure for _, cure in sorted(good, key=itemgetter(0))]


def _sure_to_finish(cure: Cure, cured: Scene, checkpoint: Checkpoint) -> Cure:
    """The cure, which also sets the optimiser back to automatic if the user's own would stop short."""
    if _finishes(cured, checkpoint):
        return cure
    return cure._replace(edit=cure.edit.replace(values=cure.edit.values | fitting.AUTOMATIC))


def _other_degrees(scene: Scene, found: Diagnosis) -> Iterator[Cure]:
    more = found.verdict == Verdict.UNDERFIT
    if more and scene.without:
        yield Cure(tr("Switch every term on"), Set(values={"without": ()}))
    degrees = range(scene.degree + 1, limits.MAX_DEGREE + 1) if more else range(1, scene.degree)
    for degree in sorted(degrees, key=lambda degree: abs(degree - (found.best_degree or 1))):
        if more:
            text = tr("More terms (degree {degree})", degree=degree)
        else:
            text = tr("Fewer features (degree {degree})", degree=degree)
        yield Cure(text, Set(values={"degree": degree}))


def _other_lams(scene: Scene, found: Diagnosis) -> Iterator[Cure]:
    more = found.verdict == Verdict.OVERFIT
    lams = [lam for lam in limits.LAM_DECADES if (lam > scene.lam if more else lam < scene.lam)]
    for lam in sorted(
        lams, key=lambda lam: abs(math.log((lam or limits.MIN_LAMBDA / 10) / (found.best_lam or 1)))
    ):
        shown = notation.number(lam)
        text = tr("More λ ({lam})", lam=shown) if more else tr("Less λ ({lam})", lam=shown)
        yield Cure(text, Set(values={"lam": lam}))


def _more_data(scene: Scene, found: Diagnosis, checkpoint: Checkpoint) -> list[Cure]:
    """A whole verdict on so many points takes too long, so this is tried with one fit, on fresh points."""
    count = MoreData.count(scene)
    if found.verdict != Verdict.OVERFIT or count < 2 or not scene.source:
        return []
    more, fresh = MoreData().apply(scene, checkpoint), sources.fresh_points(scene.source, sources.VALIDATION)
    quick = fitting.AUTOMATIC | {"optimizer": "newton", "max_iter": NEWTON_STEPS, "threshold": 0.5}
    fits = [fitting.fit(each.replace(**quick), checkpoint) for each in (scene, more)]
    before, after = (final_error(fit, Sample(*fresh, scene.kind)) for fit in fits)
    cure = Cure(tr("More data (+{count:,})", count=count), MoreData())
    return [_sure_to_finish(cure, more, checkpoint)] if after < WORTH_MORE_DATA * before else []


def _larger_changes(scene: Scene, found: Diagnosis, checkpoint: Checkpoint) -> Iterator[Cure]:
    """The best degree and λ together, and failing that, the same once the model is rid of its handicaps."""
    best = _best_setting(found)
    yield Cure(notation.setting(scene.replace(**best)).capitalize(), Set(values=best))
    plain = {"without": (), "scale": True}
    if scene.without or not scene.scale:
        name = tr("Switch every term on") if scene.scale else tr("Scale the features")
        yield from _then_tuned(Cure(name, Set(values=plain)), scene, checkpoint)
    if found.wild_points:
        yield from _erasing(scene, found, checkpoint)
    else:
        yield from _then_tuned(Cure(tr("Zoom in on the points"), ZoomIn(values=plain)), scene, checkpoint)


def _erasing(scene: Scene, found: Diagnosis, checkpoint: Checkpoint) -> Iterator[Cure]:
    spots = fitting.training_points(scene).place[list(found.wild_points)].tolist()
    text = tr_count("Erase the far point", "Erase the {count} far points", len(spots))
    return _then_tuned(Cure(text, ZoomIn(erase=spots)), scene, checkpoint)


def _then_tuned(cure: Cure, scene: Scene, checkpoint: Checkpoint) -> Iterator[Cure]:
    """The cure as it is, or with the best degree and λ if it leaves a misfit."""
    cured = cure.edit.apply(scene, checkpoint)
    after = judging.diagnose(cured, checkpoint)
    if after.verdict in (Verdict.UNDERFIT, Verdict.OVERFIT):
        best = _best_setting(after)
        text = tr("{cure}; {setting}", cure=cure.text, setting=notation.setting(cured.replace(**best)))
        cure = Cure(text, cure.edit.replace(values=cure.edit.values | best))
    yield cure


def _best_setting(found: Diagnosis) -> dict[str, Any]:
    return {"degree": found.best_degree, "lam": found.best_lam}
