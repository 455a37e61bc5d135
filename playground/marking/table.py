"""The marks as CSV, and in a sentence."""

import math

from playground.files.spreadsheet import as_text, csv_file
from playground.marking.marks import Marked, Row
from playground.picture.measures import measure_of
from playground.scene import Assignment, Part


def _cells(part: Part, marked: Marked | None) -> dict[str, object]:
    measure, answer = measure_of(part.start), marked or Marked("")
    score = measure.score(answer.test_error) if math.isfinite(answer.test_error) else ""
    cells: dict[str, object] = {f"test {measure.name}" + " (%)" * part.start.kind.has_classes: score}
    if part.target is not None:
        cells["target met"] = int(answer.met) if marked else ""
    cells["settings"] = answer.settings
    return cells | ({"answer": as_text(answer.text)} if part.written else {})


def csv(assignment: Assignment, rows: list[Row]) -> bytes:
    targets = sum(part.target is not None for part in assignment.parts)
    records = []
    for row in rows:
        record: dict[str, object] = {
            "Student": as_text(row.student),
            f"Targets met (of {targets})": sum(each.met for each in row.parts) if row.parts else "",
        }
        for index, part in enumerate(assignment.parts):
            cells = _cells(part, row.parts[index] if row.parts else None)
            record |= {f"Part {index + 1} {name}": value for name, value in cells.items()}
        records.append(record | {"File": as_text(row.file), "Problems": " ".join(row.problems)})
    return csv_file([list(records[0]), *(list(record.values()) for record in records)])


def summary(rows: list[Row]) -> list[str]:
    """How many were marked, and then each problem, by its file's name."""
    marked = sum(bool(row.parts) for row in rows)
    problems = [f"{row.file}: {problem}" for row in rows for problem in row.problems]
    found = f"{len(problems) or 'no'} problem{'s' * (len(problems) != 1)}"
    return [f"Marked {marked} student{'s' * (marked != 1)}, with {found}.", *problems]
