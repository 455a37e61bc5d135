"""Five hundred random things, checked against a plain list of the points that there should be."""

import random

from playwright.sync_api import expect

from playground.lessons import LESSONS
from playground.scene import Scene, points

# Points go on a coarse grid, so that the test always knows which one a gesture will hit.
CELLS = [(across / 10, up / 10) for across in range(1, 10) for up in range(1, 10)]
# A reload keeps this many steps of undo, and no redo.
KEPT_STEPS = 20


class Walk:
    def __init__(self, tab, seed):
        self.tab, self.random = tab, random.Random(seed)
        self.now, self.past, self.future = {}, [], []

    def step_to(self, placed):
        self.past.append(self.now)
        self.now, self.future = placed, []

    def free_cell(self):
        return self.random.choice([cell for cell in CELLS if cell not in self.now])

    def add(self):
        cell, label = self.free_cell(), self.random.randrange(3)
        self.tab.page.keyboard.press(str(label + 1))
        self.tab.click(*cell)
        self.step_to(self.now | {cell: label})

    def take(self):
        """One of the points, and the others."""
        cell = self.random.choice(list(self.now))
        return cell, {other: label for other, label in self.now.items() if other != cell}

    def move(self):
        if self.now:
            (cell, others), to, mouse = self.take(), self.free_cell(), self.tab.page.mouse
            mouse.move(*self.tab.at(*cell))
            mouse.down()
            mouse.move(*self.tab.at(*to), steps=3)
            mouse.up()
            self.step_to(others | {to: self.now[cell]})

    def erase(self):
        if self.now:
            cell, others = self.take()
            self.tab.page.mouse.click(*self.tab.at(*cell), button="right")
            self.step_to(others)

    def clear(self):
        self.tab.press("Clear")
        self.step_to({})

    def slide(self):
        slider = self.tab.slider(self.random.choice(["Degree", "λ"]))
        self.tab.settle()
        position = str(self.random.randint(1, int(slider.get_attribute("max"))))
        if position != slider.input_value():
            slider.fill(position)
            self.step_to(self.now)

    def preset(self):
        self.tab.page.keyboard.press(self.random.choice("ugo"))
        self.step_to(self.now)

    def travel(self, key, source, other):
        self.tab.page.keyboard.press(key)
        if source:
            other.append(self.now)
            self.now = source.pop()
        self.tab.settle()

    def undo(self):
        self.travel("z", self.past, self.future)

    def redo(self):
        self.travel("y", self.future, self.past)

    def play(self):
        self.tab.page.keyboard.press(self.random.choice(["Space", ".", ","]))

    def view(self):
        self.tab.press(self.random.choice(["Map", "Side by side"])).press("Cost")

    def visit_lesson(self):
        page = self.tab.page
        page.get_by_text("Lessons", exact=True).filter(visible=True).first.click()
        page.get_by_role("menuitem", name=self.random.choice(list(LESSONS.values())).title).click()
        expect(self.tab.stage).to_have_attribute("data-page", "lesson")
        page.get_by_role("link", name="Playground", exact=True).filter(visible=True).first.click()
        expect(self.tab.stage).to_have_attribute("data-page", "home")
        self.tab.settle()

    def reload(self):
        self.tab.page.reload()
        self.tab.settle()
        self.past, self.future = self.past[-KEPT_STEPS:], []


def test_five_hundred_random_things_leave_exactly_the_right_points(new_tab):
    tab = new_tab().open(Scene(classes=tuple("ABC"), lam=0.01))
    walk = Walk(tab, seed=7)
    weights = {
        "add": 34,
        "move": 10,
        "erase": 7,
        "clear": 0.5,
        "slide": 12,
        "preset": 4,
        "undo": 12,
        "redo": 6,
    }
    weights |= {"play": 8, "view": 1.5, "visit_lesson": 1.5, "reload": 1.5}
    for action in walk.random.choices(list(weights), list(weights.values()), k=500):
        getattr(walk, action if len(walk.now) < 60 else "clear")()
        assert tab.count("points") == len(walk.now), action

    found = sorted(
        (round(x / 0.6), round(y / 0.6), label) for x, y, label, _ in points.rows(tab.scene().points)
    )
    wanted = sorted(
        (round(10 * across) - 5, round(10 * up) - 5, label) for (across, up), label in walk.now.items()
    )
    assert len(wanted) > 5
    assert found == wanted
    assert tab.count("fitted-points") == len(wanted)
    assert tab.page.get_by_test_id("stException").count() == 0
