"""The verdict on the final fit, in words. Its training and test scores are those of the readouts."""

import math
from dataclasses import replace

import numpy as np

from core import Diagnosis, Verdict
from core.language import commas, later, sentences, tr, tr_count
from playground.picture import glossary, notation, trial
from playground.picture.blocks import Note, Tone
from playground.picture.measures import Accuracy, measure_of
from playground.training import fitting, judging, presets
from playground.training.fitting import Checkpoint, Fit
from playground.training.scores import commonest, final_error

TITLES: dict[Verdict, tuple[str, Tone]] = {
    Verdict.UNDERFIT: (later("Underfit"), "warn"),
    Verdict.GOOD: (later("Good fit"), "good"),
    Verdict.OVERFIT: (later("Overfit"), "bad"),
    Verdict.NO_PATTERN: (later("No pattern"), "warn"),
    Verdict.UNCLEAR: (later("Too few points to say"), "quiet"),
}
FEW_POINTS = 20  # With fewer, random points often pass for a pattern.
MANY_TEST_POINTS = 100


def note(fit: Fit, checkpoint: Checkpoint = fitting.unwatched) -> Note:
    """The headline, and the scores behind it."""
    scene = fit.scene
    # Validation judges the minimum, which is no use when the screen shows something else.
    if newton := fitting.missed_minimum(fit, checkpoint):
        reached, least = (notation.number(float(np.mean(model.cost))) for model in (fit.model, newton))
        text = tr(
            "This run stopped at J = {reached}, short of the {least} that this degree and λ can reach.",
            reached=reached,
            least=least,
        )
        return Note(text, tr("No verdict yet"), "quiet")
    # The threshold is a choice about decisions, and no part of the fit.
    moved = scene.threshold != 0.5 and fit.has_threshold
    fit = replace(fit, scene=scene.replace(threshold=0.5))
    found, head = judging.diagnose(scene, checkpoint), headline(fit, checkpoint)
    if found.verdict == Verdict.UNCLEAR:
        return head
    by_test = _test_bears_it_out(fit, found)
    said = [tr("At a threshold of 0.5:") * moved, head.text, _scores(fit, found, by_test)]
    if found.verdict != Verdict.NO_PATTERN:
        said.append(_excuse(fit, found, checkpoint) or _comparison(fit, found, by_test))
    own, best = (measure_of(scene).write(validation_error(found, best)) for best in (False, True))
    scores = tr(
        "It gives {own} for this fit, and {best} for the one that it is compared with.", own=own, best=best
    )
    return replace(head, text=sentences(*said), terms=[glossary.validation(scores)])


def headline(fit: Fit, checkpoint: Checkpoint = fitting.unwatched) -> Note:
    """The verdict's name, and what it means here."""
    found = judging.diagnose(fit.scene, checkpoint)
    title, tone = TITLES[found.verdict]
    guess = _guess(fit, found)
    if found.verdict == Verdict.GOOD and guess:
        return guess
    name = tr(title)
    if found.slight:
        name = tr("{verdict}, slightly", verdict=name)
    return Note(_finding(fit, found, guess), name, tone)


def validation_error(found: Diagnosis, best: bool = False) -> float:
    """The share misclassified or the RMS error, of this setting or of the best. NaN with too few points."""
    if best:
        return _error(found.best_accuracy, found.best_loss)
    return _error(found.validation_accuracy, found.validation_loss)


def training_error(found: Diagnosis) -> float:
    return _error(found.training_accuracy, found.training_loss)


def _error(accuracy: float | None, loss: float | None) -> float:
    return math.nan if loss is None else math.sqrt(2 * loss) if accuracy is None else 1 - accuracy


def _finding(fit: Fit, found: Diagnosis, guess: Note | None) -> str:
    if found.verdict == Verdict.UNCLEAR:
        return _too_few(fit)
    if found.blames_wild_points:
        x, y = (notation.number(value, 4) for value in fit.training.place[found.wild_points[0]])
        return tr_count(
            "The point at ({x}; {y}) lies far from the rest and spoils the fit.",
            "{count} points, such as ({x}; {y}), lie far from the rest and spoil the fit.",
            len(found.wild_points),
            x=x,
            y=y,
        )
    if found.verdict == Verdict.NO_PATTERN:
        return _no_pattern(fit)
    if found.verdict == Verdict.OVERFIT:
        return tr("It has learnt some noise.") if found.slight else tr("It has learnt the noise.")
    if guess:
        return guess.text
    if found.timid:
        h = fit.h(fit.training.x)
        low, high = math.floor(100 * h.min()) / 100, math.ceil(100 * h.max()) / 100
        return tr(
            "The boundary is right, but h is too timid: it stays between {low:g} and {high:g}.",
            low=low,
            high=high,
        )
    if found.verdict == Verdict.UNDERFIT:
        return (
            tr("It misses some of the pattern, even on its own points.")
            if found.slight
            else tr("It misses the pattern, even on its own points.")
        )
    if len(fit.training) < FEW_POINTS:
        return tr("It follows the pattern, as far as so few points can tell.")
    return tr("It follows the pattern.")


