"""Saving what is on screen, from the playground or a lesson."""

import streamlit as st

from core.language import later, tr
from playground.exports.figures import Wanted
from playground.shell.component import save_figure
from playground.shell.menus.widgets import translated

PARTS = {"all": later("All on screen"), "plot": later("The plot"), "view": later("The view beside it")}


def buttons() -> None:
    st.segmented_control(
        tr("What to save"),
        PARTS,
        format_func=translated(PARTS).__getitem__,
        default="all",
        required=True,
        key="figure part",
        persist_state="session",
        label_visibility="collapsed",
        width="stretch",
    )
    st.checkbox(tr("Greyscale, for print"), key="figure greyscale", persist_state="session")
    with st.container(horizontal=True):
        for ending in ("png", "svg"):
            label = tr("Figure ({format})", format=ending.upper())
            st.button(label, width="stretch", on_click=_save, args=(f"figure.{ending}",))


def gif_button() -> None:
    st.button(tr("Animation (GIF)"), width="stretch", on_click=_save, args=("descent.gif", True))


def _save(name: str, moving: bool = False) -> None:
    chosen = st.session_state
    save_figure(name, Wanted(part=chosen["figure part"], greyscale=chosen["figure greyscale"], moving=moving))
