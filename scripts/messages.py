"""Bring the catalogues up to date with the source: `python -m scripts.messages [new language]`."""

import io
import sys
import zlib
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from typing import IO, Any

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_dir

ROOT = Path(__file__).parents[1]
PACKAGES = ("core", "playground")
KEYWORDS: Any = {
    "tr": (1,),
    "later": (1,),
    "tr_count": (1, 2),
    "tr_as": ((1, "c"), 2),
    "later_as": ((1, "c"), 2),
}
ATTRIBUTES = ("aria-label", "title", "placeholder", "data-busy")  # As in stage/web/words.js.


def from_markup(file: IO[bytes], *unused: Any, **options: Any) -> Iterator[tuple[int, str, str, list[str]]]:
    """Each text and label that has a word in it."""
    found: list[str] = []

    class Reader(HTMLParser):
        def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
            found.extend(value for name, value in attrs if value and name in ATTRIBUTES)

        def handle_data(self, data: str) -> None:
            found.extend([data.strip()] * (self.lasttag not in ("script", "style")))

    Reader().feed(file.read().decode())
    return ((1, "tr", text, []) for text in found if any(letter.islower() for letter in text))


def template(package: str) -> Catalog:
    """Every message in the package's source, with the files that use it."""
    messages = Catalog(project=package)
    readers: Any = [("**.py", "python"), ("**.js", "javascript"), ("**.html", from_markup)]
    for file, _, message, _, sense in extract_from_dir(ROOT / package, readers, keywords=KEYWORDS):
        messages.add(message, locations=[(Path(file).as_posix(), 0)], context=sense)
    return messages


def stamp(english: Path) -> str:
    """The first line of a translated lesson, which says which English text it follows."""
    return f"<!-- Follows {english.name} {zlib.crc32(english.read_text(encoding='utf-8').encode()):08x} -->"


def read(file: Path) -> Catalog:
    return pofile.read_po(io.BytesIO(file.read_bytes()))


def write(file: Path, messages: Catalog) -> None:
    messages.header_comment = "# See docs/languages.md."
    messages.version = messages.msgid_bugs_address = messages.last_translator = messages.language_team = ""
    messages.revision_date = messages.creation_date
    for message in messages:
        message.flags.discard("python-format")  # Babel takes any % for one.
    with file.open("wb") as opened:
        pofile.write_po(opened, messages, width=0, include_lineno=False, ignore_obsolete=True)


def update(package: str, new_languages: list[str]) -> None:
    """A message whose English has changed keeps its translation, marked fuzzy until it is checked."""
    folder, source = ROOT / package / "locale", template(package)
    for code in sorted({*new_languages, *(file.stem for file in folder.glob("*.po"))}):
        file = folder / f"{code}.po"
        messages = read(file) if file.exists() else Catalog(locale=code, project=package, fuzzy=False)
        messages.update(source, update_creation_date=False)
        write(file, messages)
        left = sum(not any(each.string or ()) or each.fuzzy for each in messages if each.id)
        print(f"{file.relative_to(ROOT)}: {left} to translate")


if __name__ == "__main__":
    for each_package in PACKAGES:
        update(each_package, sys.argv[1:])
