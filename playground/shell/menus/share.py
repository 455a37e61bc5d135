"""The Share menu: links and scene files, exports, assignments and marking."""

import streamlit as st

from core import UserError
from core.language import current, tr
from playground.edits import Load
from playground.scene import Scene, assignments, limits, links, locks, reason
from playground.shell.component import notify, send
from playground.shell.menus import assignment, figure, marking
from playground.shell.menus.widgets import download, offer, refuse
from playground.training import fitting


def menu(scene: Scene) -> None:
    parts = [(tr("Link"), _scene), (tr("Export"), _exports), (tr("Assignment"), assignment.tab)]
    if not (scene.posed and scene.posed.mode == "working" and scene.posed.student):
        parts.append((tr("Mark"), marking.tab))
    # Streamlit remembers the open tab by its label.
    tabs = st.tabs([label for label, _ in parts], key=f"share {current()}", on_change="rerun")
    for tab, (_, draw) in zip(tabs, parts, strict=True):
        if tab.open:
            with tab:
                draw(scene)


def _scene(scene: Scene) -> None:
    st.caption(tr("The link holds the points and every setting. Nothing is stored on the server."))
    if scene.frozen_fits:
        st.caption(tr("It also holds the points of the frozen panels in Side by side."))
    too_large = tr("This scene is too large for a link. Share the file instead.")
    offer(assignments.for_sharing(scene), "scene", tr("Save the scene file"), too_large)
    st.file_uploader(
        tr("Open a scene or assignment file"),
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
        st.caption(tr("An assignment for marks has no exports, as they would hold its test points."))
        return
    figure.buttons()
    if advice := fitting.what_is_missing(scene):
        refuse(UserError(advice))
        download(tr("Points (CSV)"), "points.csv")
        return
    with st.container(horizontal=True):
        figure.gif_button()
        download(tr("Live handout (HTML)"), "handout.html")
    st.caption(tr("The handout is one file, which needs no server or network."))
    if any(locks.is_hidden(scene, control) for control in ("degree", "lam", "model")):
        download(tr("Points (CSV)"), "points.csv")  # The rest would show what the assignment hides.
        return
    with st.container(horizontal=True):
        download(tr("Points (CSV)"), "points.csv")
        download(tr("Formula (LaTeX)"), "formula.tex")
    with st.container(horizontal=True):
        download(tr("Script for core"), "fit_with_core.py")
        download(tr("Script for scikit-learn"), "fit_with_sklearn.py")
