"""Saving what is on screen, from the playground or a lesson."""

import streamlit as st

from playground.exports.figures import Wanted
from playground.shell.component import save_figure

PARTS = {"all": "All on screen", "plot": "The plot", "view": "The view beside it"}


def buttons() -> None:
    st.segmented_control(
        "What to save",
        PARTS,
        format_func=PARTS.__getitem__,
        default="all",
        required=True,
        key="figure part",
        label_visibility="collapsed",
        width="stretch",
    )
    st.checkbox("Greyscale, for print", key="figure greyscale")
    with st.container(horizontal=True):
        for ending in ("png", "svg"):
            st.button(
                f"Figure ({ending.upper()})", width="stretch", on_click=_save, args=(f"figure.{ending}",)
            )


def gif_button() -> None:
    st.button("Animation (GIF)", width="stretch", on_click=_save, args=("descent.gif", True))


def _save(name: str, moving: bool = False) -> None:
    chosen = st.session_state
    save_figure(name, Wanted(part=chosen["figure part"], greyscale=chosen["figure greyscale"], moving=moving))
