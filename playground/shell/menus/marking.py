"""Share → Mark: what `logistic-playground mark` does, for the assignment that is open."""

from functools import partial

import streamlit as st

from core import UserError
from core.language import tr
from playground.marking import marks, page, submissions, table
from playground.marking.submissions import File
from playground.scene import Assignment, Scene
from playground.shell.menus.progress import with_progress
from playground.shell.menus.widgets import refuse
from playground.training.fitting import Checkpoint


def tab(scene: Scene) -> None:
    if not scene.assignment:
        st.caption(tr("First open the assignment to be marked: by its link, or its file under Link."))
        return
    try:
        assignment = marks.to_mark(scene)
        uploads = st.file_uploader(
            tr("Students' files, or a zip of them"), accept_multiple_files=True, key="students files"
        )
        if not uploads:
            return
        files = [File(each.name, each.getvalue()) for each in uploads]
        inputs = assignment, [each.file_id for each in uploads]
        work = partial(_mark, assignment, files)
        (count, *problems), csv, html = with_progress("marks", tr("Marking"), inputs, work)
    except UserError as error:
        refuse(error)
        return
    st.text(count)
    st.download_button(tr("Marks (CSV)"), csv, "marks.csv", on_click="ignore", width="stretch")
    st.download_button(
        tr("Everyone's boundaries (HTML)"), html, "marks.html", on_click="ignore", width="stretch"
    )
    if problems:
        refuse(UserError("\n\n".join(problems)))


def _mark(
    assignment: Assignment, files: list[File], checkpoint: Checkpoint
) -> tuple[list[str], bytes, bytes]:
    rows = marks.mark(assignment, submissions.gather(files), checkpoint)
    return table.summary(rows), table.csv(assignment, rows), page.html(assignment, rows)
