"""A student's screen and the projector's, around what the question shows."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal

import segno

from core.language import sentences, tr, tr_count
from playground.edits import Edit
from playground.live.question import Question, Shown, points_board
from playground.live.rooms import Room
from playground.picture import controls, home
from playground.picture.blocks import Block, Buttons, Group, Invitation, Link, Note, Option, Picture, Slots
from playground.scene import Scene
from playground.training.fitting import Checkpoint


class Act(Edit):
    """On the room, and not on a scene."""

    op: Literal["act"] = "act"
    action: Literal["send", "show", "offer_to_close", "close", "stay"]
    step: int = 0


def _picture(
    scene: Scene, shown: Shown, heading: Note, actions: list[Block], key: str, sketches: bool = False
) -> Picture:
    slots: Slots = {
        "intro": [heading],
        "view": shown.view,
        "readouts": shown.controls,
        "status": [*shown.caption, *home.credit(scene)],
        "verdict": [shown.note],
        "cures": actions,
    }
    pen = replace(controls.pen(scene), locked=not sketches, hidden=True, sketches=sketches)
    count = shown.board.marks.training
    return Picture(shown.board, pen, slots, "side", "replay", count, count, key, shown.iterations)


def student(
    room: Room, question: Question, own: Scene, sent: Scene | None, checkpoint: Checkpoint
) -> Picture:
    """`own` is as it stands on their screen, and `sent` as the room has it."""
    own = (sent or own) if room.step else own
    shown, heading = question.working(own, checkpoint), Note("", tr(question.title))
    key = f"{room.number} {own.degree} {own.lam} {hash(own.sketch)}"
    if room.step:
        if not sent:
            note = Note(
                tr("Watch the projector, and stay here for the next question."), tr("This one has closed")
            )
        elif room.step < len(question.steps):
            note = Note(tr("Watch the projector."), tr("Your answer is in"))
        else:
            note = question.outcome(own, checkpoint)
        return _picture(own, Shown(shown.board, note), heading, [], key)
    if sent == own:
        change = tr("You can change it until the teacher reveals the answers.") * bool(question.fields)
        action: Block = Note(sentences(tr("It has no name on it."), change), tr("Sent"), "good")
    else:
        text = tr("Send this instead") if sent else tr("Send")
        action = Buttons(
            tr("Answer"),
            [Option(text, Act(action="send"), disabled=not question.is_answered(own))],
            "primary",
        )
    return _picture(own, shown, heading, [action], key, "sketch" in question.fields)


@lru_cache(maxsize=64)
def _qr(address: str) -> str:
    # Black on white in either theme, since not every camera reads an inverted code.
    return segno.make_qr(address).svg_data_uri(light="white", omitsize=True)


def projector(
    room: Room, question: Question, scene: Scene, answers: list[Scene], closing: bool, checkpoint: Checkpoint
) -> Picture:
    if room.step:
        shown = question.revealed(room.step, scene, answers, checkpoint)
    else:
        join = f"{room.address}join"
        invitation = Invitation(_qr(f"{join}/{room.code}"), join.removeprefix("http://"), room.code)
        count = tr_count("{count:,} answer", "{count:,} answers", room.answered)
        shown = Shown(points_board(scene), Note("", count), view=[invitation])
    onward = [
        Option(tr(text), Act(action="show", step=room.step + 1), disabled=not room.answered)
        for text in question.steps[room.step :][:1]
    ]
    close = Buttons(tr("Room"), [Option(tr("Close the room"), Act(action="offer_to_close"))])
    if closing:
        choices = [
            Option(tr("Keep the room open"), Act(action="stay")),  # First, where a double click lands.
            Option(tr("Close it, and delete its answers"), Act(action="close")),
        ]
        close = Buttons(tr("Room"), choices)
    actions: list[Block] = [
        Buttons(tr("Reveal"), onward, "primary"),
        Group([close, Link(tr("Back to the playground"), "../")], "bar"),
    ]
    key = f"{room.number} {room.step} {scene.degree} {scene.lam}"
    return _picture(scene, shown, Note("", tr(question.title)), actions, key)
