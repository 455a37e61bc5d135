import math

import pandas as pd
import pytest

from core import UserError
from playground.files.tables import ENCODINGS, open_table, read_table
from playground.scene.limits import MAX_FILE_BYTES

CLEAN = "height,weight,group\n1.72,1068.5,ill\n-1.5,52.25,not ill\n1.8,2080,ill\n"
EXPECTED = pd.DataFrame(
    {"height": [1.72, -1.5, 1.8], "weight": [1068.5, 52.25, 2080], "group": ["ill", "not ill", "ill"]}
)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
HEADER, BODY = CLEAN.split("\n", 1)


def opened(text, **settings):
    return open_table(text.encode(), "table.csv", **settings)


SAME_TABLE = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "bom": "\ufeff" + CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "full-width commas": CLEAN.replace(",", "，"),
    "aligned": CLEAN.replace(",", "   "),
    "spaces and quotes": CLEAN.replace(",", " ").replace("not ill", '"not ill"'),
    "padded": CLEAN.replace(",", " , "),
    "decimal commas": GERMAN,
    "decimal commas and tabs": GERMAN.replace(";", "\t"),
    "decimal commas and spaces": GERMAN.replace(";", "  "),
    "thousands points": GERMAN.replace("1068", "1.068").replace("2080", "2.080"),
    "thousands spaces": GERMAN.replace("1068", "1\u202f068").replace("2080", "2\xa0080"),
    "thousands commas": CLEAN.replace("1068.5", '"1,068.5"').replace("2080", '"2,080"'),
    "currency and percent": CLEAN.replace("52.25", "$52.25").replace("1.8", "180%"),
    "typographic": CLEAN.replace("-", "−").replace("2080", "２０８０"),
    "negative in brackets": CLEAN.replace("-1.5", "(1.5)"),
    "trailing minus": CLEAN.replace("-1.5", "1.5-"),
    "title": "Survey, spring\n\n" + CLEAN,
    "metadata with numbers": "Samples,3\nYear,2024\n" + CLEAN,
    "sep line": "sep=;\n" + GERMAN,
    "group headings": "Size,Size,\n" + CLEAN,
    "numpy header": "# " + CLEAN,
    "trailing separator": CLEAN.replace("\n", ",\n") + ",,,\n",
    "trailing separator on data only": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "total": CLEAN + "Total,3200.75,\n",
    "footnote": CLEAN + "\nSource: our class\n",
    "comments": f"# Survey, spring term, class 7\n# n = 3\n{HEADER}\n#1.5,60,ill\n{BODY}% End, of, 2024\n",
    "a long preamble": "# Take care, 1 2 3\n" * 250 + CLEAN,
    "ragged tabs": CLEAN.replace(",", "\t").replace("\t2080", "\t\t2080").replace("\till", "\t\t\till"),
    "totals and notes": CLEAN + "Total:,3200.75,\nMean,1066.9,\n\nSource,our class,2024\nThanks\n",
    "arff": "% Survey\n@RELATION r\n@ATTRIBUTE 'height' REAL\n@attribute\tweight real\n"
    + "@attribute group{ill,'not ill'}\n\n"
    + "@DATA\n"
    + BODY.replace("not ill", "'not ill'")
    + "%\n%\n",
    "markdown": "```\n|height|weight|group|\n|---|---|---|\n"
    + "".join(f"|{line.replace(',', '|')}|\n" for line in BODY.splitlines()),
}


@pytest.mark.parametrize("text", SAME_TABLE.values(), ids=SAME_TABLE)
def test_every_spelling_gives_the_same_table(text):
    pd.testing.assert_frame_equal(read_table(text.encode(), "table.csv"), EXPECTED, check_exact=True)


CHINESE = [("身高", "体重", "男", "女"), ("x", "y", "是", "否"), ("密度", "含糖率", "a", "b")]
WESTERN = [
    ("Größe", "Gewicht", "männlich", "weiblich"),
    ("température", "y", "été", "hiver"),
    ("año", "tamaño", "sí", "no"),
    ("T (°C)", "d (µm)", "a", "b"),
    ("Preis €", "m²", "a", "b"),
]
# Two odd characters among hundreds of digits. These need the picker.
TAKEN_FOR_CYRILLIC = {("gbk", "x"), ("cp1252", "Preis €")}


@pytest.mark.parametrize("repeats", [1, 100])
@pytest.mark.parametrize(
    ("encoding", "words"),
    [("gbk", words) for words in CHINESE]
    + [("cp1252", words) for words in WESTERN]
    + [(encoding, words) for encoding in ("utf-8", "utf-16") for words in CHINESE + WESTERN],
)
def test_encodings_are_recognised_in_short_and_repetitive_files(encoding, words, repeats):
    first, second, one, other = words
    text = f"{first},{second},c\n" + f"1,2,{one}\n3,4,{other}\n" * repeats
    chosen = encoding if repeats > 1 and (encoding, first) in TAKEN_FOR_CYRILLIC else None
    table = open_table(text.encode(encoding), "table.csv", encoding=chosen)
    assert (*table.frame.columns[:2], *table.frame["c"][:2]) == words
    assert table.settings.encoding in (*ENCODINGS, chosen)


