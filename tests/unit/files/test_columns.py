import numpy as np
import pandas as pd
import pytest

from core import UserError
from playground.files.columns import Choice, TooManyPoints, extract, merges_case, suggest
from playground.files.tables import open_table
from playground.scene import Kind, starters
from playground.scene.limits import MAX_NAME, MAX_POINTS

XYC = Choice(Kind.CLASSIFICATION, ("x", "y"), "c")
X_TO_Y = Choice(Kind.REGRESSION, ("x",), "y")
X_TO_C = Choice(Kind.ONE_INPUT, ("x",), "c")


def table(text):
    return open_table(text.encode(), "table.csv").frame


def labelled(labels):
    return table("x,y,c\n" + "".join(f"1,2,{label}\n" for label in labels))


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("n,x,y,c\n1,5,6,a\n2,3,9,b\n3,8,1,a\n", XYC),
        ("PatientID,x,y,c\n17,5,6,a\n4,3,9,b\n90,8,1,a\n", XYC),
        ("c,x,y,name\n0,5.5,6.1,Al\n1,3.2,9.4,Bo\n0,8.1,1.2,Cy\n", XYC),
        ("x,y,c\n1,5,0\n2,3,1\n3,8,0\n", XYC),
        ("x,y,c,role\n1,5,0,train\n2,3,1,test\n", XYC),
        ("x,y,role\n1,5,cook\n2,3,host\n", Choice(Kind.CLASSIFICATION, ("x", "y"), "role")),
        ("id,x,y\n1,5.5,6.1\n2,3.2,9.4\n3,8.1,1.2\n", X_TO_Y),
        ("x,y,role\n1,5,train\n2,3,test\n", X_TO_Y),
        ("x,y\n1.5,1\n0.2,2\n0.7,3\n", X_TO_Y),
        ("x,y\n1,2\n3,4\n", X_TO_Y),
        ("y,x\n1.5,1\n0.2,2\n0.7,3\n", X_TO_Y),
        ("x,y\n1,0.5\n2,0.5\n3,1.5\n", X_TO_Y),
        ("x,c\ninf,0\ninf,0\n3,1\n", X_TO_C),
        ("Date,x,y,c\n45293,1.5,2,0\n45304,2,7,0\n45324,3,1,1\n", XYC),
        ("x,c\n1,0\n2,0\n3,1\n", X_TO_C),
        ("c,x\nno,1.5\nYes,2\nyes,3\n", X_TO_C),
        ("id,x,c\n7,1.5,0\n3,2,0\n9,3,1\n", X_TO_C),
        ("Student,x,c\n1,1.5,0\n2,2,0\n3,3,1\n", X_TO_C),
        (",x,c\n0,1.5,0\n1,2,0\n2,3,1\n", X_TO_C),
        ("name,x,c\nAl,1.5,no\nBo,2,no\nCy,3,yes\n", X_TO_C),
        ("sex,x,y,c,name\nm,1.5,2,0,Al\nf,2,7,0,Bo\nm,3,1,1,Cy\n", XYC),
        ("zip,x,y,c\n90210,1.5,2,0\n10001,2,7,0\n60601,3,1,1\n", XYC),
        ("x,garden,price\n1.5,0,210\n2,0,320\n3,1,405\n", Choice(Kind.REGRESSION, ("x",), "price")),
    ],
)
def test_suggestions(text, choice):
    assert suggest(table(text)) == choice


def test_a_table_that_cannot_serve_says_why():
    with pytest.raises(UserError, match="another model"):
        suggest(table("x,y\n1,2\n3,4\n"), Kind.CLASSIFICATION)
    with pytest.raises(UserError, match="“y” holds text such as “2 kg”"):
        suggest(table("x,y,c\n1,2 kg,a\n3,4 kg,b\n"), Kind.CLASSIFICATION)
    with pytest.raises(UserError, match="one and a label with two classes"):
        suggest(table("x,c\n1,a\n2,b\n3,c\n4,a\n"))


def test_one_input_puts_each_point_at_the_height_of_its_label():
    found = extract(table("c,x\nyes,3\nno,1\n,2\n"), X_TO_C)
    scene = starters.tabulated(
        found.x, found.label, found.test, found.axis_names, found.classes, Kind.ONE_INPUT
    )
    assert (scene.kind, scene.classes) == (Kind.ONE_INPUT, ("no", "yes"))
    assert (scene.points.x1, scene.points.x2, scene.points.label) == ((3, 1), (1, 0), (1, 0))
    assert dict(scene.axes[1]) == {"name": "c", "low": -0.25, "high": 1.25}


