"""The parts of a picture that move with the playback, for the playground and the lessons alike."""

from dataclasses import dataclass

import numpy as np

from core import Stop
from playground.picture import notation, status
from playground.picture.blocks import Board, Chart, Note, Readouts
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
    def of(cls, fit: Fit) -> "Playback":
        return cls(fit, score(fit, fit.training), score(fit, fit.test) if len(fit.test) else None)

    @property
    def iterations(self) -> list[int]:
        return [int(iteration) for iteration in self.fit.model.history.iterations]

    def board(self) -> Board:
        return board.fitted_board(self.fit, self.training.wrong)

    def cost_curve(self) -> Chart:
        fit = self.fit
        return costs.cost_curve(
            self.iterations,
            fit.costs,
            self.training.loss,
            self.test.loss if self.test else None,
            status.literal_steps(fit),
            log=not fit.scene.kind.has_classes,
            title="Cost" if len(fit.model.runs) == 1 else "Cost, mean over the classes",
        )

    def readouts(self) -> Readouts:
        measure = measure_of(self.fit.scene)

        def texts(scores: Scores) -> list[str]:
            return [measure.write(error) for error in scores.error.tolist()]

        return Readouts(
            {
                "Iteration": [notation.number(iteration, 2) for iteration in self.iterations],
                "Cost J": [notation.number(cost) for cost in self.fit.costs.tolist()],
                f"Training {measure.short_name}": texts(self.training),
                f"Test {measure.short_name}": texts(self.test)
                if self.test
                else ["?" if self.fit.scene.concealed else "–"],
            }
        )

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
        scores = training if test in ([], [training]) else f"{training}, and {test[0]} in the test"
        return [Note(f"Always guessing “{fit.scene.classes[label]}” scores {scores}.", tone="quiet")]

    def status(self) -> Note:
        stop = self.fit.model.stop
        failed = stop in (Stop.DIVERGED, Stop.OSCILLATING)
        return Note(status.why_it_stopped(self.fit), status.STOP_TITLES[stop], "bad" if failed else "quiet")
