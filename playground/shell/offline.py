"""Keeps Streamlit from calling outside hosts.

Before refusing a connection from another site's page, it looks up this machine's addresses through them. No
setting stops that, and the app's own page is let in without it.
"""

from streamlit import net_util

LOOKUPS = ("get_internal_ip", "get_external_ip")


def stop_address_lookups() -> None:
    for name in LOOKUPS:
        if not callable(getattr(net_util, name, None)):
            raise RuntimeError(
                f"This Streamlit has no net_util.{name}, so the playground cannot keep it off the network. "
                "Update playground/shell/offline.py, or install an earlier Streamlit."
            )
        setattr(net_util, name, lambda: None)
