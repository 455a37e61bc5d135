"""Finding the handed-in files in a folder or a zip, and reading each."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pydantic import ValidationError

from core import UserError
from core.language import sentences, tr
from playground.scene import limits, links, reason
from playground.scene.assignments import HandIn


class File(NamedTuple):
    name: str
    data: bytes
    fault: str = ""  # Why it could not be read.


def from_path(path: Path) -> list[File]:
    """A folder with everything below it, a zip, or one file."""
    if not path.exists():
        raise UserError(tr("There is no file or folder called {path}.", path=path))
    if path.is_file():
        return gather([_read(path, path.name)])
    names = (each.relative_to(path).as_posix() for each in sorted(path.rglob("*")) if each.is_file())
    return gather(_read(path / name, name) for name in names if not _is_litter(name))


def _read(path: Path, name: str) -> File:
    name = name.encode(errors="replace").decode()
    try:
        with path.open("rb") as file:
            return File(
                name, file.read(1 + (limits.MAX_UNPACKED_BYTES if _is_zip(name) else limits.MAX_SCENE_BYTES))
            )
    except OSError as error:
        return File(name, b"", tr("It cannot be read: {reason}.", reason=error.strerror))


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_litter(name: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in PurePosixPath(name).parts)


def gather(files: Iterable[File]) -> list[File]:
    """These files, with each zip's in its place."""
    found: list[File] = []
    size = 0
    for file in files:
        for each in _unzipped(file) if _is_zip(file.name) else [file]:
            found.append(each)
            size += len(each.data)
            _check(len(found), size)
    if not found:
        raise UserError(tr("There are no files to mark there."))
    return found


def _check(count: int, size: int) -> None:
    if count > limits.MAX_SUBMISSIONS:
        raise UserError(tr("There are over {most:,} files, which is the limit.", most=limits.MAX_SUBMISSIONS))
    if size > limits.MAX_UNPACKED_BYTES:
        raise UserError(
            tr("The files hold over {most} MB, which is the limit.", most=limits.MAX_UNPACKED_BYTES // 10**6)
        )


def _unzipped(file: File) -> Iterator[File]:
    unreadable = (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError, ValueError)
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.data))
    except unreadable:
        yield File(file.name, b"", tr("This zip is damaged."))
        return
    members = [each for each in archive.infolist() if not (each.is_dir() or _is_litter(each.filename))]
    _check(len(members), 0)
    for member in members:
        try:
            with archive.open(member) as inner:
                yield File(member.filename, inner.read(limits.MAX_SCENE_BYTES + 1))
        except unreadable:
            yield File(member.filename, b"", tr("It is damaged in the zip, or needs a password."))


def read(file: File) -> HandIn:
    """A student's whole scene file will do as well."""
    if file.fault:
        raise UserError(file.fault)
    links.check_size(file.data, "file")
    try:
        saved = json.loads(file.data)
    except ValueError, RecursionError:
        saved = None
    if not isinstance(saved, dict) or not saved.keys() & {"assignment_id", "assignment"}:
        raise UserError(tr("It is damaged, or is not a file from Save my answers."))
    if "assignment" in saved:
        return HandIn.of(links.from_file(file.data, "file"))
    try:
        handed_in = HandIn.model_validate_json(json.dumps(saved))
    except ValidationError as error:
        raise UserError(sentences(tr("It is damaged."), reason(error))) from None
    if handed_in.version > links.VERSION:
        raise UserError(tr("It is from a newer playground. Update to mark it."))
    return handed_in
