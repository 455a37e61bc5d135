"""The classroom app: a scene goes in, `core` fits it, and the stage draws the picture."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from core import language

if TYPE_CHECKING:
    from playground.widget import Playground

__all__ = ["Playground"]

language.FOLDERS.append(Path(__file__).with_name("locale"))
if more_languages := os.environ.get("LOGISTIC_PLAYGROUND_LOCALE"):
    language.FOLDERS.append(Path(more_languages))


def __getattr__(name: str) -> object:
    """`Playground` is imported on first use, so that the server never loads anywidget."""
    if name != "Playground":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from playground.widget import Playground

    return Playground
