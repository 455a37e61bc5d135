"""The Data menu: the kind of model, the starting data, test points and names."""

from functools import partial
from typing import Any

import streamlit as st

from core.language import later, tr, tr_as
from playground.edits import Edit, Redraw, RemoveClass, Set, SwitchModel
from playground.scene import Kind, Scene, Source, limits, locks, names, sources, starters
from playground.shell.component import send
from playground.shell.menus import importing, recent
from playground.shell.menus.widgets import showing, translated

KINDS = {
    Kind.CLASSIFICATION: later("Classification"),
    Kind.ONE_INPUT: later("One input"),
    Kind.REGRESSION: later("Regression"),
}


def menu(scene: Scene) -> None:
    if locks.locks_data_set(scene):
        st.caption(tr("This assignment locks the data set."))
    else:
        _points(scene)
    recent.scenes()


def _points(scene: Scene) -> None:
    showing(
        st.segmented_control,
        tr("Kind of model"),
        scene.kind,
        lambda kind: SwitchModel(kind=kind),
        key="kind",
        options=list(KINDS),
        format_func=translated(KINDS).get,
        required=True,
        width="stretch",
        label_visibility="collapsed",
    )
    if scene.kind is Kind.CLASSIFICATION and scene.points.x1 and not sources.untouched(scene):
        st.caption(tr("One input drops each point's height. Undo brings it back."))
    st.button(tr("Upload, paste or pick real data…"), on_click=importing.ask, width="stretch")
    if source := sources.in_use(scene):
        _source(source)
    showing(
        st.slider,
        tr("Hold out for testing"),
        round(100 * scene.holdout),
        lambda percent: Set(values={"holdout": percent / 100}),
        key="holdout",
        min_value=0,
        max_value=50,
        step=5,
        format="%d%%",
        help=tr("Held-out points are drawn hollow. They are scored, but never fitted."),
    )
    with st.expander(tr("Names and axes")):
        _axes(scene)
        if scene.kind.has_classes:
            _classes(scene)


def _source(source: Source) -> None:
    def redrawn(field: str, value: Any) -> Edit:
        return Redraw(source=source.replace(**{field: value}))

    title = tr(starters.TITLES[source.name])
    st.caption(tr("{data}: changing these draws new points.", data=title))
    count, seed = st.columns(2)
    most = limits.MAX_GENERATED_POINTS
    showing(
        count.number_input,
        tr("Count"),
        source.count,
        partial(redrawn, "count"),
        key="count",
        min_value=2,
        max_value=most,
        step=10,
    )
    showing(
        seed.number_input,
        tr("Seed"),
        source.seed,
        partial(redrawn, "seed"),
        key="seed",
        min_value=0,
        max_value=limits.MAX_SEED,
    )
    showing(
        st.slider,
        tr("Noise"),
        source.noise,
        partial(redrawn, "noise"),
        key="noise",
        min_value=0.0,
        max_value=limits.MAX_NOISE,
        step=0.01,
    )


def _axes(scene: Scene) -> None:
    def changed(index: int, field: str, value: Any) -> Edit:
        # Renaming makes all of the names the user's own, so they stay as they are shown.
        named = names.shown(scene) if field == "name" else scene
        axes = list(named.axes)
        axes[index] = axes[index].replace(**{field: value})
        return Set(values={"axes": axes, "classes": named.classes})

    for index, title in enumerate((tr_as("axis", "Across"), tr_as("axis", "Up"))):
        axis = names.shown(scene).axes[index]
        name, (low, high) = st.container(), st.columns(2)
        showing(
            name.text_input,
            title,
            axis.name,
            partial(changed, index, "name"),
            key=f"axis {index}",
            max_chars=limits.MAX_NAME,
        )
        if index and scene.kind is Kind.ONE_INPUT:
            break
        showing(
            low.number_input,
            tr_as("axis", "From"),
            axis.low,
            partial(changed, index, "low"),
            key=f"low {index}",
            format="%g",
        )
        showing(
            high.number_input,
            tr_as("axis", "To"),
            axis.high,
            partial(changed, index, "high"),
            key=f"high {index}",
            format="%g",
        )


def _classes(scene: Scene) -> None:
    def renamed(label: int, name: str) -> Edit:
        return Set(values={"classes": [*scene.classes[:label], name.strip(), *scene.classes[label + 1 :]]})

    for label, name in enumerate(names.shown(scene).classes):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            showing(
                st.text_input,
                tr("Class {number}", number=label + 1),
                name,
                partial(renamed, label),
                key=f"class {label}",
                max_chars=limits.MAX_NAME,
            )
            if len(scene.classes) > 2:
                st.button(tr("Remove"), key=f"remove {label}", on_click=send, args=[RemoveClass(label=label)])
