import csv
import io
import json
import subprocess
import sys
import zipfile

import pytest
from sklearn.linear_model import LogisticRegression

from core import Features, UserError
from core.language import speaking
from playground.edits import Add, Enrol, GoToPart, Set, WriteAnswer
from playground.marking import marks, page, submissions, table
from playground.marking.submissions import File
from playground.scene import assignments, limits, links
from playground.scene.assignments import HandIn
from playground.scene.ready_assignment import ready_assignment
from playground.training import fitting
from tests.harness.scenes import MARKUP, edited, generated, placed, posed
from tests.harness.server import ROOT

READY = ready_assignment()


def solved(student, text="It fell."):
    steps = Enrol(text=student), Set(values={"degree": 2}), GoToPart(index=1), Set(values={"lam": 0.02})
    scene = edited(READY, *steps)
    return edited(scene, WriteAnswer.on(scene.assignment, text))


def handed_in(scene, name=None):
    return File(name or f"{scene.assignment.student}.json", HandIn.of(scene).model_dump_json().encode())


def forged(student, **changes):
    saved = json.loads(handed_in(solved(student)).data)
    saved["answers"][0]["changes"] |= changes
    return File(f"{student}.json", json.dumps(saved).encode())


def marked(files, scene=READY):
    rows = marks.mark(marks.to_mark(scene), files)
    return list(csv.DictReader(io.StringIO(table.csv(scene.assignment, rows).decode("utf-8-sig"))))


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files:
            archive.writestr(file.name, file.data)
    return buffer.getvalue()


def test_the_mark_is_scikit_learns_score_on_the_students_test_points():
    scene = solved("20270001")
    (row,) = marked([handed_in(scene)])
    training, test = fitting.split(scene)
    design = Features.of(training.x, 12, scene.ranges).design
    oracle = LogisticRegression(alpha=0.02, solver="newton-cholesky").fit(
        design(training.x)[:, 1:], training.y
    )
    assert float(row["Part 2 test accuracy (%)"]) == pytest.approx(
        100 * oracle.score(design(test.x)[:, 1:], test.y), abs=0.11
    )
    assert (row["Student"], row["Targets met (of 2)"], row["Problems"]) == ("20270001", "2", "")
    assert (row["Part 2 settings"], row["Part 2 answer"]) == ("degree 12, λ = 0.02", "It fell.")


def test_marking_in_another_language_gives_the_same_numbers():
    def numbers():
        rows = marks.mark(marks.to_mark(READY), [handed_in(solved("a")), forged("b", lam=5)])
        text = io.StringIO(table.csv(READY.assignment, rows).decode("utf-8-sig"))
        records = csv.reader(text, quoting=csv.QUOTE_NONNUMERIC)
        return [[cell if isinstance(cell, float) else None for cell in record] for record in records]

    with speaking("zh"):
        in_chinese = numbers()
    assert in_chinese == numbers()
    assert in_chinese[1][1] == 2


def test_an_untouched_assignment_meets_no_target():
    assert marked([handed_in(edited(READY, Enrol(text="idle")))])[0]["Targets met (of 2)"] == "0"


def test_each_problem_is_named_by_its_file_and_the_rest_are_marked():
    other = edited(posed(generated("xor"), marked=True, title="Week 9"), Enrol(text="e"))
    files = [
        handed_in(solved("a")),
        forged("b", lam=5),
        handed_in(solved("c")),
        handed_in(solved("C "), "again.json"),
        File("cut.json", handed_in(solved("d")).data[:-9]),
        handed_in(other),
        File("essay.pdf", b"%PDF\xff\x00"),
        File("blank.json", links.to_file(READY)),
        File("whole scene.json", links.to_file(solved("f"))),
        File("notepad.json", handed_in(solved("g")).data.decode().encode("utf-16")),
    ]
    found = {row["File"]: (row["Targets met (of 2)"], row["Problems"]) for row in marked(files)}
    expected = {
        "a.json": ("2", ""),
        "b.json": ("1", "Part 1: It changes λ, which the assignment locks."),
        "c.json; again.json": ("", "This id is on 2 files"),
        "whole scene.json": ("2", ""),
        "notepad.json": ("2", ""),
        "cut.json": ("", "It is damaged"),
        "e.json": ("", "It is e's answer to another assignment, “Week 9”."),
        "essay.pdf": ("", "It is damaged, or is not"),
        "blank.json": ("", "This is the assignment itself"),
    }
    assert {
        name: (met, said[: len(expected[name][1]) or None]) for name, (met, said) in found.items()
    } == expected


@pytest.mark.parametrize(
    "changes", [{"test_accuracy": 100}, {"assignment": None}, {"degree": 99}, {"kind": "x"}]
)
def test_a_part_with_anything_but_settings_gets_no_mark(changes):
    (row,) = marked([forged("a", **changes)])
    assert (row["Part 1 target met"], row["Part 2 target met"], row["Problems"][:7]) == ("0", "1", "Part 1:")


