"""An exercise on the stage: the question, how the student is doing, and their buttons."""

import math

from playground.edits import Restart, Reveal, Set
from playground.picture import notation
from playground.picture.blocks import Block, Buttons, Copy, Group, Note, Option
from playground.picture.measures import measure_of
from playground.scene import TRAINING, Scene


def banner(scene: Scene, training: float = math.nan, test: float = math.nan) -> list[Block]:
    """`training` and `test` are the final fit's errors, where there are any to show."""
    exercise = scene.exercise
    if not exercise:
        return []
    measure = measure_of(scene)
    result = f"{notation.setting(scene)}, {scene.points.role.count(TRAINING):,} points: "
    result += f"training {measure.name} {measure.write(training)}"
    result += (
        ", test score not revealed" if scene.concealed else f", test {measure.name} {measure.write(test)}"
    )
    blocks: list[Block] = [Note(exercise.question, "Exercise")]
    if exercise.target is not None:
        goal = measure.goal(exercise.target)
        if math.isnan(test):
            blocks.append(Note(goal, "Target", "quiet"))
        else:
            met = measure.meets(exercise.target, test)
            title = "Target met" if met else "Target not met"
            blocks.append(Note(goal, title, "good" if met else "warn"))
            result += f" ({title.lower()})"
    actions = [Option("Reset to the start", Restart()), Option("Leave", Set(values={"exercise": None}))]
    if scene.concealed:
        actions.insert(0, Option("Reveal", Reveal()))
    return [Group([*blocks, Buttons("Exercise", actions), Copy("Copy my result", result)], "bar")]
