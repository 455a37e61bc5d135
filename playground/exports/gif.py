"""Joins the stills that the stage has filmed into a GIF."""

import base64
import io
from typing import Annotated

import numpy as np
from PIL import Image
from pydantic import Field

from core import UserError
from core.language import tr
from playground.scene import Many
from playground.training.fitting import Checkpoint

STILLS = 40
MOST_BYTES = 3_000_000
MOST_PIXELS = 1_500_000  # In a still.
PLAY_MILLISECONDS, REST_MILLISECONDS = 4400, 2500
SLOWEST_MILLISECONDS = 400

Stills = Annotated[Many[str], Field(max_length=STILLS)]  # Each is a PNG, in base64.


def frames_of(count: int) -> list[int]:
    """Which of a playback's frames to film. Before the first step θ is 0, and there is no boundary to see."""
    if count < 2:
        raise UserError(tr("Nothing plays here, so there is no GIF to make. Save it as a PNG."))
    return sorted({round(frame) for frame in np.linspace(min(1, count - 2), count - 1, STILLS)})


def join(stills: Stills, checkpoint: Checkpoint) -> bytes:
    size, frames = _open(stills[-1]).size, []
    for index, each in enumerate(stills):
        checkpoint(index / len(stills))
        # A palette for each, since a shared one gives pale regions another class's hue.
        frames.append(_open(each).crop((0, 0, *size)).quantize(255, Image.Quantize.MEDIANCUT))
    while len(data := _write(frames)) >= MOST_BYTES and len(frames) > 2:
        checkpoint(1)
        frames = frames[::-2][::-1]
    return data


def _open(still: str) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(base64.b64decode(still)), formats=["PNG"])
        if image.width * image.height <= MOST_PIXELS:
            return image.convert("RGB")
    except ValueError, OSError, SyntaxError, Image.DecompressionBombError:
        raise UserError(tr("A frame of the GIF arrived damaged, so nothing was saved.")) from None
    raise UserError(tr("A frame of the GIF has over {most:,} pixels, which is the limit.", most=MOST_PIXELS))


def _write(frames: list[Image.Image]) -> bytes:
    each = min(round(PLAY_MILLISECONDS / len(frames), -1), SLOWEST_MILLISECONDS)
    file = io.BytesIO()
    durations = [each] * (len(frames) - 1) + [REST_MILLISECONDS]
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()
