"""The part of each catalogue that the browser's own scripts and markup use."""

from functools import cache
from typing import Any

from core import language
from core.language import speaking, tr_as


@cache
def of(code: str) -> dict[str, Any]:
    words = {
        message.id: message.string
        for catalogue in language.sources(code)
        for message in catalogue
        if message.string and not message.fuzzy
        if any(file.endswith((".js", ".html")) for file, _ in message.locations)
    }
    with speaking(code):
        return {"name": tr_as("this language, as it calls itself", "English"), "words": words}


def languages() -> dict[str, dict[str, Any]]:
    return {code: of(code) for code in language.available()}
