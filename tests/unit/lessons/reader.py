"""A student at a lesson, who can only use the controls that its picture offers."""

import json

from playground import edits
from playground.lessons import LESSONS
from playground.picture.blocks import Buttons, Group, Note, Readouts, Slider, to_json


class Reader:
    def __init__(self, slug, step=None):
        """At the challenge, or at a step that is counted from 1."""
        self.lesson = LESSONS[slug]
        self.scene = self.lesson.at_step(step - 1) if step else self.lesson.start()

    @property
    def picture(self):
        return self.lesson.picture(self.scene)

    def blocks(self, kind, *slots):
        """Those that show once any playback has ended."""

        def walk(blocks):
            for block in blocks:
                if not isinstance(block, Group):
                    yield block
                elif block.style != "early":
                    yield from walk(block.blocks)

        shown = self.picture.slots
        return [block for slot in slots for block in walk(shown.get(slot, ())) if isinstance(block, kind)]

    def edit(self, *changes):
        self.scene, refusal = edits.apply_all(self.scene, json.loads(to_json(changes)))
        assert not refusal
        return self

    def slide(self, label, value):
        (slider,) = [each for each in self.blocks(Slider, "controls", "others") if each.label == label]
        assert value in slider.values
        return self.edit(edits.Slide(name=slider.name, value=value))

    def set_theta(self, *theta):
        for label, value in zip(("θ₀", "θ₁", "θ₂", "θ₃", "θ₄", "θ₅"), theta, strict=False):
            self.slide(label, value)
        return self

    def press(self, text):
        (option,) = [
            each for each in self.buttons("controls", "others", "cures", "extras") if each.text == text
        ]
        assert not option.disabled
        return self.edit(option.edit)

    def guess(self):
        """Rightly, so that `done` tells when the step is."""
        step = self.lesson.steps[int(self.scene.knobs["step"])]
        return self.press(step.choices[step.right])

    def add(self, x, y, label):
        return self.edit(edits.Add(spots=[(x, y)], label=label))

    def buttons(self, *slots):
        return [option for buttons in self.blocks(Buttons, *slots) for option in buttons.options]

    @property
    def options(self):
        return self.buttons("controls", "others")

    def read(self, label, *slots):
        """A readout at the last frame."""
        shown = self.blocks(Readouts, *slots or ("status", "readouts"))
        (text,) = [block.values[label][-1] for block in shown if label in block.values]
        return text

    def number(self, label, *slots):
        return float(self.read(label, *slots).replace("−", "-").replace(",", "").rstrip("% cm"))

    @property
    def status(self):
        return self.blocks(Note, "status")[0]

    @property
    def text(self):
        return " ".join(f"{note.title} {note.text}" for note in self.blocks(Note, "verdict"))

    @property
    def done(self):
        return "✓" in self.text
