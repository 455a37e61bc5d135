"""The verdict on the final fit, in words. Its training and test scores are those of the readouts."""

import math
from dataclasses import replace

import numpy as np

from core import Diagnosis, Verdict
from playground.picture import glossary, notation, trial
from playground.picture.blocks import Note, Tone
from playground.picture.measures import Accuracy, measure_of
from playground.training import fitting, judging, presets
from playground.training.fitting import Checkpoint, Fit
from playground.training.scores import commonest, final_error

TITLES: dict[Verdict, tuple[str, Tone]] = {
    Verdict.UNDERFIT: ("Underfit", "warn"),
    Verdict.GOOD: ("Good fit", "good"),
    Verdict.OVERFIT: ("Overfit", "bad"),
    Verdict.NO_PATTERN: ("No pattern", "warn"),
    Verdict.UNCLEAR: ("Too few points to say", "quiet"),
}
FEW_POINTS = 20  # With fewer, random points often pass for a pattern.
MANY_TEST_POINTS = 100


def note(fit: Fit, checkpoint: Checkpoint = fitting.unwatched) -> Note:
    """The headline, and the scores behind it."""
    scene = fit.scene
    # Validation judges the minimum, which is no use when the screen shows something else.
    if newton := fitting.missed_minimum(fit, checkpoint):
        reached, least = (notation.number(float(np.mean(model.cost))) for model in (fit.model, newton))
        text = f"This run stopped at J = {reached}, short of the {least} that this degree and λ can reach."
        return Note(text, "No verdict yet", "quiet")
    # The threshold is a choice about decisions, and no part of the fit.
    moved = scene.threshold != 0.5 and fit.has_threshold
    fit = replace(fit, scene=scene.replace(threshold=0.5))
    found, head = judging.diagnose(scene, checkpoint), headline(fit, checkpoint)
    if found.verdict == Verdict.UNCLEAR:
        return head
    by_test = _test_bears_it_out(fit, found)
    said = ["At a threshold of 0.5:" * moved, head.text, _scores(fit, found, by_test)]
    if found.verdict != Verdict.NO_PATTERN:
        said.append(_excuse(fit, found, checkpoint) or _comparison(fit, found, by_test))
    own, best = (measure_of(scene).write(validation_error(found, best)) for best in (False, True))
    term = glossary.validation(
        f"It gives {own} for this fit, and {best} for the one that it is compared with."
    )
    return replace(head, text=" ".join(filter(None, said)), terms=[term])


def headline(fit: Fit, checkpoint: Checkpoint = fitting.unwatched) -> Note:
    """The verdict's name, and what it means here."""
    found = judging.diagnose(fit.scene, checkpoint)
    title, tone = TITLES[found.verdict]
    guess = _guess(fit, found)
    if found.verdict == Verdict.GOOD and guess:
        return guess
    return Note(_finding(fit, found, guess), title + ", slightly" * found.slight, tone)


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
        each = ", with 2 or more in each class" * fit.scene.kind.has_classes
        return f"Validation holds some points back, so it needs 10 that differ{each}. Add more."
    if found.blames_wild_points:
        count = len(found.wild_points)
        x, y = (notation.number(value, 4) for value in fit.training.place[found.wild_points[0]])
        which = f"The point at ({x}; {y}) lies" if count == 1 else f"{count} points, such as ({x}; {y}), lie"
        return f"{which} far from the rest and spoil{'s' * (count == 1)} the fit."
    if found.verdict == Verdict.NO_PATTERN:
        blind = f"“{_commonest(fit)[0]}”" if fit.scene.kind.has_classes else "the mean"
        return f"No degree or λ that was tried beats always guessing {blind} by more than luck would."
    if found.verdict == Verdict.OVERFIT:
        return "It has learnt some noise." if found.slight else "It has learnt the noise."
    if guess:
        return guess.text
    if found.timid:
        h = fit.h(fit.training.x)
        low, high = math.floor(100 * h.min()) / 100, math.ceil(100 * h.max()) / 100
        return f"The boundary is right, but h is too timid: it stays between {low:g} and {high:g}."
    if found.verdict == Verdict.UNDERFIT:
        return f"It misses {'some of ' * found.slight}the pattern, even on its own points."
    if len(fit.training) < FEW_POINTS:
        return "It follows the pattern, as far as so few points can tell."
    return "It follows the pattern."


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
    better = "hardly better" if lead > 1e-9 else "no better"
    subject = "In validation it" if accuracy - share > lead + 0.005 else "It"
    text = f"{subject} does {better} than always guessing “{name}” ({Accuracy().write(1 - share)})."
    if len(fit.labels) == 2:
        rare = fit.training[fit.training.label != commonest(fit)]
        caught = round((1 - final_error(fit, rare)) * len(rare))
        if 2 * caught < len(rare):
            text += f" It finds {caught:,} of the {len(rare):,} “{fit.scene.classes[rare.label[0]]}”."
            text += " Moving the threshold finds more." * (found.verdict == Verdict.GOOD)
    return Note(text, f"{better.capitalize()} than guessing", "warn")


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
    validation = f"validation {measure.write(validation_error(found))}"
    few = f" (on only {len(fit.test)})" * (len(fit.test) < trial.FEW_TEST_POINTS)
    scores = [
        f"training {measure.short_name} is {measure.write(final_error(fit, fit.training))}",
        "" if by_test else validation + " (far points aside)" * bool(found.wild_points),
        (f"test {measure.write(final_error(fit, fit.test))}" + few) * bool(len(fit.test)),
    ]
    return f"Final {', '.join(filter(None, scores))}."


def _comparison(fit: Fit, found: Diagnosis, by_test: bool) -> str:
    measure, best = measure_of(fit.scene), validation_error(found, best=True)
    if measure.clearly_better(best, than=validation_error(found)):
        other = "another fit" if found.verdict == Verdict.GOOD else "a good fit"
        return (
            f"In validation, {other} {'does clearly better' if by_test else f'scores {measure.write(best)}'}."
        )
    good = found.verdict == Verdict.GOOD
    return "In validation, no degree or λ that was tried does clearly better." * good


def _excuse(fit: Fit, found: Diagnosis, checkpoint: Checkpoint) -> str:
    """Why the preset that is showing does not earn its name."""
    scene = fit.scene
    if not scene.preset or found.blames_wild_points or (found.verdict == scene.preset and not found.timid):
        return ""
    chosen, excuse = presets.find(scene, scene.preset, checkpoint)
    return excuse if (chosen.degree, chosen.lam) == (scene.degree, scene.lam) else ""
