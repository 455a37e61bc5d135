"""Writing an assignment, and doing one."""

import json
import re

import pytest

from playground import answer, edits
from playground.edits import AddPart, Amend, Enrol, GoToPart, Set, TryAssignment, WriteAnswer, WriteAssignment
from playground.exports.files import FILES
from playground.marking import checks
from playground.picture import assignment, home, maths
from playground.picture.blocks import to_json
from playground.picture.measures import Accuracy, RmsError
from playground.picture.views import VIEWS
from playground.scene import TRAINING, Scene, assignments, links, points, starters
from playground.scene.ready_assignment import ready_assignment
from playground.training import fitting
from playground.training.fitting import unwatched
from playground.training.scores import final_error
from tests.harness.scenes import edited, generated, placed, posed
from tests.harness.server import ROOT

MOONS = generated("moons", degree=10)
OWN = edited(MOONS.replace(source=None), Set(values={"holdout": 0.3}))


def working(start=MOONS, student="s1", **fields):
    return edited(posed(start, marked=True, **fields), Enrol(text=student))


def on_screen(scene):
    picture, studies = home.draw(scene)
    return to_json([picture.slots, *(study(unwatched).slots for study in studies)]).decode(), picture


def confirmed(scene, *steps):
    sent = {}
    ask = answer.Ask(scene=json.loads(links.to_file(scene)), edits=[step.model_dump() for step in steps])
    answer.edit(ask, sent.__setitem__)
    return sent["edited"]


@pytest.mark.parametrize("start", [MOONS, OWN, generated("wave"), generated("tumours")])
def test_an_id_gives_its_own_points_however_it_is_typed(start):
    mine = working(start, "Li Wei 07").points
    assert mine == working(start, " ｌｉ  wei07 ").points != working(start, "Li Wei 08").points
    assert mine.role.count(TRAINING) >= 0.75 * start.points.role.count(TRAINING)


def test_nothing_is_shown_or_changed_before_a_name_is_given():
    scene = posed(MOONS, marked=True)
    assert len(on_screen(scene)[1].board.marks.x) == 0
    for edit in (Set(values={"degree": 2}), Enrol(text="  ")):
        assert edits.apply_all(scene, [edit.model_dump()])[0] == scene


@pytest.mark.parametrize("hints", [False, True])
@pytest.mark.parametrize("view", ["cost", *VIEWS])
@pytest.mark.parametrize("start", [MOONS, OWN])
def test_no_view_shows_the_test_score_and_only_hints_show_a_verdict(start, view, hints):
    scene = working(start.replace(view=view, show_test=True), target=90, hints=hints)
    text, picture = on_screen(scene)
    assert '"Test accuracy":["?"]' in text
    assert not re.search(r"Test loss|Target met|Target not met|, test \d|\d test points", text)
    assert len(picture.board.marks.x) == scene.points.role.count(TRAINING)
    assert "Validation accuracy" in text
    assert ("Overfit" in text, '"Cures"' in text, '"Presets"' in text) == (hints,) * 3


def test_validation_is_not_on_the_test_points():
    scene = working()
    fit = fitting.fit(scene)
    validation, test = assignment.validation_error(fit, unwatched), final_error(fit, fitting.split(scene)[1])
    assert validation != test
    assert validation == pytest.approx(test, abs=0.06)


@pytest.mark.parametrize(
    "edit",
    [
        edits.UsePreset(name="good"),
        edits.BeforeAndAfter(),
        edits.SetPanel(index=0, panel=None),
        edits.Generate(source=starters.usual_source("blobs")),
        edits.Redraw(source=MOONS.source.replace(noise=0)),
        edits.SwitchModel(kind="regression"),
        edits.Add(spots=[(0, 0)], label=0, test=True),
        Set(values={"holdout": 0.5}),
    ],
)
def test_even_with_no_locks_the_problem_stays_the_teachers(edit):
    scene = working()
    after, refusal = edits.apply_all(scene, [edit.model_dump()])
    assert (after, refusal[:21]) == (scene, "This assignment locks")


def test_leaving_does_not_take_the_students_points_along():
    scene = working()
    assert edited(scene, edits.Leave()).points != scene.points
    assert edited(posed(MOONS), edits.Leave()) == MOONS


def test_each_part_keeps_its_work_through_a_link():
    scene = edited(ready_assignment(), Enrol(text="s1"), Set(values={"degree": 2}), GoToPart(index=1))
    scene = edited(
        scene, WriteAnswer.on(scene.assignment, "Because."), Set(values={"lam": 0.1}), GoToPart(index=0)
    )
    scene = links.from_link(links.to_link(scene))
    assert scene.degree == 2
    second = edited(scene, GoToPart(index=1))
    assert (second.lam, edited(second, edits.Restart()).lam) == (0.1, 0)
    assert edited(second, edits.Restart()).assignment.answers[1].text == "Because."
    assert len(FILES["answers.json"](scene, unwatched)) < 400