@pytest.mark.parametrize(
    ("labels", "default", "merged", "apart"),
    [
        (["yes", "Yes", "yes", "no"], True, ("no", "yes"), ("no", "Yes", "yes")),
        (["a", "A", "a"], False, ("a",), ("A", "a")),
        (["AABB", "AaBb", "AABB", "aa"], False, ("aa", "AABB"), ("aa", "AABB", "AaBb")),
    ],
)
def test_case_is_never_merged_or_kept_in_silence(labels, default, merged, apart):
    frame = labelled(labels)
    assert merges_case(frame, "c") is default
    assert extract(frame, XYC).classes == (merged if default else apart)
    for merge, classes, said in ((True, merged, "Merged"), (False, apart, "Kept apart")):
        found = extract(frame, XYC, merge_case=merge)
        assert found.classes == classes
        assert found.notes == (f"{said} labels that differ only by case: “{labels[0]}”, “{labels[1]}”.",)


def test_other_differences_of_spelling_ask_no_question():
    frame = labelled(["not ill", "notill", "ill."])
    assert (merges_case(frame, "c"), extract(frame, XYC).notes) == (None, ())


@pytest.mark.parametrize(
    ("labels", "classes", "indices"),
    [
        (["10", "2.0", "1", "2"], ("1", "2", "10"), [2, 1, 0, 1]),
        (["1", "-1", "-0.0", "0"], ("-1", "0", "1"), [2, 0, 1, 1]),
        (["week 10", "week 2"], ("week 2", "week 10"), [1, 0]),
        (["NOT  fire", "not fire", "Fire", "notfire", "not fire"], ("Fire", "not fire"), [1, 1, 0, 1, 1]),
        (["café", "cafe\u0301"], ("café",), [0, 0]),
    ],
)
def test_classes(labels, classes, indices):
    points = extract(labelled(labels), XYC)
    assert (points.classes, points.label.tolist()) == (classes, indices)


def test_a_full_stop_or_wide_letters_make_no_new_class_but_a_superscript_does():
    frame = labelled(["x2", "x2", "x2.", "ｘ２", "x²"])
    assert extract(frame, suggest(frame)).label.tolist() == [0, 0, 0, 0, 1]


def test_every_dropped_row_is_counted_once():
    frame = table("x,y,c\n1,2,a\nNA,NA,b\n3,4,\nlow,5,a\n6,inf,z\n7,1e16,z\n8,9,b\n")
    points = extract(frame, XYC)
    assert (points.x.tolist(), points.classes) == ([[1, 2], [8, 9]], ("a", "b"))
    assert points.notes == (
        "Left out 1 row with no value for “x” (line 3).",
        "Left out 1 row with no value for “c” (line 4).",
        "Left out 1 row where “x” is not a number (line 5).",
        "Left out 2 rows where “y” is beyond ±1e+15 (lines 6, 7).",
    )


def test_regression_puts_the_target_second():
    points = extract(table("y,x,Role\n1,2,Test\n3,4,\n"), X_TO_Y)
    assert (points.x.tolist(), points.axis_names) == ([[2, 1], [4, 3]], ("x", "y"))
    assert (points.label.tolist(), points.test.tolist()) == ([0, 0], [True, False])


def test_long_names_are_shortened_but_never_merged():
    assert extract(labelled(["a" * 200]), XYC).classes == ("a" * (MAX_NAME - 1) + "…",)
    with pytest.raises(UserError, match="Shorten them"):
        extract(labelled(["a" * 200, "a" * 201]), XYC)


@pytest.mark.parametrize(
    ("labels", "choice", "cause"),
    [
        ("abcdefghi", XYC, "9 different values, and the limit is 8"),
        ("ab", Choice(Kind.CLASSIFICATION, ("x", "x"), "c"), "chosen twice"),
        ("ab", Choice(Kind.CLASSIFICATION, ("x", "z"), "c"), "no column “z”"),
        ("ab", Choice(Kind.CLASSIFICATION, ("x", "c"), "y"), "“c” holds text"),
        ("ab", Choice(Kind.CLASSIFICATION, ("x",), "c"), "two inputs"),
        ("abc", X_TO_C, "one input can tell only two apart"),
        ("??", XYC, "No row is usable"),
    ],
)
def test_refusals_name_the_cause(labels, choice, cause):
    with pytest.raises(UserError, match=cause):
        extract(labelled(labels), choice)


def test_too_many_points_offers_a_repeatable_sample():
    row = np.arange(2 * MAX_POINTS)
    frame = pd.DataFrame({"x": row, "y": -row, "c": row % 2, "role": np.where(row % 3, "train", "test")})
    assert len(extract(frame[:MAX_POINTS], XYC).x) == MAX_POINTS
    with pytest.raises(TooManyPoints, match="50,000"):
        extract(frame[: MAX_POINTS + 1], XYC)

    points = extract(frame, XYC, sample=True)
    kept = points.x[:, 0]
    assert len(np.unique(kept)) == MAX_POINTS
    assert kept.mean() == pytest.approx(row.mean(), rel=0.02)
    assert np.array_equal(points.label, kept % 2)
    assert np.array_equal(points.test, kept % 3 == 0)
    assert np.array_equal(points.x, extract(frame, XYC, sample=True).x)
    assert "50,000 of 100,000" in points.notes[0]
