"""Serves the peer for the page."""

from tests.harness.server import ROOT, STREAMLIT_RUN, Server

APP = ROOT / "benchmarks" / "baseline_app.py"
# Left to itself, a stock app listens to the network and looks up the machine's external address.
KEEP_LOCAL = ("--server.address=localhost", "--browser.gatherUsageStats=false")
# A simulated student who is waiting for a turn answers no pings.
PATIENT = "--server.websocketPingInterval=3600"


def server() -> Server:
    return Server((*STREAMLIT_RUN, str(APP), *KEEP_LOCAL, PATIENT))
