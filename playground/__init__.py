"""The classroom app: a scene goes in, `core` fits it, and the stage draws the picture."""

import os
from pathlib import Path

from core import language

# Lazily, so that the server never loads anywidget.
lazy from playground.widget import Playground

__all__ = ["Playground"]

language.FOLDERS.append(Path(__file__).with_name("locale"))
if more_languages := os.environ.get("LOGISTIC_PLAYGROUND_LOCALE"):
    language.FOLDERS.append(Path(more_languages))
