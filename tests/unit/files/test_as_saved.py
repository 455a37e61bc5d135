"""Public files exactly as people saved them. Their licences keep them outside the project."""

import pytest

from playground.files.columns import Choice, extract, suggest
from playground.files.tables import open_table
from playground.scene import Kind
from tests.harness.shared import shared

UNNAMED = ("Column 1", "Column 2", "Column 3")
# Columns, rows, usable rows, classes, first point.
FILES = {
    "QM.csv": (("anz", "tiefe", "ergebnis"), 6, 6, {"A", "N"}, [1, 2.1]),
    "Heart.csv": (("Age", "Ca", "AHD"), 303, 299, {"No", "Yes"}, [63, 0]),
    "Auto.csv": (("horsepower", "weight", "origin"), 397, 392, {"1", "2", "3"}, [130, 3504]),
    "watermelon3_gbk.csv": (("密度", "含糖率", "好瓜"), 17, 17, {"是", "否"}, [0.697, 0.46]),
    "testSet.txt": (UNNAMED, 100, 100, {"0", "1"}, [-0.017612, 14.053064]),
    "synth_tr_spaces.txt": (UNNAMED, 250, 250, {"0", "1"}, [0.05100797, 0.16086164]),
    "Algerian_forest_fires.csv": (("Temperature", "RH", "Classes"), 244, 244, {"fire", "not fire"}, [29, 57]),
    "bankloan.xlsx": (("income", "debtinc", "default"), 700, 700, {"0", "1"}, [176, 9.3]),
}


def test_no_file_is_left_untested():
    assert {path.name for path in shared("as_saved").iterdir()} == set(FILES)


@pytest.mark.parametrize("name", FILES)
def test_file(name):
    columns, rows, usable, classes, first = FILES[name]
    frame = open_table((shared("as_saved") / name).read_bytes(), name).frame
    points = extract(frame, Choice(Kind.CLASSIFICATION, columns[:2], columns[2]))
    assert (len(frame), len(points.x), set(points.classes)) == (rows, usable, classes)
    assert points.x[0].tolist() == first
    assert bool(points.notes) == (usable < rows)
    assert all(frame[column].dtype.kind in "if" for column in columns[:2])
    assert (suggest(frame).kind, suggest(frame).target) == (Kind.CLASSIFICATION, columns[2])


@pytest.mark.parametrize(
    ("name", "kind", "columns", "points"),
    [
        ("wikipedia_hours.csv", Kind.ONE_INPUT, ("hours", "pass"), 20),
        ("ucla_binary.csv", Kind.CLASSIFICATION, ("gre", "gpa", "admit"), 400),
        ("ex2data1.txt", Kind.CLASSIFICATION, UNNAMED, 100),
        ("ex1data1.txt", Kind.REGRESSION, UNNAMED[:2], 97),
        ("Filip.dat", Kind.REGRESSION, ("x", "y"), 82),
    ],
)
def test_published_files_open_as_their_authors_fitted_them(name, kind, columns, points):
    frame = open_table((shared("published") / name).read_bytes(), name).frame
    assert suggest(frame) == Choice(kind, columns[:-1], columns[-1])
    assert len(extract(frame, suggest(frame)).x) == points
