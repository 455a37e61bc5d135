"""The form for an exercise. Its draft outlives the menu, and starts from any open exercise."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from playground.picture.measures import measure_of
from playground.scene import Scene, exercises, limits

BLANK: dict[str, Any] = {"question": "", "target": None, "locked": [], "hidden": [], "conceal": False}


def ask(scene: Scene) -> dict[str, Any]:
    """The fields of an Exercise, less its start."""
    opened = scene.exercise.model_dump(mode="json", include=set(BLANK)) if scene.exercise else BLANK
    name = f"draft {hash(str(opened))} {scene.kind}"
    draft: dict[str, Any] = st.session_state.setdefault(name, dict(opened))

    def field(widget: Callable[..., Any], label: str, part: str, **options: Any) -> None:
        key = f"{name} {part}"
        st.session_state.setdefault(key, draft[part])
        # The callback catches text that is committed by the click that closes the menu.
        draft[part] = widget(
            label, key=key, on_change=lambda: draft.update({part: st.session_state[key]}), **options
        )

    example = "Find a λ that cures the overfitting."
    field(st.text_area, "Question", "question", max_chars=limits.MAX_QUESTION, placeholder=example, height=80)
    field(
        st.number_input,
        f"Target: {measure_of(scene).target_name}",
        "target",
        value=None,
        min_value=0.0,
        step=1.0,
        format="%g",
        placeholder="none",
    )
    titles = {control: title for control, (title, _) in exercises.CONTROLS.items()}
    for label, part in (("Lock", "locked"), ("Hide", "hidden")):
        field(
            st.multiselect, label, part, options=list(titles), format_func=titles.get, placeholder="nothing"
        )
    field(st.toggle, "Hide the verdict and test score until revealed", "conceal")
    return draft
