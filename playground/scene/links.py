"""A scene as a file (JSON) and as a link (the same JSON, compressed, in the URL's fragment)."""

import base64
import json
import zlib
from typing import Any

from pydantic import BaseModel, ValidationError

from core import UserError
from core.language import later, sentences, tr
from playground.scene import PRESET_PANELS, Kind, Panel, Scene, limits, reason

PREFIX = "#scene="
VERSION = Scene().version
# No scene with more points than this compresses into a link, short of repeating itself.
MOST_POINTS_WORTH_TRYING = 10_000
# What a refusal may call the thing that it refuses.
KINDS = (later("scene file"), later("scene"), later("link"), later("file"), later("assignment"))


class _Versioned(BaseModel):
    version: int


def to_file(scene: Scene) -> bytes:
    # Defaults are written too, so that changing one later cannot change a saved scene.
    return scene.model_dump_json().encode()


def check_size(data: bytes, kind: str) -> None:
    """Parsed JSON can take a hundred times the room of its text, so count its marks first."""
    noun = tr(kind)
    if len(data) > limits.MAX_SCENE_BYTES:
        raise UserError(
            tr(
                "This {kind} holds over {most} MB, which is the limit.",
                kind=noun,
                most=limits.MAX_SCENE_BYTES // 10**6,
            )
        )
    if data.count(b",") > limits.MAX_VALUES or sum(map(data.count, b"[{:")) > limits.MAX_LISTS_AND_FIELDS:
        raise UserError(
            tr("This {kind} holds too much: the limit is {most:,} points.", kind=noun, most=limits.MAX_POINTS)
        )


def from_file(data: bytes, kind: str = "scene file") -> Scene:
    check_size(data, kind)
    noun = tr(kind)
    try:
        text = data.decode("utf-8-sig")
        version = _Versioned.model_validate_json(text).version
    except ValueError:
        raise UserError(tr("This {kind} is damaged, or is not from this playground.", kind=noun)) from None
    if version > VERSION:
        raise UserError(
            tr(
                "This {kind} is from a newer playground (format {version}). Update to open it.",
                kind=noun,
                version=version,
            )
        )
    try:
        return Scene.model_validate_json(text) if version == VERSION else from_json(json.loads(text))
    except ValidationError as error:
        if '"assignment_id"' in text[:100]:
            raise UserError(tr("This is a student's answers. Mark it under Share → Mark.")) from None
        raise UserError(sentences(tr("This {kind} cannot be opened.", kind=noun), reason(error))) from None


def from_json(saved: Any) -> Scene:
    """A scene of any released format."""
    return Scene.model_validate(_from_format_1(saved))


def _from_format_1(saved: Any, depth: int = 0) -> Any:
    """Format 1 had `regression` for `kind`, one `pinned` fit, and an `exercise` of one part.

    The rest is left to validation.
    """
    if not isinstance(saved, dict) or saved.get("version", 1) != 1 or depth > 1:
        return saved
    scene: dict[str, Any] = saved | {"version": VERSION}
    if (pinned := scene.pop("pinned", None)) is not None:
        beside = PRESET_PANELS if scene.get("view") == "three" else [Panel()]
        scene["panels"] = [{"frozen": _from_format_1(pinned, depth + 1)}, *beside]
    if scene.get("view") == "pinned":
        scene["view"] = "three"
    if isinstance(scene.get("regression"), bool):
        scene["kind"] = Kind.REGRESSION if scene.pop("regression") else Kind.CLASSIFICATION
    if isinstance(exercise := scene.pop("exercise", None), dict):
        whole = {name: exercise[name] for name in ("conceal", "revealed") if name in exercise}
        part = {name: value for name, value in exercise.items() if name not in whole}
        exercise = whole | {"parts": [part | {"start": _from_format_1(part.get("start"), depth + 1)}]}
    if exercise is not None:
        scene["assignment"] = exercise
    return scene


def to_link(scene: Scene) -> str | None:
    """The URL fragment that holds the scene, or None when it is too large for one."""
    if len(scene.points.x1) > MOST_POINTS_WORTH_TRYING:
        return None
    link = PREFIX + base64.urlsafe_b64encode(zlib.compress(to_file(scene))).decode().rstrip("=")
    return link if len(link) <= limits.MAX_LINK_CHARACTERS else None


def from_address(address: str) -> Scene | None:
    """None if there is no scene's link in it."""
    _, prefix, packed = address.strip().partition(PREFIX)
    return from_link(prefix + packed) if prefix else None


def from_link(link: str) -> Scene:
    if len(link) > limits.MAX_LINK_CHARACTERS:
        raise UserError(
            tr("This link is over {most:,} characters, which is the limit.", most=limits.MAX_LINK_CHARACTERS)
        )
    damaged = UserError(tr("This link is damaged: it may have been cut short when it was copied."))
    inflater = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(link.removeprefix(PREFIX) + "==")
        data = inflater.decompress(packed, limits.MAX_SCENE_BYTES + 1)
    except ValueError, zlib.error:
        raise damaged from None
    # The checksum is only verified at the end of the stream.
    if not inflater.eof and len(data) <= limits.MAX_SCENE_BYTES:
        raise damaged
    return from_file(data, "link")
