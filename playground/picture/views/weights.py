"""θ as bars that move with the playback, switches for single terms, and the fitted formula."""

import numpy as np

from core.language import tr
from playground.edits import Set, ToggleTerm
from playground.picture import formula, notation
from playground.picture.blocks import Buttons, Chart, Copy, Group, Note, Option, Table, Track, Update
from playground.picture.figures import style
from playground.scene import locks
from playground.training.fitting import Checkpoint, Fit


def bars(fit: Fit) -> Chart:
    names = [notation.term(powers) for powers in fit.features.exponents]
    thetas, several = fit.thetas, len(fit.run_labels) > 1
    traces = [
        {
            "type": "bar",
            "x": names,
            "y": thetas[-1, run],
            "name": style.plain(fit.scene.classes[label]),
            "marker": {"color": style.COLOURS[label] if several else style.ACCENT},
        }
        for run, label in enumerate(fit.run_labels)
    ]
    reach = 1.08 * np.abs(thetas).max() or 1
    figure = style.figure(
        traces,
        style.axis("", type="category"),
        style.axis(
            tr("θ, scaled") if fit.scene.scale else "θ",
            range=[-reach, reach],
            zeroline=True,
            zerolinecolor=style.GREY,
            hoverformat=".4g",
        ),
        showlegend=False,
        margin={"t": 8, "b": 34},
    )
    return Chart(
        tr("The weight of each term"), figure, [Track(run, "y", thetas[:, run]) for run in range(len(traces))]
    )


def theta_table(fit: Fit) -> Group:
    """The final θ. In the data's own units it is what other programs print."""
    with np.errstate(all="ignore"):  # On a tiny axis, high powers' weights overflow.
        raw = fit.features.unscale(fit.thetas[-1])
    if len(raw) > 1:
        # A heading starts with θ, so that no spreadsheet takes a class's name for a formula.
        names = [" ".join(fit.scene.classes[label].split()) for label in fit.run_labels]
        columns = {
            tr("θ ({name}), raw units", name=name): theta for name, theta in zip(names, raw, strict=True)
        }
    else:
        columns = {tr("θ, raw units"): raw[0]} | (
            {tr("θ, scaled"): fit.thetas[-1, 0]} if fit.scene.scale else {}
        )
    header = [tr("Term"), *columns]
    rows = list(
        zip(
            map(notation.term, fit.features.exponents.tolist()),
            np.transpose([*columns.values()]).tolist(),
            strict=True,
        )
    )
    exact = "\n".join(
        "\t".join(row) for row in [header, *([term, *map(repr, theta)] for term, theta in rows)]
    )
    blocks = [
        Group(
            [Note("", tr("The final θ")), Copy(tr("Copy the table"), exact, tr("Copied, with every digit."))],
            "bar",
        ),
        Table(header, [[term, *(notation.number(each, 7) for each in theta)] for term, theta in rows]),
    ]
    return Group(blocks, "list")


def draw(fit: Fit, checkpoint: Checkpoint) -> Update:
    scene = fit.scene
    terms = [tuple(powers) for powers in fit.features.exponents.tolist()[1:]]
    switches = [
        Option(
            notation.term(powers),
            ToggleTerm(powers=powers),
            powers not in scene.without,
            disabled=locks.is_locked(scene, "degree"),
        )
        for powers in terms
    ]
    penalties = [
        Option(
            text,
            Set(values={"penalty": name}),
            scene.penalty == name,
            disabled=locks.is_locked(scene, "model"),
        )
        for name, text in (("l2", tr("L2 shrinks")), ("l1", tr("L1 removes")))
    ]
    in_use = np.count_nonzero(fit.thetas[-1, :, 1:].any(axis=0))
    count = Note(
        "",
        tr("The final fit uses {used} of {count} terms.", used=1 + in_use, count=1 + len(terms)),
        hint=tr("Click one to switch it."),
    )
    formulas = formula.as_text(fit)
    units = (
        tr("In the data's own units, so its weights differ from the bars")
        if scene.scale
        else tr("In the data's own units")
    )
    written = Note(formulas[-1], units, "quiet", formulas)
    heading = Group([count, Buttons(tr("Penalty"), penalties, "joined")], "bar")
    return Update(
        {"view": [bars(fit), heading, Buttons(tr("Terms"), switches, "chips"), written, theta_table(fit)]}
    )
