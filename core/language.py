"""Words in the reader's language. Each is written in English, and looked up in a gettext catalogue.

A message is a whole sentence or label, with named slots. docs/languages.md says how to add a language.
"""

import gettext
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, reduce
from pathlib import Path

# Lazily, so that in English `core` needs only NumPy and SciPy.
lazy from babel import default_locale
lazy from babel.messages import Catalog
lazy from babel.messages.mofile import write_mo
lazy from babel.messages.pofile import read_po

ENGLISH = "en"
# Each holds a file such as zh.po for each language. A program on top of `core` adds its own.
FOLDERS = [Path(__file__).with_name("locale")]
FULL_WIDTH_STOPS = tuple("。！？：；，）")

_chosen: ContextVar[str | None] = ContextVar("language", default=None)
_usual: Callable[[], str] = ENGLISH.__str__


def available() -> list[str]:
    return [ENGLISH, *sorted({file.stem for folder in FOLDERS for file in folder.glob("*.po")})]


def nearest(*wanted: str | None) -> str:
    """The first of these that there is a catalogue for.

    >>> nearest("tlh", "zh-CN", "en"), nearest(None, "tlh")
    ('zh', 'en')
    """
    codes = {code.lower(): code for code in available()}
    tags = [tag.lower().replace("-", "_") for tag in wanted if tag]
    return next(
        (codes[code] for tag in tags for code in (tag, tag.partition("_")[0]) if code in codes), ENGLISH
    )


def of_system() -> str:
    """For the terminal."""
    return nearest(default_locale("LC_MESSAGES"))


def set_language(language: str | Callable[[], str]) -> None:
    """For the whole program: a code such as "zh", or a function that says which is wanted now."""
    global _usual
    if (
        isinstance(language, str)
        and nearest(language) == ENGLISH
        and not language.lower().startswith(ENGLISH)
    ):
        raise ValueError(f"There is no language {language!r}. Choose from {', '.join(available())}.")
    _usual = nearest(language).__str__ if isinstance(language, str) else language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """For this thread or task alone, so that two students on one server can differ."""
    before = _chosen.set(language)
    try:
        yield
    finally:
        _chosen.reset(before)


def current() -> str:
    return _chosen.get() or _usual()


@cache
def sources(language: str) -> list[Catalog]:
    files = [each for folder in FOLDERS for each in folder.glob("*.po") if each.stem == language]
    return [read_po(io.BytesIO(file.read_bytes())) for file in files]


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """Compiled when it is first wanted, so that a new language needs no build step."""
    whole = gettext.NullTranslations()
    for source in reversed(sources(language)):  # The last folder has the last word.
        write_mo(compiled := io.BytesIO(), source)
        whole.add_fallback(gettext.GNUTranslations(io.BytesIO(compiled.getvalue())))
    return whole


def tr(message: str, /, **slots: object) -> str:
    """
    >>> tr("There is no setting called {name}.", name="{lamb}")
    'There is no setting called {lamb}.'
    """
    text = catalogue(current()).gettext(message) if message else ""
    return text.format(**slots) if slots else text


def tr_count(one: str, several: str, count: int, /, **slots: object) -> str:
    """The message that suits the count, which also fills the slot of that name."""
    return catalogue(current()).ngettext(one, several, count).format(count=count, **slots)


def tr_as(sense: str, message: str, /, **slots: object) -> str:
    """For English that means different things in different places."""
    text = catalogue(current()).pgettext(sense, message)
    return text.format(**slots) if slots else text


def later(message: str) -> str:
    """Puts a constant in the catalogue. It stays English until it is given to `tr`."""
    return message


def later_as(sense: str, message: str) -> str:
    return message


def sentences(*parts: str) -> str:
    """Those that are not empty, one after another. A full-width stop has its own space."""
    spaced = (part + " " * (not part.endswith(FULL_WIDTH_STOPS)) for part in parts if part)
    return "".join(spaced).rstrip(" ")


def commas(items: Iterable[str]) -> str:
    return _joined(items, tr("{first}, {second}"))


def listed(items: Iterable[str]) -> str:
    """Names or numbers, which some languages part with another comma than clauses."""
    return _joined(items, tr_as("in a list", "{first}, {second}"))


def all_of(items: Iterable[str]) -> str:
    return _joined(items, tr("{first} and {second}"))


def one_of(items: Iterable[str]) -> str:
    return _joined(items, tr("{first} or {second}"))


def _joined(items: Iterable[str], pair: str) -> str:
    return reduce(
        lambda first, second: pair.format(first=first, second=second), [*filter(None, items)] or [""]
    )
