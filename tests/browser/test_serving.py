"""The playground as a class reaches it: in a room, behind a proxy, and through a server's death."""

import http.client
import signal
import sys
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
import segno
from playwright.sync_api import expect

from playground.lessons import LESSONS
from playground.scene import links
from tests.harness.page import ROOM_HOST, menu
from tests.harness.programs import require
from tests.harness.proxy import PREFIX, nginx
from tests.harness.scenes import generated
from tests.harness.server import ROOT, Server

COMMAND = (sys.executable, str(ROOT / "tests" / "harness" / "sealed.py"))
WIFI_ADDRESS = "192.0.2.7"


@pytest.fixture(scope="module")
def room():
    with Server((*COMMAND, WIFI_ADDRESS, "--class")) as running:
        yield running
        assert "Traceback" not in running.log(), running.log()


def place(tab, across, up):
    expected = tab.count("points") + 1
    tab.click(across, up)
    expect(tab.stage).to_have_attribute("data-fitted-points", str(expected))


def copied_link(tab):
    tab.page.evaluate(
        "addEventListener('copy', (e) => (window.copied = e.clipboardData.getData('text/plain')))"
    )
    tab.settle().button("Copy link").click()
    return tab.page.evaluate("window.copied")


def expect_share_menu(tab, address):
    """The menu is drawn by Streamlit from the scene that the stage sends it."""
    link = links.to_link(tab.scene())
    tab.page.get_by_role("button", name="Share").click()
    expect(tab.page.locator("code")).to_have_text(address + link)


def expect_file_round_trip(tab, tmp_path):
    """With the Share menu open. An upload needs the copy that holds the session."""
    scene = tab.scene()
    with tab.page.expect_download() as download:
        tab.button("Save the scene file").click()
    assert links.from_file(Path(download.value.path()).read_bytes()) == scene
    file = tmp_path / "scene.json"
    file.write_bytes(links.to_file(scene.replace(degree=7)))
    tab.page.locator("input[type=file]").set_input_files(file)
    expect(tab.slider("Degree")).to_have_attribute("aria-valuetext", "7")


def sockets(server, status):
    return [each for each in psutil.Process(server.process.pid).net_connections() if each.status == status]


