"""The parts of a picture that move with the playback."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.language import tr
from playground.picture import glossary, intro, notation, status, trial
from playground.picture.blocks import Block, Board, Chart, Note, Readouts
from playground.picture.figures import board, costs
from playground.picture.measures import Accuracy, measure_of
from playground.training.fitting import Fit
from playground.training.scores import Scores, commonest, score


@dataclass(frozen=True)
class Playback:
    fit: Fit
    training: Scores
    test: Scores | None

    @classmethod
    def of(cls, fit: Fit) -> Playback:
        return cls(fit, score(fit, fit.training), score(fit, fit.test) if len(fit.test) else None)

    @cached_property
    def iterations(self) -> list[int]:
        return [int(iteration) for iteration in self.fit.history.iterations]

    @cached_property
    def _mistakes_on_trial(self) -> NDArray[np.bool_] | None:
        fit = self.fit
        return trial.mistakes(fit, fit.test, self.test) if self.test and trial.is_on(fit) else None

    def board(self) -> Board:
        drawn, wrong = board.fitted_board(self.fit, self.training.wrong), self._mistakes_on_trial
        return drawn if wrong is None else replace(drawn, marks=trial.marks(self.fit, wrong))

    def intro(self) -> list[Block]:
        wrong = self._mistakes_on_trial
        if wrong is None:
            return [intro.task(self.fit.scene), *intro.key(self.fit)]
        return [trial.tally(self.fit, wrong, trial.mistakes(self.fit, self.fit.training, self.training))]

    def cost_curve(self) -> Chart:
        fit = self.fit
        return costs.cost_curve(
            self.iterations,
            fit.costs,
            self.training.loss if fit.scene.show_training_loss else None,
            self.test.loss if self.test else None,
            status.literal_steps(fit),
            log=not fit.scene.kind.has_classes,
            title=tr("Cost (lower is better)")
            if len(fit.model.runs) == 1
            else tr("Cost, mean over the classes"),
        )

    def readouts(self) -> Readouts:
        measure = measure_of(self.fit.scene)

        def texts(scores: Scores) -> list[str]:
            return [measure.write(error) for error in scores.error.tolist()]

        values: dict[str, Sequence[str]] = {
            tr("Iteration"): [notation.number(iteration, 2) for iteration in self.iterations],
            tr("Cost J"): [notation.number(cost) for cost in self.fit.costs.tolist()],
            tr("Training {measure}", measure=measure.short_name): texts(self.training),
        }
        if self.test or self.fit.scene.hides_test:
            label = tr("Test {measure}", measure=measure.short_name)
            values[label] = texts(self.test) if self.test else ["?"]
        return Readouts(values, [glossary.cost(), glossary.testing()])

    def guessing(self) -> list[Note]:
        """What an accuracy has to beat."""
        fit = self.fit
        if not fit.scene.kind.has_classes:
            return []
        label = commonest(fit)
        training, *test = (
            Accuracy().write(float(np.mean(each.label != label)))
            for each in (fit.training, fit.test)
            if len(each)
        )
        slots = {"name": fit.scene.classes[label], "score": training}
        if test in ([], [training]):
            text = tr("Always guessing “{name}” scores {score}.", **slots)
        else:
            text = tr(
                "Always guessing “{name}” scores {score}, and {test} in the test.", test=test[0], **slots
            )
        return [Note(text, tone="quiet")]
