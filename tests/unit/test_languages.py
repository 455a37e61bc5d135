"""The catalogues are complete and current, and nothing that is shown goes round them."""

import json
import string
import typing
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

import core
from core import language
from core.language import speaking, tr
from playground import answer, edits
from playground.exports.figures import Wanted
from playground.lessons import LESSONS
from playground.picture.blocks import to_json
from playground.scene import ViewName, names, starters
from playground.training.fitting import unwatched
from scripts import messages
from tests.harness import pseudo
from tests.harness.scenes import frozen, generated, placed, posed, random_scene

TRANSLATED = [code for code in language.available() if code != language.ENGLISH]
# Where a picture holds words, and not names of things for the stage or plotly.
SHOWN = {
    "text",
    "title",
    "label",
    "hint",
    "caption",
    "placeholder",
    "texts",
    "frames",
    "header",
    "rows",
    "word",
    "meaning",
}
SHOWN |= {
    "before",
    "after",
    "new",
    "own",
    "arriving",
    "names",
    "done",
    "button",
    "ticktext",
    "notice",
    "failed",
}


def slots(text):
    return {(name, spec) for _, name, spec, _ in string.Formatter().parse(text) if name is not None}


def forms(texts):
    return [texts] if isinstance(texts, str) else list(texts)


def faults(source, catalogue):
    wanted, given = (
        {(each.context, each.id): each for each in one if each.id} for one in (source, catalogue)
    )
    found = [f"stale: {key}" for key in given.keys() - wanted.keys()]
    for key, message in wanted.items():
        theirs = given.get(key)
        if not theirs or theirs.fuzzy or not all(forms(theirs.string)):
            found.append(f"missing: {key}")
        elif slots(forms(theirs.string)[-1]) != slots(forms(message.id)[-1]):
            found.append(f"slots differ: {key}")
        # The browser is sent only the messages that its own files use.
        elif {file for file, _ in theirs.locations} != {file for file, _ in message.locations}:
            found.append(f"moved: {key}")
    return found


@pytest.mark.parametrize("package", messages.PACKAGES)
@pytest.mark.parametrize("code", TRANSLATED)
def test_each_catalogue_is_complete_and_current(package, code):
    catalogue = messages.read(messages.ROOT / package / "locale" / f"{code}.po")
    assert faults(messages.template(package), catalogue) == [], "run python -m scripts.messages"


def test_that_check_finds_each_kind_of_fault():
    catalogue = messages.read(messages.ROOT / "core" / "locale" / "zh.po")
    catalogue["{first} and {second}"].string = "{first} 和 {other}"
    catalogue["{first} or {second}"].flags.add("fuzzy")
    catalogue.add("No longer said.", "不再说了。")
    kinds = sorted(fault.partition(":")[0] for fault in faults(messages.template("core"), catalogue))
    assert kinds == ["missing", "slots differ", "stale"]


@pytest.mark.parametrize("code", TRANSLATED)
def test_each_lessons_prose_follows_the_present_english(code):
    texts = sorted(messages.ROOT.glob("playground/lessons/*/text.en.md"))
    assert len(texts) == len(LESSONS)
    for english in texts:
        first_line = english.with_name(f"text.{code}.md").read_text(encoding="utf-8").partition("\n")[0]
        assert first_line == messages.stamp(english)
    with speaking(code):
        translated = [lesson.prose() for lesson in LESSONS.values()]
    for lesson, prose in zip(LESSONS.values(), translated, strict=True):
        assert prose != lesson.prose()
        assert prose.count("$$") == lesson.prose().count("$$")
        assert "<!--" not in prose


def said(code, scene, page="home", **more):
    """Every message of the answer."""
    heard = []

    def send(kind, value):
        heard.append(json.loads(to_json({kind: value})))

    with speaking(code):
        ask = answer.Ask(page=page, scene=json.loads(to_json(scene)), **more)
        for study in answer.draw(answer.edit(ask, send), send):
            study(unwatched)
    return heard


def words(value, shown=False):
    if isinstance(value, str):
        yield from [value] * shown
    elif isinstance(value, list):
        for each in value:
            yield from words(each, shown)
    elif isinstance(value, dict) and "op" not in value:
        yield from value["values"] if value.get("kind") == "readouts" else ()
        # A trace, a look and a swatch have a name to show. A field's rows are numbers.
        keys = SHOWN - {"rows"} if "theta" in value else SHOWN | ({"name"} if "kind" not in value else set())
        for key, each in value.items():
            yield from () if key == "changes" else words(each, key in keys)


