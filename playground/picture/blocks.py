"""What the stage can show. Python describes a picture in these blocks, and the browser only draws them.

scripts/block_types.py turns these classes into types for JavaScript.
"""

import base64
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pydantic_core
from numpy.typing import ArrayLike, NDArray

from playground.edits import Edit

# Figures are plain dicts: plotly's own classes take longer to validate than the model takes to fit.
Figure = dict[str, Any]
Trace = dict[str, Any]
Tone = Literal["plain", "quiet", "good", "warn", "bad"]


@dataclass(frozen=True)
class Block:
    kind: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", type(self).__name__.lower())


@dataclass(frozen=True)
class Option:
    text: str
    edit: Edit
    chosen: bool | None = None
    shortcut: str = ""
    disabled: bool = False
    # Changing the view is not a step to undo, and Undo leaves it as it is.
    undoable: bool = True


@dataclass(frozen=True)
class Term:
    """Where `word` first stands in a block's text, it explains itself on hover, focus or tap."""

    word: str
    meaning: str


@dataclass(frozen=True)
class Buttons(Block):
    label: str
    options: Sequence[Option]
    style: Literal["joined", "loose", "tabs", "chips", "primary", "links"] = "loose"
    name: str = ""  # For a lesson or the tour to know it by, in any language.


@dataclass(frozen=True)
class Select(Block):
    label: str
    options: Sequence[Option]
    placeholder: str = ""
    caption: str | None = None  # What is written beside it, if not its label.
    name: str = ""


@dataclass(frozen=True)
class Slider(Block):
    """Slides the setting or knob `name` through `values`, and the picture follows before release."""

    label: str
    name: str
    values: Sequence[float]
    texts: Sequence[str]
    position: int
    text: str
    hint: str = ""
    disabled: bool = False
    terms: Sequence[Term] = ()


@dataclass(frozen=True)
class Copy(Block):
    label: str
    text: str
    done: str = ""  # What to say afterwards, if not the text itself.


@dataclass(frozen=True)
class Save(Block):
    """Downloads one of exports.files, under `name`, and then says `done`."""

    label: str
    file: str
    name: str
    done: str


@dataclass(frozen=True)
class Entry(Block):
    """A box to type in, which fills its edit's `text`: at each key, or else at a press of `button`."""

    label: str
    text: str
    edit: Edit
    longest: int
    button: str = ""


@dataclass(frozen=True)
class Question(Block):
    title: str
    pieces: Sequence[Any]  # See maths.pieces.


@dataclass(frozen=True)
class Invitation(Block):
    qr: str  # An image's address.
    address: str
    code: str


@dataclass(frozen=True)
class Link(Block):
    label: str
    address: str


@dataclass(frozen=True)
class Note(Block):
    """Plain text, never markup, so it can quote the user."""

    text: str
    title: str = ""
    tone: Tone = "plain"
    frames: Sequence[str] = ()  # The text at each frame, if it follows the playback.
    terms: Sequence[Term] = ()
    hint: str = ""  # What the reader can do here. It follows the text, except in a saved figure.


@dataclass(frozen=True)
class Swatch:
    name: str
    path: str  # As in a Look. A line's reaches twice as far to each side.
    fill: str = "none"
    outline: str = "none"
    ground: str = "none"


@dataclass(frozen=True)
class Legend(Block):
    swatches: Sequence[Swatch]


@dataclass(frozen=True)
class Key(Block):
    """What the shading means: its colours, between two texts. Two of them fade into each other."""

    before: str
    colours: Sequence[str]
    after: str


@dataclass(frozen=True)
class Tally(Block):
    """The mistakes on new points, beside those on the training points, at each frame."""

    new: Sequence[str]
    own: Sequence[str]
    arriving: Sequence[str]  # In place of `new`, at each of the marks' arrivals.


@dataclass(frozen=True)
class Readouts(Block):
    """Labelled figures, each with one text per frame (or a single text)."""

    values: dict[str, Sequence[str]]
    terms: Sequence[Term] = ()


@dataclass(frozen=True)
class Table(Block):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    colours: Sequence[str] = ()  # a swatch for each row, which makes the table a legend
    # The cells at each frame, row after row, if they follow the playback.
    frames: Sequence[Sequence[str]] = ()


@dataclass(frozen=True)
class Track:
    """One attribute of one trace, with a value for each frame."""

    trace: int
    attribute: str
    values: Any
    grows: bool = False  # Each frame shows the values up to its own.


@dataclass(frozen=True)
class Chart(Block):
    """A plotly figure. If its first trace's `customdata` are edits, a click applies the nearest."""

    label: str
    figure: Figure
    tracks: Sequence[Track] = ()
    # Where the playback cursor stands at each frame, from 0 to 1 across the plotting area.
    cursor: Sequence[float] = ()
    # Two knobs that a click sets to its x and y.
    picks: tuple[str, str] | None = None
    short: bool = False  # It takes less of the room than its neighbours.


@dataclass(frozen=True)
class Look:
    name: str
    colour: str
    symbol: str  # plotly's name for the shape
    path: str  # the same shape as an SVG path of radius about 1
    outline: str = ""  # if it is not white, or for a hollow mark its colour


