"""The pickers that show how a file was read, and read it again when one is changed."""

from typing import Any

import streamlit as st

from core.language import current, tr, tr_as
from playground.files import tables
from playground.shell.menus.widgets import translated

# The last table read. It belongs to one student's session, and goes when the dialog closes.
TABLE = "imported table"
_FIELDS = ("encoding", "separator", "header_row", "decimal", "sheet", "keep_na")


def read(data: bytes, name: str, identity: str, encoding: str | None = None) -> tables.OpenedFile:
    """The table, under its pickers. They stay up when it cannot be read."""
    chosen: dict[str, Any] = {field: st.session_state.get(f"{identity} {field}") for field in _FIELDS}
    chosen["encoding"] = chosen["encoding"] or encoding
    reading = identity, chosen, current()
    try:
        if st.session_state.get(TABLE, [None])[0] != reading:
            st.session_state[TABLE] = reading, tables.open_table(data, name, **chosen)
    except tables.Unreadable as error:
        _pickers(identity, error.settings, has_encoding=not encoding)
        raise
    table: tables.OpenedFile = st.session_state[TABLE][1]
    _pickers(identity, table.settings, has_encoding=not encoding)
    return table


def offer_na(identity: str) -> None:
    st.checkbox(tr("NA is a class, not a missing value"), key=f"{identity} keep_na")


def _pickers(identity: str, settings: tables.Settings, has_encoding: bool) -> None:
    def picker(label: str, field: str, texts: dict[Any, str]) -> None:
        used = getattr(settings, field)
        st.selectbox(
            label,
            list(texts),
            None,
            format_func=texts.__getitem__,
            key=f"{identity} {field}",
            placeholder=tr("Choose") if used is None else texts.get(used, str(used)),
        )

    if settings.sheets == ():  # A workbook that would not open: no setting can help.
        return
    with st.container(horizontal=True):
        if settings.sheets:
            picker(tr("Sheet"), "sheet", {sheet: sheet for sheet in settings.sheets})
        else:
            if has_encoding:
                picker(tr("Encoding"), "encoding", translated(tables.ENCODINGS))
            picker(tr("Separator"), "separator", translated(tables.SEPARATORS))
        picker(tr("Decimal mark"), "decimal", {".": tr_as("decimal mark", "Point"), ",": tr("Comma")})
        rows = {row: tr("Row {row}", row=row) for row in range(1, 301)}
        picker(tr("Header row"), "header_row", {0: tr_as("header row", "None")} | rows)
