"""Made-up files, each with a fault that real files of its kind have, opened with the default choices."""

from pathlib import Path

import pytest

from playground.files.columns import Choice, extract, suggest
from playground.files.tables import open_table
from playground.scene import Kind

AWKWARD = Path(__file__).parents[2] / "fixtures" / "awkward"
TWO, ONE, CURVE = Kind.CLASSIFICATION, Kind.ONE_INPUT, Kind.REGRESSION
UNNAMED = "Column 1,Column 2,Column 3"
# Model, columns, points, classes.
FILES = {
    "class_named_na.csv": (TWO, "a,b,region", 13, "AS EU"),
    "comment_line.csv": (TWO, UNNAMED, 20, "0 1"),
    "cp1251.csv": (TWO, "часы,балл,итог", 20, "да нет"),
    "cp949.csv": (TWO, "시간,점수,합격", 20, "불합격 합격"),
    "doubled_tabs.txt": (TWO, UNNAMED, 20, "1 2"),
    "genotypes.csv": (TWO, "height,weight,genotype", 30, "AA Aa aa"),
    "log_curve.csv": (CURVE, "x,y", 12, ""),
    "one_input.csv": (ONE, "hours,passed", 20, "0 1"),
    "one_input_words.csv": (ONE, "hours,passed", 20, "FALSE TRUE"),
    "outcome_last.csv": (TWO, "Age,Income,Bought", 20, "0 1"),
    "r_row_names.txt": (TWO, "hours,score,passed", 20, "0 1"),
    "row_numbers.csv": (TWO, "pressure,age,ill", 20, "0 1"),
    "seedlings.arff": (TWO, "water,light,grew", 20, "no yes"),
    "shift_jis.csv": (TWO, "勉強時間,点数,合否", 20, "不合格 合格"),
    "ticket_codes.csv": (TWO, "Age,Fare,Survived", 20, "0 1"),
    "total_then_note.csv": (TWO, "Größe,Gewicht,Gruppe", 12, "A B"),
    "years.csv": (CURVE, "year,sales", 21, ""),
    "years_in_header.csv": (TWO, "2019,2020,Soil", 12, "clay sand"),
}


@pytest.mark.parametrize("path", sorted(AWKWARD.iterdir()), ids=lambda path: path.name)
def test_file(path):
    kind, columns, count, classes = FILES[path.name]
    *inputs, target = columns.split(",")
    frame = open_table(path.read_bytes(), path.name).frame
    assert suggest(frame) == Choice(kind, tuple(inputs), target)
    points = extract(frame, suggest(frame))
    assert (len(points.x), list(points.classes)) == (count, classes.split())


def test_na_can_be_kept_as_a_class_and_is_still_a_gap_among_numbers():
    data = (AWKWARD / "class_named_na.csv").read_bytes() + b"NA,1,EU\n"
    assert open_table(data, "a.csv").with_na == {"region"}
    frame = open_table(data, "a.csv", keep_na=True).frame
    points = extract(frame, suggest(frame))
    assert (len(points.x), points.classes) == (20, ("AS", "EU", "NA"))
