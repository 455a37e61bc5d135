"""The dialog that brings a table in. The scene changes only when the user accepts the points."""

import pandas as pd
import streamlit as st
from pydantic import ValidationError

from core import UserError
from core.language import later, listed, sentences, tr, tr_count
from playground.edits import Import
from playground.files import columns, kept_table
from playground.files.samples import SAMPLES
from playground.scene import Kind, starters
from playground.shell.component import notify, send
from playground.shell.menus import import_settings
from playground.shell.menus.widgets import refuse, translated

ASKED = "importing"
PREVIEW_ROWS = 100
ORIGINS = {"upload": later("Upload"), "paste": later("Paste")}
MODELS = {
    Kind.CLASSIFICATION: (
        later("Classification"),
        (later("Input across"), later("Input up"), later("Label")),
    ),
    Kind.ONE_INPUT: (later("Classification on one input"), (later("Input"), later("Label"))),
    Kind.REGRESSION: (later("Regression"), (later("Input"), later("Target"))),
}


def ask() -> None:
    st.session_state.update({ASKED: True, "menu-Data": False})


def dialog_if_asked() -> None:
    if st.session_state.get(ASKED):
        st.dialog(tr("Bring your own data"), width="large", on_dismiss=_close)(_dialog)()


def _close() -> None:
    for key in (ASKED, import_settings.TABLE):
        st.session_state.pop(key, None)


def _dialog() -> None:
    titles = translated(ORIGINS | {name: sample.title for name, sample in SAMPLES.items()})
    origin = st.pills(
        tr("Source"),
        list(titles),
        default="upload",
        required=True,
        format_func=titles.__getitem__,
        label_visibility="collapsed",
    )
    try:
        if sample := SAMPLES.get(origin):
            st.text(sample.credit)
            frame = sample.load()
            _preview(frame)
            _offer(frame, _choose(frame, origin, sample.choice), origin, credit=sample.credit)
        elif origin == "upload":
            if file := st.file_uploader(
                tr("CSV, text, ARFF, or an .xlsx, .xls or .ods workbook"), key="table file"
            ):
                _import(file.getvalue(), file.name, file.file_id)
        elif text := st.text_area(tr("Paste rows from a spreadsheet or a text file, then press Ctrl+Enter")):
            _import(text.encode(errors="replace"), "pasted.txt", str(hash(text)), "utf-8")
    except (UserError, ValidationError) as error:
        refuse(error)


def _import(data: bytes, name: str, identity: str, encoding: str | None = None) -> None:
    table = import_settings.read(data, name, identity, encoding)
    _preview(table.frame)
    choice = _choose(table.frame, identity, columns.suggest(table.frame))
    if choice.kind.has_classes and choice.target in table.with_na:
        import_settings.offer_na(identity)
    _offer(table.frame, choice, identity, table.skipped)


def _preview(frame: pd.DataFrame) -> None:
    st.dataframe(frame.head(PREVIEW_ROWS), height=143)


def _choose(frame: pd.DataFrame, identity: str, suggested: columns.Choice) -> columns.Choice:
    names = list(frame.columns)
    key = f"{identity} {hash((*names, suggested))}"
    with st.container(horizontal=True):
        kinds = list(MODELS)
        kind = st.selectbox(
            tr("Model"),
            kinds,
            kinds.index(suggested.kind),
            {kind: tr(title) for kind, (title, _) in MODELS.items()}.__getitem__,
            f"{key} model",
            placeholder=tr("Choose"),
            width=310,
        )
        choice = suggested if kind == suggested.kind else columns.suggest(frame, kind)
        roles = zip(MODELS[kind][1], (*choice.inputs, choice.target), strict=True)
        *inputs, target = (
            st.selectbox(
                tr(label), names, names.index(name), key=f"{key} {kind} {index}", placeholder=tr("Choose")
            )
            for index, (label, name) in enumerate(roles)
        )
    return columns.Choice(kind, tuple(inputs), target)


def _offer(
    frame: pd.DataFrame,
    choice: columns.Choice,
    identity: str,
    skipped: tuple[str, ...] = (),
    credit: str = "",
) -> None:
    """What the choice gives, and the button that accepts it."""
    merge = columns.merges_case(frame, choice.target) if choice.kind.has_classes else None
    if merge is not None:
        merge = st.checkbox(
            tr("Merge labels that differ only by case"), merge, f"{identity} {choice.target} case"
        )
    try:
        found, action = columns.extract(frame, choice, merge_case=merge), tr("Use these points")
    except columns.TooManyPoints as error:
        refuse(error)
        found, action = (
            columns.extract(frame, choice, sample=True, merge_case=merge),
            tr("Use a random sample"),
        )
    if classes := listed(found.classes):
        summary = tr_count(
            "{count:,} point in these classes: {classes}.",
            "{count:,} points in these classes: {classes}.",
            len(found.x),
            classes=classes,
        )
    else:
        summary = tr_count("{count:,} point.", "{count:,} points.", len(found.x))
    footer = st.container(horizontal=True, vertical_alignment="center")
    footer.text(summary, width="stretch")
    if notes := [*found.notes, *skipped]:
        st.text(sentences(*notes))
    if footer.button(action, type="primary"):
        scene = starters.tabulated(
            found.x, found.label, found.test, found.axis_names, found.classes, choice.kind
        )
        table, about_table = kept_table.keep(frame, choice, found)
        send(Import(scene=scene.replace(credit=credit)), table and table.replace(credit=credit))
        notify(sentences(tr("Undo brings back the scene that you had before these points."), about_table))
        _close()
        st.rerun()
