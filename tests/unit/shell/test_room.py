import socket
from types import SimpleNamespace

import pytest

from playground.shell import network, welcome
from playground.shell.menus import room

WIFI = "192.0.2.7"


@pytest.fixture
def adapters(monkeypatch):
    def plug(addresses, down=()):
        found = {
            name: [SimpleNamespace(family=socket.AF_INET6 if ":" in each else socket.AF_INET, address=each)]
            for name, each in addresses.items()
        }
        states = {name: SimpleNamespace(isup=name not in down) for name in addresses}
        monkeypatch.setattr("psutil.net_if_addrs", lambda: found)
        monkeypatch.setattr("psutil.net_if_stats", lambda: states)

    plug({"lo": "127.0.0.1", "Wi-Fi": WIFI})
    return plug


@pytest.fixture
def options(monkeypatch, adapters):
    values = {
        "server.address": "0.0.0.0",
        "server.port": 8501,
        "server.baseUrlPath": "",
        "server.sslCertFile": None,
        "server.headless": True,
        "browser.serverAddress": "localhost",
    }
    monkeypatch.setattr("streamlit.get_option", values.__getitem__)
    return values


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("docker0", "172.17.0.1"),
        ("utun3", "10.8.0.2"),
        ("vEthernet (WSL)", "172.20.0.1"),
        ("VMware Network Adapter VMnet8", "192.168.80.1"),
        ("Ethernet 2", "192.168.56.1"),
        ("Ethernet", "169.254.3.4"),
    ],
)
def test_the_real_network_comes_first(adapters, name, address):
    adapters({name: address, "Wi-Fi": WIFI})
    assert network.own_addresses() == [WIFI, address]


def test_addresses_that_nobody_could_use_are_left_out(adapters):
    adapters({"lo": "127.0.0.1", "eth0": "192.0.2.9", "awdl0": "fe80::1", "wlan0": WIFI}, down=["eth0"])
    assert network.own_addresses() == [WIFI]


@pytest.mark.parametrize(
    ("opened", "flags", "shared"),
    [
        ("http://localhost:8501", {}, f"http://{WIFI}:8501/"),
        ("http://127.0.0.1:9000/course/", {}, f"http://{WIFI}:9000/course/"),
        ("http://[::1]:8501", {"server.address": "::"}, f"http://{WIFI}:8501/"),
        ("http://localhost", {}, f"http://{WIFI}/"),
        ("http://localhost:8501", {"browser.serverAddress": "hall.test"}, "http://hall.test:8501/"),
        ("http://localhost:8501", {"server.address": "localhost"}, "http://localhost:8501/"),
        ("http://192.0.2.9:8501", {}, "http://192.0.2.9:8501/"),
        (
            "https://example.edu/playground",
            {"server.address": "localhost"},
            "https://example.edu/playground/",
        ),
    ],
)
def test_the_address_is_one_that_others_can_open(options, monkeypatch, opened, flags, shared):
    options |= flags
    monkeypatch.setattr("streamlit.context", SimpleNamespace(url=opened))
    assert room.address() == shared


def test_the_terminal_lists_every_network(options, adapters, capsys):
    adapters({"tun0": "10.8.0.2", "wlan0": WIFI})
    options["server.baseUrlPath"] = "/course/"
    welcome.greet()
    said = capsys.readouterr().out
    assert f"Students open http://{WIFI}:8501/course\n" in said
    assert "http://10.8.0.2:8501/course\n" in said


def test_the_terminal_says_when_there_is_no_network(options, adapters, capsys):
    adapters({"lo": "127.0.0.1"})
    welcome.greet()
    assert room.NO_NETWORK in capsys.readouterr().out
