"""What a lesson is: prose, a challenge, a starting scene, and functions from the scene to its live figure."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from core import UserError
from playground.lessons import tumours
from playground.picture.blocks import Block, Board, Note, Picture, Slot
from playground.picture.controls import pen
from playground.picture.figures import board
from playground.scene import TRAINING, Kind, Scene
from playground.training.fitting import Checkpoint, unwatched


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
    prose: str  # Markdown, with formulas in LaTeX
    challenge: str
    moral: str  # takes the challenge's place once it is met
    start: Callable[[], Scene]
    controls: Callable[[Scene], Sequence[Block]]
    figures: Callable[[Scene, Checkpoint], Figures]  # may raise UserError
    to_playground: Callable[[Scene], Scene]  # to the scene that the playground opens
    code: Sequence[Callable[..., Any]] = ()
    on_short_route: bool = False

    def for_playground(self, scene: Scene) -> Scene:
        return self.to_playground(scene).replace(knobs={})

    def picture(self, scene: Scene, checkpoint: Checkpoint = unwatched) -> Picture:
        count = scene.points.role.count(TRAINING)
        slots: dict[Slot, Sequence[Block] | None] = {
            "controls": self.controls(scene),
            "verdict": [Note(self.challenge, "Challenge")],
        }
        picture = Picture(
            board=tumours.plot(scene) if scene.kind is Kind.ONE_INPUT else board.empty_board(scene),
            pen=pen(scene, in_lesson=True),
            slots=slots,
            layout="lesson",
            after_edit="final",
            training_points=count,
            key=hashlib.sha256(scene.model_dump_json().encode()).hexdigest(),
        )
        try:
            shown = self.figures(scene, checkpoint)
        except UserError as advice:
            slots["view"] = [Note(f"{advice} Start over brings back the lesson's own.", "Nothing to fit.")]
            return picture

        slots |= {"view": shown.view, "status": [shown.status], "readouts": [shown.readouts]}
        slots["verdict"] = [
            Note(self.moral, "✓ Done", "good")
            if shown.met
            else Note(f"{self.challenge} {shown.so_far}".strip(), "Challenge")
        ]
        return replace(
            picture,
            board=shown.board,
            after_edit="replay" if shown.iterations else "final",
            fitted_points=count,
            iterations=shown.iterations,
        )
