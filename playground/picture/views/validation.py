"""Views that refit the training points many times: the error curves and the resamples."""

import numpy as np

import core
from core.arrays import part_of
from core.language import sentences, tr, tr_as
from playground.edits import Set
from playground.picture import notation
from playground.picture.blocks import Chart, Group, Note, Update
from playground.picture.figures import board, style, validation
from playground.training.fitting import Checkpoint, Fit, study
from playground.training.grid import DEGREES, LAMS

RESAMPLES = 20


def error_curves(fit: Fit, checkpoint: Checkpoint) -> Update:
    scene = fit.scene
    by_degree = study(
        core.validation_map, scene, part_of(checkpoint, 0, 3), degrees=DEGREES, lams=[scene.lam]
    )
    by_lam = study(core.validation_map, scene, part_of(checkpoint, 1, 3), degrees=[scene.degree], lams=LAMS)
    by_size = study(core.learning_curve, scene, part_of(checkpoint, 2, 3), degree=scene.degree, lam=scene.lam)
    against_degree = validation.error_curves(
        DEGREES,
        by_degree.training[:, 0],
        by_degree.validation[:, 0],
        style.axis(tr("Degree, at λ = {lam}", lam=notation.number(scene.lam)), dtick=1, tickangle=0),
        scene.degree,
        [Set(values={"degree": degree}) for degree in DEGREES],
    )
    against_lam = validation.error_curves(
        [validation.lam_position(lam) for lam in LAMS],
        by_lam.training[0],
        by_lam.validation[0],
        validation.lam_axis(LAMS[::3]) | style.axis(tr("λ, at degree {degree}", degree=scene.degree)),
        validation.lam_position(scene.lam),
        [Set(values={"lam": lam}) for lam in LAMS],
    )
    against_size = validation.error_curves(
        by_size.sizes, by_size.training, by_size.validation, style.axis(tr_as("how many", "Training points"))
    )
    reading = Note(
        tr(
            "Both lines high: underfitting. A wide gap between them: overfitting, which more points tend to "
            "close."
        ),
        tr("How to read them"),
        hint=tr("Click a dot to try its degree or λ."),
    )
    charts = [
        Chart(tr("Loss against the degree"), against_degree),
        Chart(tr("Loss against λ"), against_lam),
        Chart(tr("Loss against the number of points"), against_size),
    ]
    return Update({"view": [Group([*charts, reading], "grid")]})


def resamples(fit: Fit, checkpoint: Checkpoint) -> Update:
    scene = fit.scene
    thetas = study(core.resample_fits, scene, checkpoint, degree=scene.degree, lam=scene.lam, count=RESAMPLES)
    # (resamples, runs, points), at the training points.
    z = thetas @ fit.features.design(fit.training.x[board.drawn_rows(len(fit.training))]).T
    if not scene.kind.has_classes:
        typical = notation.number(float(np.mean(z.std(axis=0))))
        spread = tr("At a typical training point they differ by about {amount}.", amount=typical)
    else:
        votes = core.metrics.decide(z, scene.threshold)
        share = np.mean((votes != votes[0]).any(axis=0))
        spread = tr("They disagree on {share:.0%} of the training points.", share=share)
    notes = [
        Note(
            sentences(tr("Each thin line is a fit to a resample of your points."), spread),
            tr("{count} other fits", count=RESAMPLES),
        ),
        Note(
            tr("The model is too stiff to notice which points it got, and all its fits miss the same way."),
            tr("Close together, but wrong? That is bias."),
        ),
        Note(
            tr("The model follows the accidents of each sample, so no single fit can be trusted."),
            tr("All over the place? That is variance."),
        ),
    ]
    thin = {"color": "rgba(114,100,238,0.55)", "width": 1.3}
    return Update({"view": [Group(notes, "column")]}, bundle=board.fitted_field(fit, thetas, thin))