def test_where_points_are_free_the_test_is_still_the_teachers():
    scene = posed(generated("moons", degree=3), marked=True, target=80)
    work = edited(scene, Enrol(text="a"), Add(spots=[(0, 0)], label=1))
    easier = work.replace(source=work.source.replace(noise=0))
    assert marked([handed_in(work)], scene)[0]["Part 1 settings"].endswith("edited points (71)")
    assert "the data set" in marked([handed_in(easier)], scene)[0]["Problems"]


def test_a_fit_that_takes_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr(marks, "MOST_SECONDS_A_FIT", 0.05)
    scene = posed(generated("moons", degree=10, max_iter=10**6, fast_forward=False), marked=True, target=1)
    assert "takes over" in marked([handed_in(edited(scene, Enrol(text="a")))], scene)[0]["Problems"]


def test_a_target_can_be_moved_after_the_work_is_in():
    harder = assignments.opened(READY.assignment.with_part(target=100))
    assert marked([handed_in(solved("a"))], harder)[0]["Targets met (of 2)"] == "1"


def test_a_browser_dropping_the_sign_of_a_zero_makes_no_other_assignment():
    teachers, students = (posed(placed([(zero, 0, 0), (1, 1, 1)]), marked=True) for zero in (-0.0, 0))
    assert marked([handed_in(edited(students, Enrol(text="a")))], teachers)[0]["Problems"] == ""


def test_names_and_answers_stay_text():
    files = [handed_in(solved(MARKUP, "@SUM(1)\n" + MARKUP), "+cmd.json"), File("<img src=x>.json", b"")]
    row = marked(files)[0]
    assert (row["Student"][:2], row["Part 2 answer"][:2], row["File"][:2]) == ("'=", "'@", "'+")
    html = page.html(READY.assignment, marks.mark(READY.assignment, files)).decode()
    assert "&lt;img src=x" in html
    assert "<img" not in html


@pytest.mark.parametrize("name", ["weather", "tumours", "wave"])
def test_every_kind_of_model_is_marked_and_drawn(name):
    scene = posed(generated(name, degree=2, lam=0.1), marked=True, target=0.5)
    rows = marks.mark(scene.assignment, [handed_in(edited(scene, Enrol(text="a")))])
    html = page.html(scene.assignment, rows).decode()
    assert not rows[0].problems
    assert html.count(",") > 50
    assert "nan" not in html


def test_a_zip_past_a_limit_is_refused_and_a_damaged_one_named():
    many = [File(f"{index}.json", b"") for index in range(limits.MAX_SUBMISSIONS + 1)]
    large = [File(f"{index}.json", bytes(11_000_000)) for index in range(19)]
    for files, words in ((many, "2,000 files"), (large, "200 MB")):
        with pytest.raises(UserError, match=words):
            submissions.gather([File("all.zip", zipped(files))])
    assert marked(submissions.gather([File("all.zip", b"PK")]))[0]["Problems"] == "This zip is damaged."


def test_answers_saved_with_format_2_keep_their_mark():
    """The id's points and the assignment's identity are part of the format."""
    scene = links.from_file((ROOT / "tests/fixtures/format-2.json").read_bytes())
    (row,) = marked(submissions.from_path(ROOT / "tests/fixtures/format-2-answers.json"), scene)
    assert (row["Problems"], float(row["Part 1 test accuracy (%)"])) == ("", 85.8)


def command(*arguments):
    whole = [sys.executable, "-m", "playground", "mark", *arguments]
    return subprocess.run(whole, cwd=ROOT, capture_output=True, encoding="utf-8")


def test_the_command_takes_an_lms_zip_or_a_folder_and_overwrites_nothing(tmp_path):
    files = [handed_in(solved(name), f"{name}_1_assignsubmission_file_/answers.json") for name in ("王", "b")]
    (tmp_path / "lms.zip").write_bytes(zipped([*files, File("__MACOSX/._answers.json", b"x")]))
    zipfile.ZipFile(tmp_path / "lms.zip").extractall(tmp_path / "folder")
    first = command("examples/assignment.json", tmp_path / "lms.zip", "--out", tmp_path)
    command("http://localhost:8501/" + links.to_link(READY), tmp_path / "folder", "--out", tmp_path)
    assert "Marked 2 students, with no problems." in first.stdout
    assert (tmp_path / "marks.csv").read_bytes() == (tmp_path / "marks-2.csv").read_bytes()
    assert (tmp_path / "marks.html").read_text(encoding="utf-8").count("<figure>") == 6


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("nothing.json", "examples"), "No such file"),
        (("examples/assignment.json", "nowhere"), "no file or folder called nowhere"),
        (("tests/fixtures/format-1.json", "examples"), "for practice"),
        (("tests/fixtures/format-2-answers.json", "examples"), "a student's answers"),
    ],
)
def test_the_command_names_what_is_wrong(arguments, words):
    done = command(*arguments)
    assert (done.returncode, words in done.stderr, "Traceback" in done.stderr) == (1, True, False)
