"""What the terminal says when the server starts."""

import webbrowser
from threading import Thread

import streamlit as st

from core.language import of_system, speaking, tr
from playground.shell import network
from playground.shell.menus import room


def greet() -> None:
    listening_on = st.get_option("server.address")
    here = _url("localhost" if network.is_this_computer(listening_on) else listening_on)
    with speaking(of_system()):
        print("", *_lines(here), sep="\n  ", end="\n\n", flush=True)
    if not st.get_option("server.headless"):
        # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=[here], daemon=True).start()


def _lines(here: str) -> list[str]:
    lines = [tr("The playground is running at {url}", url=here)]
    if not room.is_open():
        lines.append(
            tr("Only this computer can open it. To let a class in, run: logistic-playground --class")
        )
        lines.append("  " + tr("or, in a clone: python -m playground --class"))
    elif urls := [_url(host) for host in room.hosts()]:
        lines.append(tr("Students open {url}", url=urls[0]))
        lines += ["  " + tr("or, on another of this computer's networks, {url}", url=url) for url in urls[1:]]
        lines.append(tr("For a QR code, press Invite at the top of the page."))
    else:
        lines.append(tr(room.NO_NETWORK))
    return [*lines, tr("Press Ctrl+C to stop.")]


def _url(host: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    name = f"[{host}]" if ":" in host else host
    path = st.get_option("server.baseUrlPath").strip("/")
    return f"{scheme}://{name}:{st.get_option('server.port')}/{path}".rstrip("/")
