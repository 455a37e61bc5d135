"""The Share menu: links and scene files, exports, assignments and marking."""

import streamlit as st

from core import UserError
from playground.edits import Load
from playground.scene import Scene, assignments, limits, links, reason
from playground.shell.component import notify, send
from playground.shell.menus import assignment, figure, marking
from playground.shell.menus.widgets import download, offer, refuse
from playground.training import fitting


def menu(scene: Scene) -> None:
    parts = {"Link": _scene, "Export": _exports, "Assignment": assignment.tab, "Mark": marking.tab}
    if scene.posed and scene.posed.mode == "working" and scene.posed.student:
        del parts["Mark"]
    for tab, draw in zip(st.tabs(list(parts), key="share", on_change="rerun"), parts.values(), strict=True):
        if tab.open:
            with tab:
                draw(scene)


def _scene(scene: Scene) -> None:
    st.caption("The link holds the points and every setting. Nothing is stored on the server.")
    offer(assignments.for_sharing(scene), "scene")
    st.file_uploader(
        "Open a scene or assignment file",
        key="scene file",
        on_change=_open_file,
        max_upload_size=limits.MAX_SCENE_BYTES // 10**6,
    )


def _open_file() -> None:
    if file := st.session_state["scene file"]:
        try:
            send(Load(scene=links.from_file(file.getvalue())))
        except UserError as error:
            notify(reason(error))


def _exports(scene: Scene) -> None:
    if scene.for_marks:
        st.caption("An assignment for marks has no exports, as they would hold its test points.")
        return
    figure.buttons()
    if advice := fitting.what_is_missing(scene):
        refuse(UserError(advice))
        download("Points (CSV)", "points.csv")
        return
    with st.container(horizontal=True):
        figure.gif_button()
        download("Live handout (HTML)", "handout.html")
    st.caption("The handout is one file with working sliders, which needs no server or network.")
    with st.container(horizontal=True):
        download("Points (CSV)", "points.csv")
        download("Formula (LaTeX)", "formula.tex")
    with st.container(horizontal=True):
        download("Script for core", "fit_with_core.py")
        download("Script for scikit-learn", "fit_with_sklearn.py")
