"""The address that students open, its QR code, and the questions to ask them."""

from html import escape
from urllib.parse import urlsplit

import segno
import streamlit as st

from core.language import later, tr
from playground.live.visit import QUESTIONS
from playground.shell import network
from playground.shell.component import ask_the_class

NO_NETWORK = later("This computer is on no network, so students cannot reach it. Join the room's Wi-Fi.")


def is_open() -> bool:
    """Whether the server listens to other devices."""
    return network.admits_others(_listening_on())


def _listening_on() -> str:
    return str(st.get_option("server.address") or "localhost")


def hosts() -> list[str]:
    """Where other devices reach the server, the likeliest first."""
    if not is_open():
        return []
    chosen = (st.get_option("browser.serverAddress"), _listening_on())
    return [host for host in chosen if not network.is_this_computer(host)] or network.own_addresses()


def address() -> str:
    """This page's address, as it has to be typed on another device."""
    url = urlsplit(st.context.url or "")
    if network.is_this_computer(url.hostname or "") and (others := hosts()):
        url = url._replace(netloc=f"{others[0]}:{url.port}" if url.port else others[0])
    return url.geturl().rstrip("/") + "/"


def buttons() -> None:
    """Wherever there is an address for others: in a room, or behind a proxy."""
    if not (is_open() or _is_shareable(address())):
        return
    # Whoever came over the room's network is most likely a student, whose first screen should stay simple.
    student = is_open() and _is_shareable(st.context.url or "")
    with st.container(key="ask-later" if student else "ask", width="content"):
        if st.button(tr("Ask the class")):
            st.dialog(tr("Ask the class about these points"))(_choose_question)()
    if st.button(tr("Invite"), key="invite", type="primary"):
        st.dialog(tr("Scan the code, or type the address"), width="large")(_show_address)()


def _choose_question() -> None:
    for name, question in QUESTIONS.items():
        if st.button(tr(question.title), width="stretch"):
            ask_the_class(name)
            st.rerun()
        st.caption(tr(question.task))


def _is_shareable(url: str) -> bool:
    return not network.is_this_computer(urlsplit(url).hostname or "localhost")


def _show_address() -> None:
    url = address()
    if not _is_shareable(url):
        st.warning(tr(NO_NETWORK))
        return
    # Black on white in either theme, since not every camera reads an inverted code.
    code = segno.make_qr(url).svg_data_uri(light="white", omitsize=True)
    alt, join = (
        escape(tr("QR code of the address")),
        escape(tr("Join the same Wi-Fi as this computer first.")),
    )
    advice = f"<small>{join}</small>" if is_open() else ""
    st.html(
        f'<div class="lp-invitation" data-testid="invitation"><img src="{code}" alt="{alt}">'
        f"<p>{escape(url.rstrip('/'))}{advice}</p></div>"
    )
