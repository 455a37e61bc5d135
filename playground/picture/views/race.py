"""Optimisers racing on the current scene, from the same start."""

from time import perf_counter

import numpy as np

import core
from core.arrays import Floats, part_of
from core.language import later, tr, tr_as
from playground.edits import Set
from playground.picture import notation
from playground.picture.blocks import Block, Buttons, Chart, Group, Note, Option, Table, Update
from playground.picture.figures import costs, style
from playground.picture.status import STOP_TITLES, literal_steps
from playground.training import fitting
from playground.training.fitting import Checkpoint, Fit

COLOURS = dict(zip(notation.OPTIMIZERS, style.COLOURS, strict=False))
FAST_FORWARDED = later("* Fast-forwarded. Taking every step would be far slower.")


def _evaluations(model: core.Model) -> Floats:
    """Summed over the one-vs-all classifiers, at each of the model's recorded iterations."""
    counts = [
        np.interp(model.history.iterations, run.history.iterations, run.history.evaluations)
        for run in model.runs
    ]
    return np.asarray(np.sum(counts, axis=0))


def draw(fit: Fit, checkpoint: Checkpoint) -> Update:
    scene = fit.scene
    able = [name for name in notation.OPTIMIZERS if name in core.optimizers_for(scene.penalty)]
    entries = [
        Option(
            tr(notation.OPTIMIZERS[name]),
            Set(values={"racers": sorted({*scene.racers} ^ {name})}),
            name in scene.racers,
        )
        for name in able
    ]
    blocks: list[Block] = [Buttons(tr("Optimisers in the race"), entries, "chips")]
    racers = [name for name in able if name in scene.racers]
    if not racers:
        return Update({"view": [*blocks, Note(tr("Choose the optimisers to race."))]})

    by_iteration, by_evaluation, rows = [], [], []
    footnote: list[Block] = []
    for index, name in enumerate(racers):
        stopwatch = _Stopwatch(part_of(checkpoint, index, len(racers)))
        raced = Fit.of(
            scene,
            fit.training,
            fit.test,
            fitting.train(scene.replace(optimizer=name), fit.training, stopwatch),
        )
        time = f"{1000 * stopwatch.seconds():,.1f}\N{NO-BREAK SPACE}ms"
        if literal_steps(raced) is not None:
            time, footnote = f"{time}*", [Note(tr(FAST_FORWARDED), tone="quiet")]
        title, iterations = tr(notation.OPTIMIZERS[name]), raced.model.history.iterations
        evaluations = _evaluations(raced.model)
        by_iteration.append((title, COLOURS[name], iterations, raced.costs))
        by_evaluation.append((title, COLOURS[name], evaluations, raced.costs))
        counts = [notation.number(count, 2) for count in (iterations[-1], evaluations[-1])]
        rows.append(
            [title, *counts, notation.number(raced.costs[-1], 4), time, tr(STOP_TITLES[raced.model.stop])]
        )
    charts = [
        Chart(label, costs.several_costs(curves, title, log=not scene.kind.has_classes))
        for curves, title, label in (
            (by_iteration, tr("Iterations"), tr("Cost against iterations")),
            (by_evaluation, tr("Cost evaluations"), tr("Cost against cost evaluations")),
        )
    ]
    header = [
        tr("Optimiser"),
        tr("Iterations"),
        tr("Evaluations"),
        tr("Final J"),
        tr("Time"),
        tr_as("why a run ended", "Stop"),
    ]
    blocks += [Group(charts), Table(header, rows, [COLOURS[name] for name in racers]), *footnote]
    return Update({"view": blocks})


class _Stopwatch:
    """A checkpoint that leaves out the time spent in it, where the server may attend to others."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint = checkpoint
        self._start = perf_counter()

    def __call__(self, fraction: float) -> None:
        paused = perf_counter()
        self._checkpoint(fraction)
        self._start += perf_counter() - paused

    def seconds(self) -> float:
        return perf_counter() - self._start