def handshake(server, host, origin):
    """The status of a WebSocket request that arrives over loopback with these headers."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    headers = {
        "Host": host,
        "Origin": origin,
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
    }
    connection.request("GET", "/_stcore/stream", headers=headers)
    status = connection.getresponse().status
    connection.close()
    return status


def test_by_default_only_this_computer_is_served(server, tab):
    assert {each.laddr.ip for each in sockets(server, psutil.CONN_LISTEN)} == {"127.0.0.1"}
    assert "Only this computer" in server.log()
    expect(tab.page.get_by_role("button", name="Share")).to_be_visible()
    expect(tab.button("Invite")).to_have_count(0)
    assert copied_link(tab) == server.url + links.to_link(tab.scene())


def test_a_class_is_served_on_every_interface_and_told_where(room):
    assert {each.laddr.ip for each in sockets(room, psutil.CONN_LISTEN)} == {"0.0.0.0"}
    assert f"Students open http://{WIFI_ADDRESS}:{room.port}\n" in room.log()


def test_the_room_s_own_page_is_let_in_and_no_other_site_s(room):
    host = f"{WIFI_ADDRESS}:{room.port}"
    assert handshake(room, host, f"http://{host}") == 101
    assert handshake(room, host, "http://elsewhere.test") == 403
    assert "Reached outside" not in room.log()


def test_the_teacher_s_code_and_links_carry_the_room_s_address(room, new_tab):
    tab = new_tab(room.url).open()
    address = f"http://{WIFI_ADDRESS}:{room.port}/"
    assert copied_link(tab) == address + links.to_link(tab.scene())

    tab.button("Invite").click()
    invitation = tab.page.get_by_test_id("invitation")
    expect(invitation).to_contain_text(address.rstrip("/"))
    expect(invitation).to_be_in_viewport(ratio=1)
    code = invitation.get_by_role("img")
    expect(code).to_have_attribute("src", segno.make_qr(address).svg_data_uri(light="white", omitsize=True))
    assert code.bounding_box()["height"] > 0.6 * tab.page.viewport_size["height"]

    tab.page.keyboard.press("Escape")
    expect_share_menu(tab, address)


def test_a_student_needs_no_secure_connection(room, new_tab, tmp_path):
    address = f"http://{ROOM_HOST}:{room.port}/"
    tab = new_tab(address).open()
    assert tab.page.evaluate("isSecureContext") is False
    place(tab, 0.1, 0.9)
    assert copied_link(tab) == address + links.to_link(tab.scene())
    tab.page.evaluate("window.copied = ''")
    expect_share_menu(tab, address)
    tab.page.locator("code").hover()
    tab.button("Copy to clipboard").click()
    assert tab.page.evaluate("window.copied") == address + links.to_link(tab.scene())
    expect_file_round_trip(tab, tmp_path)


def test_neither_page_nor_server_asks_anything_of_another_host(room, tolerant_tab):
    # Opened at a lesson's address, Streamlit first looks for its server under that path, and logs a 404.
    tab = tolerant_tab(room.url)
    urls = []
    tab.page.context.on("request", lambda request: urls.append(request.url))
    tab.page.on("websocket", lambda socket: urls.append(socket.url))
    tab.open()
    place(tab, 0.1, 0.9)
    for name in ("Data", "Model", "Share"):
        tab.page.reload()
        labels = menu(tab.settle(), name).get_by_test_id("stWidgetLabel")
        expect(labels.last).to_be_attached()
    for slug in LESSONS:
        tab.open(path=slug)
    hosts = {urlsplit(url).netloc for url in urls if not url.startswith(("blob:", "data:"))}
    assert hosts == {f"localhost:{room.port}"}
    assert "Reached outside" not in room.log()


def test_a_restart_loses_nothing(tolerant_tab):
    with Server() as server:
        tab = tolerant_tab(server.url).open()
        place(tab, 0.1, 0.9)
        before = tab.scene()

        server.stop()
        tab.click(0.9, 0.1)
        expect(tab.stage.get_by_role("alert")).to_contain_text("out of reach")
        server.start()

        expect(tab.stage).to_have_attribute("data-fitted-points", str(len(before.points.x1) + 1))
        assert tab.scene().points.x1[:-1] == before.points.x1
        expect(tab.page.get_by_role("dialog")).to_have_count(0)
        assert tab.press("Undo").scene() == before
        expect_share_menu(tab, server.url)


def test_the_plot_is_never_covered_and_the_menus_come_back_with_the_server(tolerant_tab, tmp_path):
    with Server() as server:
        tab = tolerant_tab(server.url).open()
        expect_share_menu(tab, server.url)
        server.stop()
        server.start()
        expect_file_round_trip(tab, tmp_path)
        tab.page.keyboard.press("Escape")

        # Streamlit logs this as it would open its dialog.
        with tab.page.expect_console_message(lambda line: "Is Streamlit still running" in line.text):
            server.stop()
        tab.page.wait_for_timeout(300)
        expect(tab.page.get_by_role("dialog")).to_have_count(0)
        tab.click(0.5, 0.9)
        expect(tab.stage).to_have_attribute("data-points", "71")
        cover = menu(tab, "Model").evaluate("body => getComputedStyle(body, '::after').content")
        assert "Waiting for the server" in cover
        server.start()
        expect(tab.page.get_by_text("Optimiser", exact=True)).to_be_visible()


def test_an_export_stops_fitting_when_its_tab_closes(server, new_tab):
    tab = new_tab()
    tab.page.goto(
        server.url + links.to_link(generated("moons", degree=10, max_iter=10**6, fast_forward=False))
    )
    menu(tab, "Share", "Export").get_by_role("button", name="Formula").click()
    expect(tab.stage.get_by_role("alert")).to_contain_text("Making formula.tex")
    process = psutil.Process(server.process.pid)
    assert process.cpu_percent(0.5) > 20
    tab.page.close()
    assert any(process.cpu_percent(0.3) < 5 for _ in range(10))


def test_ctrl_c_stops_the_server_in_the_middle_of_a_long_fit(tolerant_tab):
    scene = generated("weather", degree=12, max_iter=10**6, fast_forward=False)
    with Server() as server:
        tab = tolerant_tab(server.url)
        tab.page.goto(server.url + links.to_link(scene))
        expect(tab.stage.get_by_role("progressbar")).to_be_visible()
        server.process.send_signal(signal.SIGINT)
        server.process.wait(30)
        assert "Traceback" not in server.log()


def test_behind_nginx_a_student_outlives_their_copy(tolerant_tab, tmp_path):
    program = require("nginx")
    with (
        Server(base_path=PREFIX) as first,
        Server(base_path=PREFIX) as second,
        nginx(program, tmp_path, [first.port, second.port]) as url,
    ):
        tab = tolerant_tab(url).open()
        place(tab, 0.1, 0.9)
        before = tab.scene()
        assert copied_link(tab) == url + links.to_link(before)
        assert tab.errors == []

        # The recipe closes every connection after its request, but for the page's WebSocket.
        (theirs,) = [copy for copy in (first, second) if sockets(copy, psutil.CONN_ESTABLISHED)]
        theirs.stop()

        place(tab, 0.9, 0.1)
        assert tab.scene().points.x1[:-1] == before.points.x1
        expect_share_menu(tab, url)
        expect_file_round_trip(tab, tmp_path)
        for slug in list(LESSONS)[:1]:
            expect(tab.open(path=slug).plot).to_be_visible()
