"""The Model menu: the optimiser and its settings, the penalty and the scaling."""

import streamlit as st

import core
from playground.edits import Set
from playground.picture import notation
from playground.scene import Scene, limits, locks
from playground.shell.menus.widgets import setting, showing
from playground.training import fitting

AUTOMATIC = "automatic"
ALPHA_HELP = {
    "gd": "Leave it empty for a step that is sure to go downhill.",
    "momentum": "Leave it empty for a step that settles in the end. Momentum can still raise J on the way.",
    "sgd": "Leave it empty for a step that fades to 0. Each step sees one batch, so it can raise J.",
}
PENALTIES = {"l2": "L2 shrinks every weight", "l1": "L1 removes terms"}


def menu(scene: Scene) -> None:
    if locks.is_hidden(scene, "model"):
        st.caption("This assignment hides these settings.")
        return
    optimizer, able = fitting.optimizer_of(scene), core.optimizers_for(scene.penalty)
    showing(
        st.selectbox,
        "Optimiser",
        scene.optimizer or AUTOMATIC,
        lambda name: Set(values={"optimizer": None if name == AUTOMATIC else name}),
        options=[AUTOMATIC, *(name for name in notation.OPTIMIZERS if name in able)],
        format_func=lambda name: notation.OPTIMIZERS.get(name, "Automatic"),
        help="Automatic is gradient descent, or Newton where descent is slow or ends far from the minimum.",
        disabled=locks.is_locked(scene, "model"),
    )
    rate, limit = st.columns(2)
    setting(
        rate.number_input,
        "Learning rate α",
        scene,
        "alpha",
        value=None,
        min_value=limits.MIN_ALPHA,
        max_value=limits.MAX_ALPHA,
        step=0.1,
        format="%g",
        placeholder=AUTOMATIC,
        disabled=optimizer not in ALPHA_HELP,
        help=ALPHA_HELP.get(optimizer, "This optimiser chooses the length of its own steps."),
    )
    setting(
        limit.number_input,
        "Iteration limit",
        scene,
        "max_iter",
        value=None,
        min_value=1,
        max_value=limits.MAX_ITERATIONS,
        step=100,
        placeholder=AUTOMATIC,
    )
    if optimizer == "sgd":
        setting(st.number_input, "Batch size", scene, "batch_size", min_value=1, max_value=limits.MAX_POINTS)
    if optimizer == "gd":
        setting(
            st.toggle,
            "Fast-forward",
            scene,
            "fast_forward",
            help="Follows descent's own path for up to 10¹² iterations, without taking each step.",
        )
    setting(
        st.toggle,
        "Scale the features",
        scene,
        "scale",
        help="Maps each axis to [−1, 1]. Try the weather data without it, with descent and then with Newton.",
    )
    setting(
        st.segmented_control,
        "Penalty",
        scene,
        "penalty",
        options=list(PENALTIES),
        format_func=PENALTIES.get,
        required=True,
        width="stretch",
    )
    if not locks.is_hidden(scene, "lam"):
        setting(
            st.number_input,
            "Exact value of λ",
            scene,
            "lam",
            min_value=0.0,
            max_value=limits.MAX_LAMBDA,
            step=0.1,
            format="%g",
        )
