"""An assignment on the stage: the question, how the student is doing, and their buttons."""

import math
import re

from core import UserError
from playground import edits
from playground.picture import glossary, maths, notation, verdict
from playground.picture.blocks import Block, Buttons, Copy, Entry, Group, Note, Option, Question, Save, Update
from playground.picture.measures import measure_of
from playground.scene import TRAINING, Assignment, Scene, assignments, limits, sources
from playground.training import judging
from playground.training.fitting import Checkpoint, Fit, Sample
from playground.training.scores import final_error

NAME_FIRST = "Your points appear once you have given your name."


def banner(scene: Scene, training: float = math.nan, test: float = math.nan) -> list[Block]:
    """`training` and `test` are the final fit's errors, where there are any to show."""
    assignment = scene.assignment
    if not assignment:
        return []
    title = assignment.title or "Assignment"
    trying = assignment.mode == "trying"
    leave = [Option("Back to writing", edits.WriteAssignment()) if trying else Option("Leave", edits.Leave())]
    if assignment.needs_name:
        about = Note("Your name or student id chooses your own points, and goes on what you hand in.", title)
        name = Entry("Name or id", "", edits.Enrol(), limits.MAX_NAME, button="Start")
        return [Group([about, name, Buttons("Assignment", leave)], "bar")]

    part, pieces = assignment.part, maths.pieces(assignment.part.question)
    if assignment.mode == "writing":
        question = Question(f"Writing part {assignment.current + 1}", pieces or ["It has no question yet."])
        advice = Note("Students start from this scene. The question is in Share → Assignment.", tone="quiet")
        actions = Buttons("Assignment", [Option("Try it as a student", edits.TryAssignment()), *leave])
        return [question, Group([*_parts(assignment), advice, actions], "bar")]

    asked: list[Block] = [Question(title + f", for {assignment.student}" * bool(assignment.student), pieces)]
    if part.written:
        text = assignment.answer(assignment.current).text
        asked.append(Entry("Your answer", text, edits.WriteAnswer.on(assignment), limits.MAX_ANSWER))
    reveal = [Option("Reveal", edits.Reveal())] * (scene.hides_test and not assignment.marked)
    actions = Buttons("Assignment", [*reveal, Option("Reset to the start", edits.Restart()), *leave])
    target = _target(scene, part.target, test)
    finish = _hand_in(assignment) if assignment.marked else _result(scene, training, test, target)
    return [Group(asked), Group([*_parts(assignment), *target, Group([actions, finish], "bar")], "bar")]


def _parts(assignment: Assignment) -> list[Block]:
    options = [
        Option(f"Part {index + 1}", edits.GoToPart(index=index), index == assignment.current)
        for index in range(len(assignment.parts))
    ]
    return [Buttons("Parts", options)] if len(options) > 1 else []


def _target(scene: Scene, target: float | None, test: float) -> list[Note]:
    if target is None:
        return []
    measure = measure_of(scene)
    if math.isnan(test):
        return [Note(measure.goal(target), "Target", "quiet")]
    met = measure.meets(target, test)
    return [Note(measure.goal(target), "Target met" if met else "Target not met", "good" if met else "warn")]


def _result(scene: Scene, training: float, test: float, target: list[Note]) -> Copy:
    measure = measure_of(scene)
    edited = scene.posed is not None and scene.points != assignments.start(scene.posed).points
    count = f"{scene.points.role.count(TRAINING):,} points" + " (not the start's)" * edited
    made = ", ".join(filter(None, [notation.every_setting(scene), count]))
    tested = "test score not revealed" if scene.hides_test else f"test {measure.name} {measure.write(test)}"
    result = f"{made}: training {measure.name} {measure.write(training)}, {tested}"
    result += "".join(f" ({each.title.lower()})" for each in target if not math.isnan(test))
    if scene.posed and (text := scene.posed.answer(scene.posed.current).text):
        result += f"\n{text}"
    return Copy("Copy my result", result)


def _hand_in(assignment: Assignment) -> Save:
    name = re.sub(r"\W+", "-", assignment.student).strip("-")
    unanswered = [
        str(index + 1)
        for index, part in enumerate(assignment.parts)
        if part.written and not assignment.answer(index).text.strip()
    ]
    done = "Saved. Give that one file to your teacher."
    if unanswered:
        done = f"Saved, but with no written answer yet in part {' or '.join(unanswered)}."
    return Save("Save my answers", "answers.json", f"answers-{name}.json", done)


def withheld(scene: Scene) -> Note:
    if scene.for_marks:
        return Note("This assignment leaves the judging to you.", "Hidden", "quiet")
    return Note("Decide what you think, then press Reveal.", "Hidden for now", "quiet")


def validation(fit: Fit, checkpoint: Checkpoint) -> Update:
    """The score to tune on, after the verdict's name if the teacher allows it."""
    scene, measure = fit.scene, measure_of(fit.scene)
    try:
        hint = [] if scene.hides_verdict else [verdict.headline(fit, checkpoint)]
        error = validation_error(fit, checkpoint)
    except UserError as advice:
        return Update({"verdict": [Note(str(advice), "No validation score", "quiet")]})
    if math.isnan(error):
        return Update({"verdict": [Note("It needs 10 or more points.", "No validation score", "quiet")]})
    if scene.source:
        how = f"That is the final fit on {sources.FRESH_POINTS:,} points that it did not train on."
        terms = []
    else:
        how = (
            "That is by cross-validation, at the minimum of J"
            + ", with a threshold of 0.5" * scene.kind.has_classes
            + "."
        )
        terms = [glossary.validation()]
    said = f"{how} The test is on other points, and its score comes with your mark."
    return Update(
        {"verdict": [*hint, Note(said, f"Validation {measure.name} {measure.write(error)}", terms=terms)]}
    )


def validation_error(fit: Fit, checkpoint: Checkpoint) -> float:
    scene = fit.scene
    if scene.source:
        return final_error(fit, Sample(*sources.fresh_points(scene.source, sources.VALIDATION), scene.kind))
    return verdict.validation_error(judging.diagnose(scene, checkpoint))
