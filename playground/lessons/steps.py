"""A lesson's steps. Each gives one idea, asks for a prediction, lets the reader act, and then explains."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from playground.edits import Slide
from playground.picture.blocks import Block, Board, Buttons, Group, Note, Option
from playground.picture.figures import captions, style
from playground.scene import Scene
from playground.scene.points import Spot

Part = Literal["board", "status", "view", "readouts"]
EVERYTHING: Sequence[Part] = ("board", "status", "view", "readouts")
POINTS = "points"  # Among a step's controls, this lets the plot take clicks and drags.
NO_GUESS = -1


@dataclass(frozen=True, kw_only=True)
class Step:
    idea: str
    question: str
    choices: Sequence[str]
    right: str
    # With no action, the guess alone brings the outcome.
    action: str = ""
    controls: Sequence[str] = ()  # By their labels.
    target: Spot | None = None  # Where to click.
    done: Callable[[Scene], bool] = lambda scene: True
    outcome: str  # It must be true of every scene that is `done`.
    shows: Sequence[Part] = ("board",)
    reveals: Sequence[Part] | None = None  # What is shown instead, once the reader has guessed.
    start: Callable[[], Scene] | None = None  # If not the lesson's own.

    def parts(self, scene: Scene) -> Sequence[Part]:
        return self.reveals if self.reveals and has_guessed(scene) else self.shows

    def asking(self) -> tuple[list[Block], Buttons]:
        options = [Option(text, Slide(name="guess", value=index)) for index, text in enumerate(self.choices)]
        return [Note(self.idea), Note("", self.question)], Buttons("Your prediction", options)

    def acting(self, scene: Scene) -> list[Block]:
        return [*self._recalling(scene), Note("", self.action)]

    def explaining(self, scene: Scene) -> list[Block]:
        right = self._guess(scene) == self.right
        title = f"✓ {self.right}." if right else f"In fact: {self.right[0].lower()}{self.right[1:]}."
        return [*self._recalling(scene), Note(self.outcome, title, "good" if right else "warn")]

    def aiming(self, drawn: Board) -> Board:
        if not self.target:
            return drawn
        figure = drawn.backdrop.figure
        mark = captions.label(
            "here", *self.target, style.ACCENT, bordercolor=style.ACCENT, borderpad=3, borderwidth=2
        )
        layout = figure["layout"] | {"annotations": [*figure["layout"]["annotations"], mark]}
        return replace(drawn, backdrop=replace(drawn.backdrop, figure=figure | {"layout": layout}))

    def _recalling(self, scene: Scene) -> list[Block]:
        asked = Note(f"{self.question} You said “{self._guess(scene)}”.", tone="quiet")
        return [Group([Note(self.idea, tone="quiet")], "spare"), asked]

    def _guess(self, scene: Scene) -> str:
        return self.choices[int(scene.knobs["guess"]) % len(self.choices)]


def has_guessed(scene: Scene) -> bool:
    return scene.knobs.get("guess") != NO_GUESS
