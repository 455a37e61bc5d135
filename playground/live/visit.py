"""The answer to a stage in a room. The room holds the scene, and a tab only its own few settings."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from core import UserError
from core.language import tr
from playground import edits
from playground.answer import Send
from playground.live import rooms, screens
from playground.live.boundary import Boundary
from playground.live.question import Question
from playground.live.rooms import Room
from playground.live.sample import OwnSample
from playground.live.screens import Act
from playground.live.setting import Setting
from playground.scene import Frozen, Scene, Sketch, links, names, reason
from playground.training.fitting import Checkpoint

QUESTIONS: dict[str, Question] = {"boundary": Boundary(), "setting": Setting(), "sample": OwnSample()}
Word = Annotated[str, Field(max_length=64)]


class Asking(BaseModel):
    question: Literal["boundary", "setting", "sample"]
    scene: Scene
    address: str = Field(max_length=300)
    # Of the tab's last room.
    code: Word = ""
    key: Word = ""


class Reply(Frozen):
    number: int = 0  # Of the question that it is about.
    sketch: Sketch | None = None
    degree: int | None = None
    lam: float | None = None
    closing: bool = False  # The teacher is being asked whether to close the room.

    @classmethod
    def of(cls, room: Room, scene: Scene, fields: tuple[str, ...]) -> Reply:
        return cls(number=room.number, **{name: getattr(scene, name) for name in fields})

    def on(self, scene: Scene, fields: tuple[str, ...]) -> Scene:
        return scene.replace(**{name: value for name, value in self if name in fields and value is not None})


class Visit(BaseModel):
    student: Word = Field(min_length=1)  # Made up by the browser.
    key: Word = ""
    scene: Reply | None = None
    edits: list[dict[str, Any]] = Field(default=[], max_length=200)


def ask(asking: Asking) -> Room:
    scene = QUESTIONS[asking.question].prepared(asking.scene)
    return rooms.ask(asking.question, links.to_file(scene), asking.address, asking.code, asking.key)


def answer(code: str, visit: Visit, send: Send, checkpoint: Checkpoint) -> None:
    room = rooms.find(code)
    if room:
        reply, notice = _apply(visit, room, checkpoint)
        room = rooms.find(code)
    if not room:
        return send("closed", True)
    reply = reply if reply.number == room.number else Reply(number=room.number)
    send("edited", {"changes": reply, "whole": True, "link": None, "summary": {}, "notice": notice})
    question, scene = QUESTIONS[room.question], links.from_file(room.scene)
    if room.is_hosted_by(visit.key):
        scene, replies = reply.on(scene, question.host_fields), rooms.replies(room) if room.step else {}
        answers = [_answered(question, scene, *each) for each in replies.items()]
        scene = names.shown(scene)
        return send("picture", screens.projector(room, question, scene, answers, reply.closing, checkpoint))
    own = names.shown(reply.on(question.start(scene, visit.student), question.fields))
    sent = rooms.reply_of(room, visit.student)
    theirs = names.shown(_answered(question, scene, visit.student, sent)) if sent else None
    return send("picture", screens.student(room, question, own, theirs, checkpoint))


def _answered(question: Question, scene: Scene, student: str, reply: str) -> Scene:
    return Reply.model_validate_json(reply).on(question.start(scene, student), question.fields)


def _apply(visit: Visit, room: Room, checkpoint: Checkpoint) -> tuple[Reply, str]:
    """The tab's settings after its edits, and why one was refused. An earlier question's are dropped."""
    question, own, notice = QUESTIONS[room.question], links.from_file(room.scene), ""
    fields = question.host_fields
    if not room.is_hosted_by(visit.key):
        own = _answered(question, own, visit.student, rooms.reply_of(room, visit.student) or "{}")
        fields = question.fields
    if not visit.scene or visit.scene.number != room.number:
        return Reply.of(room, own, fields), notice
    closing = visit.scene.closing
    try:
        own = visit.scene.on(own, fields)
        for raw in visit.edits:
            if raw.get("op") == "act":
                act = Act.model_validate(raw)
                _act(act, room, own, visit)
                closing = act.action == "offer_to_close"
            elif raw.get("op") in ("draw", "slide", "set"):
                edited, notice = edits.apply_all(own, [raw], checkpoint)
                own = Reply.of(room, edited, fields).on(own, fields)
    except (UserError, ValidationError) as error:
        notice = reason(error)
    return Reply.of(room, own, fields).replace(closing=closing), notice


def _act(act: Act, room: Room, own: Scene, visit: Visit) -> None:
    question = QUESTIONS[room.question]
    if (act.action == "send") == room.is_hosted_by(visit.key):
        raise UserError(tr("Only the tab that asked can reveal or close, and only the others can answer."))
    if act.action == "close":
        rooms.close(room)
    elif act.action == "show" and room.answered:
        rooms.show(room, min(max(act.step, room.step), len(question.steps)))
    elif act.action == "send" and question.is_answered(own):
        rooms.answer(room, visit.student, Reply.of(room, own, question.fields).model_dump_json())
