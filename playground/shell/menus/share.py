"""The Share menu: links and scene files, exports, exercises, and the room's address."""

import streamlit as st

from core import UserError
from playground.edits import Edit, Load
from playground.exports import image
from playground.picture.measures import measure_of
from playground.scene import Exercise, Scene, limits, links, reason
from playground.shell.component import notify, save_file, save_image, send
from playground.shell.menus import exercise_form, room
from playground.shell.menus.widgets import refuse
from playground.training import fitting


def menu(scene: Scene) -> None:
    parts = {"Link": _scene, "Export": _exports, "Exercise": _exercise}
    for tab, draw in zip(st.tabs(list(parts), key="share", on_change="rerun"), parts.values(), strict=True):
        if tab.open:
            with tab:
                draw(scene)


def _download(label: str, file_name: str, *first: Edit) -> None:
    # Not a callback, which would miss the text that this very click commits.
    if st.button(label, width="stretch"):
        save_file(file_name, *first)


def _offer(scene: Scene, name: str, *first: Edit) -> None:
    if link := links.to_link(scene):
        st.code(room.address() + link, language=None)
    else:
        st.warning(f"This {name} is too large for a link. Share the file instead.")
    _download(f"Save the {name} file", f"{name}.json", *first)


def _scene(scene: Scene) -> None:
    st.caption("The link holds the points and every setting. Nothing is stored on the server.")
    _offer(scene, "scene")
    st.file_uploader(
        "Open a scene or exercise file",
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
    _download("Points (CSV)", "points.csv")
    with st.container(horizontal=True):
        for file_format in ("png", "svg"):
            if st.button(f"Figure ({file_format.upper()})", width="stretch"):
                save_image(image.points_figure(scene), file_format)
    if advice := fitting.what_is_missing(scene):
        refuse(UserError(advice))
        return
    _download("Animation for slides (HTML)", "descent.html")
    _download("Formula (LaTeX)", "formula.tex")
    with st.container(horizontal=True):
        _download("Script for core", "fit_with_core.py")
        _download("Script for scikit-learn", "fit_with_sklearn.py")


def _exercise(scene: Scene) -> None:
    start = scene.plain().replace(preset=None)
    fields = exercise_form.ask(scene)
    if fields["target"] is not None and not len(fitting.split(scene)[1]):
        st.warning("A target needs test points. Hold some out in the Data menu.")
    elif (fields["target"] or 0) > measure_of(scene).highest_target:
        st.warning("No fit can score over 100%.")
    elif fields["question"].strip():
        posed = start.replace(exercise=Exercise(**fields, start=start))
        _offer(posed, "exercise", Load(scene=posed))
        if st.button("Try it as a student", width="stretch"):
            send(Load(scene=posed))
    else:
        st.caption("Write a question, and the exercise's link appears here.")