def test_a_chosen_encoding_is_obeyed():
    data = "рост,вес\n1,2\n".encode("cp1251")
    assert list(open_table(data, "t.csv", encoding="cp1251").frame) == ["рост", "вес"]
    with pytest.raises(UserError, match="not UTF-8 text"):
        open_table(data, "t.csv", encoding="utf-8")


def test_the_settings_it_reports_give_the_same_table_again():
    table = opened("Titel\n" + GERMAN)
    settings = {
        key: getattr(table.settings, key) for key in ("encoding", "separator", "header_row", "decimal")
    }
    assert settings == {"encoding": "ascii", "separator": ";", "header_row": 2, "decimal": ","}
    pd.testing.assert_frame_equal(opened("Titel\n" + GERMAN, **settings).frame, table.frame)


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (BODY, ["Column 1", "Column 2", "Column 3"], 3),
        ("My data\n" + BODY, ["Column 1", "Column 2", "Column 3"], 3),
        ("NA,2,a\n1,2,b\n3,4,a\n", ["Column 1", "Column 2", "Column 3"], 3),
        ("about 1,2.5\n1,2\n3,4\n", ["Column 1", "Column 2"], 3),
        ("0,1\n1,3\n2,5\n", ["Column 1", "Column 2"], 3),
        ("x  y  place\n1  2  Rome, Italy\n", ["x", "y", "place"], 1),
        ("1,5 2,5\n3,5 4,5\n", ["Column 1", "Column 2"], 2),
        ("0,1,2\n0.5,1.5,0\n0.7,1.1,1\n", ["0", "1", "2"], 2),
        ("2019,2020,label\n1,2,a\n3,4,b\n", ["2019", "2020", "label"], 2),
        ("Plot,2019,2020\nA,1.5,2\nB,3,4\n", ["Plot", "2019", "2020"], 2),
        ("2019,2020,a\n1990,1995,b\n2001,2003,c\n", ["Column 1", "Column 2", "Column 3"], 3),
        ("2000,a\n800,b\n950,a\n", ["Column 1", "Column 2"], 3),
        ("#,x,y\n1,5,2\n2,3,4\n", ["#", "x", "y"], 2),
        ("# of rooms,% fat\n1,2\n3,4\n", ["# of rooms", "% fat"], 2),
        ("# x, y\n1,2\n3,4\n", ["x", "y"], 2),
        ("rank,x,y\n#1,5,2\n#2,3,4\n", ["rank", "x", "y"], 2),
        ('"x","y"\n"9",0.5,2\n"4",0.7,3\n', ["Column 1", "x", "y"], 2),
        ("x y\n3 0.5 2\n7 0.7 3\n", ["Column 1", "x", "y"], 2),
        ("c,x,y\nAverage,1,2\nGood,3,4\nAverage,5,6\n", ["c", "x", "y"], 3),
        ("x,c\nabout 1,no\n2,no\n3,yes\n", ["x", "c"], 3),
        ("x,x,\n1,2,a\n", ["x", "x (2)", "Column 3"], 1),
        ("h,w,c\nm,[kg],\n1,2,a\n", ["h (m)", "w (kg)", "c"], 1),
        ('"x" "y"\n"1" 0.5 2\n"2" 0.7 3\n', ["Column 1", "x", "y"], 2),
        ("# x y\n1 2\n3 4\n", ["x", "y"], 2),
        ('"height\n(m)",w\n1,2\n', ["height (m)", "w"], 1),
    ],
)
def test_headers(text, names, rows):
    frame = opened(text).frame
    assert (list(frame), len(frame)) == (names, rows)


def test_a_chosen_header_row_is_obeyed():
    assert list(opened("10,20\n1,2\n", header_row=1).frame) == ["10", "20"]
    assert len(opened(CLEAN, header_row=0).frame) == 4
    with pytest.raises(UserError, match="Line 9 is empty or past the end"):
        opened(CLEAN, header_row=9)


def test_every_line_left_out_is_counted_and_explained():
    table = opened("Title\nx,y,c\n1,2,a\n\nPart two\nx,y,c\n1,5,2,a\n7\n3,4,b\n")
    assert list(table.frame.index) == [3, 9]
    assert table.skipped == (
        "Left out 1 row above the header (line 1).",
        "Left out 1 row with only a title or a note (line 5).",
        "Left out 1 row repeating the header (line 6).",
        "Left out 2 rows with more or fewer cells than the table's 3 (lines 7, 8).",
        "Left out 1 row with nothing in any cell (line 4).",
    )


def test_lines_are_counted_through_cells_with_line_breaks():
    frame = opened('x,y,c\n1,2,"a,\n\nb"\n3,4,c\n').frame
    assert frame["c"].to_dict() == {2: "a,  b", 5: "c"}