def _too_few(fit: Fit) -> str:
    if fit.scene.kind.has_classes:
        return tr(
            "Validation holds some points back, so it needs 10 that differ, with 2 or more in each class. "
            "Add more."
        )
    return tr("Validation holds some points back, so it needs 10 that differ. Add more.")


def _no_pattern(fit: Fit) -> str:
    if fit.scene.kind.has_classes:
        return tr(
            "No degree or λ that was tried beats always guessing “{name}” by more than luck would.",
            name=_commonest(fit)[0],
        )
    return tr("No degree or λ that was tried beats always guessing the mean by more than luck would.")


def _commonest(fit: Fit) -> tuple[str, float]:
    return fit.scene.classes[commonest(fit)], float(np.mean(fit.training.label == commonest(fit)))


def _guess(fit: Fit, found: Diagnosis) -> Note | None:
    """Says so, if the classifier is right hardly more often than one that ignores x."""
    if found.validation_accuracy is None:
        return None
    name, share = _commonest(fit)
    accuracy = 1 - final_error(fit, fit.training)
    # A good fit is praised for its validation score, so that has to beat the guess as well.
    lead = (min(accuracy, found.validation_accuracy) if found.verdict == Verdict.GOOD else accuracy) - share
    if lead > 0.01:
        return None
    hardly, in_validation = lead > 1e-9, accuracy - share > lead + 0.005
    said = [_like_guessing(hardly, in_validation, name=name, score=Accuracy().write(1 - share))]
    if len(fit.labels) == 2:
        rare = fit.training[fit.training.label != commonest(fit)]
        caught = round((1 - final_error(fit, rare)) * len(rare))
        if 2 * caught < len(rare):
            slots = {"caught": caught, "count": len(rare), "name": fit.scene.classes[rare.label[0]]}
            said.append(tr("It finds {caught:,} of the {count:,} “{name}”.", **slots))
            said.append(tr("Moving the threshold finds more.") * (found.verdict == Verdict.GOOD))
    title = tr("Hardly better than guessing") if hardly else tr("No better than guessing")
    return Note(sentences(*said), title, "warn")


def _like_guessing(hardly: bool, in_validation: bool, **slots: str) -> str:
    if in_validation and hardly:
        return tr("In validation it does hardly better than always guessing “{name}” ({score}).", **slots)
    if in_validation:
        return tr("In validation it does no better than always guessing “{name}” ({score}).", **slots)
    if hardly:
        return tr("It does hardly better than always guessing “{name}” ({score}).", **slots)
    return tr("It does no better than always guessing “{name}” ({score}).", **slots)


def _test_bears_it_out(fit: Fit, found: Diagnosis) -> bool:
    """Whether the test score can stand alone, so that a reader has one held-out score to follow."""
    if len(fit.test) < MANY_TEST_POINTS:
        return False
    training, test = (final_error(fit, each) for each in (fit.training, fit.test))
    better = measure_of(fit.scene).clearly_better
    if found.verdict == Verdict.OVERFIT:
        return better(training, than=test)
    return not (better(training, than=test) and better(validation_error(found), than=test))


def _scores(fit: Fit, found: Diagnosis, by_test: bool) -> str:
    measure = measure_of(fit.scene)
    others = []
    if not by_test:
        score = measure.write(validation_error(found))
        if found.wild_points:
            others.append(tr("validation {score} (far points aside)", score=score))
        else:
            others.append(tr("validation {score}", score=score))
    if count := len(fit.test):
        score = measure.write(final_error(fit, fit.test))
        if count < trial.FEW_TEST_POINTS:
            others.append(tr("test {score} (on only {count})", score=score, count=count))
        else:
            others.append(tr("test {score}", score=score))
    return tr(
        "Final training {measure} is {score}, {others}.",
        measure=measure.short_name,
        score=measure.write(final_error(fit, fit.training)),
        others=commas(others),
    )


def _comparison(fit: Fit, found: Diagnosis, by_test: bool) -> str:
    measure, best = measure_of(fit.scene), validation_error(found, best=True)
    good = found.verdict == Verdict.GOOD
    if not measure.clearly_better(best, than=validation_error(found)):
        return tr("In validation, no degree or λ that was tried does clearly better.") * good
    if by_test and good:
        return tr("In validation, another fit does clearly better.")
    if by_test:
        return tr("In validation, a good fit does clearly better.")
    if good:
        return tr("In validation, another fit scores {score}.", score=measure.write(best))
    return tr("In validation, a good fit scores {score}.", score=measure.write(best))


def _excuse(fit: Fit, found: Diagnosis, checkpoint: Checkpoint) -> str:
    """Why the preset that is showing does not earn its name."""
    scene = fit.scene
    if not scene.preset or found.blames_wild_points or (found.verdict == scene.preset and not found.timid):
        return ""
    chosen, excuse = presets.find(scene, scene.preset, checkpoint)
    return excuse if (chosen.degree, chosen.lam) == (scene.degree, scene.lam) else ""
