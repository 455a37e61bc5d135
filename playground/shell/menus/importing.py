"""The dialog that brings a table in. The scene changes only when the user accepts the points."""

from typing import Any

import pandas as pd
import streamlit as st
from pydantic import ValidationError

from core import UserError
from playground.edits import Load
from playground.files import columns, tables
from playground.files.samples import SAMPLES
from playground.scene import starters
from playground.shell.component import notify, send
from playground.shell.menus.widgets import refuse

ASKED = "importing"
# The last table read. It belongs to one student's session, and goes when the dialog closes.
TABLE = "imported table"
PREVIEW_ROWS = 100


def ask() -> None:
    st.session_state.update({ASKED: True, "menu-Data": False})


def dialog_if_asked() -> None:
    if st.session_state.get(ASKED):
        _dialog()


def _close() -> None:
    for key in (ASKED, TABLE):
        st.session_state.pop(key, None)


@st.dialog("Bring your own data", width="large", on_dismiss=_close)
def _dialog() -> None:
    origins = ["Upload", "Paste", *SAMPLES]
    titles = {name: sample.title for name, sample in SAMPLES.items()}
    origin = st.segmented_control(
        "Source",
        origins,
        default="Upload",
        required=True,
        format_func=lambda name: titles.get(name, name),
        label_visibility="collapsed",
    )
    try:
        if sample := SAMPLES.get(origin):
            st.text(sample.credit)
            _choose(sample.load(), origin, sample.choice, sample.credit)
        elif origin == "Upload":
            if file := st.file_uploader("CSV, TSV, space-aligned text or xlsx", key="table file"):
                _choose(_read(file.getvalue(), file.name, file.file_id), file.file_id)
        elif text := st.text_area("Paste rows from a spreadsheet or a text file, then press Ctrl+Enter"):
            _choose(_read(text.encode(), "pasted.txt", str(hash(text)), "utf-8"), str(hash(text)))
    except (UserError, ValidationError) as error:
        refuse(error)


def _read(data: bytes, name: str, identity: str, encoding: str | None = None) -> pd.DataFrame:
    """The table, under pickers that show how it was read. They stay up when it cannot be."""
    names = ("encoding", "separator", "header_row", "decimal", "sheet")
    chosen = {field: st.session_state.get(f"{identity} {field}") for field in names}
    chosen["encoding"] = chosen["encoding"] or encoding
    table = None
    try:
        if st.session_state.get(TABLE, [None])[0] != (identity, chosen):
            st.session_state[TABLE] = (identity, chosen), tables.open_table(data, name, **chosen)
        table = st.session_state[TABLE][1]
    finally:
        _pickers(identity, table)
    if table.skipped:
        st.text(" ".join(table.skipped))
    return table.frame


def _pickers(identity: str, table: tables.OpenedFile | None) -> None:
    def picker(label: str, field: str, texts: dict[Any, str]) -> None:
        used = getattr(table, field, None)
        placeholder = texts.get(used, str(used)) if used is not None else "Choose"
        st.selectbox(
            label,
            list(texts),
            None,
            format_func=texts.__getitem__,
            key=f"{identity} {field}",
            placeholder=placeholder,
        )

    with st.container(horizontal=True):
        if table and table.sheets:
            picker("Sheet", "sheet", {sheet: sheet for sheet in table.sheets})
        else:
            picker("Encoding", "encoding", {encoding: encoding for encoding in tables.ENCODINGS})
            picker("Separator", "separator", tables.SEPARATORS)
        picker("Decimal mark", "decimal", {".": "Point", ",": "Comma"})
        picker("Header row", "header_row", {0: "None"} | {row: f"Row {row}" for row in range(1, 101)})


def _choose(
    frame: pd.DataFrame, identity: str, suggested: columns.Choice | None = None, credit: str = ""
) -> None:
    st.dataframe(frame.head(PREVIEW_ROWS), height=143)
    names = list(frame.columns)
    key = f"{identity} {hash(tuple(names))}"
    with st.container(horizontal=True):
        kinds = ["Classification", "Regression"]
        kind = st.selectbox(
            "Model", kinds, int(not suggested and columns.suits_regression(frame)), key=f"{key} model"
        )
        regression = kind == "Regression"
        choice = suggested if suggested and not regression else columns.suggest(frame, regression)
        labels = ["Input", "Target"] if regression else ["Input across", "Input up", "Label"]
        *inputs, target = (
            st.selectbox(label, names, names.index(name), key=f"{key} {label}")
            for label, name in zip(labels, (*choice.inputs, choice.target), strict=True)
        )
    choice = columns.Choice(tuple(inputs), target)
    try:
        found, action = columns.extract(frame, choice, regression), "Use these points"
    except columns.TooManyPoints as error:
        refuse(error)
        found, action = columns.extract(frame, choice, regression, sample=True), "Use a random sample"
    summary = (
        f"{len(found.x):,} point"
        + "s" * (len(found.x) > 1)
        + (f" in these classes: {', '.join(found.classes)}." if found.classes else ".")
    )
    footer = st.container(horizontal=True, vertical_alignment="center")
    footer.text(" ".join([summary, *found.dropped]), width="stretch")
    if footer.button(action, type="primary"):
        scene = starters.tabulated(
            found.x, found.label, found.test, found.axis_names, found.classes, regression
        )
        send(Load(scene=scene.replace(credit=credit)))
        notify("Undo brings back the scene that you had before these points.")
        _close()
        st.rerun()
