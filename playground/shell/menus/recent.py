"""The scenes that this browser has kept. It sends only their titles, and opens or forgets them itself."""

import streamlit as st

from core.language import tr
from playground.shell import component


def scenes() -> None:
    kept = component.recent_scenes()
    with st.expander(tr("Recent scenes"), expanded=True, key="recent"):
        st.caption(tr("They are kept in this browser only.") if kept else tr("This browser has kept none."))
        for entry in kept:
            with st.container(horizontal=True, vertical_alignment="center", gap="small", wrap=False):
                st.text(f"{entry['title']}\n{entry['when']}", width="stretch")
                st.button(
                    tr("Open"),
                    type="tertiary",
                    key=f"recall {entry['key']}",
                    on_click=component.recall,
                    args=[entry["key"]],
                )
                st.button(
                    tr("Forget"),
                    type="tertiary",
                    key=f"forget {entry['key']}",
                    on_click=component.forget,
                    args=[[entry["key"]]],
                )
        if len(kept) > 1:
            st.button(
                tr("Forget them all"), on_click=component.forget, args=[[entry["key"] for entry in kept]]
            )
