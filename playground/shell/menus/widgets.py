"""Tying a Streamlit widget to the scene."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st
from pydantic import ValidationError

from core import UserError
from core.language import current, tr
from playground.edits import Edit, Set
from playground.scene import Scene, links, locks, reason
from playground.shell.component import notify, save_file, send
from playground.shell.menus import room


def translated[Option](titles: Mapping[Option, str]) -> dict[Option, str]:
    return {option: tr(title) for option, title in titles.items()}


def showing(
    widget: Callable[..., Any],
    label: str,
    value: Any,
    to_edit: Callable[[Any], Edit],
    /,
    key: str,
    **options: Any,
) -> None:
    """A widget that shows `value`, and sends `to_edit(new value)` when the user changes it."""
    # The browser reports a choice by its text, which would mean nothing in another language.
    key = f"showing {key} {current()}"
    shown: dict[str, Any] = st.session_state.setdefault("shown", {})

    def send_any_change() -> bool:
        if key not in st.session_state or (new := st.session_state[key]) == shown[key]:
            return False
        try:
            send(to_edit(new))
        except (UserError, ValidationError) as error:
            notify(reason(error))
        shown[key] = new
        return True

    # A rerun that interrupts another can skip its callbacks, so look for a change here as well.
    # Writing an unchanged value would wipe out what the user is typing.
    if not send_any_change() and (key not in st.session_state or shown[key] != value):
        st.session_state[key] = shown[key] = value
    # Such a rerun can also drop the value just written, and then the widget starts from its default.
    if widget is st.selectbox:
        default = {"index": options["options"].index(value), "placeholder": tr("Choose")}
    else:
        default = {"default" if "options" in options else "value": value}
    widget(label, key=key, on_change=send_any_change, **default | options)


def setting(widget: Callable[..., Any], label: str, scene: Scene, field: str, **options: Any) -> None:
    """A widget for one field of the scene."""
    locked = any(
        locks.is_locked(scene, control) for control, (_, fields) in locks.CONTROLS.items() if field in fields
    )
    options["disabled"] = locked or options.get("disabled", False)
    showing(widget, label, getattr(scene, field), lambda value: Set(values={field: value}), field, **options)


def download(label: str, file_name: str) -> None:
    st.button(label, width="stretch", on_click=save_file, args=(file_name,))


def offer(scene: Scene, name: str, label: str, too_large: str) -> None:
    """Its link, and its file."""
    if link := links.to_link(scene):
        st.code(room.address() + link, language=None)
    else:
        st.warning(too_large)
    download(label, f"{name}.json")


def refuse(error: UserError | ValidationError) -> None:
    """A message that may quote the user. st.text reads no Markdown."""
    with st.container(border=True, key="refusal"):
        st.text(reason(error))
