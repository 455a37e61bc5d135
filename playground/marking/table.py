"""The marks as CSV, and in a sentence."""

import math

from core.language import sentences, tr, tr_count
from playground.files.spreadsheet import as_text, csv_file
from playground.marking.marks import Marked, Row
from playground.picture.measures import measure_of
from playground.scene import Assignment, Part

Cells = list[tuple[str, object]]  # Each under its heading.


def _cells(number: int, part: Part, marked: Marked | None) -> Cells:
    measure, answer = measure_of(part.start), marked or Marked("")
    score = measure.score(answer.test_error) if math.isfinite(answer.test_error) else ""
    heading = tr("Part {number} test {measure}", number=number, measure=measure.name)
    cells: Cells = [(heading + " (%)" * part.start.kind.has_classes, score)]
    if part.target is not None:
        cells.append((tr("Part {number} target met", number=number), int(answer.met) if marked else ""))
    cells.append((tr("Part {number} settings", number=number), answer.settings))
    if part.written:
        cells.append((tr("Part {number} answer", number=number), as_text(answer.text)))
    return cells


def csv(assignment: Assignment, rows: list[Row]) -> bytes:
    targets = sum(part.target is not None for part in assignment.parts)
    records: list[Cells] = []
    for row in rows:
        met = sum(each.met for each in row.parts) if row.parts else ""
        record: Cells = [
            (tr("Student"), as_text(row.student)),
            (tr("Targets met (of {count})", count=targets), met),
        ]
        for index, part in enumerate(assignment.parts):
            record += _cells(index + 1, part, row.parts[index] if row.parts else None)
        records.append([*record, (tr("File"), as_text(row.file)), (tr("Problems"), sentences(*row.problems))])
    headings = [heading for heading, _ in records[0]]
    return csv_file([headings, *([value for _, value in record] for record in records)])


def summary(rows: list[Row]) -> list[str]:
    """How many were marked, and then each problem, by its file's name."""
    marked = sum(bool(row.parts) for row in rows)
    problems = [tr("{file}: {problem}", file=row.file, problem=each) for row in rows for each in row.problems]
    found = tr_count("{count} problem", "{count} problems", len(problems))
    said = (
        tr_count(
            "Marked {count} student, with {problems}.",
            "Marked {count} students, with {problems}.",
            marked,
            problems=found,
        )
        if problems
        else tr_count(
            "Marked {count} student, with no problems.", "Marked {count} students, with no problems.", marked
        )
    )
    return [said, *problems]