@dataclass(frozen=True)
class Marks:
    """The points that are drawn. `wrong` has one bit per frame and training point."""

    x: NDArray[np.float64]
    y: NDArray[np.float64]
    label: NDArray[np.intp]
    training: int  # These come first. The rest are test points.
    own: int  # After this many come the source's test points, which the user cannot move.
    looks: Sequence[Look]
    wrong: str = ""
    # In a trial `wrong` is about the test points instead, and this many have landed at each moment.
    arrivals: Sequence[int] = ()


@dataclass(frozen=True)
class Field:
    """z over the plot at every frame: the sum over terms of θ × columns[x, a] × rows[y, b].

    The browser multiplies these tables and looks h up in `response`, so it needs no model of its own.
    With no `rows` the field is a curve. Arrays are packed as float64, because overfitted weights cancel.
    """

    columns: str
    rows: str | None
    size: int
    powers: Sequence[Sequence[int]]
    theta: str
    frames: int
    names: Sequence[str]  # what the tooltip calls each run's h
    colours: Sequence[str]
    response: str | None  # h at evenly spaced z from −reach to reach; None when h is z
    reach: float
    level: float | None  # the z at which the prediction changes; None draws no line
    line: dict[str, Any]
    shaded: bool
    # Each h is then its share of the sum of eᶻ.
    softmax: bool = False
    only: int | None = None  # Draw this run alone, against the rest.
    solid: bool = False  # Each region is filled with its predicted class's grey, however sure the model is.


@dataclass(frozen=True)
class Board(Block):
    """Points over a field, on the axes of `backdrop`."""

    backdrop: Chart
    marks: Marks
    field: Field | None
    beside: Field | None = None  # Another fit, whose boundary alone is drawn, under the field's.
    bundle: Field | None = None  # Its frames' boundaries are all drawn at once.


@dataclass(frozen=True)
class Group(Block):
    blocks: Sequence[Block]
    # An "extra" waits behind More controls, and a phone has no room for what is "spare".
    # "early" shows until the playback ends, and "late" from then on.
    style: Literal["row", "column", "grid", "bar", "list", "panels", "extra", "spare", "early", "late"] = (
        "row"
    )


@dataclass(frozen=True)
class Pen:
    """What the user may do to the points."""

    looks: Sequence[Look]
    decimals: tuple[int, int]
    can_add_class: bool
    can_clear: bool
    can_place_test: bool
    locked: bool
    hidden: bool
    # A height for each class. Points then keep to these lines, and a click takes the nearest one's class.
    rails: Sequence[float] = ()
    sketches: bool = False  # A drag draws a line, and the points stay as they are.


@dataclass(frozen=True)
class Beat:
    """One stop of the tour: it points at the control of this name, makes its edit, and waits."""

    text: str
    control: str
    edit: Edit
    seconds: float
    suspense: bool = False  # The scores and the verdict would give the next stop away.


Slot = Literal[
    "banner",
    "controls",
    "others",
    "extras",
    "intro",
    "pickers",
    "trial",
    "status",
    "tabs",
    "view",
    "readouts",
    "verdict",
    "cures",
]
Slots = dict[Slot, Sequence[Block] | None]
# The playground's view is beside its plot, wide or in its place. A lesson shows either figure, or both.
Layout = Literal["side", "wide", "full", "board", "view", "both"]


@dataclass(frozen=True)
class Picture:
    """Everything on the stage. A slot of None is still being worked out, and an Update will fill it."""

    board: Board
    pen: Pen
    slots: Slots
    layout: Layout
    after_edit: str
    training_points: int
    fitted_points: int = 0
    key: str = ""  # changes when the fit does
    iterations: Sequence[int] = ()
    view: str = ""
    tour: Sequence[Beat] = ()


@dataclass(frozen=True)
class Update:
    slots: dict[Slot, Sequence[Block]]
    # A field whose frames are all drawn at once, over the main board.
    bundle: Field | None = None


@dataclass(frozen=True)
class Sheet:
    """A figure to be saved. The browser lays it out off screen, and saves what it has drawn."""

    blocks: Sequence[Block]
    width: int
    template: Figure
    greyscale: bool = False
    frames: Sequence[int] = ()  # Those to film. Without any, it is the frame on screen.


def within(block: Block) -> Iterator[Block]:
    """The block, and every block in it."""
    yield block
    for each in block.blocks if isinstance(block, Group) else ():
        yield from within(each)


def slider(label: str, name: str, value: float, stops: dict[float, str], text: str, **more: Any) -> Slider:
    """A slider resting on the stop nearest to `value`."""
    values = list(stops)
    position = min(range(len(values)), key=lambda index: abs(values[index] - value))
    return Slider(label, name, values, list(stops.values()), position, text, **more)


def pack(values: ArrayLike, dtype: type = np.float64) -> str:
    return base64.b64encode(np.ascontiguousarray(values, dtype=dtype).tobytes()).decode()


def to_json(value: Any) -> bytes:
    """NaN and infinity become null, which plotly draws as a gap."""
    return pydantic_core.to_json(value, inf_nan_mode="null", fallback=lambda array: array.tolist())
