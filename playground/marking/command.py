"""`logistic-playground mark`."""

import argparse
import sys
from itertools import count
from pathlib import Path

import click
from threadpoolctl import threadpool_limits

from core import UserError
from core.language import available, current, speaking, tr
from playground.marking import marks, page, submissions, table
from playground.scene import Scene, limits, links


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="logistic-playground mark",
        description=tr("Fit each student's answers again, and write marks.csv and marks.html."),
    )
    parser.add_argument("assignment", metavar="ASSIGNMENT", help=tr("its file, or its link in quotes"))
    parser.add_argument("submissions", metavar="SUBMISSIONS", type=Path, help=tr("a folder or a zip"))
    parser.add_argument(
        "--out", type=Path, default=Path(), help=tr("the folder to write in; by default this one")
    )
    parser.add_argument(
        "--lang",
        choices=available(),
        default=current(),
        help=tr("the language to write in; by default the system's"),
    )
    options = parser.parse_args(arguments)
    with speaking(options.lang):
        _mark(options)


def _mark(options: argparse.Namespace) -> None:
    try:
        assignment = marks.to_mark(_scene(options.assignment))
        files = submissions.from_path(options.submissions)
        options.out.mkdir(parents=True, exist_ok=True)
        with threadpool_limits(1), click.progressbar(length=100, label=tr("Marking"), file=sys.stderr) as bar:
            rows = marks.mark(assignment, files, lambda done: bar.update(max(0, int(100 * done) - bar.pos)))
            written = table.csv(assignment, rows), page.html(assignment, rows)
            bar.update(100)
        paths = _unused_names(options.out)
        for path, data in zip(paths, written, strict=True):
            path.write_bytes(data)
    except (UserError, OSError) as error:
        sys.exit(str(error))
    for line in table.summary(rows):
        # A student's text must not drive the terminal.
        print("".join(each if each.isprintable() else " " for each in line))
    print(tr("Wrote {table} and {page}.", table=paths[0], page=paths[1]))


def _scene(source: str) -> Scene:
    if scene := links.from_address(source):
        return scene
    with Path(source).open("rb") as file:
        return links.from_file(file.read(limits.MAX_SCENE_BYTES + 1), "assignment")


def _unused_names(folder: Path) -> list[Path]:
    """An earlier table may have the teacher's own marks in it."""
    stems = (f"marks-{number}" if number > 1 else "marks" for number in count(1))
    pairs = ([folder / f"{stem}.csv", folder / f"{stem}.html"] for stem in stems)
    return next(pair for pair in pairs if not any(path.exists() for path in pair))
