"""The scenes that this browser has kept. It sends only their titles, and opens or forgets them itself."""

import streamlit as st

from playground.shell import component


def scenes() -> None:
    kept = component.recent_scenes()
    with st.expander("Recent scenes", expanded=True, key="recent"):
        st.caption("They are kept in this browser only." if kept else "This browser has kept none.")
        for entry in kept:
            with st.container(horizontal=True, vertical_alignment="center", gap="small", wrap=False):
                st.text(f"{entry['title']}\n{entry['when']}", width="stretch")
                st.button(
                    "Open",
                    type="tertiary",
                    key=f"recall {entry['key']}",
                    on_click=component.recall,
                    args=[entry["key"]],
                )
                st.button(
                    "Forget",
                    type="tertiary",
                    key=f"forget {entry['key']}",
                    on_click=component.forget,
                    args=[[entry["key"]]],
                )
        if len(kept) > 1:
            st.button("Forget them all", on_click=component.forget, args=[[entry["key"] for entry in kept]])
