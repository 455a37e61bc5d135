"""A live question's page and routes. It needs no Streamlit session, so a hall of phones costs little."""

from functools import cache, partial
from importlib.resources import files

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from core import UserError
from core.language import current
from playground.live import rooms, visit
from playground.picture.blocks import to_json
from playground.shell import component, streaming
from playground.shell.drawing import Publish, sender, take_turns
from playground.shell.routes import streamed, taking
from playground.shell.turns import Job
from playground.stage import assets


@cache
def _html() -> str:
    page, css = (
        (files("playground.shell") / name).read_text(encoding="utf-8") for name in ("room.html", "room.css")
    )
    setup = component.setup("room")
    return page.format(
        css=assets.text("stage.css") + assets.text("phone.css") + css,
        home=component.base_path(),
        scripts=setup["scripts"],
        setup=to_json(setup).decode().replace("<", "\\u003c"),
    )


def page(request: Request) -> Response:
    return HTMLResponse(_html(), headers={"Cache-Control": "no-cache"})


async def ask(request: Request, asking: visit.Asking) -> Response:
    room = await run_in_threadpool(visit.ask, asking)
    return JSONResponse({"code": room.code, "key": room.key})


def state(request: Request) -> Response:
    """Each page asks for this every so often, and for a picture when it changes."""
    try:
        room = rooms.find(request.path_params["code"])
    except UserError as error:
        return PlainTextResponse(str(error), 503)
    now = room and {"number": room.number, "step": room.step, "answered": room.answered}
    return JSONResponse(now, headers={"Cache-Control": "no-store"})


async def picture(request: Request, asked: visit.Visit) -> Response:
    async def work(publish: Publish) -> None:
        await take_turns(
            partial(visit.answer, request.path_params["code"], asked, sender(publish)), publish, Job()
        )

    return streamed(streaming.lines_of(work, current()))


def routes() -> list[Route]:
    join, prefix = f"{component.base_path()}/join", f"{component.route_prefix()}/rooms"
    return [
        Route(join, page),
        Route(f"{join}/{{code:path}}", page),
        Route(prefix, taking(visit.Asking, ask), methods=["POST"]),
        Route(f"{prefix}/{{code}}", state),
        Route(f"{prefix}/{{code}}/picture", taking(visit.Visit, picture), methods=["POST"]),
    ]
