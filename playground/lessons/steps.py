"""A lesson's steps. Each gives one idea, asks for a prediction, lets the reader act, and then explains."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from core.language import sentences, tr
from playground.edits import Load, Slide
from playground.picture.blocks import Block, Board, Buttons, Chart, Group, Note, Option
from playground.picture.figures import captions, style
from playground.scene import Scene
from playground.scene.points import Spot

Part = Literal["board", "status", "view", "readouts"]
EVERYTHING: Sequence[Part] = ("board", "status", "view", "readouts")
# Among a step's controls, these let the plot take clicks and drags, and the charts take clicks.
POINTS, CHARTS = "points", "charts"
NO_GUESS = -1


class Guide(NamedTuple):
    """What is said to the reader. Where there is a playback, the result and the buttons wait for its end."""

    task: Sequence[Block]
    result: Sequence[Block] = ()
    buttons: Sequence[Block] = ()


@dataclass(frozen=True, kw_only=True)
class Step:
    """Its words are English, marked with `later`, and are translated where they are shown."""

    idea: str
    question: str
    choices: Sequence[str]
    right: int  # An index into the choices.
    # With no action, the guess alone brings the outcome.
    action: str = ""
    controls: Sequence[str] = ()  # By their names.
    target: Spot | None = None  # Where to click.
    done: Callable[[Scene], bool] = lambda scene: True
    outcome: str  # It must be true of every scene that is `done`.
    shows: Sequence[Part] = ("board",)
    reveals: Sequence[Part] | None = None  # What is shown instead, once the reader has guessed.
    start: Callable[[], Scene] | None = None  # If not the lesson's own.

    def parts(self, scene: Scene) -> Sequence[Part]:
        return self.reveals if self.reveals and has_guessed(scene) else self.shows

    def offers(self, scene: Scene) -> Sequence[str]:
        return self.controls if has_guessed(scene) else ()

    def guide(self, scene: Scene, done: bool, start: Scene, onward: Scene) -> Guide:
        if not has_guessed(scene):
            options = [
                Option(tr(text), Slide(name="guess", value=index)) for index, text in enumerate(self.choices)
            ]
            return Guide(
                [Note(tr(self.idea)), Note("", tr(self.question))],
                (),
                [Buttons(tr("Your prediction"), options)],
            )
        guess = int(scene.knobs["guess"]) % len(self.choices)
        choice = tr(self.choices[guess])
        asked = Note(sentences(tr(self.question), tr("You said “{choice}”.", choice=choice)), tone="quiet")
        recalled = [Group([Note(tr(self.idea), tone="quiet")], "spare"), asked]
        task = [*recalled, Note("", tr(self.action))]
        if done:
            button = Buttons(tr("Next step"), [Option(tr("Next"), Load(scene=onward))], "primary")
            return Guide(task, [*recalled, self.answer(guess)], [button])
        if scene.points == start.points:
            return Guide(task)
        again = Option(tr("Try again"), Load(scene=start.replace(knobs=scene.knobs)))
        return Guide(
            [*task, Note(tr("That is not quite it."), tone="quiet")], (), [Buttons(tr("Again"), [again])]
        )

    def answer(self, guess: int) -> Note:
        outcome, right = tr(self.outcome), tr(self.choices[self.right])
        if guess == self.right:
            return Note(outcome, tr("✓ {choice}.", choice=right), "good")
        return Note(outcome, tr("In fact: {choice}.", choice=right[0].lower() + right[1:]), "warn")

    def aiming(self, drawn: Board) -> Board:
        if not self.target:
            return drawn
        figure = drawn.backdrop.figure
        mark = captions.label(
            tr("here"), *self.target, style.ACCENT, bordercolor=style.ACCENT, borderpad=3, borderwidth=2
        )
        layout = figure["layout"] | {"annotations": [*figure["layout"]["annotations"], mark]}
        return replace(drawn, backdrop=replace(drawn.backdrop, figure=figure | {"layout": layout}))


def has_guessed(scene: Scene) -> bool:
    return scene.knobs.get("guess") != NO_GUESS


def unclickable(block: Block) -> Block:
    """A click on a chart would change more than the step's words allow for."""
    if isinstance(block, Group):
        return replace(block, blocks=[*map(unclickable, block.blocks)])
    if isinstance(block, Chart):
        data = [
            {key: value for key, value in each.items() if key != "customdata"}
            for each in block.figure["data"]
        ]
        return replace(block, figure=block.figure | {"data": data}, picks=None)
    return block
