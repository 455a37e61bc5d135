"""Public files exactly as people saved them. Their licences keep them outside the project."""

import pytest

from playground.files.columns import Choice, extract, suggest, suits_regression
from playground.files.tables import open_table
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
    points = extract(frame, Choice(columns[:2], columns[2]), False)
    assert (len(frame), len(points.x), set(points.classes)) == (rows, usable, classes)
    assert points.x[0].tolist() == first
    assert bool(points.dropped) == (usable < rows)
    assert all(frame[column].dtype.kind in "if" for column in columns[:2])
    assert not suits_regression(frame)
    assert suggest(frame, False).target == columns[2]
