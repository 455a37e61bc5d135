"""The Model menu: the optimiser and its settings, the penalty and the scaling."""

import streamlit as st

import core
from core.language import later, tr
from playground.edits import Set
from playground.picture import notation
from playground.scene import Scene, limits, locks
from playground.shell.menus.widgets import setting, showing, translated
from playground.training import fitting

AUTOMATIC = "automatic"
ALPHA_HELP = {
    "gd": later("Leave it empty for a step that is sure to go downhill."),
    "momentum": later(
        "Leave it empty for a step that settles in the end. Momentum can still raise J on the way."
    ),
    "sgd": later("Leave it empty for a step that fades to 0. Each step sees one batch, so it can raise J."),
}
PENALTIES = {"l2": later("L2 shrinks every weight"), "l1": later("L1 removes terms")}


def menu(scene: Scene) -> None:
    if locks.is_hidden(scene, "model"):
        st.caption(tr("This assignment hides these settings."))
        return
    optimizer, able = fitting.optimizer_of(scene), core.optimizers_for(scene.penalty)
    titles = {AUTOMATIC: tr("Automatic")} | translated(notation.OPTIMIZERS)
    showing(
        st.selectbox,
        tr("Optimiser"),
        scene.optimizer or AUTOMATIC,
        lambda name: Set(values={"optimizer": None if name == AUTOMATIC else name}),
        key="optimizer",
        options=[AUTOMATIC, *(name for name in notation.OPTIMIZERS if name in able)],
        format_func=titles.get,
        help=tr(
            "Automatic is gradient descent, or Newton where descent is slow or ends far from the minimum."
        ),
        disabled=locks.is_locked(scene, "model"),
    )
    rate, limit = st.columns(2)
    setting(
        rate.number_input,
        tr("Learning rate α"),
        scene,
        "alpha",
        value=None,
        min_value=limits.MIN_ALPHA,
        max_value=limits.MAX_ALPHA,
        step=0.1,
        format="%g",
        placeholder=tr("automatic"),
        disabled=optimizer not in ALPHA_HELP,
        help=translated(ALPHA_HELP).get(optimizer, tr("This optimiser chooses the length of its own steps.")),
    )
    setting(
        limit.number_input,
        tr("Iteration limit"),
        scene,
        "max_iter",
        value=None,
        min_value=1,
        max_value=limits.MAX_ITERATIONS,
        step=100,
        placeholder=tr("automatic"),
    )
    if optimizer == "sgd":
        setting(
            st.number_input, tr("Batch size"), scene, "batch_size", min_value=1, max_value=limits.MAX_POINTS
        )
    if optimizer == "gd":
        setting(
            st.toggle,
            tr("Fast-forward"),
            scene,
            "fast_forward",
            help=tr("Follows descent's own path for up to 10¹² iterations, without taking each step."),
        )
    setting(
        st.toggle,
        tr("Scale the features"),
        scene,
        "scale",
        help=tr(
            "Maps each axis to [−1, 1]. Try the weather data without it, with descent and then with Newton."
        ),
    )
    setting(
        st.segmented_control,
        tr("Penalty"),
        scene,
        "penalty",
        options=list(PENALTIES),
        format_func=translated(PENALTIES).get,
        required=True,
        width="stretch",
    )
    if not locks.is_hidden(scene, "lam"):
        setting(
            st.number_input,
            tr("Exact value of λ"),
            scene,
            "lam",
            min_value=0.0,
            max_value=limits.MAX_LAMBDA,
            step=0.1,
            format="%g",
        )
