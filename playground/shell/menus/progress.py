"""Long work for a menu. It takes turns with the class's fits, and stops with its tab."""

from collections.abc import Callable
from concurrent.futures import wait

import streamlit as st

from core.language import current
from playground.shell.drawing import TURNS
from playground.shell.turns import Job
from playground.training.fitting import Checkpoint

REFRESH_SECONDS = 0.15


def with_progress[Result](
    key: str, label: str, inputs: object, work: Callable[[Checkpoint], Result]
) -> Result:
    """The result is kept through reruns, until the inputs or the language change."""
    inputs = inputs, current()
    last: tuple[object, Result] | None = st.session_state.get(key)
    if last and last[0] == inputs:
        return last[1]
    job, bar = Job(), st.progress(0.0, label)
    future = TURNS.submit(job, work)
    try:
        while not wait([future], REFRESH_SECONDS).done:
            # Streamlit raises here once the run is out of date.
            bar.progress(min(job.fraction, 1.0), label)
    finally:
        future.cancel()
    bar.empty()
    st.session_state[key] = inputs, future.result()
    return future.result()