def test_an_answer_that_undo_carries_along_reaches_no_other_work():
    mine = WriteAnswer.on(working(written=True).assignment, "Mine")
    for other in (MOONS, working(student="s2", written=True), working(OWN, written=True)):
        assert edited(other, mine) == other


@pytest.mark.parametrize("marked", [False, True])
def test_what_a_teacher_shares_after_trying_it_starts_unsolved(marked):
    draft = edited(MOONS, WriteAssignment(), Amend(whole={"marked": marked}, part={"question": "Cure it."}))
    tried = edited(draft, TryAssignment(), *[Enrol(text="me")] * marked, Set(values={"lam": 0.01}))
    shared = [
        links.from_link(confirmed(tried)["link"]),
        links.from_file(FILES["scene.json"](tried, unwatched)),
    ]
    assert shared == [posed(MOONS, "Cure it.", marked=marked, locked=["points"])] * 2
    assert edited(tried, WriteAssignment()).lam == 0


def test_a_draft_outlives_an_import_and_its_parts_keep_their_scenes():
    draft = edited(MOONS, WriteAssignment(), AddPart(), edits.Import(scene=OWN), Set(values={"degree": 2}))
    draft = edited(draft, Amend(index=0, part={"question": "First"}))
    first, second = assignments.saved(draft).parts
    assert (first.question, first.start, second.question, second.start) == (
        "First",
        MOONS,
        "",
        OWN.replace(degree=2),
    )


def test_an_import_says_that_it_ends_the_assignment():
    assert "left the assignment" in confirmed(posed(MOONS), edits.Import(scene=OWN))["notice"]


def test_a_target_never_changes_its_measure():
    switch = edits.SwitchModel(kind="regression")
    assert "kind of model" in edits.apply_all(posed(MOONS, target=88), [switch.model_dump()])[1]
    assert edited(posed(MOONS, target=88), WriteAssignment(), switch).assignment.part.target is None


def test_a_score_meets_the_target_that_it_is_shown_as():
    assert (Accuracy().write(1 / 30), Accuracy().meets(96.7, 1 / 30)) == ("96.7%", True)
    assert (RmsError().write(0.12349), RmsError().meets(0.123, 0.12349)) == ("0.123", True)
    assert not Accuracy().meets(96.8, 1 / 30)
    assert not Accuracy().meets(100, 1e-5)


def test_a_result_has_every_setting_but_the_hidden_ones():
    start = MOONS.replace(lam=0.5, penalty="l1", threshold=0.3, without=[(1, 1)])
    text = on_screen(posed(start, hidden=["lam"]))[0]
    assert "degree 10 without x₁x₂, L1 penalty, threshold 0.3, 70 points: training" in text
    assert "λ = 0.5" not in text + confirmed(posed(start, hidden=["lam"]))["summary"].title


@pytest.mark.parametrize(
    "text", [r"$\frac{$", r"$\newcommand{\a}{\a\a}\a$", "$" + "{" * 400 + "}" * 400 + "$", "**a** <b>$ 5$"]
)
def test_what_is_not_plain_maths_stays_as_it_was_typed(text):
    assert maths.pieces(text) == [text]


def test_maths_carries_no_link():
    assert "example" not in str(maths.pieces(r"$\href{https://example.org}{x}$"))


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (posed(MOONS, " "), "needs a question"),
        (posed(MOONS, marked=True), "a target or a written answer"),
        (posed(MOONS.replace(source=None), target=80), "needs test points"),
        (
            posed(
                edited(placed([(0, 0, 0), (1, 1, 1)] * 7), Set(values={"holdout": 0.3})),
                marked=True,
                target=1,
            ),
            "too few",
        ),
        (posed(MOONS, target=101), "over 100%"),
    ],
)
def test_a_draft_that_cannot_be_done_says_why(scene, words):
    assert words in checks.fault(scene.assignment)


@pytest.mark.parametrize("index", [0, 1])
def test_the_ready_assignments_targets_take_work_and_can_be_met(index):
    ready = ready_assignment().assignment
    assert not checks.fault(ready)
    ids, at_once, tuned = map(
        int, re.findall(r"\d+", checks.fairness(ready.replace(current=index), unwatched))
    )
    assert (at_once <= 1, tuned) == (True, ids)


def test_the_example_file_is_the_ready_assignment():
    assert links.from_file((ROOT / "examples" / "assignment.json").read_bytes()) == ready_assignment()


def test_parts_share_the_limit_on_points():
    large = Scene(points=points.from_rows([(0, 0, 0, TRAINING)] * 30_000))
    assert "between them" in edits.apply_all(large, [{"op": "write_assignment"}, {"op": "add_part"}])[1]
