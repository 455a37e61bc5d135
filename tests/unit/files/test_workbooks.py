import datetime
import io
import zipfile

import openpyxl
import pytest
import xlwt

from core import UserError
from playground.files import workbooks
from playground.files.tables import Unreadable, open_table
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


def xls(cells):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for (row, column), value in cells.items():
        sheet.write(row, column, value)
    return saved(book)


def ods(cells):
    def run(tag, unit, parts):
        """The parts, with each gap between them as one repeated element."""
        xml, place = "", 0
        for index, part in sorted(parts.items()):
            xml += f'<table:table-{tag} table:number-{unit}-repeated="{index - place}"/>' * (index > place)
            xml, place = xml + part, index + 1
        return xml

    rows = {}
    for (row, column), value in cells.items():
        typed = (
            'value-type="string" office:string-value'
            if isinstance(value, str)
            else 'value-type="float" office:value'
        )
        rows.setdefault(row, {})[column] = f'<table:table-cell office:{typed}="{value}"/>'
    rows = {row: f"<table:table-row>{run('cell', 'columns', rows[row])}</table:table-row>" for row in rows}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml", f'<table:table table:name="Data">{run("row", "rows", rows)}</table:table>'
        )
    return file.getvalue()


def test_the_first_sheet_with_numbers_is_read_unless_another_is_chosen():
    data = saved(
        workbook(Empty=[], Notes=[["Read me", 2024]], Data=ROWS, More=[["p", "q"], [7, 8]], Words=[["a"]])
    )
    table = open_table(data, "book.xlsx")
    assert (table.settings.sheet, table.settings.sheets) == (
        "Data",
        ("Empty", "Notes", "Data", "More", "Words"),
    )
    assert (table.settings.encoding, table.settings.separator) == (None, None)
    assert table.frame.to_numpy().tolist() == ROWS[1:]
    assert list(open_table(data, "book.xlsx", sheet="More").frame) == ["p", "q"]
    for sheet in ("Empty", "Words"):
        with pytest.raises(Unreadable, match="No rows of numbers") as refusal:
            open_table(data, "book.xlsx", sheet=sheet)
        assert (refusal.value.settings.sheet, refusal.value.settings.sheets) == (sheet, table.settings.sheets)
    with pytest.raises(UserError, match="no sheet named"):
        open_table(data, "book.xlsx", sheet="Gone")


def test_a_table_away_from_the_corner_keeps_the_sheets_row_numbers():
    rows = [[], [None, "Title"], *([None, *row] for row in ROWS)]
    table = open_table(saved(workbook(Data=rows)), "book.xlsx")
    assert (table.settings.header_row, list(table.frame), list(table.frame.index)) == (3, ROWS[0], [4, 5])


def test_stored_numbers_ignore_the_decimal_mark_of_typed_ones():
    rows = [["x", "y", "ok", "when"], [1.234, "2,5", True, datetime.date(2024, 5, 1)]]
    frame = open_table(saved(workbook(Data=rows)), "book.xlsx").frame
    assert frame.to_numpy().tolist() == [[1.234, 2.5, "True", "2024-05-01"]]


def test_a_value_in_the_far_corner_is_refused_but_formatting_there_is_not():
    book = workbook(Data=ROWS)
    book["Data"]["XFD100000"].number_format = "0.00"
    assert len(open_table(saved(book), "book.xlsx").frame) == 2
    book["Data"]["XFD100000"] = 1
    with pytest.raises(Unreadable, match="reach too far") as refusal:
        open_table(saved(book), "book.xlsx")
    assert refusal.value.settings.sheets == ("Data",)
    book = workbook(Data=ROWS)
    book["Data"]["XFD5"] = 1
    with pytest.raises(UserError, match="column 16,384 and row 5,"):
        open_table(saved(book), "book.xlsx")


@pytest.mark.parametrize("write", [xls, ods])
def test_other_workbooks_read_like_xlsx(write):
    cells = {(row, column): value for row, values in enumerate(ROWS) for column, value in enumerate(values)}
    table = open_table(write(cells), "book")
    assert (list(table.frame), table.frame.to_numpy().tolist()) == (ROWS[0], ROWS[1:])
    assert table.settings.sheets == ("Data",)
    with pytest.raises(UserError, match="10,000,000 cells"):
        open_table(write(cells | {(65_000, 255): 1}), "book")


def test_the_last_cell_of_an_ods_sheet_is_refused_for_its_place():
    with pytest.raises(UserError, match="reach too far"):
        open_table(ods({(0, 0): 1, (1_048_575, 16_383): 1}), "book.ods")


def test_a_sheet_with_one_column_of_numbers_is_found():
    data = saved(workbook(Notes=[["Read me"]], Data=[["hours", "passed"], [1.5, "no"], [4, "yes"]]))
    assert open_table(data, "book.xlsx").settings.sheet == "Data"


def test_a_workbook_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_SECONDS", 0)
    with pytest.raises(UserError, match="damaged, or its cells reach too far"):
        open_table(saved(workbook(Data=ROWS)), "book.xlsx")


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
    with pytest.raises(UserError, match="not a workbook"):
        open_table(file.getvalue(), "table.zip")
