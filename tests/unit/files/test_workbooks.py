import datetime
import io
import zipfile

import openpyxl
import pytest

from core import UserError
from playground.files.tables import open_table
from playground.scene.limits import MAX_UNPACKED_BYTES

ROWS = [["x", "y", "c"], [1.234, 2, "a"], [5.678, 4, "b"]]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def test_the_first_sheet_with_numbers_is_read_unless_another_is_chosen():
    data = saved(workbook(Empty=[], Notes=[["Read me", 2024]], Data=ROWS, More=[["p", "q"], [7, 8]]))
    table = open_table(data, "book.xlsx")
    assert (table.sheet, table.sheets) == ("Data", ("Empty", "Notes", "Data", "More"))
    assert (table.encoding, table.separator) == (None, None)
    assert table.frame.to_numpy().tolist() == ROWS[1:]
    assert list(open_table(data, "book.xlsx", sheet="More").frame) == ["p", "q"]
    with pytest.raises(UserError, match="No rows of numbers"):
        open_table(data, "book.xlsx", sheet="Empty")
    with pytest.raises(UserError, match="no sheet named"):
        open_table(data, "book.xlsx", sheet="Gone")


def test_a_table_away_from_the_corner_keeps_the_sheets_row_numbers():
    rows = [[], [None, "Title"], *([None, *row] for row in ROWS)]
    table = open_table(saved(workbook(Data=rows)), "book.xlsx")
    assert (table.header_row, list(table.frame), list(table.frame.index)) == (3, ROWS[0], [4, 5])


def test_stored_numbers_ignore_the_decimal_mark_of_typed_ones():
    rows = [["x", "y", "ok", "when"], [1.234, "2,5", True, datetime.date(2024, 5, 1)]]
    frame = open_table(saved(workbook(Data=rows)), "book.xlsx").frame
    assert frame.to_numpy().tolist() == [[1.234, 2.5, "True", "2024-05-01"]]


def test_a_value_in_the_far_corner_is_refused_but_formatting_there_is_not():
    book = workbook(Data=ROWS)
    book["Data"]["XFD100000"].number_format = "0.00"
    assert len(open_table(saved(book), "book.xlsx").frame) == 2
    book["Data"]["XFD100000"] = 1
    with pytest.raises(UserError, match="column 16,384 and row 100,000"):
        open_table(saved(book), "book.xlsx")


def test_a_workbook_that_unpacks_too_large_is_refused():
    file = io.BytesIO(saved(workbook(Data=ROWS)))
    with (
        zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/media/padding", "w") as part,
    ):
        for _ in range(100):
            part.write(bytes(MAX_UNPACKED_BYTES // 100))
    with pytest.raises(UserError, match="200 MB"):
        open_table(file.getvalue(), "book.xlsx")


def test_a_cut_off_workbook_and_a_plain_archive_are_refused():
    with pytest.raises(UserError, match="damaged"):
        open_table(saved(workbook(Data=ROWS))[:2000], "book.xlsx")
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("table.csv", "1,2\n")
    with pytest.raises(UserError, match=r"not an \.xlsx workbook"):
        open_table(file.getvalue(), "table.zip")
