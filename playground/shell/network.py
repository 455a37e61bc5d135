"""This computer's addresses on the local network, read from its adapters without sending anything."""

import re
import socket
from ipaddress import ip_address

import psutil

EVERY_INTERFACE = "0.0.0.0"
# Containers, virtual machines and VPNs, as Linux, macOS and Windows name them.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|virbr|lx[cd]br|podman|veth|vbox|u?tun|tap|wg|ppp|zt)"
    r"|vmnet|virtual|vpn|tailscale|wireguard|zerotier|local area connection\*",
    re.IGNORECASE,
)
# VirtualBox's private network, whose adapter Windows names like a real one.
_HOST_ONLY = "192.168.56."


def own_addresses() -> list[str]:
    """IPv4 addresses, with the one that students are likeliest to reach first."""
    working = {name for name, adapter in psutil.net_if_stats().items() if adapter.isup}
    doubtful = {
        each.address: (
            bool(_VIRTUAL.search(name)) or each.address.startswith(_HOST_ONLY),
            ip_address(each.address).is_link_local,
        )
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in working and each.family == socket.AF_INET and not is_this_computer(each.address)
    }
    return sorted(doubtful, key=doubtful.__getitem__)


def is_this_computer(host: str) -> bool:
    """Whether the host means a different machine to everyone who types it."""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


def admits_others(listening_on: str) -> bool:
    return listening_on in (EVERY_INTERFACE, "::") or not is_this_computer(listening_on)
