"""An assignment on the stage: the question, how the student is doing, and their buttons."""

import math
import re

from core import UserError
from core.language import commas, later, one_of, sentences, tr
from playground import edits
from playground.picture import glossary, maths, notation, verdict
from playground.picture.blocks import Block, Buttons, Copy, Entry, Group, Note, Option, Question, Save, Update
from playground.picture.measures import measure_of
from playground.scene import TRAINING, Assignment, Scene, assignments, limits, sources
from playground.training import judging
from playground.training.fitting import Checkpoint, Fit, Sample
from playground.training.scores import final_error

NAME_FIRST = later("Your points appear once you have given your name.")


def banner(scene: Scene, training: float = math.nan, test: float = math.nan) -> list[Block]:
    """`training` and `test` are the final fit's errors, where there are any to show."""
    assignment = scene.assignment
    if not assignment:
        return []
    title = assignment.title or tr("Assignment")
    if assignment.mode == "trying":
        leave = [Option(tr("Back to writing"), edits.WriteAssignment())]
    else:
        leave = [Option(tr("Leave"), edits.Leave())]
    if assignment.needs_name:
        about = Note(
            tr("Your name or student id chooses your own points, and goes on what you hand in."), title
        )
        name = Entry(tr("Name or id"), "", edits.Enrol(), limits.MAX_NAME, button=tr("Start"))
        return [Group([about, name, Buttons(tr("Assignment"), leave)], "bar")]

    part, pieces = assignment.part, maths.pieces(assignment.part.question)
    if assignment.mode == "writing":
        heading = tr("Writing part {number}", number=assignment.current + 1)
        question = Question(heading, pieces or [tr("It has no question yet.")])
        advice = Note(
            tr("Students start from this scene. The question is in Share → Assignment."), tone="quiet"
        )
        actions = Buttons(
            tr("Assignment"), [Option(tr("Try it as a student"), edits.TryAssignment()), *leave]
        )
        return [question, Group([*_parts(assignment), advice, actions], "bar")]

    if assignment.student:
        title = tr("{title}, for {student}", title=title, student=assignment.student)
    asked: list[Block] = [Question(title, pieces)]
    if part.written:
        text = assignment.answer(assignment.current).text
        asked.append(Entry(tr("Your answer"), text, edits.WriteAnswer.on(assignment), limits.MAX_ANSWER))
    reveal = [Option(tr("Reveal"), edits.Reveal())] * (scene.hides_test and not assignment.marked)
    actions = Buttons(tr("Assignment"), [*reveal, Option(tr("Reset to the start"), edits.Restart()), *leave])
    target = _target(scene, part.target, test)
    finish = _hand_in(assignment) if assignment.marked else _result(scene, training, test, target)
    return [Group(asked), Group([*_parts(assignment), *target, Group([actions, finish], "bar")], "bar")]


def _parts(assignment: Assignment) -> list[Block]:
    options = [
        Option(
            tr("Part {number}", number=index + 1), edits.GoToPart(index=index), index == assignment.current
        )
        for index in range(len(assignment.parts))
    ]
    return [Buttons(tr("Parts"), options)] if len(options) > 1 else []


def _target(scene: Scene, target: float | None, test: float) -> list[Note]:
    if target is None:
        return []
    measure = measure_of(scene)
    if math.isnan(test):
        return [Note(measure.goal(target), tr("Target"), "quiet")]
    if measure.meets(target, test):
        return [Note(measure.goal(target), tr("Target met"), "good")]
    return [Note(measure.goal(target), tr("Target not met"), "warn")]


def _result(scene: Scene, training: float, test: float, target: list[Note]) -> Copy:
    measure = measure_of(scene)
    edited = scene.posed is not None and scene.points != assignments.start(scene.posed).points
    count = scene.points.role.count(TRAINING)
    if edited:
        points = tr("{count:,} points (not the start's)", count=count)
    else:
        points = tr("{count:,} points", count=count)
    made = commas([notation.every_setting(scene), points])
    slots = {"settings": made, "measure": measure.name, "training": measure.write(training)}
    if scene.hides_test:
        result = tr("{settings}: training {measure} {training}, test score not revealed", **slots)
    else:
        slots["test"] = measure.write(test)
        result = tr("{settings}: training {measure} {training}, test {measure} {test}", **slots)
    if target and not math.isnan(test):
        result = tr("{result} ({target})", result=result, target=target[0].title.lower())
    if scene.posed and (text := scene.posed.answer(scene.posed.current).text):
        result += f"\n{text}"
    return Copy(tr("Copy my result"), result)


def _hand_in(assignment: Assignment) -> Save:
    name = re.sub(r"\W+", "-", assignment.student).strip("-")
    unanswered = [
        str(index + 1)
        for index, part in enumerate(assignment.parts)
        if part.written and not assignment.answer(index).text.strip()
    ]
    done = tr("Saved. Give that one file to your teacher.")
    if unanswered:
        done = tr("Saved, but with no written answer yet in part {parts}.", parts=one_of(unanswered))
    return Save(tr("Save my answers"), "answers.json", f"answers-{name}.json", done)


def withheld(scene: Scene) -> Note:
    if scene.for_marks:
        return Note(tr("This assignment leaves the judging to you."), tr("Hidden"), "quiet")
    return Note(tr("Decide what you think, then press Reveal."), tr("Hidden for now"), "quiet")


def validation(fit: Fit, checkpoint: Checkpoint) -> Update:
    """The score to tune on, after the verdict's name if the teacher allows it."""
    scene, measure = fit.scene, measure_of(fit.scene)
    try:
        hint = [] if scene.hides_verdict else [verdict.headline(fit, checkpoint)]
        error = validation_error(fit, checkpoint)
    except UserError as advice:
        return Update({"verdict": [Note(str(advice), tr("No validation score"), "quiet")]})
    if math.isnan(error):
        return Update(
            {"verdict": [Note(tr("It needs 10 or more points."), tr("No validation score"), "quiet")]}
        )
    if scene.source:
        how = tr(
            "That is the final fit on {count:,} points that it did not train on.", count=sources.FRESH_POINTS
        )
    elif scene.kind.has_classes:
        how = tr("That is by cross-validation, at the minimum of J, with a threshold of 0.5.")
    else:
        how = tr("That is by cross-validation, at the minimum of J.")
    said = sentences(how, tr("The test is on other points, and its score comes with your mark."))
    title = tr("Validation {measure} {score}", measure=measure.name, score=measure.write(error))
    terms = [] if scene.source else [glossary.validation()]
    return Update({"verdict": [*hint, Note(said, title, terms=terms)]})


def validation_error(fit: Fit, checkpoint: Checkpoint) -> float:
    scene = fit.scene
    if scene.source:
        return final_error(fit, Sample(*sources.fresh_points(scene.source, sources.VALIDATION), scene.kind))
    return verdict.validation_error(judging.diagnose(scene, checkpoint))