def offered_edits(value):
    if isinstance(value, dict) and "op" in value:
        return [value]
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [edit for each in inside for edit in offered_edits(each)]


@pytest.fixture(scope="module")
def made_up(tmp_path_factory):
    language.FOLDERS.append(pseudo.write(tmp_path_factory.mktemp("locale")))
    yield pseudo.CODE
    language.FOLDERS.pop()


def assert_translated_and_the_same(code, scene, **ask):
    assert said("zh", scene, **ask) != said(language.ENGLISH, scene, **ask)
    heard, english = said(code, scene, **ask), said(language.ENGLISH, scene, **ask)
    assert {(word, text) for text in words(heard) for word in pseudo.bypassing(text)} == set()
    assert heard[0]["edited"]["link"] == english[0]["edited"]["link"]
    assert offered_edits(heard) == offered_edits(english)


SCENES = [
    *(
        generated(name, degree=3, lam=0.1, view=view)
        for name in ("weather", "doses")
        for view in typing.get_args(ViewName)
    ),
    *(generated(name, show_test=True) for name in starters.TITLES),
    *map(random_scene, range(40)),
    generated("moons", view="three", panels=frozen(generated("houses"))),
    generated("moons", sketch=(((-2, 0), (2, 0)),)),
    generated("blobs", alpha=300),
    generated("moons", degree=5, max_iter=3, penalty="l1", lam=1, threshold=0.3),
    placed([]),
    placed([(0, 0, 0), (1, 1, 1)]),
    posed(generated("moons"), target=90, conceal=True),
    posed(generated("wave"), target=1, marked=True, student="1", written=True),
    posed(generated("moons"), target=90, marked=True),
]


@pytest.mark.parametrize("index", range(len(SCENES)))
def test_the_playground_is_all_in_the_catalogue_and_offers_the_same_scenes(made_up, index):
    assert_translated_and_the_same(made_up, SCENES[index])


def test_so_is_a_saved_figure_and_a_refusal(made_up):
    assert_translated_and_the_same(made_up, generated("weather", show_test=True), figure=Wanted())
    assert_translated_and_the_same(made_up, generated("moons"), edits=[edits.Set(values={"degree": 99})])


@pytest.mark.parametrize("slug", LESSONS)
def test_so_is_each_step_of_a_lesson(made_up, slug):
    lesson = LESSONS[slug]
    for number in range(len(lesson.steps) + 1):
        scene = lesson.at_step(number)
        guesses = (-1, 0, 1) if number < len(lesson.steps) else ()
        for each in [scene.replace(knobs=scene.knobs | {"guess": guess}) for guess in guesses] or [scene]:
            assert_translated_and_the_same(made_up, each, page=slug)


def test_the_made_up_language_shows_text_that_bypasses_it():
    assert pseudo.bypassing(pseudo.accented("Good fit, at {place}").format(place="the top")) == {"the", "top"}
    assert {"Underfit", "Degree", "Cost"} <= {
        word for text in words(said("en", generated("moons"))) for word in pseudo.bypassing(text)
    }


def test_a_users_own_names_are_never_translated():
    mine = placed([(0, 0, 0), (1, 1, 1)], classes=("Benign", "Play"))
    with speaking("zh"):
        assert names.shown(mine) == mine
        assert names.shown(generated("tumours")).classes == ("良性", "恶性")


def test_two_threads_can_speak_differently_at_once():
    together = Barrier(2)

    def speak(code):
        with speaking(code):
            together.wait()
            return tr("Overfit")

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(speak, ["zh", "en"])) == ["过拟合", "Overfit"]


def test_check_cost_speaks_the_language_that_is_set():
    def cost(theta, X, y, lam):
        m, error = len(y), X @ theta - y
        return (error @ error + lam * theta @ theta) / (2 * m), (X.T @ error + lam * theta) / m

    try:
        core.set_language("zh-CN")
        assert "惩罚" in str(core.check_cost(cost, regression=True))
    finally:
        core.set_language("en")
    with pytest.raises(ValueError, match=r"Choose from en, .*zh"):
        core.set_language("tlh")
