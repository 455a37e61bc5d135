"""Shortens a visit. The stage needs nothing from Streamlit, so it is drawn first, and Streamlit starts after.

Streamlit's own scripts are also compressed, once, which it does not do.
"""

import re
from collections.abc import Iterable
from functools import cache, partial
from importlib.resources import files

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from playground.picture.blocks import to_json
from playground.shell import component, scripts
from playground.shell.routes import script_response
from playground.stage import HOME

STREAMLIT = files("streamlit") / "static"
ITS_SCRIPT = re.compile(r'<script type="module" crossorigin src="([^"]+)"></script>')


@cache
def _html(page: str) -> str:
    """Streamlit's page, with opening.js in place of its script."""
    setup = component.setup(page)
    preloads = "".join(
        f'<link rel="modulepreload" href="{setup["scripts"]}/{name}">'
        for name in sorted(scripts.by_path(), key=lambda name: "plotly" not in name)
        if name != "shell/web/room.js"
    )

    def opening(its_script: re.Match[str]) -> str:
        data = to_json(setup | {"streamlit": its_script[1]}).decode().replace("<", "\\u003c")
        return (
            f"{preloads}<style>{component.css()}{component.page_css()}</style>"
            f'<script type="application/json" id="opening">{data}</script>'
            f'<script type="module" src="{setup["scripts"]}/shell/web/opening.js"></script>'
        )

    return ITS_SCRIPT.sub(opening, (STREAMLIT / "index.html").read_text(encoding="utf-8"), count=1)


def pages(slugs: Iterable[str]) -> list[Route]:
    def serve(page: str, request: Request) -> Response:
        return HTMLResponse(_html(page), headers={"Cache-Control": "no-cache"})

    paths = {"": HOME} | {slug: slug for slug in slugs}
    return [Route(f"{component.base_path()}/{path}", partial(serve, page)) for path, page in paths.items()]


@cache
def _bundle(name: str) -> str:
    return (STREAMLIT / "static" / "js" / name).read_text(encoding="utf-8")


def compressed_bundles(app: ASGIApp) -> ASGIApp:
    """A middleware, because Streamlit allows no route under /static."""
    base = component.base_path()
    names = {f"{base}/static/js/{file.name}": file.name for file in (STREAMLIT / "static" / "js").iterdir()}

    async def changed(scope: Scope, receive: Receive, send: Send) -> None:
        name = names.get(scope.get("path", ""), "") if scope["type"] == "http" else ""
        if not name.endswith(".js"):
            await app(scope, receive, send)
            return
        response = await run_in_threadpool(lambda: script_response(Request(scope), _bundle(name)))
        await response(scope, receive, send)

    return changed
