"""From the teacher's menu, through students' browsers, to the marks."""

from playwright.sync_api import expect

from playground.scene import links
from tests.harness.page import PHONE, download, menu
from tests.harness.scenes import MARKUP, generated, posed

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def fill(teacher, label, text):
    box = teacher.page.get_by_test_id("stPopoverBody").get_by_label(label).first
    box.fill(text)
    box.blur()


def enrol(tab, link, name):
    tab.page.goto(link)
    tab.settle().stage.get_by_label("Name or id").fill(name)
    return tab.press("Start")


def test_a_teacher_writes_two_parts_two_students_hand_in_and_both_are_marked(new_tab, tmp_path):
    teacher = new_tab().open().press("Overfit")
    body = menu(teacher, "Share", "Assignment")
    teacher.button("Write one, from this scene").click()
    fill(teacher, "Question", r"Cure it with $\lambda$ alone.")
    expect(teacher.stage.locator("math")).to_have_text("λ")
    fill(teacher, "Target", "80")
    teacher.button("Is it fair?").click()
    expect(body).to_contain_text("Of 20 made-up ids")
    body.get_by_label("Lock").first.hover()  # A scroll would close its list.
    body.get_by_label("Lock").first.press_sequentially("degree", delay=50)
    teacher.page.get_by_role("option", name="the degree").click()
    body.get_by_label("Question").click()
    expect(body.get_by_role("button", name="the degree").first).to_be_visible()
    teacher.button("Add a part").click()
    expect(body).to_contain_text("Part 2 needs a question")
    fill(teacher, "Question", "Why?")
    expect(body).to_contain_text("a target or a written answer")
    body.get_by_text("Ask for a written answer").click()
    link = body.locator("code").inner_text()
    teacher.page.keyboard.press("Escape")

    teacher.press("Try it as a student").stage.get_by_label("Name or id").fill("teacher")
    teacher.press("Start").slider("λ").fill("20")
    assert teacher.scene() == links.from_link(link[link.index("#") :])

    first = enrol(new_tab(), link, "s01")
    expect(first.slider("Degree")).to_be_disabled()
    expect(first.button("Good fit")).to_have_count(0)
    first.slider("λ").fill("20")
    expect(first.settle().verdict).to_contain_text("Validation accuracy")
    first.press("Part 2").stage.get_by_label("Your answer").press_sequentially("zoo, gnu and 2 eggs")
    expect(first.settle().press("Undo").press("Part 2").stage.get_by_label("Your answer")).to_have_value(
        "zoo, gnu and 2 eggs"
    )
    first.scene()
    again = first.beside()
    first.page.close(run_before_unload=True)
    again.page.goto(link)
    expect(again.settle().stage).to_contain_text("Assignment, by s01")
    expect(again.press("Continue").stage.get_by_label("Your answer")).to_have_value("zoo, gnu and 2 eggs")
    again.scene()  # Until the address has moved on, going to the link goes nowhere.
    expect(enrol(again, link, "S 01").stage.get_by_label("Your answer")).to_have_value("zoo, gnu and 2 eggs")
    second = enrol(new_tab(**PHONE), link, MARKUP)
    assert second.page.evaluate("document.querySelector('.lp-banner').scrollWidth") <= 390
    for index, student in enumerate((again, second)):
        download(student, "Save my answers").save_as(tmp_path / f"{index}.json")
    expect(second.stage.get_by_role("alert")).to_contain_text("no written answer yet in part 2")

    (tmp_path / "damaged.json").write_text("{")
    body = menu(teacher, "Share", "Mark")
    expect(body).to_contain_text("Students' files")
    body.locator("input[type=file]").set_input_files(sorted(tmp_path.glob("*.json")))
    expect(body).to_contain_text("Marked 2 students, with 1 problem.")
    expect(body).to_contain_text("damaged.json: It is damaged")
    table = download(teacher, "Marks (CSV)").path().read_text(encoding="utf-8-sig")
    assert '"s01",1,' in table
    assert "zoo, gnu and 2 eggs" in table
    download(teacher, "Everyone's boundaries (HTML)").save_as(tmp_path / "marks.html")
    report = new_tab(offline=True).page
    report.goto((tmp_path / "marks.html").as_uri())
    expect(report.get_by_role("img", name="The fit")).to_have_count(4)
    expect(report.get_by_text(MARKUP)).to_have_count(2)


def test_practice_scores_itself_once_it_is_revealed(new_tab):
    scene = posed(generated("moons", degree=10), target=90, locked=["degree"], conceal=True)
    student = new_tab(**CLIPBOARD).open(scene)
    expect(student.slider("Degree")).to_be_disabled()
    expect(student.verdict).to_contain_text("Hidden for now")
    student.slider("λ").fill("20")
    expect(student.press("Reveal").stage).to_contain_text("Target met")
    student.press("Copy my result")
    assert "degree 10, λ = 0.01" in student.page.evaluate("navigator.clipboard.readText()")
    assert student.press("Reset to the start").scene() == scene


def test_a_draft_outlives_the_menu_and_a_reload(new_tab):
    tab = new_tab().open(posed(generated("moons"), "Wy?", target=80))
    body = menu(tab, "Share", "Assignment")
    tab.button("Edit this assignment").click()
    expect(body.get_by_label("Question")).to_have_value("Wy?")
    body.get_by_label("Question").fill("Why?")
    tab.click(0.5, 0.5)
    expect(tab.stage.locator(".lp-banner")).to_contain_text("Why?")
    tab.scene()
    tab.page.reload()
    body = menu(tab.settle(), "Share", "Assignment")
    expect(body.get_by_label("Question")).to_have_value("Why?")
    expect(body.get_by_label("Target").first).to_have_value("80")
