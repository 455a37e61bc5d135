"""What a lesson is: steps and then a challenge, over a live figure that is a function of the scene."""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Any

from core import UserError
from core.language import current, sentences, tr
from playground.edits import Load
from playground.lessons import tumours
from playground.lessons.knobs import Control
from playground.lessons.steps import CHARTS, EVERYTHING, NO_GUESS, POINTS, Guide, Part, Step, unclickable
from playground.picture.blocks import Block, Board, Buttons, Group, Note, Option, Picture, Slider, Slots
from playground.picture.controls import pen
from playground.picture.figures import board
from playground.scene import TRAINING, Kind, Scene, names
from playground.training.fitting import Checkpoint, unwatched


def text_beside(module: str) -> Callable[[], str]:
    """Reads text.zh.md or the like, or else the English, less a comment on its first line."""
    folder = files(module.rpartition(".")[0])

    def read() -> str:
        own = folder / f"text.{current()}.md"
        text = (own if own.is_file() else folder / "text.en.md").read_text(encoding="utf-8")
        return re.sub(r"\A<!--.*-->\n+", "", text)

    return read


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
    """Its words are English, marked with `later`, and are translated where they are shown."""

    title: str
    question: str
    prose: Callable[[], str]  # The whole text: Markdown, with formulas in LaTeX
    steps: Sequence[Step]
    challenge: str
    moral: str  # takes the challenge's place once it is met
    needs: Sequence[str]  # the names of the challenge's own controls, which a phone keeps in sight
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
        named = names.shown(scene)  # Only for drawing: edits and the key keep the English.
        count, tools = scene.points.role.count(TRAINING), pen(named, in_lesson=True)
        slots: Slots = {**self._controls(scene, step), "extras": [self._ways_on(number)]}
        # A guess changes no figure, so it starts no replay.
        unguessed = scene.replace(knobs=scene.knobs | {"guess": NO_GUESS})
        picture = Picture(
            board=tumours.plot(named) if scene.kind is Kind.ONE_INPUT else board.empty_board(named),
            pen=replace(tools, hidden=True, locked=POINTS not in step.offers(scene)) if step else tools,
            slots=slots,
            layout="both",
            view="first" * (self.view_first and not step),
            after_edit="final",
            training_points=count,
            key=hashlib.sha256(unguessed.model_dump_json().encode()).hexdigest(),
        )
        try:
            shown = self.figures(named, checkpoint)
        except UserError as advice:
            way_out = sentences(str(advice), tr("Reset brings back the lesson's own."))
            slots["view"] = [Note(way_out, tr("Nothing to fit."))]
            slots |= self._text(number, scene, None)
            return picture

        if step and CHARTS not in step.offers(scene):
            shown = replace(shown, view=[*map(unclickable, shown.view)])
        if step and step.offers(scene) and not step.done(scene):
            shown = replace(shown, board=step.aiming(shown.board))
        parts = step.parts(scene) if step else EVERYTHING
        beside: dict[Part, Sequence[Block]] = {
            "view": shown.view,
            "status": [shown.status],
            "readouts": [shown.readouts],
        }
        slots |= {name: beside[name] for name in parts if name != "board"}
        slots |= self._text(number, scene, shown)
        return replace(
            picture,
            board=shown.board,
            layout="board" if "view" not in parts else "both" if "board" in parts else "view",
            after_edit="replay" if shown.iterations else "final",
            fitted_points=count,
            iterations=shown.iterations,
        )

    def _controls(self, scene: Scene, step: Step | None) -> Slots:
        every = self.controls(scene)
        if not step:
            needed = [each for each in every if each.name in self.needs]
            return {"controls": needed, "others": [each for each in every if each.name not in self.needs]}
        # A hint would give the outcome away.
        bare = [replace(each, hint="") if isinstance(each, Slider) else each for each in every]
        return {"controls": [each for each in bare if each.name in step.offers(scene)]}

    def _text(self, number: int, scene: Scene, shown: Figures | None) -> Slots:
        place = tr("Step {number} of {total}", number=number + 1, total=len(self.steps) + 1)
        heading = Note(place, tr(self.question), "quiet")
        if number < len(self.steps):
            step = self.steps[number]
            done = shown is not None and step.done(scene)
            task, result, buttons = step.guide(scene, done, self.at_step(number), self.at_step(number + 1))
        else:
            task, result, buttons = self._challenge(shown)
        if result and shown and shown.iterations:
            timed = [Group(task, "early"), Group(result, "late")]
            return {"verdict": [heading, *timed], "cures": [Group(buttons, "late")]}
        return {"verdict": [heading, *(result or task)], "cures": buttons}

    def _challenge(self, shown: Figures | None) -> Guide:
        task = [Note(tr(self.lead_in))] * bool(self.lead_in) + [Note(tr(self.challenge), tr("Challenge"))]
        if shown and shown.met:
            return Guide(task, [Note(tr(self.moral), tr("✓ Done"), "good")])
        return Guide(task, [*task, Note(shown.so_far, tone="quiet")] if shown and shown.so_far else ())

    def _ways_on(self, number: int) -> Buttons:
        last = len(self.steps)
        ways = (
            (tr("Back"), number - 1, number > 0),
            (tr("Reset"), number, True),
            (tr("Skip"), number + 1, number + 1 < last),
            (tr("Go to the challenge"), last, number < last),
        )
        options = [Option(text, Load(scene=self.at_step(to))) for text, to, offered in ways if offered]
        return Buttons(tr("Steps"), options, "links")
