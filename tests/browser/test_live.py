"""A teacher's laptop and students' phones, each in a browser of its own."""

import segno
from playwright.sync_api import expect

from tests.harness.page import PHONE, ROOM_HOST
from tests.harness.programs import require
from tests.harness.proxy import PREFIX, nginx
from tests.harness.server import IN_A_ROOM, Server

BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { get() { throw new DOMException("Blocked", "SecurityError") } })"""


def ask(teacher, question):
    teacher.button("Ask the class").click()
    teacher.button(question).click()
    return teacher.stage.locator(".lp-joining strong").inner_text()


def ask_next(teacher, question):
    teacher.page.get_by_role("link", name="Back to the playground").click()
    return ask(teacher.settle(), question)


def says(tab, words):
    expect(tab.verdict).to_contain_text(words)


def draw_and_send(student, height):
    says(student, "Draw it")
    student.swipe(student.at(0.1, height), student.at(0.9, 0.6))
    student.page.get_by_role("button", name="Send").click()
    says(student, "Sent")


def all_send(teacher, students, once_shown):
    for student in students:
        says(student, once_shown)
        student.button("Send").click()
    says(teacher, f"{len(students)} answers")


def test_three_questions_with_reloads_and_a_restart(tolerant_tab):
    with Server(IN_A_ROOM) as server:
        teacher = tolerant_tab(server.url, more=False).open()
        teacher.click(0.1, 0.1)
        code = ask(teacher.settle(), "Where is the boundary?")
        qr = segno.make_qr(f"http://192.0.2.7:{server.port}/join/{code}")
        expect(teacher.stage.get_by_role("img", name="QR")).to_have_attribute(
            "src", qr.svg_data_uri(light="white", omitsize=True)
        )
        assert teacher.page.url.endswith(f"/join/{code}")
        expect(teacher.button("Reveal the sketches")).to_be_disabled()

        url = server.url.replace("localhost", ROOM_HOST)
        first, second = tolerant_tab(url, **PHONE), tolerant_tab(url, **PHONE)
        second.page.add_init_script(BLOCK_STORAGE)
        first.page.goto(f"{url}join/{code}")
        second.page.goto(f"{url}join")
        second.page.get_by_label("Code").fill(f" {code.lower()}")
        second.button("Join").click()
        for student in (first, second):
            draw_and_send(student, 0.4)
            student.page.reload()
            says(student, "Sent")
            student.button("Start again").click()
            expect(student.button("Send this instead")).to_be_disabled()
            draw_and_send(student, 0.3)
            expect(student.verdict).to_be_in_viewport(ratio=1)
        says(teacher, "2 answers")
        onlooker = teacher.beside()
        onlooker.page.goto(teacher.page.url)
        says(onlooker, "Draw it")
        onlooker.page.close()

        server.stop()
        server.start()
        teacher.page.reload()
        says(teacher, "2 answers")
        teacher.button("Reveal the sketches").click()
        says(teacher, "2 sketches")
        says(first, "Your answer is in")
        teacher.button("Run descent").click()
        expect(teacher.stage).to_have_attribute("data-playing", "true")
        teacher.button("Try new points").click()
        says(teacher, "None of 2 beat the machine")
        says(second, "The machine wins")

        assert ask_next(teacher, "Which degree and λ?") == code
        assert teacher.count("points") == 71
        first.slider("Degree").fill("10")
        says(first, "Training accuracy 100%")
        all_send(teacher, [first, second], "Training accuracy")
        teacher.button("Reveal the choices").click()
        expect(teacher.stage.get_by_text("Overfit", exact=True)).to_be_visible()
        teacher.button("Try new points").click()
        says(first, "In training it was 100%")

        ask_next(teacher, "What if the data were different?")
        all_send(teacher, [first, second], "Your own sample")
        teacher.button("Reveal the fits").click()
        teacher.slider("Degree").fill("10")
        says(teacher, "2 fits with degree 10")
        teacher.button("Close the room").click()
        teacher.button("Close it, and delete its answers").click()
        expect(first.page.get_by_text(f"There is no room {code}")).to_be_visible()
        assert "Traceback" not in server.log(), server.log()


def test_behind_nginx_a_question_outlives_either_copy(tolerant_tab, tmp_path):
    program = require("nginx")
    with (
        Server(base_path=PREFIX, rooms=tmp_path / "rooms") as one,
        Server(base_path=PREFIX, rooms=tmp_path / "rooms") as other,
        nginx(program, tmp_path, [one.port, other.port]) as local,
    ):
        url = local.replace("localhost", ROOM_HOST)
        teacher = tolerant_tab(url, more=False).open()
        code = ask(teacher, "Where is the boundary?")
        for count in (1, 2, 3):
            student = tolerant_tab(url, **PHONE)
            student.page.goto(f"{url}join/{code}")
            draw_and_send(student, count / 5)
            says(teacher, f"{count} answer")
            if count == 2:
                one.stop()
        teacher.button("Reveal the sketches").click()
        says(teacher, "3 sketches")


def test_alone_the_fit_is_held_back_until_the_sketch_is_drawn(tab):
    tab.press("Sketch the boundary")
    expect(tab.stage.locator(".lp-boundary")).to_be_hidden()
    tab.page.mouse.move(*tab.at(0.1, 0.4))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.at(0.9, 0.6), steps=20)
    tab.page.mouse.up()
    assert (len(tab.scene().sketch), tab.count("points")) == (1, 70)
    expect(tab.stage.get_by_text("The machine wins")).to_be_hidden()
    expect(tab.finish_playback().stage.get_by_text("The machine wins")).to_be_visible()
    tab.press("Start again").plot.focus()
    for key in ("Enter", "ArrowRight", "Enter"):
        tab.page.keyboard.press(key)
    assert [len(stroke) for stroke in tab.scene().sketch] == [2]
    tab.press("Done").click(0.1, 0.1)
    expect(tab.stage).to_have_attribute("data-fitted-points", "71")


def test_on_a_phone_a_sketch_starts_with_the_plot_in_view(new_tab):
    tab = new_tab(**PHONE).open().press("Sketch the boundary")
    expect(tab.plot).to_be_in_viewport(ratio=0.99)
    tab.swipe(tab.at(0.5, 0.1), tab.at(0.5, 0.9))
    assert len(tab.scene().sketch) == 1
