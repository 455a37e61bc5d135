"""Trying the fit on new points: the button, the marks on its mistakes, and their count."""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from core.language import later, sentences, tr, tr_as, tr_count
from playground.edits import Set
from playground.picture.blocks import Buttons, Marks, Option, Tally, pack
from playground.picture.figures import board
from playground.picture.notation import number
from playground.scene import HELD_OUT, Kind, Scene, limits, locks, points
from playground.training.fitting import Hypothesis, Sample
from playground.training.scores import Scores

TRY = later("Try it on new points")
# The first points land one by one, so that each can be seen to be right or wrong. Then they pour.
ARRIVED = np.linspace(0, 1, 60) ** 4
SCATTER = 0.07  # With one input they would all lie on two lines.
FAR_OFF = 0.1  # Of the plot's height.
FEW_TEST_POINTS = 30


def is_on(fit: Hypothesis) -> bool:
    return fit.scene.show_test and len(fit.test) > 0


def button(fit: Hypothesis) -> Buttons:
    """Where there are no test points, some of the user's own are set aside until the trial ends."""
    scene, share = fit.scene, limits.TRIAL_SHARE
    on = is_on(fit)
    regroups = scene.holdout == share if on else not len(fit.test)
    edit = Set(values={"show_test": not on} | ({"holdout": 0 if on else share} if regroups else {}))
    locked = regroups and locks.is_locked(scene, "points")
    if on:
        edit = Set(values={"show_test": False}) if locked else edit
        option = Option(tr("Back to its own points"), edit, shortcut="n", undoable=regroups)
    else:
        none_to_spare = regroups and HELD_OUT not in points.hold_out(scene.points, share).role
        option = Option(tr(TRY), edit, None, "n", scene.hides_test or locked or none_to_spare, regroups)
    return Buttons(tr("New points"), [option], "primary", name="trial")


def far_off(scene: Scene) -> float:
    """A curve's mistakes are its misses by more than this, which is the same for every fit."""
    return float(f"{FAR_OFF * (scene.axes[1].high - scene.axes[1].low):.2g}")


def mistakes(fit: Hypothesis, sample: Sample, scores: Scores) -> NDArray[np.bool_]:
    """(frames, points)."""
    if fit.scene.kind.has_classes:
        return scores.wrong
    with np.errstate(over="ignore", invalid="ignore"):  # A diverging run's last frames.
        h = fit.thetas[:, 0] @ fit.features.design(sample.x).T
        return np.asarray(~(np.abs(h - sample.y) <= far_off(fit.scene)))


def _arrivals(count: int) -> NDArray[np.intp]:
    return np.ceil(count * ARRIVED).astype(np.intp)


def marks(fit: Hypothesis, wrong: NDArray[np.bool_]) -> Marks:
    drawn = board.marks(fit.scene, fit.training, fit.test)
    rows = board.drawn_test_rows(fit.scene, fit.training, fit.test)
    if fit.scene.kind is Kind.ONE_INPUT:
        drawn.y[drawn.own :] += np.random.RandomState(0).uniform(-SCATTER, SCATTER, len(drawn.y) - drawn.own)
    bits = pack(np.packbits(wrong[:, rows], axis=1), np.uint8)
    return replace(drawn, wrong=bits, arrivals=_arrivals(len(rows)).tolist())


def _count(scene: Scene, set_aside: bool, mistaken: int, among: int) -> str:
    if scene.kind.has_classes and set_aside:
        return tr_count(
            "{wrong:,} of {count:,} held-out point wrong",
            "{wrong:,} of {count:,} held-out points wrong",
            among,
            wrong=mistaken,
        )
    if scene.kind.has_classes:
        return tr_count(
            "{wrong:,} of {count:,} new point wrong",
            "{wrong:,} of {count:,} new points wrong",
            among,
            wrong=mistaken,
        )
    slots = {"wrong": mistaken, "distance": number(far_off(scene))}
    if set_aside:
        return tr_count(
            "{wrong:,} of {count:,} held-out point missed by over {distance}",
            "{wrong:,} of {count:,} held-out points missed by over {distance}",
            among,
            **slots,
        )
    return tr_count(
        "{wrong:,} of {count:,} new point missed by over {distance}",
        "{wrong:,} of {count:,} new points missed by over {distance}",
        among,
        **slots,
    )


def tally(fit: Hypothesis, wrong: NDArray[np.bool_], own_wrong: NDArray[np.bool_]) -> Tally:
    scene, own = fit.scene, len(fit.training)
    set_aside = scene.holdout > 0 and len(fit.test) < len(scene.points.x1)
    count = partial(_count, scene, set_aside)
    if set_aside:
        trained = later("Of your other {count:,}, which it trained on: {wrong}.")
    else:
        trained = later("Of the {count:,} that it trained on: {wrong}.")
    none = tr_as("mistakes", "none")
    caution = tr("So few are a rough test.") * (len(fit.test) < FEW_TEST_POINTS)
    beside = [
        sentences(tr(trained, count=own, wrong=mistaken or none), caution)
        for mistaken in own_wrong.sum(axis=1).tolist()
    ]
    so_far = np.append(0, wrong[-1].cumsum())
    return Tally(
        new=[count(mistaken, len(fit.test)) for mistaken in wrong.sum(axis=1).tolist()],
        own=beside,
        arriving=[count(so_far[landed], landed) for landed in _arrivals(len(fit.test)).tolist()],
    )
