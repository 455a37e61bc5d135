"""Random things by mouse, finger and key. After each, the points are checked against a plain list of those
that there should be, and one Undo must bring back the whole scene from before."""

import random

from playwright.sync_api import expect

from playground.lessons import LESSONS
from playground.scene import Scene
from tests.harness.page import menu
from tests.harness.server import Server

# Points go on a coarse grid, so that the test always knows which one a gesture will hit.
CELLS = [(across, up) for across in range(1, 10) for up in range(1, 10)]
# A reload keeps this many steps of undo, and no redo.
KEPT_STEPS = 20
# The address bar lags, so this asks the page for what it would keep if it closed now.
SCENE = """() => {
  dispatchEvent(new Event("pagehide"));
  return JSON.parse(sessionStorage["logistic-playground home"]).now.scene;
}"""
WEIGHTS = {
    "click": 16,
    "tap": 14,
    "move": 6,
    "drag_by_finger": 4,
    "erase": 4,
    "erase_by_finger": 3,
    "clear": 1,
}
WEIGHTS |= {"slide": 8, "preset": 3, "undo": 9, "redo": 5, "play": 4, "view": 6, "tap_map": 3}
WEIGHTS |= {"visit_lesson": 1, "borrow_lesson": 1.5, "reload": 2, "restart": 1}


class Walk:
    def __init__(self, tab, server, seed):
        self.tab, self.page, self.server, self.random = tab, tab.page, server, random.Random(seed)
        self.now, self.past, self.future = {}, [], []
        self.shown = "cost"
        self.before = self.scene()

    def scene(self):
        """Everything but the view, which no Undo may change."""
        self.tab.drawn()
        scene = self.page.evaluate(SCENE)
        assert scene.pop("view") == self.shown
        return scene

    def check(self):
        self.before = self.scene()
        table = self.before["points"]
        rows = zip(table["x1"], table["x2"], table["label"], strict=True)
        found = [((round(x / 0.6) + 5, round(y / 0.6) + 5), label) for x, y, label in rows]
        assert sorted(found) == sorted(self.now.items())
        assert self.tab.count("points") == len(self.now)

    def step_to(self, placed):
        self.past.append(self.now)
        self.now, self.future = placed, []
        after = self.scene()
        self.page.keyboard.press("z")
        assert self.scene() == self.before
        self.page.keyboard.press("y")
        assert self.scene() == after

    def at(self, cell):
        return self.tab.at(cell[0] / 10, cell[1] / 10)

    def free_cell(self):
        return self.random.choice([cell for cell in CELLS if cell not in self.now])

    def take(self):
        """One of the points, and the others."""
        cell = self.random.choice(list(self.now))
        return cell, {other: label for other, label in self.now.items() if other != cell}

    def place(self, press):
        cell, label = self.free_cell(), self.random.randrange(3)
        self.page.keyboard.press(str(label + 1))
        press(*self.at(cell))
        return self.now | {cell: label}

    def click(self):
        self.step_to(self.place(self.page.mouse.click))

    def tap(self):
        self.step_to(self.place(self.page.touchscreen.tap))

    def carry(self, drag):
        if self.now:
            (cell, others), to = self.take(), self.free_cell()
            drag(self.at(cell), self.at(to))
            self.step_to(others | {to: self.now[cell]})

    def move(self):
        def drag(start, end):
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=3)
            self.page.mouse.up()

        self.carry(drag)

    def drag_by_finger(self):
        self.carry(lambda start, end: self.tab.swipe(start, end, rest=0.4))

    def erase(self):
        if self.now:
            cell, others = self.take()
            self.page.mouse.click(*self.at(cell), button="right")
            self.step_to(others)

    def erase_by_finger(self):
        if self.now:
            cell, others = self.take()
            self.tab.button("Erase").tap()
            self.page.touchscreen.tap(*self.at(cell))
            self.tab.button("Add").tap()
            self.step_to(others)

    def clear(self):
        self.tab.press("Clear")
        self.step_to({})

    def slide(self):
        slider = self.tab.slider(self.random.choice(["Degree", "λ"]))
        position = str(self.random.randint(1, int(slider.get_attribute("max"))))
        if position != slider.input_value():
            slider.fill(position)
            self.step_to(self.now)

    def preset(self):
        self.page.keyboard.press(self.random.choice("ugo"))
        self.step_to(self.now)

    def travel(self, key, source, other):
        self.page.keyboard.press(key)
        if source:
            other.append(self.now)
            self.now = source.pop()

    def undo(self):
        self.travel("z", self.past, self.future)

    def redo(self):
        self.travel("y", self.future, self.past)

    def play(self):
        self.page.keyboard.press(self.random.choice(["Space", ".", ","]))

    def view(self):
        self.tab.press("Side by side")
        self.shown, title = self.random.choice(
            [("weights", "Weights"), ("variance", "Variance"), ("cost", "")]
        )
        self.tab.choose("More views", title) if title else self.tab.press("Cost")

    def tap_map(self):
        self.shown = "map"
        cells = self.tab.press("Map").stage.locator(".lp-view .lp-area")
        expect(self.tab.stage.locator(".lp-view > *").first).to_be_visible()
        if cells.count():
            box, degree = cells.bounding_box(), self.random.randint(1, 12)
            self.page.touchscreen.tap(
                box["x"] + box["width"] * (degree - 0.5) / 12, box["y"] + box["height"] / 2.2
            )
            assert self.scene()["degree"] == degree
            self.step_to(self.now)

    def go_to_lesson(self):
        self.tab.challenge(self.random.choice(list(LESSONS))).click(0.5, 0.9)

    def visit_lesson(self):
        self.go_to_lesson()
        self.page.get_by_role("link", name="Playground", exact=True).filter(visible=True).first.click()
        expect(self.tab.stage).to_have_attribute("data-page", "home")

    def borrow_lesson(self):
        self.go_to_lesson()
        self.tab.button("Open in the playground").dblclick()
        expect(self.tab.stage).to_have_attribute("data-page", "home")
        if self.now:
            expect(menu(self.tab.settle(), "Data")).to_contain_text(f"Your own points: {len(self.now)} point")
            self.page.keyboard.press("Escape")
            expect(self.page.get_by_test_id("stPopoverBody")).to_be_hidden()
        self.tab.press("Undo")
        assert self.scene() == self.before
        # Any step, so that Redo cannot lead off the grid.
        self.tab.slider("Degree").press("ArrowLeft" if self.before["degree"] > 1 else "ArrowRight")
        self.step_to(self.now)

    def reload(self):
        self.page.reload()
        self.past, self.future = self.past[-KEPT_STEPS:], []
        assert self.scene() == self.before

    def restart(self):
        self.server.stop()
        placed = self.place(self.page.touchscreen.tap)
        self.server.start()
        self.step_to(placed)
        expect(self.page.get_by_test_id("stApp")).to_have_attribute("data-test-connection-state", "CONNECTED")


def test_random_things_lose_no_point_and_each_is_one_step_to_undo(tolerant_tab):
    with Server() as server:
        tab = tolerant_tab(server.url, has_touch=True, reduced_motion="reduce")
        walk = Walk(tab.open(Scene(classes=tuple("ABC"), lam=0.01)), server, seed=7)
        actions = walk.random.choices(list(WEIGHTS), list(WEIGHTS.values()), k=250)
        assert set(actions) == set(WEIGHTS)
        for action in actions:
            print(action)
            getattr(walk, action if len(walk.now) < 60 else "clear")()
            walk.check()
        assert tab.page.get_by_test_id("stException").count() == 0
        assert "Traceback" not in server.log()
