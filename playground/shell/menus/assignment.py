"""Share → Assignment. The draft is part of the scene, so Undo and Recent scenes keep it too."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from core import UserError
from core.language import ENGLISH, current, tr, tr_as
from playground import edits
from playground.marking import checks
from playground.picture.measures import measure_of
from playground.scene import Assignment, Scene, assignments, limits, locks
from playground.scene.ready_assignment import ready_assignment
from playground.shell.component import send
from playground.shell.menus.progress import with_progress
from playground.shell.menus.widgets import offer, refuse, showing, translated


def tab(scene: Scene) -> None:
    assignment = scene.assignment
    if not assignment:
        st.caption(tr("An assignment is a link or a file. It has questions, and a scene for each."))
        _button(tr("Write one, from this scene"), edits.WriteAssignment())
        _button(tr("Open a ready one"), edits.Load(scene=ready_assignment()), edits.WriteAssignment())
    elif assignment.mode == "writing":
        _form(assignments.saved(scene))
        _hand_out(scene)
    elif assignment.mode == "working" and assignment.student:
        st.caption(tr("Press Save my answers, above the plot, and give that file to your teacher."))
    else:
        _button(tr("Edit this assignment"), edits.WriteAssignment())
        _hand_out(scene)


def _button(label: str, *steps: edits.Edit) -> None:
    def press() -> None:
        for step in steps:
            send(step)

    # A callback, because the stage's next report may cut this run short before it gets here.
    st.button(label, width="stretch", on_click=press)


def _form(draft: Assignment) -> None:
    def field(widget: Callable[..., Any], label: str, name: str, **options: Any) -> None:
        of_whole = name in Assignment.model_fields
        value = getattr(draft if of_whole else draft.part, name)
        showing(
            widget,
            label,
            list(value) if isinstance(value, tuple) else value,
            lambda new: (
                edits.Amend(whole={name: new})
                if of_whole
                else edits.Amend(index=draft.current, part={name: new})
            ),
            key=f"assignment {name} {0 if of_whole else draft.current}",
            **options,
        )

    field(st.text_input, tr("Title"), "title", max_chars=limits.MAX_NAME)
    field(st.toggle, tr("Students hand it in, for marks"), "marked")
    if draft.marked:
        field(st.toggle, tr("Allow presets, the verdict, cures and the map"), "hints")
    else:
        field(st.toggle, tr("Hide the verdict and test score until revealed"), "conceal")

    with st.container(border=True):
        st.caption(
            tr(
                "Part {number} of {total} starts from the scene on the stage.",
                number=draft.current + 1,
                total=len(draft.parts),
            )
        )
        example = tr(r"Find a $\lambda$ that cures the overfitting.")
        field(
            st.text_area,
            tr("Question"),
            "question",
            max_chars=limits.MAX_QUESTION,
            placeholder=example,
            height=80,
        )
        target = tr("Target: {measure}", measure=measure_of(draft.part.start).target_name)
        field(
            st.number_input,
            target,
            "target",
            min_value=0.0,
            step=1.0,
            format="%g",
            placeholder=tr_as("no target", "none"),
        )
        if draft.marked and draft.part.target is not None and not checks.fault(draft):
            _fairness(draft)
        field(st.toggle, tr("Ask for a written answer"), "written")
        titles = translated({control: title for control, (title, _) in locks.CONTROLS.items()})
        for label, name in ((tr("Lock"), "locked"), (tr("Hide"), "hidden")):
            field(
                st.multiselect,
                label,
                name,
                options=list(titles),
                format_func=titles.get,
                placeholder=tr_as("no controls", "nothing"),
                select_all=current() == ENGLISH,  # Streamlit has that option only in English.
            )
        with st.container(horizontal=True):
            if len(draft.parts) < limits.MAX_PARTS:
                _button(tr("Add a part"), edits.AddPart())
            if len(draft.parts) > 1:
                _button(tr("Remove this part"), edits.RemovePart())


def _fairness(draft: Assignment) -> None:
    st.button(tr("Is it fair?"), on_click=st.session_state.update, args=({"fairness asked": True},))
    if st.session_state.pop("fairness asked", False):
        st.session_state["fairness of"] = draft
    if st.session_state.get("fairness of") == draft:
        try:
            label = tr("Trying other students' points")
            st.text(with_progress("fairness", label, draft, partial(checks.fairness, draft)))
        except UserError as error:
            refuse(error)


def _hand_out(scene: Scene) -> None:
    if fault := checks.fault(assignments.saved(scene).blank()):
        st.warning(fault)
    else:
        too_large = tr("This assignment is too large for a link. Share the file instead.")
        offer(assignments.handed_out(scene), "assignment", tr("Save the assignment file"), too_large)
