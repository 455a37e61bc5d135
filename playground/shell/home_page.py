"""The playground: the stage, and the menus that hold everything else."""

from html import escape

import streamlit as st

from core.language import later, tr
from playground.shell.component import stage, watch_scene
from playground.shell.menus import data, importing, model, room, share
from playground.stage import HOME

MENUS = {later("Data"): data.menu, later("Model"): model.menu, later("Share"): share.menu}


def show() -> None:
    title = tr("Logistic regression playground")
    st.html(f'<h1 class="lp-title">{escape(title)}</h1>')
    with st.container(key="menus", horizontal=True, gap="xsmall", width="content"):
        room.buttons()
        popovers = {name: st.popover(tr(name), key=f"menu-{name}", on_change="rerun") for name in MENUS}
    place = st.container()
    scene = watch_scene(any(popover.open for popover in popovers.values()))
    for name, popover in popovers.items():
        if popover.open and scene:
            with popover:
                MENUS[name](scene)
    importing.dialog_if_asked()
    # Last, so that it carries the edits that this run's widgets made.
    with place:
        stage(HOME, address=room.address())
