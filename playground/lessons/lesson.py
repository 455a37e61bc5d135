"""What a lesson is: steps and then a challenge, over a live figure that is a function of the scene."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Any

from core import UserError
from playground.edits import Load
from playground.lessons import tumours
from playground.lessons.knobs import Control
from playground.lessons.steps import EVERYTHING, NO_GUESS, POINTS, Part, Step, has_guessed
from playground.picture.blocks import Block, Board, Buttons, Group, Note, Option, Picture, Slider, Slot
from playground.picture.controls import pen
from playground.picture.figures import board
from playground.scene import TRAINING, Kind, Scene
from playground.training.fitting import Checkpoint, unwatched


def prose_of(module: str) -> str:
    """The Markdown file that is named after a lesson's module."""
    name = module.rpartition(".")[2]
    return (files("playground.lessons") / "prose" / f"{name}.md").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Figures:
    """A lesson's figures for one scene, and how the reader is doing at its challenge."""

    board: Board
    view: Sequence[Block]
    status: Block
    readouts: Block
    met: bool = False
    so_far: str = ""
    iterations: Sequence[int] = ()  # Without these there is nothing to play.


@dataclass(frozen=True)
class Lesson:
    title: str
    question: str
    prose: str  # The whole text: Markdown, with formulas in LaTeX
    steps: Sequence[Step]
    challenge: str
    moral: str  # takes the challenge's place once it is met
    needs: Sequence[str]  # the labels of the challenge's own controls, which a phone keeps in sight
    start: Callable[[], Scene]  # the challenge's scene
    controls: Callable[[Scene], Sequence[Control]]
    figures: Callable[[Scene, Checkpoint], Figures]  # may raise UserError
    to_playground: Callable[[Scene], Scene]  # to the scene that the playground opens
    code: Sequence[Callable[..., Any]] = ()
    on_short_route: bool = False
    lead_in: str = ""  # to the challenge
    view_first: bool = False  # on a phone, where the figures are stacked

    def for_playground(self, scene: Scene) -> Scene:
        return self.to_playground(scene).replace(knobs={})

    def at_step(self, number: int) -> Scene:
        """The scene that a step starts from. The challenge comes after the last, and has no `step` knob."""
        if number == len(self.steps):
            return self.start()
        scene = (self.steps[number].start or self.start)()
        return scene.replace(knobs=scene.knobs | {"step": number, "guess": NO_GUESS})

    def picture(self, scene: Scene, checkpoint: Checkpoint = unwatched) -> Picture:
        number = int(scene.knobs.get("step", len(self.steps))) % (len(self.steps) + 1)
        step = self.steps[number] if number < len(self.steps) else None
        count, tools = scene.points.role.count(TRAINING), pen(scene, in_lesson=True)
        offered = self.needs if not step else step.controls if has_guessed(scene) else ()
        every = self.controls(scene)
        controls = [each for each in every if each.label in offered]
        others = [] if step else [each for each in every if each.label not in offered]
        if step:
            # A hint would give the outcome away.
            controls = [replace(each, hint="") if isinstance(each, Slider) else each for each in controls]
            tools = replace(tools, hidden=True, locked=POINTS not in offered)
        slots: dict[Slot, Sequence[Block] | None] = {
            "controls": controls,
            "others": others,
            "extras": [self._ways_on(number)],
        }
        unguessed = scene.replace(knobs=scene.knobs | {"guess": NO_GUESS})
        picture = Picture(
            board=tumours.plot(scene) if scene.kind is Kind.ONE_INPUT else board.empty_board(scene),
            pen=tools,
            slots=slots,
            layout="both",
            view="first" * (self.view_first and not step),
            after_edit="final",
            training_points=count,
            key=hashlib.sha256(unguessed.model_dump_json().encode()).hexdigest(),
        )
        try:
            shown = self.figures(scene, checkpoint)
        except UserError as advice:
            slots["view"] = [Note(f"{advice} Reset brings back the lesson's own.", "Nothing to fit.")]
            slots |= self._guide(number, scene, None)
            return picture

        parts = step.parts(scene) if step else EVERYTHING
        beside: dict[Part, Sequence[Block]] = {
            "view": shown.view,
            "status": [shown.status],
            "readouts": [shown.readouts],
        }
        slots |= {name: beside[name] for name in parts if name != "board"}
        slots |= self._guide(number, scene, shown)
        return replace(
            picture,
            board=step.aiming(shown.board)
            if step and has_guessed(scene) and not step.done(scene)
            else shown.board,
            layout="board" if "view" not in parts else "both" if "board" in parts else "view",
            after_edit="replay" if shown.iterations else "final",
            fitted_points=count,
            iterations=shown.iterations,
        )

    def _guide(self, number: int, scene: Scene, shown: Figures | None) -> dict[Slot, Sequence[Block] | None]:
        """The text, and its buttons. Where there is a playback, the result waits for its end."""
        heading = Note(f"Step {number + 1} of {len(self.steps) + 1}", self.question, "quiet")
        onward: list[Block] = []
        if number == len(self.steps):
            task: list[Block] = [
                *[Note(self.lead_in)] * bool(self.lead_in),
                Note(self.challenge, "Challenge"),
            ]
            met = shown is not None and shown.met
            result: list[Block] = [Note(self.moral, "✓ Done", "good")] if met else task
            if shown and shown.so_far and not met:
                result = [*task, Note(shown.so_far, tone="quiet")]
        elif not has_guessed(scene):
            task, choices = self.steps[number].asking()
            return {"verdict": [heading, *task], "cures": [choices]}
        else:
            step = self.steps[number]
            task = result = step.acting(scene)
            if shown and step.done(scene):
                result = step.explaining(scene)
                onward = [Buttons("Next step", [Option("Next", self._going_to(number + 1))], "primary")]
            elif scene.points != (again := self.at_step(number)).points and POINTS in step.controls:
                task = result = [*task, Note("That is not quite it.", tone="quiet")]
                onward = [
                    Buttons("Again", [Option("Try again", Load(scene=again.replace(knobs=scene.knobs)))])
                ]
        if shown and shown.iterations and result is not task:
            late = [Group(task, "early"), Group(result, "late")]
            return {"verdict": [heading, *late], "cures": [Group(onward, "late")]}
        return {"verdict": [heading, *result], "cures": onward}

    def _ways_on(self, number: int) -> Buttons:
        last = len(self.steps)
        ways = [("Back", number - 1)] * (number > 0) + [("Reset", number)]
        ways += [("Skip", number + 1)] * (number < last - 1) + [("Go to the challenge", last)] * (
            number < last
        )
        return Buttons("Steps", [Option(text, self._going_to(to)) for text, to in ways], "links")

    def _going_to(self, number: int) -> Load:
        return Load(scene=self.at_step(number))