def test_an_empty_cell_between_tabs_keeps_its_place():
    frame = opened("x\ty\tc\n1\t\t0\n3\t4\t1\n5\t6\t1\n").frame
    assert (frame["c"].tolist(), frame["y"].count()) == ([0, 1, 1], 2)


@pytest.mark.parametrize("spelling", ["{:.2f}", "{:,.2f}", "${:,.2f}", "{:+.8e}", "−{:.2f}"])
@pytest.mark.parametrize("marks", [".,", ",."])
def test_a_long_column_reads_like_a_short_one(spelling, marks):
    cells = [spelling.format(37.25 * n).translate(str.maketrans(".,", marks)) for n in range(1, 300)]
    sign = -1 if "−" in spelling else 1
    frame = opened("x;y\n" + "".join(f"{cell};1\n" for cell in cells)).frame
    assert frame["x"].tolist() == [sign * 37.25 * n for n in range(1, 300)]


def test_a_gap_between_spaces_does_not_shift_the_columns():
    table = opened("x y c\n1 2 0\n3   1\n5 6 1\n")
    assert table.frame.to_numpy().tolist() == [[1, 2, 0], [5, 6, 1]]
    assert "(line 3)" in table.skipped[0]


@pytest.mark.parametrize("marker", ["", "NA", "?", "n/a", "-", "None", "#DIV/0!"])
def test_missing_numbers(marker):
    assert math.isnan(opened(f"x,y\n1,2\n{marker},4\n").frame["x"][3])


@pytest.mark.parametrize(
    "labels", [["None", "Mild"], ["+", "-"], ["1", "2", "3+"], ["1_1", "1_2"], ["10²", "10³"]]
)
def test_classes_are_not_mistaken_for_numbers_or_gaps(labels):
    frame = opened("x,y,c\n" + "".join(f"1,2,{label}\n" for label in labels)).frame
    assert frame["c"].tolist() == labels


def test_a_stray_word_leaves_a_column_numeric_and_is_reported():
    table = opened("x,y\n" + "".join(f"{n}.5,1\n" for n in range(20)) + "about 3,1\n")
    assert table.frame["x"].dtype == float
    assert "“about 3” on line 22" in table.skipped[0]


@pytest.mark.parametrize(
    ("text", "as_point", "as_comma"),
    [("x;y\n1,234;5\n", 1234, 1.234), ("x;y\n1.234;5\n", 1.234, 1234), ('x,y\n"1,234",5\n', 1234, 1.234)],
)
def test_an_ambiguous_number_asks_for_the_decimal_mark(text, as_point, as_comma):
    with pytest.raises(UserError, match=r"on line 2 could be .* Choose the decimal mark"):
        opened(text)
    assert opened(text, decimal=".").frame["x"][2] == as_point
    assert opened(text, decimal=",").frame["x"][2] == as_comma


def test_another_column_can_settle_the_decimal_mark():
    assert opened("x;y\n1,234;0,5\n").frame["x"][2] == 1.234
    assert opened("x;y\n1,234;0.5\n").frame["x"][2] == 1234


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"x,y,c\n", "No rows of numbers"),
        (b"x,y\n1 kg,2 m\n", "units"),
        (b'"\n', "Line 1 has a quote"),
        (b'x,c\n1,"a"\n2,"b\n3,c\n', "Line 3 has a quote"),
        (b'x,y,c\n1,2,"a\n3,4,b\n5,6,b\n', "Line 2 has a quote"),
        (b'x,y,c\n1,2,"a\n3,4,b\n5,6,"b\n', "Line 2 has a quote"),
        (b"x,y,c\n1,5,2,5,a\n3,5,4,5,b\n", "3 names, but most rows have 5 cells"),
        (b"x (m) y (m)\n1 2\n3 4\n", "4 names, but most rows have 2 cells"),
        (b"x,y\n1,2\ny,x\n3,4\n", "Line 3 starts a second table"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "damaged"),
        (b"@relation r\n@attribute x real\n1\n", "no @data line"),
        (b"@relation r\n@attribute x real\n@data\n{0 1}\n", "sparse"),
        (b"x,c\n3,5,a\n4,5,b\n", "2 names, but most rows have 3 cells"),
        (b"%PDF-1.7 1 0 obj", "PDF"),
        (b"\x81\x8d\x00\xff", "encoding"),
    ],
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(UserError, match=cause):
        read_table(data, "table.csv")


def test_limits():
    with pytest.raises(UserError, match="20 MB"):
        read_table(b"1" * (MAX_FILE_BYTES + 1), "big.csv")
    with pytest.raises(UserError, match="2,000,000 lines"):
        read_table(b"1,2\n" * 2_000_001, "long.csv")
    with pytest.raises(UserError, match="2,000 columns"):
        read_table(b"1," * 3000, "wide.csv")
    with pytest.raises(UserError, match="10,000,000 cells"):
        read_table((b"," * 999 + b"\n") * 15_000, "commas.csv")
    with pytest.raises(UserError, match="1,000,000 characters"):
        read_table(b"1,2\n" + b"a" * 1_000_001, "line.csv")
