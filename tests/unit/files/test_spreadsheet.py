import csv

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playground.files.columns import extract, suggest
from playground.files.spreadsheet import points_csv
from playground.files.tables import open_table
from playground.scene import Kind
from playground.scene.limits import MAX_MAGNITUDE

AWKWARD = [
    *("NA", "None", "?", "-", "-1", "0", "007", "1.0", "1,234", "2020", "1e3", "inf", "50%", "1/2", "#N/A"),
    *("=1+1", "+a", "@a", "'=1", "'a", "'", "a,b", "a;1;2", 'a "b"', "1 2 3 4 5", "1|2|3|4", "# a", "好瓜"),
    *("label", "role", "train", "id", "Total", "kg", "(a)", "class"),
]
X = [[0.1 + 0.2, 1.234], [-1e-300, 2.0], [3.0, 1e15]]


def assert_reads_back(x, label, test, axis_names, classes, kind):
    frame = open_table(points_csv(x, label, test, axis_names, classes, kind), "points.csv").frame
    assert suggest(frame).kind == kind
    points = extract(frame, suggest(frame))
    assert (points.test.tolist(), points.axis_names) == (test, axis_names)
    if kind is Kind.ONE_INPUT:
        x = [[row[0], height] for row, height in zip(x, points.label, strict=True)]
    assert points.x.tolist() == x
    if kind.has_classes:
        assert [points.classes[index] for index in points.label] == [classes[index] for index in label]


def test_classes_that_differ_only_by_case_read_back_apart():
    assert_reads_back(X, [0, 1, 2], [False] * 3, ("x", "y"), ("Yes", "yes", "no"), Kind.CLASSIFICATION)


def test_one_input_is_one_column_and_the_label():
    data = points_csv([[1.5, 1]], [1], [False], ("hours", "passed"), ("no", "yes"), Kind.ONE_INPUT)
    assert data.decode("utf-8-sig") == '"hours","passed"\r\n1.5,"yes"\r\n'


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_names_read_back(name, kind):
    assert_reads_back(X, [0, 1, 0], [False, True, False], (name, "5"), (name, "1"), kind)
    assert_reads_back(X, [0, 0, 1], [False] * 3, ("x", name), ("b", name), kind)


coordinates = st.floats(-MAX_MAGNITUDE, MAX_MAGNITUDE) | st.integers(0, 3).map(float)
names = st.lists(st.sampled_from(AWKWARD), min_size=2, max_size=2, unique=True).map(tuple)


@settings(deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.tuples(coordinates, coordinates, st.integers(0, 1), st.booleans()), min_size=1),
    names,
    names,
    st.sampled_from(Kind),
)
def test_any_points_read_back(rows, axis_names, classes, kind):
    x, label, test = [list(row[:2]) for row in rows], [row[2] for row in rows], [row[3] for row in rows]
    assert_reads_back(x, label, test, axis_names, classes, kind)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-a", "@SUM(A1)", "\t=1", " =1", "＝1", "1/2", "007"])
def test_a_spreadsheet_takes_names_for_text(name):
    data = points_csv([[1, 2]], [0], [False], (name, "y"), (name,), Kind.CLASSIFICATION)
    header, row = csv.reader(data.decode("utf-8-sig").splitlines())
    assert header[0] == row[2] == f"'{name}"


def test_the_file_is_marked_as_utf8_for_excel():
    data = points_csv(
        np.array([[1.5, -2]]), np.array([0]), np.array([True]), ("密度", "y"), ("是",), Kind.CLASSIFICATION
    )
    assert data.decode() == '\ufeff"密度","y","label","role"\r\n1.5,-2.0,"是","test"\r\n'
