"""Whose language the server is speaking: a request's, or a Streamlit session's."""

import streamlit as st
from starlette.requests import Request
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core import language

KEY = "language"


def of_request(request: Request) -> str:
    """The stage puts its choice in this header, and a browser its own preferences."""
    wanted = request.headers.get("accept-language", "").split(",")
    return language.nearest(*(each.partition(";")[0].strip() for each in wanted))


def of_session() -> str:
    """It is asked at each word, because callbacks and dialogs run without the page's script.

    The stage knows what was last chosen, and corrects this first guess if it has to.
    """
    if not get_script_run_ctx(suppress_warning=True):
        return language.ENGLISH
    if KEY not in st.session_state:
        st.session_state[KEY] = language.nearest(st.query_params.get("lang"), st.context.locale)
    return str(st.session_state[KEY])


def choose(code: str) -> None:
    st.session_state[KEY] = language.nearest(code)
