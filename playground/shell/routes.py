"""Two routes: the stage's scripts, and the pictures and files that it asks for."""

import gzip
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import cache

from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from core import UserError
from core.language import current, speaking, tr
from playground.answer import Ask
from playground.scene import limits, links, reason
from playground.shell import language, scripts
from playground.shell.streaming import stream

Endpoint = Callable[[Request], Awaitable[Response]]


@cache
def _compressed(source: str) -> bytes:
    return gzip.compress(source.encode(), compresslevel=6)


def script_response(request: Request, source: str) -> Response:
    # The path holds a digest, so a browser never needs to ask twice.
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(source, headers=headers, media_type="text/javascript")
    zipped = headers | {"Content-Encoding": "gzip"}
    return Response(_compressed(source), headers=zipped, media_type="text/javascript")


def script(request: Request) -> Response:
    source = scripts.by_path().get(request.path_params["name"])
    return PlainTextResponse("No such script.", 404) if source is None else script_response(request, source)


def taking[Body: BaseModel](
    model: type[Body], respond: Callable[[Request, Body], Awaitable[Response]]
) -> Endpoint:
    """An endpoint whose body is the JSON of this model, within the limits."""

    async def endpoint(request: Request) -> Response:
        with speaking(language.of_request(request)):
            return await checked(request)

    async def checked(request: Request) -> Response:
        # Another site's page can post a form here unasked, but not JSON.
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            return PlainTextResponse("Send JSON.", 415)
        length = request.headers.get("content-length")
        if length is None:
            return PlainTextResponse("Send a Content-Length.", 411)
        if int(length) > limits.MAX_SCENE_BYTES:
            megabytes = limits.MAX_SCENE_BYTES // 10**6
            return PlainTextResponse(tr("This scene is over the limit of {size} MB.", size=megabytes), 413)
        try:
            body = await request.body()
            links.check_size(body, "scene")
            return await respond(request, model.model_validate_json(body))
        except (UserError, ValidationError) as error:
            return PlainTextResponse(reason(error), 400)
        except ClientDisconnect:
            return Response(status_code=400)

    return endpoint


def streamed(lines: AsyncIterator[bytes]) -> Response:
    # Compression, here or in a proxy, would hold the picture back until the studies were done.
    headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no", "Cache-Control": "no-store"}
    return StreamingResponse(lines, headers=headers, media_type="application/x-ndjson")


async def picture(request: Request, ask: Ask) -> Response:
    return streamed(stream(ask, current()))


def routes(prefix: str) -> list[Route]:
    return [
        Route(f"{prefix}/scripts/{{digest}}/{{name:path}}", script),
        Route(f"{prefix}/picture", taking(Ask, picture), methods=["POST"]),
    ]
