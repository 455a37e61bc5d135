"""A made-up language, in which each Latin letter is accented. Plain letters have bypassed the catalogue."""

import re
import string
from pathlib import Path

from babel.messages import Catalog

from scripts import messages

CODE = "eo"
ACCENTED = str.maketrans(string.ascii_letters, "àƀçðéƒĝĥîĵķĺɱñöþǫŕšţûṽŵẋýžÀƁÇÐÉƑĜĤÎĴĶĹṀÑÖÞǪŔŠŢÛṼŴẊÝŽ")
# The same in every language: maths, algorithms, formats and the names of code.
UNIVERSAL = {
    "log",
    "exp",
    "sin",
    "cos",
    "BFGS",
    "AUC",
    "CSV",
    "TSV",
    "PNG",
    "SVG",
    "UTF",
    "http",
    "localhost",
}


def accented(text: str) -> str:
    parts = re.split(r"(\{[^}]*\}|</?\w+>)", text)
    return "".join(part if index % 2 else part.translate(ACCENTED) for index, part in enumerate(parts))


def write(folder: Path) -> Path:
    whole = Catalog(locale=CODE, fuzzy=False)
    for package in messages.PACKAGES:
        for each in filter(lambda message: message.id, messages.template(package)):
            text = accented(each.id) if isinstance(each.id, str) else tuple(map(accented, each.id))
            whole.add(each.id, text, each.locations, context=each.context)
    messages.write(folder / f"{CODE}.po", whole)
    return folder


def bypassing(text: str) -> set[str]:
    """The words of three or more plain letters."""
    return (
        set(re.findall(r"(?<![^\W\d_])[A-Za-z]{3,}(?![^\W\d_])", re.sub(r"<[^>]*>|%\{[^}]*\}", " ", text)))
        - UNIVERSAL
    )
