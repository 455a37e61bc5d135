"""Share → Assignment. The draft is part of the scene, so Undo and Recent scenes keep it too."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from core import UserError
from playground import edits
from playground.marking import checks
from playground.picture.measures import measure_of
from playground.scene import Assignment, Scene, assignments, limits, locks
from playground.scene.ready_assignment import ready_assignment
from playground.shell.component import send
from playground.shell.menus.progress import with_progress
from playground.shell.menus.widgets import offer, refuse, showing


def tab(scene: Scene) -> None:
    assignment = scene.assignment
    if not assignment:
        st.caption("An assignment is a link or a file. It has questions, and a scene for each.")
        _button("Write one, from this scene", edits.WriteAssignment())
        _button("Open a ready one", edits.Load(scene=ready_assignment()), edits.WriteAssignment())
    elif assignment.mode == "writing":
        _form(assignments.saved(scene))
        _hand_out(scene)
    elif assignment.mode == "working" and assignment.student:
        st.caption("Press Save my answers, above the plot, and give that file to your teacher.")
    else:
        _button("Edit this assignment", edits.WriteAssignment())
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

    field(st.text_input, "Title", "title", max_chars=limits.MAX_NAME)
    field(st.toggle, "Students hand it in, for marks", "marked")
    if draft.marked:
        field(st.toggle, "Allow presets, the verdict, cures and the map", "hints")
    else:
        field(st.toggle, "Hide the verdict and test score until revealed", "conceal")

    with st.container(border=True):
        st.caption(f"Part {draft.current + 1} of {len(draft.parts)} starts from the scene on the stage.")
        example = r"Find a $\lambda$ that cures the overfitting."
        field(
            st.text_area,
            "Question",
            "question",
            max_chars=limits.MAX_QUESTION,
            placeholder=example,
            height=80,
        )
        target = f"Target: {measure_of(draft.part.start).target_name}"
        field(st.number_input, target, "target", min_value=0.0, step=1.0, format="%g", placeholder="none")
        if draft.marked and draft.part.target is not None and not checks.fault(draft):
            _fairness(draft)
        field(st.toggle, "Ask for a written answer", "written")
        titles = {control: title for control, (title, _) in locks.CONTROLS.items()}
        for label, name in (("Lock", "locked"), ("Hide", "hidden")):
            field(
                st.multiselect,
                label,
                name,
                options=list(titles),
                format_func=titles.get,
                placeholder="nothing",
            )
        with st.container(horizontal=True):
            if len(draft.parts) < limits.MAX_PARTS:
                _button("Add a part", edits.AddPart())
            if len(draft.parts) > 1:
                _button("Remove this part", edits.RemovePart())


def _fairness(draft: Assignment) -> None:
    st.button("Is it fair?", on_click=st.session_state.update, args=({"fairness asked": True},))
    if st.session_state.pop("fairness asked", False):
        st.session_state["fairness of"] = draft
    if st.session_state.get("fairness of") == draft:
        try:
            st.text(with_progress("Trying other students' points", draft, partial(checks.fairness, draft)))
        except UserError as error:
            refuse(error)


def _hand_out(scene: Scene) -> None:
    if fault := checks.fault(assignments.saved(scene).blank()):
        st.warning(fault)
    else:
        offer(assignments.handed_out(scene), "assignment")
