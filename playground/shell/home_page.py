"""The playground: the stage, and the menus that hold everything else."""

import streamlit as st

from playground.shell.component import stage, watch_scene
from playground.shell.menus import data, importing, model, room, share
from playground.stage import HOME

MENUS = {"Data": data.menu, "Model": model.menu, "Share": share.menu}


def show() -> None:
    st.html('<h1 class="lp-title">Logistic regression playground</h1>')
    with st.container(key="menus", horizontal=True, gap="xsmall", width="content"):
        room.buttons()
        popovers = {name: st.popover(name, key=f"menu-{name}", on_change="rerun") for name in MENUS}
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
