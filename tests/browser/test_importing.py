"""The dialog that brings a table in."""

import io
from pathlib import Path

import openpyxl
from playwright.sync_api import expect

from playground.scene import Kind
from tests.harness.scenes import MARKUP

AWKWARD = Path(__file__).parents[1] / "fixtures" / "awkward"


def upload(tab, name, data=None):
    tab.page.get_by_test_id("stPopoverButton").filter(has_text="Data", visible=True).click()
    tab.page.get_by_role("button", name="Upload, paste").click()
    dialog = tab.page.get_by_role("dialog").filter(has_text="Bring your own data")
    file = {"name": name, "mimeType": "text/csv", "buffer": data or (AWKWARD / name).read_bytes()}
    dialog.locator("input[type=file]").set_input_files(file)
    return dialog


def pick(dialog, label, option):
    dialog.get_by_role("combobox", name=label).click()
    dialog.page.get_by_role("option", name=option, exact=True).click()


def accept(tab, points):
    tab.button("Use these points").click()
    expect(tab.stage).to_have_attribute("data-fitted-points", str(points))
    return tab.scene()


def test_one_input_and_two_classes_open_as_such_and_regression_is_one_pick_away(tab):
    dialog = upload(tab, "one_input.csv")
    expect(dialog).to_contain_text("20 points in these classes: 0, 1.")
    pick(dialog, "Model", "Regression")
    expect(dialog).to_contain_text("20 points.")
    pick(dialog, "Model", "Classification")
    expect(dialog).to_contain_text("needs another column")
    pick(dialog, "Model", "Classification on one input")
    scene = accept(tab, 20)
    assert (scene.kind, scene.axes[1].name) == (Kind.ONE_INPUT, "passed")
    assert scene.points.x2 == scene.points.label


def test_one_click_merges_labels_by_case_and_another_keeps_them_apart(tab):
    dialog = upload(tab, "genotypes.csv")
    expect(dialog).to_contain_text("Kept apart labels")
    dialog.get_by_text("Merge labels").click()
    expect(dialog).to_contain_text("in these classes: AA.")
    expect(dialog).to_contain_text("Merged labels")
    dialog.get_by_text("Merge labels").click()
    expect(dialog).to_contain_text("Kept apart labels")
    assert accept(tab, 30).classes == ("AA", "Aa", "aa")


def test_one_click_keeps_a_class_named_na(tab):
    dialog = upload(tab, "class_named_na.csv")
    expect(dialog).to_contain_text("Left out 7 rows")
    dialog.get_by_text("NA is a class").click()
    expect(dialog).to_contain_text("20 points")
    assert accept(tab, 20).classes == ("AS", "EU", "NA")


def test_a_sheet_without_numbers_leaves_the_way_back_and_names_stay_text(tab):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "<b>_Notes_"
    book.active.append(["Read me"])
    sheet = book.create_sheet("Marks")
    for row in (["x", "y", "c"], [1, 2, MARKUP[1:]], [3, 5, MARKUP[1:].upper()], [4, 1, "b"]):
        sheet.append(row)
    book.save(file)
    dialog = upload(tab, "book.xlsx", file.getvalue())
    expect(dialog).to_contain_text(MARKUP[1:].upper())
    pick(dialog, "Sheet", "<b>_Notes_")
    expect(dialog).to_contain_text("No rows of numbers")
    pick(dialog, "Sheet", "Marks")
    expect(dialog).to_contain_text("3 points")
    assert dialog.locator("img[src=x]").count() == 0
